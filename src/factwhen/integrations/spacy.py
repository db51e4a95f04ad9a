"""The spaCy component. spaCy finds it through an entry point, so `nlp.add_pipe("factwhen")` needs no import."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, tee

from spacy.language import Language
from spacy.tokens import Doc, Span

from factwhen.analyzer import load
from factwhen.document import Document, Event, Participant, Source
from factwhen.formats.results import from_record, to_line
from factwhen.intake import check_date_order
from factwhen.languages import LANGUAGES

KEY = "factwhen"
BY_STATUS = "factwhen_status"

_load = cache(load)


@dataclass(frozen=True)
class Component:
    """It holds names and no model, so that spaCy can send it to other processes."""

    model: str
    head: str
    lang: str | None
    date: str | None
    explain: bool
    date_order: str | None = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 16) -> Iterator[Doc]:
        docs, again = tee(docs)
        documents = (Document(doc.text, date=doc._.factwhen_date) for doc in again)
        analyzer = _load(self.model, head=self.head)
        results = analyzer.pipe(
            documents, lang=self.lang, date=self.date, date_order=self.date_order, explain=self.explain
        )
        for doc, result in zip(docs, results, strict=True):
            yield with_result(doc, result)


def with_result(doc: Doc, result: Document) -> Doc:
    # As JSON, which survives `Doc.to_bytes`, `DocBin` and `n_process`.
    doc.user_data[KEY] = to_line(result)
    events = list(enumerate(result.events or ()))
    groups = {
        KEY: (_tokens(doc, event, event.factuality or "none", str(i)) for i, event in events),
        BY_STATUS: (_tokens(doc, event, event.status, str(i)) for i, event in events if event.status),
    }
    for name, spans in groups.items():
        doc.spans[name] = [span for span in spans if span]
    return doc


def _tokens(doc: Doc, mention: Event | Participant | Source, label: str, id: str = "") -> Span | None:
    return doc.char_span(mention.start, mention.end, str(label), alignment_mode="expand", span_id=id)


def _result(doc: Doc) -> Document | None:
    return _parsed(doc.user_data[KEY]) if KEY in doc.user_data else None


@lru_cache(maxsize=8)
def _parsed(line: str) -> Document:
    return from_record(json.loads(line), labelled=True)


def _event(span: Span) -> Event | None:
    events = (result.events or ()) if (result := _result(span.doc)) else ()
    numbered = events[int(span.id_) : int(span.id_) + 1] if span.id_.isdigit() else ()
    return next((e for e in chain(numbered, events) if e.start < span.end_char and span.start_char < e.end), None)


def _source(span: Span) -> Span | None:
    event = _event(span)
    return _tokens(span.doc, event.source, "source") if event and event.source else None


def _participants(span: Span) -> list[Span]:
    parties = event.participants if (event := _event(span)) else ()
    return [found for party in parties if (found := _tokens(span.doc, party, party.role))]


Doc.set_extension("factwhen_date", default=None, force=True)
Doc.set_extension(KEY, getter=_result, force=True)
Span.set_extension(KEY, getter=_event, force=True)
Span.set_extension("factwhen_source", getter=_source, force=True)
Span.set_extension("factwhen_participants", getter=_participants, force=True)


def make_component(
    nlp: Language, name: str, model: str, head: str, date: str | None, date_order: str | None, explain: bool
) -> Component:
    _load(model, head=head)  # a wrong name fails here, and not at the first text
    return Component(
        model, head, nlp.lang if nlp.lang in LANGUAGES else None, date, explain, check_date_order(date_order)
    )


Language.factory(
    KEY,
    default_config={"model": "default", "head": "general", "date": None, "date_order": None, "explain": False},
    func=make_component,
)
