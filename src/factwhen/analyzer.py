"""The whole pass: text in, events with their status, participants and dates out."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date as Date
from functools import cache, partial
from itertools import islice

from factwhen.anchoring.anchors import date_document
from factwhen.document import Document, Event, with_links_moved
from factwhen.errors import FactwhenError, UndatedWarning
from factwhen.intake import admit
from factwhen.languages import language_of
from factwhen.model import cues
from factwhen.model.config import GENERAL
from factwhen.model.heads import events
from factwhen.model.loading import read_model
from factwhen.model.model import Model
from factwhen.roles.labelling import with_roles
from factwhen.structure.inference import infer
from factwhen.structure.plain import Offsets, plain_words, quoted

DOCUMENTS_AT_ONCE = 16


class Analyzer:
    """A loaded model. Get one from `load`."""

    def __init__(self, model: Model, head: str = GENERAL) -> None:
        model.config.check_head(head)
        self._model, self._head = model, head

    def analyze(
        self,
        text: str | Document,
        *,
        lang: str | None = None,
        date: str | Date | None = None,
        date_order: str | None = None,
        explain: bool = False,
    ) -> Document:
        """Analyse one text. `lang` ("en" or "it") is detected if not given; `date` is the day of writing.

        `date_order` ("dmy" or "mdy") says how 03/04/2024 is read.
        """
        return next(self.pipe([text], lang=lang, date=date, date_order=date_order, explain=explain))

    def pipe(
        self,
        texts: Iterable[str | Document],
        *,
        lang: str | None = None,
        date: str | Date | None = None,
        date_order: str | None = None,
        explain: bool = False,
    ) -> Iterator[Document]:
        """Analyse many texts, lazily and in order. The options serve those that do not bring their own."""
        if isinstance(texts, str | Document):
            raise FactwhenError("pipe takes many texts; for one, call analyze")
        results = warn_if_undated(
            self._results(self._check(admit(text, lang=lang, date=date, date_order=date_order)) for text in texts)
        )
        yield from map(self.explain, results) if explain else results

    def explain(self, document: Document) -> Document:
        """An analysed document with `cues` on each event: the words that drove its verdict."""
        if not isinstance(document, Document) or document.events is None:
            raise FactwhenError("only an analysed document can be explained: call analyze or pipe first")
        return explain_events(self._model, document)

    def _results(self, documents: Iterator[Document]) -> Iterator[Document]:
        for batch in _batches(documents):
            views = [plain_words(document) for document in batch]
            readings = self._model.read([plain for plain, _ in views], self._head)
            for document, (plain, offsets), reading in zip(batch, views, readings, strict=True):
                model, quote = self._model.of(language_of(plain)), partial(quoted, plain, offsets, document.text)
                dated = date_document(plain, reading, model.ranker)
                yield _in_own_text(document, with_roles(dated, reading, model.labeller, quote), offsets)

    def _check(self, document: Document) -> Document:
        if document.events is None and events.LAYER not in self._model.config.layers:
            raise FactwhenError("this model was not trained to find events; give their spans under 'events'")
        return document


def _in_own_text(document: Document, result: Document, offsets: Offsets) -> Document:
    """The document with what was found in its plain words. Given events keep exactly their spans."""
    text = document.text
    events = [with_links_moved(offsets.restored(event, text), offsets.back, text) for event in result.events or ()]
    for i, given in enumerate(document.events or ()):
        events[i] = replace(events[i], start=given.start, end=given.end, text=given.text)
    timexes = tuple(offsets.restored(timex, document.text) for timex in result.timexes)
    return replace(document, events=tuple(events), timexes=timexes)


def explain_events(model: Model, document: Document, wanted: Callable[[Event], bool] = lambda _: True) -> Document:
    """An analysed document with cues on the `wanted` events."""
    plain, offsets = plain_words(infer(document).document)
    events = list(document.events or ())
    chosen = {twin for event, twin in zip(events, plain.events or (), strict=True) if wanted(event)}
    for i, twin in enumerate(cues.explain(model, plain, chosen.__contains__).events or ()):
        if wanted(events[i]) and twin.cues is not None:
            events[i] = replace(events[i], cues=tuple(offsets.restored(cue, document.text) for cue in twin.cues))
    return replace(document, events=tuple(events))


def lacks_its_date(result: Document) -> bool:
    return not result.date and any(own.type.can_anchor and own.value.startswith("XXXX") for own in result.timexes)


def warn_if_undated(results: Iterable[Document]) -> Iterator[Document]:
    """Once, at the first text whose relative dates have no date to count from."""
    has_warned = False
    for result in results:
        if not has_warned and lacks_its_date(result):
            has_warned = True
            warnings.warn(UndatedWarning(), stacklevel=3)
        yield result


def _batches(documents: Iterator[Document]) -> Iterator[list[Document]]:
    """A few documents at a time. Those before a bad one still come out, ahead of its error."""
    while True:
        batch: list[Document] = []
        try:
            for document in islice(documents, DOCUMENTS_AT_ONCE):
                batch.append(document)
        except (FactwhenError, OSError):
            yield batch
            raise
        if not batch:
            return
        yield batch


def load(
    model: str | os.PathLike[str] = "default", *, head: str = GENERAL, device: str = "auto", threads: int | None = None
) -> Analyzer:
    """Load "default", "accurate" or a model folder. `head` names a corpus whose scale the scores should follow.

    `threads` is how many cores it uses: by default, all that the process and its container allow.
    """
    return Analyzer(read_model(model, device=device, threads=threads), head)


_default = cache(load)


def analyze(
    text: str | Document,
    *,
    lang: str | None = None,
    date: str | Date | None = None,
    date_order: str | None = None,
    explain: bool = False,
) -> Document:
    """Analyse one text with the default model, which is loaded on the first call."""
    return _default().analyze(text, lang=lang, date=date, date_order=date_order, explain=explain)


def pipe(
    texts: Iterable[str | Document],
    *,
    lang: str | None = None,
    date: str | Date | None = None,
    date_order: str | None = None,
    explain: bool = False,
) -> Iterator[Document]:
    """Analyse many texts with the default model, lazily and in order."""
    return _default().pipe(texts, lang=lang, date=date, date_order=date_order, explain=explain)
