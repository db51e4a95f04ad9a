"""Cutting a long document into sections of a bounded size, so that ranking takes time in proportion to its length."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from factwhen.anchoring.scene import Date, Scene, day_of_writing
from factwhen.document import BlockKind
from factwhen.model.windows import Ints

CORE = 1600
"""The size of the stretch whose events a section dates."""
BEFORE, AFTER = 400, 150
"""The sizes of the stretches that it also reads."""
_EVENT, _DATE = 2, 8
"""What a mention adds to a size, where a word adds 1: every event meets every other, and every date."""
_PIECE = 200
_OPENING, _LAST, _HEADINGS = 2, 2, 2
"""From further back, it reads so many sentences with a date: the document's first, the last, and the last headings."""


@dataclass(frozen=True, eq=False)
class Section:
    words: Ints
    events: Ints
    """Their numbers in the scene."""
    answered: Ints
    """The places, among its events, of those that it dates."""
    named: Ints
    """The numbers of its dates in the scene."""
    dates: list[Date]
    """Those, and then the days on which its words were written."""


def sections_of(scene: Scene) -> Iterator[Section]:
    event_at, date_at = scene.event_words[:, 0], scene.date_words[:, 0]
    is_teller = [(linked.event.start, linked.event.end) in scene.tellers for linked in scene.events]
    sizes = np.ones(len(scene.words.starts), dtype=np.int64)
    np.add.at(sizes, event_at[is_teller], _EVENT)
    np.add.at(sizes, date_at, _DATE)
    reached = np.concatenate([[0], sizes.cumsum()])
    edges = _pieces(scene.words.sentences, reached)
    marks = reached[edges]
    dated = np.unique(np.searchsorted(edges, date_at, side="right") - 1)
    is_heading = np.array([block.kind == BlockKind.HEADING for block in scene.document.blocks])
    headings = dated[is_heading[scene.blocks[edges[dated]]]]

    count = -(-marks[-1] // CORE) if marks[-1] > BEFORE + CORE + AFTER else 1
    for first, last in pairwise(np.unique(np.searchsorted(marks, np.linspace(0, marks[-1], count + 1)))):
        start = np.searchsorted(marks, marks[first] - BEFORE)
        end = np.searchsorted(marks, marks[last] + AFTER, side="right") - 1
        earlier, above = dated[: np.searchsorted(dated, start)], headings[: np.searchsorted(headings, start)]
        pieces = sorted({*earlier[:_OPENING], *earlier[-_LAST:], *above[-_HEADINGS:]})
        runs = [*((edges[piece], edges[piece + 1]) for piece in pieces), (edges[start], edges[end])]
        events, named = _within(event_at, runs), _within(date_at, runs)
        answered = np.flatnonzero((edges[first] <= event_at[events]) & (event_at[events] < edges[last]))
        if len(answered):
            words = np.concatenate([np.arange(*run) for run in runs])
            blocks = (scene.document.blocks[i] for i in np.unique(scene.blocks[words]))
            written = dict.fromkeys(scene.document.date_at(block.start) for block in blocks)
            days = {day[:10]: day_of_writing(day) for day in written if day}
            yield Section(words, events, answered, named, [*(scene.dates[i] for i in named), *days.values()])


def _pieces(sentences: Ints, reached: Ints) -> Ints:
    """The first word of each sentence, and of each further piece of an endless one; and then the end."""
    opening = np.searchsorted(sentences, sentences)
    piece = (reached[:-1] - reached[opening]) // _PIECE
    return np.flatnonzero(np.concatenate([[True], (np.diff(sentences) != 0) | (np.diff(piece) != 0), [True]]))


def _within(positions: Ints, runs: list[tuple[int, int]]) -> Ints:
    return np.concatenate([np.arange(*np.searchsorted(positions, run)) for run in runs])
