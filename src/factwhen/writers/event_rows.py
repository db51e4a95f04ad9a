"""The columns and rows that every table of results has: one row an event."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from factwhen.document import Document, Event, Span
from factwhen.errors import FactwhenError
from factwhen.segmentation import sentences_of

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
}
_REACH = 500
"""Characters of a sentence on each side of its event."""


def rows_of(documents: Iterable[Document]) -> Iterator[tuple[Any, ...]]:
    """A document without an id goes by its number, from 1."""
    for number, document in enumerate(documents, 1):
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("a table needs analysed documents: call analyze or pipe first")
        sentences = sentences_of(document) if document.events else []
        meta = (
            json.dumps({k: _brief(v) for k, v in document.meta.items()}, ensure_ascii=False, default=str)
            if document.meta
            else None
        )
        for event in document.events:
            anchor = next(iter(event.anchors), None)
            row = (
                f"#{number}" if document.id is None else str(document.id),
                *(event.text, event.factuality, event.score, event.confidence, anchor and anchor.value),
                *(moment and moment.date() for moment in (anchor and anchor.earliest, anchor and anchor.latest)),
                _sentence(document.text, sentences, event),
                *(event.certainty, event.time, event.polarity, anchor and anchor.relation),
                None if not anchor or anchor.timex is None else document.timexes[anchor.timex].text,
                None if event.cues is None else ", ".join(cue.text for cue in event.cues),
                *(event.start, event.end, document.lang, document.date, meta),
            )
            yield tuple(str(c).encode(errors="backslashreplace").decode() if isinstance(c, str) else c for c in row)


def _brief(value: Any) -> Any:
    """Every row repeats it, so a column as long as the text would make the table grow with the text's square."""
    return value if len(shown := str(value)) <= _REACH else f"{shown[:_REACH]}…"


def _sentence(text: str, sentences: list[Span], event: Event) -> str:
    first, last = (max(0, bisect_right(sentences, (offset, len(text))) - 1) for offset in (event.start, event.end - 1))
    start, end = max(sentences[first][0], event.start - _REACH), min(sentences[last][1], event.end + _REACH)
    return " ".join(text[start:end].split())
