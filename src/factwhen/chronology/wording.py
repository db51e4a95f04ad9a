"""An event's dates, bounds, source and participants in words."""

import re
from collections.abc import Callable, Sequence

from factwhen.document import (
    Anchor,
    Bound,
    BoundRelation,
    Document,
    Event,
    Participant,
    Role,
    Source,
    Status,
    Time,
    status_of,
)
from factwhen.timex.values import UNRESOLVED

UNNAMED = "unnamed"
_LONGEST_NAME = 24
_LONGEST_PARTY = 200


def source_in_words(document: Document, event: Event) -> str | None:
    """None is the writer, whose claim it never is."""
    if not event.source:
        return UNNAMED if event.status == Status.CLAIMED else None
    words = _party(document, event.source)
    return f'{UNNAMED} ("{words}")' if event.source.unnamed else words


def participants_in_words(document: Document, event: Event) -> dict[Role, str]:
    names = {role: [_party(document, party) for party in event.participants if party.role == role] for role in Role}
    return {role: "; ".join(own) for role, own in names.items() if own}


def _party(document: Document, party: Participant | Source) -> str:
    words = " ".join((party.name or document.text[party.start : party.end]).split())
    return words if len(words) <= _LONGEST_PARTY else f"{words[:_LONGEST_PARTY]}…"


def when_in_words(document: Document, event: Event) -> list[str]:
    """Its dates, and then its bounds. Those of a denied event open with "not", lest they read as when it happened."""
    dates = (_date(event, date) for date in (*event.anchors, event.denial_time) if date)
    return [*dates, *bounds_in_words(document, event)]


def bounds_in_words(document: Document, event: Event) -> list[str]:
    return worded_bounds(document, event, event.bounds, is_denied(event), lambda bound: bound.value)


def worded_bounds(
    document: Document, event: Event, bounds: Sequence[Bound], is_negated: bool, show: Callable[[Bound], str]
) -> list[str]:
    """`show` words a bound's date. A span has one "not": alone, "not until 2021" would say that it began then."""
    begins = any(bound.relation == BoundRelation.BEGINS for bound in bounds)
    return [
        "not " * (is_negated and not (begins and bound.relation == BoundRelation.ENDS))
        + _bound(document, event, bound, show(bound))
        for bound in bounds
    ]


def is_denied(event: Event) -> bool:
    """Its dates follow its profile: a party may claim that it did not happen."""
    of_profile = status_of(event.certainty, event.time, event.polarity)
    return event.denial_time is not None or Status.DENIED in (event.status, of_profile)


def _date(event: Event, date: Anchor) -> str:
    denial = "not on " if re.match(r"\w{4}-\w\w-\w\w", date.value) else "not in "
    return denial * is_denied(event) + date.value + " (inferred)" * (date.stated is False)


def _bound(document: Document, event: Event, bound: Bound, date: str) -> str:
    lasts = event.time != Time.FUTURE and all(other.relation != BoundRelation.ENDS for other in event.bounds)
    word = {
        BoundRelation.BEFORE: "before" if bound.event else "by",
        BoundRelation.AFTER: "after",
        BoundRelation.BEGINS: "since" if lasts else "from",
        BoundRelation.ENDS: "until",
    }[bound.relation]
    if not bound.event:
        return f"{word} {date}"
    # The date is the other event's, and so not one that the text states for this one.
    name = " ".join(document.text[slice(*bound.event)][:_LONGEST_NAME].split())
    is_news = bound.value not in ("", UNRESOLVED, event.when and event.when.value)
    return f"{word} “{name}”" + f" ({date}, inferred)" * is_news
