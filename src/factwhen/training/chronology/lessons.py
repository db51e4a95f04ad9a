"""Labelled documents as rows for the two networks. Both learn from what the model finds, errors and all."""

import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from factwhen.chronology.mentions import works_of
from factwhen.chronology.merging import compared
from factwhen.chronology.merging.pairs import side_of
from factwhen.chronology.network import Network, chances
from factwhen.chronology.passages import Passage, passages_of
from factwhen.chronology.weighing import traits_of
from factwhen.document import Document, Event
from factwhen.evaluation.metrics import overlap
from factwhen.training.chronology.fitting import Rows

_BARE = 8
"""One document in so many loses its roles, which results of the first release lack."""


class Lesson(NamedTuple):
    gold: Document
    result: Document


def _passages(lessons: Iterable[Lesson]) -> Iterator[tuple[Passage, Document, list[int | None]]]:
    """Each with its gold document, and the number there of each of its events."""
    golds = {id(result): (gold, result) for gold, given in lessons for result in [_perhaps_bare(given)]}
    for work in works_of(result for _, result in golds.values()):
        gold = golds[id(work.document)][0]
        for passage in passages_of(work):
            yield passage, gold, [_twin(event, gold.events or ()) for event in passage.events]


def _perhaps_bare(result: Document) -> Document:
    if zlib.crc32(result.text.encode()) % _BARE:
        return result
    bare = (replace(event, source=None, participants=(), statement=None) for event in result.events or ())
    return replace(result, events=tuple(bare))


def _twin(event: Event, labelled: Sequence[Event]) -> int | None:
    return next((i for i, own in enumerate(labelled) if overlap(own, event)), None)


def key_rows(lessons: Iterable[Lesson], weight: float) -> Iterator[Rows]:
    """Where a corpus does not say which of its events are key, all are."""
    for passage, gold, twins in _passages(lessons):
        keys = gold.meta.get("key")
        answers = np.array([i is not None and (keys is None or keys[i]) for i in twins], dtype=np.float32)
        yield Rows(traits_of(passage), answers, np.full_like(answers, weight))


def pair_rows(lessons: Iterable[Lesson], key: Network, *, within: float, across: float) -> Iterator[Rows]:
    """Of one collection. The weights are for the pairs within a document and those across two."""
    sides, chains, numbers = [], [], dict[Hashable, int]()
    for passage, gold, twins in _passages(lessons):
        sides.append(side_of(passage, chances(key.logits(traits_of(passage)))))
        labels = (None if i is None else gold.meta["chains"][i] for i in twins)
        chains.append(np.array([-1 if own is None else numbers.setdefault(own, len(numbers)) for own in labels]))
    for i, j, pairs in compared(sides):
        weight = within if sides[i].passage.work is sides[j].passage.work else across
        own, other = chains[i][pairs.ones], chains[j][pairs.others]
        known = np.flatnonzero((own >= 0) & (other >= 0))
        # A sample stands for pairs of little weight.
        step = max(1, round(0.5 / weight))
        known = known[(i + j) % step :: step]
        answers = (own == other)[known].astype(np.float32)
        yield Rows(pairs.traits[known], answers, np.full_like(answers, weight * step))
