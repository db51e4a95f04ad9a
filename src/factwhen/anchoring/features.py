"""A section as the arrays that the ranker reads. Their names and columns are part of a ranker's format."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.anchoring.grid import Flags, Grid, Spot, ids_of, overlap
from factwhen.anchoring.traits import DATE_TRAITS, EVENT_TRAITS, date_traits, event_traits
from factwhen.document import Timex
from factwhen.languages.italian import ITALIAN
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints

Column = NDArray[Any]

_STEM = 4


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


def features_of(grid: Grid) -> Features:
    events = np.array([event_traits(linked) for linked in grid.events], dtype=np.float32)
    dates = np.array([date_traits(grid.document, date) for date in grid.section.dates], dtype=np.float32)
    opening = np.flatnonzero(np.diff(grid.sentence, prepend=-1))
    return Features(
        states=grid.scene.words.states[grid.section.words],
        word_traits=_word_traits(grid, events, dates),
        sentence_words=np.stack([opening, np.append(opening[1:], len(grid.sentence)) - 1], axis=1),
        event_places=np.column_stack([grid.event_words, grid.sentence[grid.event_words[:, 0]]]),
        event_traits=np.hstack([events, _event_setting(grid, dates)]),
        tellers=grid.tellers,
        date_places=np.column_stack([grid.date_words, grid.sentence[grid.date_words[:, 0]]]),
        date_traits=np.hstack([dates, _date_setting(grid)]),
        pairs=_pairs(grid),
        allowed=_allowed(grid),
        same_value=(grid.values[:, None] == grid.values).astype(np.float32),
        same_day=(grid.days[:, None] == grid.days).astype(np.float32),
        kin=_kin(grid),
    )


def _word_traits(grid: Grid, events: Floats, dates: Floats) -> Floats:
    mentions = np.zeros((len(grid.spelt), EVENT_TRAITS + DATE_TRAITS + 2), dtype=np.float32)
    for (first, last), traits in zip(grid.event_words[grid.tellers], events[grid.tellers], strict=True):
        mentions[first : last + 1, : EVENT_TRAITS + 1] = np.append(traits, 1)
    for (first, last), traits in zip(grid.date_words[grid.is_named], dates, strict=False):
        mentions[first : last + 1, EVENT_TRAITS + 1 :] = np.append(traits, 1)
    own = _table(np.diff(grid.sentence, prepend=-1), grid.into_block == 0, *grid.kinds.T)
    return np.hstack([own, mentions])


def _event_setting(grid: Grid, dates: Floats) -> Floats:
    first = grid.event_words[:, 0]
    sentence = grid.scene.words.sentences[grid.section.words[first]]
    count = grid.in_sentence.sum(axis=1)
    of_the_text = dates[grid.is_named].sum(axis=0) / (len(grid.section.named) + 1)
    own = _table(
        *grid.kinds[first].T,
        *(sentence == number for number in range(3)),
        1 / (1 + sentence / 10),
        count == 0,
        count == 1,
        np.asarray(grid.is_written_on.any(axis=1)),
        np.array(grid.document.lang == ITALIAN.code),
    )
    return np.hstack([own, np.tile(of_the_text, (len(own), 1))])


def _date_setting(grid: Grid) -> Floats:
    first, last = grid.date_words.T
    order = np.arange(len(first))
    own = _table(
        *grid.kinds[first].T, grid.opens_block, grid.is_alone, order == 0, order == 1, grid.into_block[last] < 8
    )
    counts = (np.log1p(np.bincount(ids, grid.is_named)[ids]) for ids in (grid.values, grid.days))
    is_written = np.isin(grid.days, grid.days[~grid.is_named])
    return np.hstack([own * grid.is_named[:, None], _table(*counts, is_written, grid.days == grid.days[0])])


def _allowed(grid: Grid) -> Floats:
    exact = grid.is_named | grid.is_written_on
    return _table(exact, exact & [date.has_looser_reading for date in grid.section.dates])


def _pairs(grid: Grid) -> Floats:
    event, date, named = grid.event_spot, grid.date_spot, grid.is_named
    is_before = named & (date.first <= event.first)
    passed = np.abs(np.arange(len(named)) - is_before.sum(axis=1, keepdims=True) + is_before)
    is_last = is_before & (passed == 0)
    heads = named & (grid.kinds[date.first, 0] | grid.is_alone)
    last_heading, last_opening = (_last(is_before & kind) for kind in (heads, grid.opens_block))
    chances = np.zeros(is_before.shape)
    columns = {own.number: i for i, own in enumerate(grid.section.dates)}
    for row, linked in enumerate(grid.events):
        for link in linked.links:
            indexes = grid.scene.places[link.target] if isinstance(link.target, Timex) else ()
            chances[row, [columns[i] for i in indexes if i in columns]] = link.chance
    of_the_day = grid.days[:, None] == grid.days
    sides = (is_before, ~is_before)
    spatial = _table(
        *_apart(grid, event, date),
        *(side & (passed == count) for side in sides for count in range(3)),
        np.log1p(passed) / 2,
        grid.in_reach,
        last_heading,
        last_heading & (event.heading == date.heading),
        last_opening,
        last_opening & (event.block == date.block),
        chances,
        np.log(chances.clip(1e-3) / (1 - chances).clip(1e-3)) / 5 * grid.in_sentence,
        grid.in_sentence & (chances == chances.max(axis=1, keepdims=True)),
    )
    shared = (own @ of_the_day for own in (grid.in_sentence, is_last, last_heading))
    return np.dstack([spatial * named[:, None], _table(*shared)])


def _kin(grid: Grid) -> Floats:
    event, teller = grid.event_spot, grid.teller_spot
    words = [grid.spelt[first].lower() for first in grid.event_words[:, 0]]
    dates = _counted(grid.date_words[grid.is_named, 0], event, teller)
    alike = (ids[:, None] == ids[grid.tellers] for ids in (ids_of(words), ids_of(word[:_STEM] for word in words)))
    return _table(overlap(event, teller), *_apart(grid, event, teller), *alike, dates == 0, np.log1p(dates) / 2)


def _apart(grid: Grid, event: Spot, other: Spot) -> list[Column]:
    """How far the other mention is from the event, and what lies between them."""
    words = np.maximum(0, np.maximum(other.first - event.last, event.first - other.last))
    sentences, blocks = other.sentence - event.sentence, other.block - event.block
    is_after, is_near = other.first > event.first, sentences == 0
    commas = _counted(np.flatnonzero([word in ",;:()" for word in grid.spelt]), event, other)
    tellers = _counted(grid.event_words[grid.tellers, 0], event, other)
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


def _counted(places: Ints, one: Spot, other: Spot) -> Ints:
    """How many of these words lie between the two."""
    ahead = np.searchsorted(places, other.first) - np.searchsorted(places, one.last, side="right")
    behind = np.searchsorted(places, one.first) - np.searchsorted(places, other.last, side="right")
    return np.asarray(np.maximum(0, np.maximum(ahead, behind)))


def _last(flags: Flags) -> Flags:
    """Only the last of each row."""
    return np.asarray(flags & (flags.cumsum(axis=1) == flags.sum(axis=1, keepdims=True)))


def _table(*columns: Column | Sequence[float]) -> Floats:
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)
