"""From the mentions of one event to its entry: its status, date, statement and sources."""

from collections import Counter
from collections.abc import Sequence

from factwhen.chronology.disagreements import FACTS, disagreements_within, is_plan, voice_of
from factwhen.chronology.entries import Difference, Disagreement, Entry
from factwhen.chronology.mentions import Mention
from factwhen.chronology.periods import Place, place_of
from factwhen.chronology.wording import UNNAMED, source_in_words
from factwhen.document import Anchor, BlockKind, Role, Status
from factwhen.languages.language import is_one_of

_CAUTION = (Status.HAPPENED, Status.PLANNED, Status.UNCERTAIN, Status.DENIED, Status.CLAIMED)
"""A tie goes to the later of these."""
_SURE = 0.7
"""An inferred date narrows a stated one from this confidence."""


def entry_of(mentions: Sequence[Mention], elsewhere: Sequence[Disagreement] = (), *, is_key: bool = True) -> Entry:
    """`mentions` are in the order of their ranks. `elsewhere` are its disagreements with other entries."""
    within = disagreements_within(mentions)
    status, backing = _verdict(mentions, {own.kind for own in within})
    dating, anchor = _date(backing, mentions, status)
    lead = max(backing, key=lambda own: _clarity(own) + 0.3 * (own is dating)) if len(backing) > 1 else backing[0]
    return Entry(
        (dating or lead).document,
        (dating or lead).event,
        status,
        anchor or lead.event.when,
        statement=lead.statement,
        sources=_sources([lead, *backing], status),
        mentions=(lead, *(own for own in mentions if own is not lead)),
        disagreements=(*within, *elsewhere),
        is_key=is_key,
    )


def _verdict(mentions: Sequence[Mention], kinds: set[Difference]) -> tuple[Status | None, list[Mention]]:
    """With the mentions that say so. What anyone denies is no fact, however many affirm it."""
    judged = [own for own in mentions if own.event.status]
    if not judged:
        return None, list(mentions)
    if kinds & {Difference.DONE, Difference.CANCELLED}:
        judged = [own for own in judged if not is_plan(own)]
    if Difference.DISPUTED in kinds:
        facts = [own for own in judged if own.event.status in FACTS]
        if facts:
            return Status.CLAIMED, facts
        return Status.UNCERTAIN, [own for own in judged if own.event.status != Status.DENIED]
    votes = Counter(own.event.status for own in judged)
    status = max(_CAUTION[::-1], key=votes.__getitem__)
    return status, [own for own in judged if own.event.status == status]


def _date(
    backing: Sequence[Mention], mentions: Sequence[Mention], status: Status | None
) -> tuple[Mention | None, Anchor | None]:
    """A stated date, or else the inferred one with most support; and then the narrowest sure one inside it.

    A plan's day does not date what happened, nor a denial's what is affirmed.
    """
    own = [each for each in mentions if each.event.status in (*FACTS, None)] if status in FACTS else backing
    dates = [
        (each, date, place)
        for each in own
        if (date := each.event.when) and (place := place_of(date, each.document.date))
    ]
    if len(dates) < 2:
        return dates[0][:2] if dates else (None, None)
    support: Counter[Place] = Counter()
    for _, date, place in dates:
        support[place] += round(100 * (date.confidence or 1))
    totals = {place: sum(count for other, count in support.items() if other.meets(place)) for place in support}
    _, _, base = max(dates, key=lambda it: (it[1].stated is not False, totals[it[2]], support[it[2]]))
    inside = (
        (each, date, place)
        for each, date, place in dates
        if place == base or (base.holds(place) and (date.stated is not False or (date.confidence or 0) >= _SURE))
    )
    return min(inside, key=lambda it: (it[2].length, it[1].stated is False, -support[it[2]], -_clarity(it[0])))[:2]


def _clarity(mention: Mention) -> float:
    """How well its statement reads alone: it names who and what, in a line of prose."""
    event, words = mention.event, mention.statement.split()
    pronouns = mention.work.language.wording.pronouns
    named = {own.role for own in event.participants if not is_one_of(own.text, pronouns) or own.name}
    opens = mention.document.blocks[:1]
    is_title = any(block.kind == BlockKind.HEADING and event.start < block.end for block in opens)
    return (
        mention.weight
        + 0.3 * len(named & {Role.AGENT, Role.PATIENT})
        + 0.1 * (Role.PLACE in named)
        + 0.08 * min(len(words), 10)
        - 0.04 * max(0, len(words) - 22)
        + 0.1 * min(3, sum(word[0].isupper() or word[0].isdigit() for word in words[1:]))
        - 0.6 * bool(words and is_one_of(words[0], pronouns))
        - 0.3 * is_title
    )


def _sources(backing: Sequence[Mention], status: Status | None) -> tuple[str, ...]:
    """A claim always has one: where it is a document's own word against a denial, that is the document."""
    names = (voice_of(own) if status == Status.CLAIMED else source_in_words(own.document, own.event) for own in backing)
    distinct: dict[str, str] = {}
    for name in filter(None, names):
        distinct.setdefault(name.casefold(), name)
    named = tuple(name for name in distinct.values() if not name.startswith(UNNAMED))
    return named or tuple(distinct.values())[:1]
