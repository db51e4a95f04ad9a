"""Reading the data that a recipe names."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from factwhen.corpora.marked import read_marked
from factwhen.corpora.overlap import HeldOut, without
from factwhen.corpora.registry import CORPORA
from factwhen.corpora.scored import FOLDERS
from factwhen.corpora.splits import DEV_EVERY, Corpora
from factwhen.document import Document, with_links_moved
from factwhen.errors import FactwhenError, at
from factwhen.formats.tokens import SENTENCE_BREAK
from factwhen.intake import admit
from factwhen.model.heads import HEADS, events, profile
from factwhen.model.role_layers import ROLE_LAYERS
from factwhen.readers.inputs import Input, read_inputs
from factwhen.segmentation import sentences_of
from factwhen.structure.plain import Plain, plain_words
from factwhen.training.recipe import Recipe, Source
from factwhen.training.teacher import teach

_EXAMPLE_SENTENCES = 5
"""A longer document in a file is an article, which loses only its held-out sentences."""


class Feeding(Protocol):
    """What every kind of recipe says of its data."""

    @property
    def data(self) -> list[Source]: ...

    @property
    def dev_documents(self) -> int | None: ...


@dataclass(frozen=True)
class Dataset:
    train: list[Document]
    dev: list[Document]
    measured: frozenset[str]
    """The layers that `dev` is measured on."""


def read_sources(recipe: Feeding, folder: Path, data: Path | None, out: Path = Path()) -> list[Dataset]:
    """One dataset a source. No dev sentence stays in any training set.

    Files are named from the recipe's `folder`. A teacher's labels are kept under `out`.
    """
    corpora = Corpora(data) if not all(source.file for source in recipe.data) else None
    datasets = [_read_corpus(s, corpora) if corpora and not s.file else _read_files(s, folder) for s in recipe.data]
    if not any(dataset.dev for dataset in datasets):
        datasets = [d if s.teacher else _cut_dev(d) for s, d in zip(recipe.data, datasets, strict=True)]
    if not any(dataset.dev for dataset in datasets):
        raise FactwhenError(f"no dev set: name a 'dev' file, or give at least {DEV_EVERY} documents to cut one from")
    own_dev = HeldOut(
        d for source, dataset in zip(recipe.data, datasets, strict=True) if source.file for d in dataset.dev
    )
    for i, (source, dataset) in enumerate(zip(recipe.data, datasets, strict=True)):
        indexes = [own_dev, corpora.held_out("train")] if corpora and not source.corpus else [own_dev]
        train = [_unseen(document, source, indexes) for document in _sample(dataset.train, source.documents)]
        train = [document for document in train if document.text.strip()]
        train = [d for d in train if not source.sentences or len(sentences_of(d)) <= source.sentences]
        if not train:
            raise FactwhenError(f"{source.name}: nothing is left to train on once dev and test sentences are removed")
        if source.teacher:
            teacher = str(folder / source.teacher) if (folder / source.teacher).is_dir() else source.teacher
            finds_events = events.LAYER in source.learn
            train = teach(teacher, [replace(d, events=None if finds_events else d.events or None) for d in train], out)
        limit = min(len(dataset.dev), recipe.dev_documents or len(dataset.dev))
        dev = random.Random(0).sample(dataset.dev, limit)
        datasets[i] = Dataset(train, dev, dataset.measured & _labelled(dev))
    return datasets


def _sample(documents: list[Document], most: int | None) -> list[Document]:
    return random.Random(0).sample(documents, most) if most and most < len(documents) else documents


def _unseen(document: Document, source: Source, indexes: Sequence[HeldOut]) -> Document:
    if source.file:
        is_example = source.file.endswith(".txt") or len(sentences_of(document)) <= _EXAMPLE_SENTENCES
    else:
        is_example = source.corpus in FOLDERS
    return without(document, [span for index in indexes for span in index.cuts_in(document, is_example=is_example)])


def calibration_set(recipe: Recipe, datasets: Sequence[Dataset]) -> list[Document]:
    """The dev documents that have profiles: only those that people labelled, if there are such."""
    profiled = [(s, d.dev) for s, d in zip(recipe.data, datasets, strict=True) if profile.LAYER in d.measured]
    by_people = [(s, dev) for s, dev in profiled if not (s.corpus and CORPORA[s.corpus].is_model_labelled)]
    return [document for _, dev in by_people or profiled for document in dev]


def _read_corpus(source: Source, corpora: Corpora) -> Dataset:
    if source.teacher:
        train = corpora.read_text(source.text) if source.text else corpora.read(source.name, "train")
        return Dataset(train, [], frozenset())
    train, dev = (corpora.read(source.name, split) for split in ("train", "dev"))
    if CORPORA[source.name].has_markup:
        train, dev = ([*map(as_read, documents)] for documents in (train, dev))
    return Dataset(train, dev, CORPORA[source.name].layers.intersection(source.learn))


def _read_files(source: Source, folder: Path) -> Dataset:
    train, dev = (
        [document for path in _paths(folder, name) for document in _read_file(path, source.lang)] if name else []
        for name in (source.file, source.dev)
    )
    if not source.teacher and (missing := source.learn.keys() - _labelled(train)):
        raise FactwhenError(
            f"{source.file}: the recipe learns {min(missing)!r} from this file, which has no such labels"
        )
    return Dataset(train, dev, frozenset(source.learn))


def _paths(folder: Path, name: str) -> list[Path]:
    """A name with a * is a pattern. If nothing matches it, it is left to be reported as a missing file."""
    path = folder / name
    return ("*" in path.name and sorted(path.parent.glob(path.name))) or [path]


def _read_file(path: Path, lang: str | None) -> list[Document]:
    if path.suffix == ".txt":
        placed = [(str(document.id), document) for document in read_marked(path, lang)]
    else:
        placed = [(source.place, _labelled_part(source)) for source in read_inputs(str(path), labelled=True)]
    documents = []
    for place, document in placed:
        with at(place):
            documents.append(as_read(replace(document, events=document.events or ()), lang))
    return documents


def as_read(document: Document, lang: str | None = None) -> Document:
    """As the analyser hands it to the model: its words without markup, and a blank line between its blocks."""
    if isinstance(document, Plain):
        return document
    plain, offsets = plain_words(admit(document, lang=lang))
    places = (offsets.forth(timex.start, timex.end) for timex in document.timexes)
    timexes = (
        replace(t, start=i, end=j, text=plain.text[i:j]) for t, (i, j) in zip(document.timexes, places, strict=True)
    )
    events = (with_links_moved(event, offsets.forth, plain.text) for event in plain.events or ())
    return replace(plain, events=tuple(events), timexes=tuple(timexes))


def _labelled_part(source: Input) -> Document:
    """CAT corpora such as WItaC label an article's opening only. The rest would teach that it has no events."""
    document = source.document
    if not (source.markup and source.markup.tokens):
        return document
    ends = [event.end for event in document.events or ()] + [timex.end for timex in document.timexes]
    end = (document.text + SENTENCE_BREAK).index(SENTENCE_BREAK, max(ends, default=0))
    return replace(document, text=document.text[:end])


def _labelled(documents: list[Document]) -> set[str]:
    marked = [event for document in documents for event in document.events or ()]
    roles = {layer for layer in ROLE_LAYERS if any(getattr(event, layer) for event in marked)}
    return roles | {layer for layer, head in HEADS.items() if any(map(head.is_labelled, documents))}


def _cut_dev(dataset: Dataset) -> Dataset:
    train = [document for i, document in enumerate(dataset.train, 1) if i % DEV_EVERY]
    return replace(dataset, train=train, dev=dataset.train[DEV_EVERY - 1 :: DEV_EVERY])
