"""Keeping only some events: by factuality, date and confidence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date as Date

from factwhen.document import Anchor, Document, Event, Factuality
from factwhen.errors import FactwhenError
from factwhen.timex.instants import bounds

_NONE = "none"


@dataclass(frozen=True)
class Selection:
    values: tuple[str, ...] | None
    since: Date | None
    until: Date | None
    min_confidence: float | None

    @classmethod
    def of(
        cls,
        factuality: str | Iterable[str] | None,
        since: str | Date | None,
        until: str | Date | None,
        min_confidence: float | None,
    ) -> "Selection":
        first, last = (None if day is None else _days(day)[end] for end, day in enumerate((since, until)))
        if first and last and first > last:
            raise FactwhenError(f"the range of dates is empty: {first} is after {last}")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise FactwhenError(f"a confidence is from 0 to 1, not {min_confidence}")
        return cls(None if factuality is None else _values(factuality), first, last, min_confidence)

    def __call__(self, document: Document) -> Document:
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("only analysed documents can be filtered: call analyze or pipe first")
        return replace(document, events=tuple(filter(self._keeps, document.events)))

    def _keeps(self, event: Event) -> bool:
        return (
            (self.values is None or (event.factuality or _NONE) in self.values)
            and (not (self.since or self.until) or any(map(self._overlaps, event.anchors)))
            and (event.confidence or 0) >= (self.min_confidence or 0)
        )

    def _overlaps(self, anchor: Anchor) -> bool:
        if not (anchor.earliest and anchor.latest):
            return False
        return anchor.latest.date() >= (self.since or Date.min) and anchor.earliest.date() <= (self.until or Date.max)


def _values(factuality: str | Iterable[str]) -> tuple[str, ...]:
    listed = factuality if isinstance(factuality, str) else ",".join(map(str, factuality))
    values = {value.strip().lower().replace("-", "_") for value in listed.split(",")}
    if unknown := values - {*Factuality, _NONE}:
        raise FactwhenError(f"there is no factuality {min(unknown)!r}, only {', '.join(Factuality)} and {_NONE}")
    return tuple(sorted(values))


def _days(period: str | Date) -> tuple[Date, Date]:
    written = period.isoformat()[:10] if isinstance(period, Date) else str(period).strip()
    first, last = bounds(written, None) if re.fullmatch(r"\d{4}(-\d\d){0,2}", written) else (None, None)
    if not (first and last):
        raise FactwhenError(f"{written[:40]!r} is not a year, a month or a day, written YYYY, YYYY-MM or YYYY-MM-DD")
    return first.date(), last.date()


def select(
    documents: Document | Iterable[Document],
    *,
    factuality: str | Iterable[str] | None = None,
    since: str | Date | None = None,
    until: str | Date | None = None,
    min_confidence: float | None = None,
) -> Iterator[Document]:
    """The documents, lazily, with only the events that meet every condition.

    `since` and `until` are years, months or days, both inclusive. An event is in that range if its anchor overlaps it.
    """
    selection = Selection.of(factuality, since, until, min_confidence)
    return map(selection, [documents] if isinstance(documents, Document) else documents)
