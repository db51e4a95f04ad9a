"""Where the accounts of one event differ. Nothing here says which is right."""

from collections.abc import Sequence

from factwhen.chronology.entries import Difference, Disagreement
from factwhen.chronology.mentions import Mention
from factwhen.chronology.wording import source_in_words
from factwhen.document import Status, Time

FACTS = (Status.HAPPENED, Status.CLAIMED)


def is_plan(mention: Mention) -> bool:
    event = mention.event
    return event.status == Status.PLANNED or (event.status == Status.UNCERTAIN and event.time == Time.FUTURE)


def voice_of(mention: Mention) -> str:
    """Its source, or else its document."""
    return source_in_words(mention.document, mention.event) or f"“{mention.title}”"


def disagreements_within(mentions: Sequence[Mention]) -> list[Disagreement]:
    """Of each kind one at most, between the weightiest mentions that show it."""
    if len(mentions) < 2:
        return []
    facts = [own for own in mentions if own.event.status in FACTS]
    denials = [own for own in mentions if own.event.status == Status.DENIED]
    plans = [own for own in mentions if is_plan(own)]
    found = []
    if facts and denials:
        found.append(Disagreement(Difference.DISPUTED, (_weightiest(facts), _weightiest(denials))))
    if outcome := _outcome(plans, facts, Difference.DONE) or _outcome(plans, denials, Difference.CANCELLED):
        found.append(outcome)
    elif plans and denials and not facts:
        found.append(Disagreement(Difference.DISPUTED, (_weightiest(plans), _weightiest(denials))))
    return found


def disagreement_between(one: Mention, other: Mention) -> Disagreement | None:
    """For two that seem to be one event, and were kept apart for their days alone."""
    first, second = sorted((one, other), key=lambda own: own.rank)
    if Status.DENIED in (first.event.status, second.event.status):
        return _outcome(
            [first] * is_plan(first), [second] * (second.event.status == Status.DENIED), Difference.CANCELLED
        )
    done = _outcome([first] * is_plan(first), [second] * (second.event.status in FACTS), Difference.DONE)
    return done or Disagreement(Difference.DATE, (first, second))


def _outcome(plans: Sequence[Mention], reports: Sequence[Mention], kind: Difference) -> Disagreement | None:
    """A report settles a plan only if it was written after the last word of that plan."""
    last = max((own.written for own in plans), default="")
    later = [own for own in reports if last and own.written > last]
    return Disagreement(kind, (_weightiest(plans), _weightiest(later))) if later else None


def _weightiest(mentions: Sequence[Mention]) -> Mention:
    return max(mentions, key=lambda own: (own.event.source is not None, own.weight))
