"""The columns and rows that every table of results has: one row an event."""

import json
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from factwhen.chronology.periods import limits_of
from factwhen.chronology.wording import bounds_in_words, participants_in_words, source_in_words
from factwhen.document import Document, Event, Role, Span
from factwhen.errors import FactwhenError
from factwhen.formats.cells import encodable
from factwhen.segmentation import sentences_of

Row = tuple[Any, ...]

COLUMNS: dict[str, type] = {
    "document": str,
    "event": str,
    "factuality": str,
    "score": float,
    "confidence": float,
    "when": str,
    "first_day": date,
    "last_day": date,
    "sentence": str,
    "certainty": str,
    "time": str,
    "polarity": str,
    "relation": str,
    "timex": str,
    "cues": str,
    "start": int,
    "end": int,
    "lang": str,
    "document_date": str,
    "meta": str,
    "error": str,
    "date_stated": bool,
    "date_confidence": float,
    "denial_time": str,
    "denial_first_day": date,
    "denial_last_day": date,
    "bounds": str,
    "bounds_first_day": date,
    "bounds_last_day": date,
    "bounds_confidence": float,
    "status": str,
    "statement": str,
    "source": str,
    **{role.value: str for role in Role},
}
_REACH = 500
"""Characters of a sentence on each side of its event."""


@dataclass(frozen=True, slots=True)
class Refusal:
    """An input that was not analysed, with as much of it as could be read."""

    id: str | int | None
    error: str
    meta: Mapping[str, Any]


def rows_of(outcome: Document | Refusal, number: int, *, keep_empty: bool) -> list[Row]:
    """An input without an id goes by its `number`. With `keep_empty`, a document with no event has a row too."""
    rows: list[dict[str, Any]]
    if isinstance(outcome, Refusal):
        shared, rows = {}, [{"error": outcome.error}]
    elif isinstance(outcome, Document) and outcome.events is not None:
        sentences = sentences_of(outcome) if outcome.events else []
        shared = {"lang": outcome.lang, "document_date": outcome.date}
        rows = [_event_cells(outcome, sentences, event) for event in outcome.events] or [{}] * keep_empty
    else:
        raise FactwhenError("a table needs analysed documents: call analyze or pipe first")
    shared["document"] = f"#{number}" if outcome.id is None else str(outcome.id)
    if outcome.meta:
        shared["meta"] = json.dumps({k: _brief(v) for k, v in outcome.meta.items()}, ensure_ascii=False, default=str)
    return [tuple(encodable(c) if isinstance(c, str) else c for c in map((shared | row).get, COLUMNS)) for row in rows]


def _event_cells(document: Document, sentences: list[Span], event: Event) -> dict[str, Any]:
    return {
        "event": event.text,
        "factuality": event.factuality,
        "score": event.score,
        "confidence": event.confidence,
        "sentence": _sentence(document.text, sentences, event),
        "certainty": event.certainty,
        "time": event.time,
        "polarity": event.polarity,
        "cues": None if event.cues is None else ", ".join(cue.text for cue in event.cues),
        "start": event.start,
        "end": event.end,
        "status": event.status,
        "statement": event.statement,
        "source": source_in_words(document, event),
        **{role.value: words for role, words in participants_in_words(document, event).items()},
        **_date_cells(document, event),
        **_bound_cells(document, event),
    }


def _date_cells(document: Document, event: Event) -> dict[str, Any]:
    """A denial's time has columns of its own, so that nothing in `when` is a time at which an event did not happen."""
    if not (when := event.when):
        return {}
    first, last = when.earliest and when.earliest.date(), when.latest and when.latest.date()
    cells = {"date_stated": when.stated, "date_confidence": when.confidence}
    if not event.anchors:
        return cells | {"denial_time": when.value, "denial_first_day": first, "denial_last_day": last}
    words = None if when.timex is None else document.timexes[when.timex].text
    return cells | {"when": when.value, "first_day": first, "last_day": last, "relation": when.relation, "timex": words}


def _bound_cells(document: Document, event: Event) -> dict[str, Any]:
    if not event.bounds:
        return {}
    first, last = limits_of(event.bounds)
    known = [bound.confidence for bound in event.bounds if bound.confidence is not None]
    return {
        "bounds": "; ".join(bounds_in_words(document, event)),
        "bounds_first_day": first,
        "bounds_last_day": last,
        "bounds_confidence": min(known) if len(known) == len(event.bounds) else None,
    }


def _brief(value: Any) -> Any:
    """Every row repeats it, so a column as long as the text would make the table grow with the text's square."""
    return value if len(shown := str(value)) <= _REACH else f"{shown[:_REACH]}…"


def _sentence(text: str, sentences: list[Span], event: Event) -> str:
    """An event that was given may lie outside every sentence, or span several."""
    first, last = (bisect_right(sentences, (offset, len(text))) - 1 for offset in (event.start, event.end - 1))
    start = sentences[first][0] if first >= 0 and sentences[first][1] > event.start else event.start
    end = max(sentences[last][1], event.end) if last >= 0 else event.end
    return " ".join(text[max(start, event.start - _REACH) : min(end, event.end + _REACH)].split())
