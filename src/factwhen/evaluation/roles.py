"""Whether events get the right participants, sources and names. Events are given, unless a measure says not."""

import re
from collections.abc import Collection, Iterator

from factwhen.document import Document, Event, Participant, Role, Source, Span, Status
from factwhen.evaluation import headwords
from factwhen.evaluation.metrics import Counts, Share, Shares, overlap, paired_events, share_of

ARG0, ARG1 = frozenset({Role.AGENT}), frozenset({Role.PATIENT, Role.CONTENT})
_SCORED_KINDS = ("verb", "noun")
_NAMES_NOBODY = re.compile(
    r"the|an?|mrs?|ms|miss|dr|prof|sir|il|lo|la|l|i|gli|le|un[oa]?|sig|signora?|dott", re.IGNORECASE
)


def first_found(gold: Document, system: Document, role: Role) -> Share:
    """Of the events with this role, those whose first such participant overlaps the system's first."""
    pairs = ((_having(a, {role}), _having(b, {role})) for a, b in paired_events([gold], [system]))
    return share_of(bool(found) and overlap(expected[0], found[0]) for expected, found in pairs if expected)


def by_head(gold: Document, system: Document, roles: Collection[Role]) -> Counts:
    """Participants in any of these roles match on their event and their head word.

    Where the corpus tells the kinds of its events, only verbs and nouns count.
    """
    correct = given = wanted = 0
    kinds = gold.meta.get("kinds")
    for expected, found in paired_events([gold], [system]):
        if kinds is None or kinds[expected.start] in _SCORED_KINDS:
            right, offered = ([_head(gold, own, expected) for own in _having(e, roles)] for e in (expected, found))
            correct += len(set(right).intersection(offered) - {None})
            given, wanted = given + len(offered), wanted + len(right)
    return Counts(correct, given, wanted)


def sources(gold: Document, system: Document) -> Counts:
    """Two sources match if they overlap."""
    pairs = [(_named(a), _named(b)) for a, b in paired_events([gold], [system])]
    correct = sum(a is not None and b is not None and overlap(a, b) for a, b in pairs)
    return Counts(correct, sum(b is not None for _, b in pairs), sum(a is not None for a, _ in pairs))


def sources_of_stretches(gold: Document, system: Document) -> Shares:
    """Each gold event is a stretch of attributed content, and the system found its own events.

    Precision is on all that it gave a source, and recall on all that lie in reported speech with a source.
    """
    attributions = [(stretch, source) for stretch in gold.events or () if (source := _named(stretch))]
    given, wanted = [], []
    for event in system.events or ():
        around = [(own, source) for own, source in attributions if own.start <= event.start and event.end <= own.end]
        found = _named(event)
        is_right = found is not None and any(overlap(found, source) for _, source in around)
        given += [is_right] * (found is not None)
        wanted += [is_right] * any(own.status == Status.CLAIMED for own, _ in around)
    return Shares(share_of(given), share_of(wanted))


def names(gold: Document, system: Document) -> Shares:
    """Of the participants and sources that were rightly found.

    Where the labels give no name, those count that they give to the same words elsewhere in the document.
    """
    elsewhere: dict[str, set[str]] = {}
    for event in gold.events or ():
        for party in _parties(event):
            if party.name:
                elsewhere.setdefault(_words(gold, party), set()).add(party.name)
    given, wanted = [], []
    for expected, found in _rightly_found(gold, system):
        allowed = {expected.name} if expected.name else elsewhere.get(_words(gold, expected), set())
        is_right = any(found.name and _is_same_name(name, found.name, gold.lang) for name in allowed)
        given += [is_right] * bool(found.name)
        wanted += [is_right] * bool(expected.name)
    return Shares(share_of(given), share_of(wanted))


def _having(event: Event, roles: Collection[Role]) -> list[Participant]:
    return [own for own in event.participants if own.role in roles]


def _named(event: Event) -> Source | None:
    return None if event.source is None or event.source.unnamed else event.source


def _head(gold: Document, participant: Participant, event: Event) -> Span | None:
    span = participant.start, participant.end
    if "tree" in gold.meta:
        return headwords.by_tree(gold.text, span, gold.meta["tree"], (event.start, event.end))
    return headwords.by_rule(gold.text, span, gold.lang)


def _parties(event: Event) -> list[Participant | Source]:
    source = _named(event)
    return [*event.participants, *([source] if source else [])]


def _role(party: Participant | Source) -> Role | None:
    return party.role if isinstance(party, Participant) else None


def _rightly_found(gold: Document, system: Document) -> Iterator[tuple[Participant | Source, Participant | Source]]:
    for expected, found in paired_events([gold], [system]):
        left = _parties(found)
        for party in _parties(expected):
            if twin := next((own for own in left if _role(own) == _role(party) and overlap(own, party)), None):
                left.remove(twin)
                yield party, twin


def _words(document: Document, party: Participant | Source) -> str:
    return " ".join(document.text[party.start : party.end].casefold().split())


def _is_same_name(one: str, other: str, lang: str | None) -> bool:
    first, second = (name[slice(*headwords.by_rule(name, (0, len(name)), lang))].casefold() for name in (one, other))
    if _capitalised(one) & _capitalised(other):
        return True
    return first == second and not _NAMES_NOBODY.fullmatch(first)


def _capitalised(name: str) -> set[str]:
    """Articles and titles aside: Mr. Dunn is not Mr. Lee."""
    words = re.findall(r"\w+", name)
    return {word.casefold() for word in words if word[0].isupper() and not _NAMES_NOBODY.fullmatch(word)}
