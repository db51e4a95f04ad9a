"""A section as the arrays that the ranker reads. Their names and columns are part of a ranker's format."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.anchoring.scene import Scene, span_of
from factwhen.anchoring.sections import Section
from factwhen.anchoring.traits import DATE_TRAITS, EVENT_TRAITS, date_traits, event_traits
from factwhen.document import BlockKind, Timex
from factwhen.languages.italian import ITALIAN
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints
from factwhen.timex.values import UNRESOLVED

Flags = NDArray[np.bool_]
Column = NDArray[Any]

_KINDS = (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.TABLE_ROW)
_STEM = 4
_LEAD = 2
"""A date opens its block if it starts within so many words."""


class Features(NamedTuple):
    """For W words, S sentences, E events, T tellers among those, and D dates."""

    states: NDArray[np.int8]
    word_traits: Floats
    sentence_words: Ints
    """S x 2: the first word and the last."""
    event_places: Ints
    """E x 3: the first word, the last, and the sentence."""
    event_traits: Floats
    tellers: Ints
    date_places: Ints
    date_traits: Floats
    pairs: Floats
    """E x D x its columns."""
    allowed: Floats
    """E x D x 2: 1 where an event may take a date as it is, and in its looser reading."""
    same_value: Floats
    """D x D."""
    same_day: Floats
    kin: Floats
    """E x T x its columns. The first is 1 where the two are the same words."""


class _Spot(NamedTuple):
    """Where some mentions stand. Each array is a column or a row, so that two broadcast to their pairs."""

    first: Ints
    last: Ints
    sentence: Ints
    block: Ints
    heading: Ints
    """How many headings there are up to it."""


class Tables:
    """A section, with what several of its arrays share. Words, sentences and blocks are counted within it."""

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
        self.is_named = np.array([date.index is not None for date in section.dates], dtype=bool)
        self.date_words = np.zeros((len(section.dates), 2), dtype=np.int64)
        self.date_words[self.is_named] = self._placed(scene.date_words[section.named])
        self.values = _ids(d.timex.value if d.timex.value != UNRESOLVED else i for i, d in enumerate(section.dates))
        self.days = _ids(
            d.day if d.day != UNRESOLVED else value for d, value in zip(section.dates, self.values, strict=True)
        )

    def features(self) -> Features:
        events = np.array([event_traits(linked) for linked in self.events], dtype=np.float32)
        dates = np.array([date_traits(self.document, date) for date in self.section.dates], dtype=np.float32)
        opening = np.flatnonzero(np.diff(self.sentence, prepend=-1))
        return Features(
            states=self.scene.words.states[self.section.words],
            word_traits=self._word_traits(events, dates),
            sentence_words=np.stack([opening, np.append(opening[1:], len(self.sentence)) - 1], axis=1),
            event_places=np.column_stack([self.event_words, self.sentence[self.event_words[:, 0]]]),
            event_traits=np.hstack([events, self._event_setting(dates)]),
            tellers=self.tellers,
            date_places=np.column_stack([self.date_words, self.sentence[self.date_words[:, 0]]]),
            date_traits=np.hstack([dates, self._date_setting()]),
            pairs=self._pairs(),
            allowed=self._allowed(),
            same_value=(self.values[:, None] == self.values).astype(np.float32),
            same_day=(self.days[:, None] == self.days).astype(np.float32),
            kin=self._kin(),
        )

    @cached_property
    def in_sentence(self) -> Flags:
        """For each event and date."""
        return np.asarray((self._event_spot.sentence == self._date_spot.sentence) & self.is_named)

    @cached_property
    def in_reach(self) -> Flags:
        """Whether the event's own sentence, list item or table row names the date."""
        is_item = self.kinds[self._event_spot.first, 1] | self.kinds[self._event_spot.first, 2]
        return np.asarray(
            self.in_sentence | (is_item & (self._event_spot.block == self._date_spot.block) & self.is_named)
        )

    @cached_property
    def beside_teller(self) -> Flags:
        """For each event and teller, whether it is another event of the same sentence."""
        event, teller = self._event_spot, self._spot(self.event_words[None, self.tellers])
        return np.asarray((event.sentence == teller.sentence) & ~_overlap(event, teller))

    def _placed(self, words: Ints) -> Ints:
        return np.searchsorted(self.section.words, words).clip(max=len(self.section.words) - 1)

    def _spot(self, words: Ints) -> _Spot:
        first = words[..., 0]
        headings = (self.kinds[:, 0] & (self.into_block == 0)).cumsum()
        return _Spot(first, words[..., 1], self.sentence[first], self.block[first], headings[first])

    @cached_property
    def _event_spot(self) -> _Spot:
        return self._spot(self.event_words[:, None])

    @cached_property
    def _date_spot(self) -> _Spot:
        return self._spot(self.date_words[None])

    def _word_traits(self, events: Floats, dates: Floats) -> Floats:
        mentions = np.zeros((len(self.spelt), EVENT_TRAITS + DATE_TRAITS + 2), dtype=np.float32)
        for (first, last), traits in zip(self.event_words[self.tellers], events[self.tellers], strict=True):
            mentions[first : last + 1, : EVENT_TRAITS + 1] = np.append(traits, 1)
        for (first, last), traits in zip(self.date_words[self.is_named], dates, strict=False):
            mentions[first : last + 1, EVENT_TRAITS + 1 :] = np.append(traits, 1)
        own = _table(np.diff(self.sentence, prepend=-1), self.into_block == 0, *self.kinds.T)
        return np.hstack([own, mentions])

    def _event_setting(self, dates: Floats) -> Floats:
        first = self.event_words[:, 0]
        sentence = self.scene.words.sentences[self.section.words[first]]
        count = self.in_sentence.sum(axis=1)
        of_the_text = dates[self.is_named].sum(axis=0) / (len(self.section.named) + 1)
        own = _table(
            *self.kinds[first].T,
            *(sentence == number for number in range(3)),
            1 / (1 + sentence / 10),
            count == 0,
            count == 1,
            self._is_written_on.any(axis=1),
            np.array(self.document.lang == ITALIAN.code),
        )
        return np.hstack([own, np.tile(of_the_text, (len(own), 1))])

    def _date_setting(self) -> Floats:
        first, last = self.date_words.T
        order = np.arange(len(first))
        own = _table(
            *self.kinds[first].T, self._opens_block, self._is_alone, order == 0, order == 1, self.into_block[last] < 8
        )
        counts = (np.log1p(np.bincount(ids, self.is_named)[ids]) for ids in (self.values, self.days))
        is_written = np.isin(self.days, self.days[~self.is_named])
        return np.hstack([own * self.is_named[:, None], _table(*counts, is_written, self.days == self.days[0])])

    @cached_property
    def _opens_block(self) -> Flags:
        return np.asarray(self.is_named & (self.into_block[self.date_words[:, 0]] <= _LEAD))

    @cached_property
    def _is_alone(self) -> Flags:
        return np.asarray(self._opens_block & (self.left_in_block[self.date_words[:, 1]] <= _LEAD))

    @cached_property
    def _is_written_on(self) -> Flags:
        written = [(self.document.date_at(linked.event.start) or "")[:10] for linked in self.events]
        days = [date.day if date.index is None else "none" for date in self.section.dates]
        return np.asarray(np.array(written)[:, None] == np.array(days))

    def _allowed(self) -> Floats:
        exact = self.is_named | self._is_written_on
        return _table(exact, exact & [date.has_looser_reading for date in self.section.dates])

    def _pairs(self) -> Floats:
        event, date, named = self._event_spot, self._date_spot, self.is_named
        is_before = named & (date.first <= event.first)
        passed = np.abs(np.arange(len(named)) - is_before.sum(axis=1, keepdims=True) + is_before)
        is_last = is_before & (passed == 0)
        heads = named & (self.kinds[date.first, 0] | self._is_alone)
        last_heading, last_opening = (_last(is_before & kind) for kind in (heads, self._opens_block))
        chances = np.zeros(is_before.shape)
        columns = {own.index: i for i, own in enumerate(self.section.dates)}
        for row, linked in enumerate(self.events):
            for link in linked.links:
                indexes = self.scene.places[link.target] if isinstance(link.target, Timex) else ()
                chances[row, [columns[i] for i in indexes if i in columns]] = link.chance
        of_the_day = self.days[:, None] == self.days
        sides = (is_before, ~is_before)
        spatial = _table(
            *self._apart(event, date),
            *(side & (passed == count) for side in sides for count in range(3)),
            np.log1p(passed) / 2,
            self.in_reach,
            last_heading,
            last_heading & (event.heading == date.heading),
            last_opening,
            last_opening & (event.block == date.block),
            chances,
            np.log(chances.clip(1e-3) / (1 - chances).clip(1e-3)) / 5 * self.in_sentence,
            self.in_sentence & (chances == chances.max(axis=1, keepdims=True)),
        )
        shared = (own @ of_the_day for own in (self.in_sentence, is_last, last_heading))
        return np.dstack([spatial * named[:, None], _table(*shared)])

    def _kin(self) -> Floats:
        event, teller = self._event_spot, self._spot(self.event_words[None, self.tellers])
        words = [self.spelt[first].lower() for first in self.event_words[:, 0]]
        states = self.scene.words.states[self.section.words[self.event_words[:, 0]]].astype(np.float32)
        states -= states[self.tellers].sum(axis=0) / (len(self.tellers) + 1)
        states /= np.linalg.norm(states, axis=1, keepdims=True).clip(1e-6)
        likeness = np.einsum("ew,tw->et", states, states[self.tellers])
        dates = self._counted(self.date_words[self.is_named, 0], event, teller)
        alike = (ids[:, None] == ids[self.tellers] for ids in (_ids(words), _ids(word[:_STEM] for word in words)))
        return _table(
            _overlap(event, teller), *self._apart(event, teller), *alike, likeness, dates == 0, np.log1p(dates) / 2
        )

    def _apart(self, event: _Spot, other: _Spot) -> list[Column]:
        """How far the other mention is from the event, and what lies between them."""
        words = np.maximum(0, np.maximum(other.first - event.last, event.first - other.last))
        sentences, blocks = other.sentence - event.sentence, other.block - event.block
        is_after, is_near = other.first > event.first, sentences == 0
        commas = self._counted(np.flatnonzero([word in ",;:()" for word in self.spelt]), event, other)
        tellers = self._counted(self.event_words[self.tellers, 0], event, other)
        return [
            is_after,
            is_near,
            is_near & is_after,
            np.log1p(words) / 4,
            1 / (1 + words / 4),
            *(sentences == step for step in (-2, -1, 1)),
            np.log1p(np.abs(sentences)) / 2,
            *(blocks == step for step in (-1, 0, 1)),
            np.log1p(np.abs(blocks)) / 2,
            event.heading == other.heading,
            *(is_near & (commas == count) for count in range(2)),
            *(tellers == count for count in range(2)),
            np.log1p(tellers) / 3,
        ]

    @staticmethod
    def _counted(places: Ints, one: _Spot, other: _Spot) -> Ints:
        """How many of these words lie between the two."""
        ahead = np.searchsorted(places, other.first) - np.searchsorted(places, one.last, side="right")
        behind = np.searchsorted(places, one.first) - np.searchsorted(places, other.last, side="right")
        return np.asarray(np.maximum(0, np.maximum(ahead, behind)))


def _overlap(one: _Spot, other: _Spot) -> Flags:
    return np.asarray((one.first <= other.last) & (other.first <= one.last))


def _last(flags: Flags) -> Flags:
    """Only the last of each row."""
    return np.asarray(flags & (flags.cumsum(axis=1) == flags.sum(axis=1, keepdims=True)))


def _ids(items: Iterable[Hashable]) -> Ints:
    known: dict[Hashable, int] = {}
    return np.array([known.setdefault(item, len(known)) for item in items], dtype=np.int64)


def _table(*columns: Column | Sequence[float]) -> Floats:
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)
