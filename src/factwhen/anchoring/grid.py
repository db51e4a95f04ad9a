"""Where a section's events and dates stand: in which sentence and block, and how to one another."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.anchoring.scene import Scene, span_of
from factwhen.anchoring.sections import Section
from factwhen.document import BlockKind
from factwhen.model.windows import Ints
from factwhen.timex.values import UNRESOLVED

Flags = NDArray[np.bool_]

_KINDS = (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.TABLE_ROW)
_LEAD = 2
"""A date opens its block if it starts within so many words."""


class Spot(NamedTuple):
    """Where some mentions stand. Each array is a column or a row, so that two broadcast to their pairs."""

    first: Ints
    last: Ints
    sentence: Ints
    block: Ints
    heading: Ints
    """How many headings there are up to it."""


class Grid:
    """Words, sentences and blocks are counted within the section."""

    def __init__(self, scene: Scene, section: Section) -> None:
        self.scene, self.section, self.document = scene, section, scene.document
        self.events = [scene.events[i] for i in section.events]
        self.tellers = np.flatnonzero([span_of(linked) in scene.tellers for linked in self.events])
        words, own = scene.words, section.words
        self.spelt = [self.document.text[i:j] for i, j in zip(words.starts[own], words.ends[own], strict=True)]
        self.sentence = np.unique(words.sentences[own], return_inverse=True)[1]
        numbers, self.block = np.unique(scene.blocks[own], return_inverse=True)
        blocks = [self.document.blocks[i] for i in numbers]
        self.kinds = np.array([[*(b.kind == kind for kind in _KINDS), b.quoted] for b in blocks])[self.block]
        self.into_block = np.arange(len(own)) - np.searchsorted(self.block, self.block)
        self.left_in_block = np.searchsorted(self.block, self.block, side="right") - np.arange(len(own)) - 1
        self.event_words = self._placed(scene.event_words[section.events])
        self.is_named = np.array([date.number is not None for date in section.dates], dtype=bool)
        self.date_words = np.zeros((len(section.dates), 2), dtype=np.int64)
        self.date_words[self.is_named] = self._placed(scene.date_words[section.named])
        self.values = ids_of(d.timex.value if d.timex.value != UNRESOLVED else i for i, d in enumerate(section.dates))
        self.days = ids_of(
            d.day if d.day != UNRESOLVED else value for d, value in zip(section.dates, self.values, strict=True)
        )

    @cached_property
    def in_sentence(self) -> Flags:
        """For each event and date."""
        return np.asarray((self.event_spot.sentence == self.date_spot.sentence) & self.is_named)

    @cached_property
    def in_reach(self) -> Flags:
        """Whether the event's own sentence, list item or table row names the date."""
        is_item = self.kinds[self.event_spot.first, 1] | self.kinds[self.event_spot.first, 2]
        return np.asarray(
            self.in_sentence | (is_item & (self.event_spot.block == self.date_spot.block) & self.is_named)
        )

    @cached_property
    def beside_teller(self) -> Flags:
        """For each event and teller, whether it is another event of the same sentence."""
        event, teller = self.event_spot, self.teller_spot
        return np.asarray((event.sentence == teller.sentence) & ~overlap(event, teller))

    def _placed(self, words: Ints) -> Ints:
        return np.searchsorted(self.section.words, words).clip(max=len(self.section.words) - 1)

    def _spot(self, words: Ints) -> Spot:
        first = words[..., 0]
        headings = (self.kinds[:, 0] & (self.into_block == 0)).cumsum()
        return Spot(first, words[..., 1], self.sentence[first], self.block[first], headings[first])

    @cached_property
    def event_spot(self) -> Spot:
        return self._spot(self.event_words[:, None])

    @cached_property
    def teller_spot(self) -> Spot:
        return self._spot(self.event_words[None, self.tellers])

    @cached_property
    def date_spot(self) -> Spot:
        return self._spot(self.date_words[None])

    @cached_property
    def opens_block(self) -> Flags:
        return np.asarray(self.is_named & (self.into_block[self.date_words[:, 0]] <= _LEAD))

    @cached_property
    def entries(self) -> list[int]:
        """The dates that open a block with a clock time."""
        timed = (i for i, date in enumerate(self.section.dates) if re.search(r"T\d", date.timex.value))
        return [i for i in timed if self.opens_block[i]]

    @cached_property
    def is_alone(self) -> Flags:
        return np.asarray(self.opens_block & (self.left_in_block[self.date_words[:, 1]] <= _LEAD))

    @cached_property
    def is_written_on(self) -> Flags:
        written = [(self.document.date_at(linked.event.start) or "")[:10] for linked in self.events]
        days = [date.day if date.number is None else "none" for date in self.section.dates]
        return np.asarray(np.array(written)[:, None] == np.array(days))


def overlap(one: Spot, other: Spot) -> Flags:
    return np.asarray((one.first <= other.last) & (other.first <= one.last))


def ids_of(items: Iterable[Hashable]) -> Ints:
    known: dict[Hashable, int] = {}
    return np.array([known.setdefault(item, len(known)) for item in items], dtype=np.int64)
