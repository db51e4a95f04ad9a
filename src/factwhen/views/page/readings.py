"""How an entry reads: its row, its cells in CSV and its fields in JSONL, at each least confidence of dates.

The parts for the date, the statement and the citation stand apart: entries share them, and a correction swaps them.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date as Date

from factwhen.chronology.citations import Citer
from factwhen.chronology.corrections import Correction, corrected, sources_as
from factwhen.chronology.disagreements import disagreements_within
from factwhen.chronology.entries import Amendment, Entry
from factwhen.chronology.mentions import Mention
from factwhen.chronology.periods import DAY, place_of
from factwhen.chronology.rows import Row, Section, date_in_words, marked_if_inferred, row_of, sources_in_words
from factwhen.chronology.selection import EVERYTHING
from factwhen.chronology.summary import entry_of
from factwhen.chronology.wording import source_in_words
from factwhen.document import Status
from factwhen.formats.entries import entry_record
from factwhen.formats.entry_table import COLUMNS, csv_cells
from factwhen.formats.results import Record
from factwhen.views.page.packing import Packed, Pool

LEVELS = (0, 0.7, 0.8, 0.9)
FIELDS = (
    *("statement", "status", "date", "when", "bounds", "dated_by", "periods", "sources", "disagreements"),
    *("key", "corrected", "mentions"),
)
_SELECTIONS = [replace(EVERYTHING, min_date_confidence=least) for least in LEVELS[1:]]
_DATE_CELLS = ("date", "inferred", "first_day", "last_day", "earliest", "date_confidence")
_DATE_FIELDS = ("date", "when", "bounds", "periods")
_CITATION_CELLS = ("title", "page", "quote", "document", "start", "end")
_EPOCH = Date(1970, 1, 1)
"""JavaScript's."""


def correction_of(entry: Entry) -> Correction:
    """One that gives a corrected entry again."""
    values = {
        Amendment.DATE: entry.anchor.value if entry.anchor else None,
        Amendment.STATUS: entry.status,
        Amendment.STATEMENT: entry.statement,
    }
    return Correction(
        (),
        changes={key: value for key, value in values.items() if key in entry.corrected},
        seen=values,
        confirm=Amendment.CONFIRMED in entry.corrected,
        split=Amendment.SPLIT in entry.corrected,
    )


class Readings:
    def __init__(self, pool: Pool, citer: Citer, numbers: Mapping[Mention, int]) -> None:
        self._pool, self._citer, self._numbers = pool, citer, dict(numbers)
        self._voices: dict[tuple[tuple[Status | None, str | None], ...], Packed] = {}

    def of(self, entry: Entry) -> Packed:
        """One for each of `LEVELS`."""
        readings = [self._reading(entry)]
        correction = correction_of(entry) if entry.corrected else None
        sure = {own: own for own in entry.mentions}
        for selection in _SELECTIONS:
            surer = {own: selection.surely_dated(last) for own, last in sure.items()}
            if surer == sure or (correction and correction.settles_date):
                readings.append(readings[-1])
                continue
            sure = surer
            self._numbers |= {changed: self._numbers[own] for own, changed in sure.items()}
            again = self.uncorrected(entry, sure)
            named = [sure[own] for own in entry.reviewed]
            readings.append(self._reading(corrected(again, correction, named) if correction else again))
        return self._pool.add(readings)

    def uncorrected(self, entry: Entry, instead: Mapping[Mention, Mention] | None = None) -> Entry:
        mentions = sorted(entry.mentions, key=self._numbers.__getitem__)
        elsewhere = entry.disagreements[len(disagreements_within(mentions)) :]
        return entry_of([instead[own] for own in mentions] if instead else mentions, elsewhere, is_key=entry.is_key)

    def _reading(self, entry: Entry) -> Packed:
        row = row_of(entry, Section.UNDATED, self._citer)
        cells = dict(zip(COLUMNS, csv_cells(row), strict=True))
        fields = entry_record(row, self._numbers.__getitem__)
        mentions = fields.pop("mentions")
        dating = {
            "cells": {name: cells.pop(name) for name in _DATE_CELLS},
            "fields": {name: fields.pop(name) for name in _DATE_FIELDS},
        }
        return self._pool.add(
            {
                "mentions": mentions,
                "dated_by": mentions[fields["dated_by"] or 0],
                "statement": fields.pop("statement"),
                "what": row.what,
                "cell": cells.pop("statement"),
                "status": entry.status,
                "source": row.source,
                "corrected": row.corrected,
                "also": row.also,
                "further": [{"lead_in": own.lead_in, "quote": own.quote} for own in row.citations[1:]],
                "cited": {name: cells.pop(name) for name in _CITATION_CELLS},
                "dating": dating | _dating(row),
                "voices": self._voices_of(entry),
                "cells": cells,
                "fields": fields,
            }
        )

    def _voices_of(self, entry: Entry) -> Packed:
        """Its sources under each status that a reviewer could give it."""
        key = tuple((own.event.status, source_in_words(own.document, own.event)) for own in entry.mentions)
        if key not in self._voices:
            sources = {status: sources_as(entry, status) for status in Status}
            voices = {
                status: {"sources": own, "source": sources_in_words(own, status)} for status, own in sources.items()
            }
            self._voices[key] = self._pool.add(voices)
        return self._voices[key]


def _dating(row: Row) -> Record:
    """`place` is in seconds and orders the list, and `days` are those of the chart."""
    entry, (first, last) = row.entry, row.days
    place = place_of(entry.anchor, entry.document.date) if entry.anchor else None
    seconds = [own - (_EPOCH.toordinal() - 1) * DAY for own in place] if place else None
    days = [own // DAY for own in seconds] if seconds else None
    if days and first and last and entry.anchor and entry.anchor.earliest:
        days = [(own - _EPOCH).days for own in (first, last)]

    def worded(*, is_negated: bool) -> Record:
        date = date_in_words(entry, is_negated=is_negated) if row.date else ""
        return {"date": date, "when": marked_if_inferred(date, row.inferred)}

    return {
        "when": row.when,
        "place": seconds,
        "days": days,
        "affirmed": worded(is_negated=False),
        "negated": worded(is_negated=True),
    }
