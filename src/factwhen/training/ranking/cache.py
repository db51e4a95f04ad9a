"""A source's lessons, kept under the run's folder: the encoder takes longer to make them than the ranker to learn."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from factwhen.anchoring.anchors import scene_of, with_counted_dates
from factwhen.anchoring.features import Features
from factwhen.document import Document
from factwhen.model.model import Model
from factwhen.training.ranking.lessons import Answers, Labelling, Lesson, lessons_of
from factwhen.training.sources import as_read

_DOCUMENTS_A_FILE = 32


def lessons_from(model: Model, documents: Sequence[Document], labelling: Labelling, stem: Path) -> Iterator[Lesson]:
    """`stem` is the start of their files' paths, and must differ for any other model or data."""
    for first in range(0, len(documents), _DOCUMENTS_A_FILE):
        path = stem.with_name(f"{stem.name}-{first}.npz")
        if not path.exists():
            golds = [as_read(document) for document in documents[first : first + _DOCUMENTS_A_FILE]]
            _save(list(_lessons(model, golds, labelling)), path)
        with np.load(path) as arrays:
            for i in range(len(arrays) // len(Features._fields + Answers._fields)):
                features = Features(*(arrays[f"{i}/{name}"] for name in Features._fields))
                yield Lesson(features, Answers(*(arrays[f"{i}/{name}"] for name in Answers._fields)))


def _lessons(model: Model, golds: Sequence[Document], labelling: Labelling) -> Iterator[Lesson]:
    for gold, reading in zip(golds, model.read(golds), strict=True):
        if scene := scene_of(gold, reading)[1]:
            events = sorted(gold.events or (), key=lambda event: event.start)
            yield from lessons_of(with_counted_dates(scene, reading, events)[0], gold, labelling)


def _save(lessons: Sequence[Lesson], path: Path) -> None:
    arrays = {
        f"{i}/{name}": array
        for i, lesson in enumerate(lessons)
        for part in lesson
        for name, array in part._asdict().items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".partial").open("wb") as file:
        np.savez(file, **arrays)
    path.with_suffix(".partial").replace(path)
