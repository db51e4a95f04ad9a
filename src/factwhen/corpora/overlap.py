"""Keeping the sentences of test and dev sets out of other splits. The corpora share text, tokenised differently."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, TypeVar

from factwhen.document import Anchor, Bound, Document, Span
from factwhen.formats.tokens import SENTENCE_BREAK
from factwhen.segmentation import sentences_of

Dated = TypeVar("Dated", Anchor, Bound)

_KEY = 40
"""Sentences this long also match as a part of another, since corpora disagree on where sentences end."""
_PIECE = _KEY // 2
"""When a sentence is cut into pieces this long, any `_KEY` characters of it hold a whole one."""


class ByEvent(tuple[Any, ...]):
    """A value in a document's `meta` that has an item for each event, and loses it when the event is removed."""


def normalise(text: str) -> str:
    """Letters and digits only, in lower case and without accents."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", re.sub(r"-[LR][RS]B-", "", text)).casefold())


class HeldOut:
    """An index of held-out sentences."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._sentences: set[str] = set()
        for document in documents:
            spans = sentences_of(document)
            self._sentences.update(normalise(document.text[start:end]) for start, end in spans)
        self._sentences.discard("")
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        self._by_piece: dict[str, list[str]] = defaultdict(list)
        for sentence in self._sentences:
            if len(sentence) >= _KEY:
                self._by_opening[sentence[:_KEY]].append(sentence)
                for i in range(0, len(sentence) - _PIECE + 1, _PIECE):
                    self._by_piece[sentence[i : i + _PIECE]].append(sentence)

    def __contains__(self, sentence: str) -> bool:
        normal = normalise(sentence)
        if normal in self._sentences:
            return True
        if len(normal) < _KEY:
            return False
        is_part = any(normal in held for i in range(_PIECE) for held in self._by_piece.get(normal[i : i + _PIECE], ()))
        return is_part or any(
            normal.startswith(held, i)
            for i in range(len(normal) - _KEY + 1)
            for held in self._by_opening.get(normal[i : i + _KEY], ())
        )

    def spans_in(self, document: Document) -> list[Span]:
        spans = sentences_of(document)
        return [(start, end) for start, end in spans if document.text[start:end] in self]

    def cuts_in(self, document: Document, *, is_example: bool) -> list[Span]:
        """What must go. In an example, any sentence may have decided another's labels, so all goes if one does."""
        spans = self.spans_in(document)
        return [(0, len(document.text))] if spans and is_example else spans


def paragraphs(document: Document) -> list[Span]:
    """The sentences of a tokenised corpus, as the corpus cuts them."""
    spans, start = [], 0
    for part in document.text.split(SENTENCE_BREAK):
        spans.append((start, start + len(part)))
        start += len(part) + len(SENTENCE_BREAK)
    return spans


def without(document: Document, spans: Sequence[Span]) -> Document:
    """The document with these stretches blanked and their labels dropped. Other offsets stay as they are."""
    text = document.text
    for start, end in spans:
        text = text[:start] + "\n" * (end - start) + text[end:]

    def survives(start: int, end: int) -> bool:
        return not any(start < last and first < end for first, last in spans)

    kept = [i for i, timex in enumerate(document.timexes) if survives(timex.start, timex.end)]
    index: dict[int | None, int | None] = {None: None, **{old: new for new, old in enumerate(kept)}}

    def moved(dates: Iterable[Dated]) -> tuple[Dated, ...]:
        return tuple(replace(date, timex=index[date.timex]) for date in dates if date.timex in index)

    stays = [survives(event.start, event.end) for event in document.events or ()]
    meta = {
        key: ByEvent(compress(own, stays)) if isinstance(own, ByEvent) else own for key, own in document.meta.items()
    }
    events = tuple(
        replace(
            event,
            anchors=moved(event.anchors),
            denial_time=next(iter(moved(filter(None, [event.denial_time]))), None),
            bounds=moved(bound for bound in event.bounds if not bound.event or survives(*bound.event)),
            participants=tuple(own for own in event.participants if survives(own.start, own.end)),
            source=event.source if event.source and survives(event.source.start, event.source.end) else None,
        )
        for event in compress(document.events or (), stays)
    )
    return replace(document, text=text, events=events, timexes=tuple(document.timexes[i] for i in kept), meta=meta)
