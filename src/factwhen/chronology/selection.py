"""Keeping only some events or entries, by status, factuality, date and confidence; and only their surer dates."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date as Date
from enum import StrEnum

from factwhen.chronology.entries import Entry
from factwhen.chronology.mentions import Mention
from factwhen.chronology.periods import periods_of
from factwhen.chronology.spoken_dates import spoken_day
from factwhen.document import Anchor, Bound, Document, Event, Factuality, Status
from factwhen.errors import FactwhenError
from factwhen.timex.instants import bounds

_NONE = "none"


@dataclass(frozen=True)
class Selection:
    values: tuple[str, ...] | None
    since: Date | None
    until: Date | None
    min_confidence: float | None
    min_date_confidence: float | None
    statuses: tuple[str, ...] | None

    @classmethod
    def of(
        cls,
        factuality: str | Iterable[str] | None,
        since: str | Date | None,
        until: str | Date | None,
        min_confidence: float | None,
        min_date_confidence: float | None,
        status: str | Iterable[str] | None = None,
    ) -> "Selection":
        first, last = (None if day is None else _days(day)[end] for end, day in enumerate((since, until)))
        if first and last and first > last:
            raise FactwhenError(f"the range of dates is empty: {first} is after {last}")
        for least in (min_confidence, min_date_confidence):
            if least is not None and not 0 <= least <= 1:
                raise FactwhenError(f"a confidence is from 0 to 1, not {least}")
        values = None if factuality is None else _values(factuality, Factuality)
        statuses = None if status is None else _values(status, Status)
        return cls(values, first, last, min_confidence, min_date_confidence, statuses)

    @property
    def settings(self) -> list[str | None]:
        """What a job's journal knows it by. Saved results are sealed with this, so unused later ones add nothing."""
        given = [self.values, self.since, self.until, self.min_confidence]
        given += [self.min_date_confidence] if self.min_date_confidence else []
        given += [self.statuses] if self.statuses else []
        return [None if value is None else str(value) for value in given]

    @property
    def in_words(self) -> str:
        parts = (
            self.statuses and f"status {' or '.join(self.statuses)}",
            self.values and f"factuality {' or '.join(self.values)}",
            self.since and f"from {spoken_day(self.since)}",
            self.until and f"up to {spoken_day(self.until)}",
            self.min_confidence and f"confidence of at least {self.min_confidence:g}",
            self.min_date_confidence and f"dates with a confidence of at least {self.min_date_confidence:g}",
        )
        return "; ".join(part for part in parts if isinstance(part, str))

    def __call__(self, document: Document) -> Document:
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("only analysed documents can be filtered: call analyze or pipe first")
        events = map(self._with_sure_dates, document.events) if self.min_date_confidence else document.events
        return replace(document, events=tuple(filter(self._keeps, events)))

    def surely_dated(self, mention: Mention) -> Mention:
        """Without its less sure dates, so that its entry takes a surer one from another mention."""
        event = mention.event
        if not self.min_date_confidence or all(map(self._is_sure, filter(None, (event.when, *event.bounds)))):
            return mention
        return replace(mention, event=self._with_sure_dates(event))

    def keeps(self, entry: Entry) -> bool:
        return self._passes(entry.event, entry.status) and (self._is_timeless or self._overlaps(entry.periods))

    def _with_sure_dates(self, event: Event) -> Event:
        return replace(
            event,
            anchors=tuple(filter(self._is_sure, event.anchors)),
            denial_time=event.denial_time if event.denial_time and self._is_sure(event.denial_time) else None,
            bounds=tuple(filter(self._is_sure, event.bounds)),
        )

    def _is_sure(self, date: Anchor | Bound) -> bool:
        return (date.confidence or 0) >= (self.min_date_confidence or 0)

    def _keeps(self, event: Event) -> bool:
        return self._passes(event, event.status) and (self._is_timeless or self._overlaps(periods_of(event)))

    def _passes(self, event: Event, status: Status | None) -> bool:
        return (
            (self.values is None or (event.factuality or _NONE) in self.values)
            and (self.statuses is None or (status or _NONE) in self.statuses)
            and (event.confidence or 0) >= (self.min_confidence or 0)
        )

    @property
    def _is_timeless(self) -> bool:
        return not (self.since or self.until)

    def _overlaps(self, periods: Iterable[tuple[Date, Date]]) -> bool:
        return any(last >= (self.since or Date.min) and first <= (self.until or Date.max) for first, last in periods)


EVERYTHING = Selection(None, None, None, None, None, None)


def _values(wanted: str | Iterable[str], kind: type[StrEnum]) -> tuple[str, ...]:
    listed = wanted if isinstance(wanted, str) else ",".join(map(str, wanted))
    values = {value.strip().lower().replace("-", "_") for value in listed.split(",")}
    if unknown := values - {*kind, _NONE}:
        name = kind.__name__.lower()
        raise FactwhenError(f"there is no {name} {min(unknown)!r}, only {', '.join(kind)} and {_NONE}")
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
    status: str | Iterable[str] | None = None,
    factuality: str | Iterable[str] | None = None,
    since: str | Date | None = None,
    until: str | Date | None = None,
    min_confidence: float | None = None,
    min_date_confidence: float | None = None,
) -> Iterator[Document]:
    """The documents, lazily, with only the events that meet every condition.

    `since` and `until` are years, months or days, both inclusive. An event is in that range if its anchor or its
    denial's time overlaps it, or else if its bounds put it there. `min_date_confidence` drops no event: it first takes
    from each the dates and bounds that are less sure.
    """
    selection = Selection.of(factuality, since, until, min_confidence, min_date_confidence, status)
    return map(selection, [documents] if isinstance(documents, Document) else documents)
