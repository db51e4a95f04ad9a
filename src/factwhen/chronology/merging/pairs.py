"""The pairs of mentions of two passages that could be one event, and what the network reads of each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.chronology.passages import NOTHING, Part, Passage
from factwhen.chronology.periods import place_of
from factwhen.document import Event, Status
from factwhen.model.runtime import Floats

PAIRS = "pairs.npz"
_ALIKE = 0.3
"""Two events' words are at least so alike, unless they have one stem."""
_UNLIKE = 0.2
_LEADING = 8
_COMPARED = (
    *((part, part) for part in Part),
    *((part, Part.SENTENCE) for part in Part if part < Part.SENTENCE),
    *((part, Part.WHOLE) for part in Part if part < Part.WHOLE),
    (Part.AGENT, Part.PATIENT),
    (Part.EVENT, Part.STATEMENT),
    (Part.EVENT, Part.TITLE),
)
_OWN, _OTHER = (np.array(side) for side in zip(*_COMPARED, strict=True))
_ROLES = (Part.AGENT, Part.PATIENT, Part.PLACE)
_STATUSES = (*Status, None)


class Side(NamedTuple):
    """A passage, ready to be compared."""

    passage: Passage
    traits: Floats
    """A row for each event."""
    sentences: NDArray[np.int64]
    places: NDArray[np.float64]
    """The first and last second of each event's date, or NaN."""
    masses: Floats
    """For each phrase, the weight of its words and that of its names."""


class Pairs(NamedTuple):
    ones: NDArray[np.intp]
    others: NDArray[np.intp]
    traits: Floats
    clash: NDArray[np.bool_]
    """Whether the two have different participants in one role."""


def side_of(passage: Passage, weights: Floats) -> Side:
    work, events, parts = passage.work, passage.events, passage.parts
    masses = np.add.reduceat(np.column_stack([passage.weights, passage.weights * passage.is_name]), passage.starts)
    sentences = np.array([work.sentence_at(event.start) for event in events])
    dates = [event.when for event in events]
    places = [(date and place_of(date, work.document.date)) or (np.nan, np.nan) for date in dates]
    columns = [
        np.array([list(_own_traits(event)) for event in events]),
        *(weights, np.log1p(sentences), sentences <= 1),
        *(parts[:, role] != NOTHING for role in _ROLES),
        np.log1p(masses[parts[:, : Part.TITLE]]).reshape(len(events), -1),
        passage.vectors()[parts[:, Part.EVENT], :_LEADING],
    ]
    return Side(
        passage,
        np.column_stack(columns).astype(np.float32),
        sentences,
        np.array(places, dtype=np.float64),
        masses,
    )


def _own_traits(event: Event) -> Iterator[float]:
    yield from (event.status == status for status in _STATUSES)
    yield from (event.source is not None, " " in event.text)


def pairs_of(one: Side, vectors: Floats, other: Side, their_vectors: Floats) -> Pairs:
    """Each side comes with its vectors, which are too large to keep. The traits do not depend on the order."""
    own, theirs = one.passage, other.passage
    cosines = vectors @ their_vectors.T
    same_stem = own.heads[:, None] == theirs.heads
    alike = cosines[own.parts[:, Part.EVENT, None], theirs.parts[:, Part.EVENT]]
    is_pair = same_stem | (alike >= _ALIKE)
    ones, others = np.nonzero(np.tril(is_pair, -1) if one is other else is_pair)

    shared = _shared(own, theirs)
    mine, yours = own.parts[ones], theirs.parts[others]
    forth = _seen(one, ones, mine[:, _OWN], yours[:, _OTHER], cosines, shared)
    back = _seen(other, others, yours[:, _OWN], mine[:, _OTHER], cosines.T, shared.transpose(0, 2, 1))
    is_near = own.work is theirs.work
    apart = np.abs(one.sentences[ones] - other.sentences[others])
    dates, their_dates = one.places[ones], other.places[others]
    # The labelled pairs of different documents have no dates, so `limits` judges theirs.
    meet = (dates[:, 0] <= their_dates[:, 1]) & (their_dates[:, 0] <= dates[:, 1])
    differ = ~meet & ~np.isnan(dates[:, 0] + their_dates[:, 0])
    words, their_words = (np.array([event.text[:40].lower() for event in each.events]) for each in (own, theirs))
    columns = [
        *(np.minimum(forth, back), np.maximum(forth, back)),
        *(same_stem[ones, others], words[ones] == their_words[others]),
        (one.traits[ones, : len(_STATUSES)] * other.traits[others, : len(_STATUSES)]).sum(1),
        is_near * np.column_stack([np.ones(len(ones)), apart == 0, apart == 1, np.log1p(apart), meet, differ]),
        *_rivals(
            is_pair, ones, others, alike * cosines[own.parts[:, Part.STATEMENT, None], theirs.parts[:, Part.STATEMENT]]
        ),
    ]
    clash = _clash(one, other, mine, yours, cosines, shared)
    return Pairs(ones, others, np.column_stack(columns).astype(np.float32), clash)


def _shared(own: Passage, theirs: Passage) -> Floats:
    """2 x phrases x phrases: the weight of the stems that two phrases share, and that of the names among them."""
    common = np.intersect1d(own.stems, theirs.stems)

    def table(passage: Passage) -> Floats:
        columns = np.searchsorted(common, passage.stems).clip(max=len(common) - 1)
        found = np.flatnonzero(common[columns] == passage.stems)
        filled = np.zeros((2, passage.phrases[-1] + 1, len(common)), dtype=np.float32)
        roots = np.sqrt(passage.weights[found])
        filled[:, passage.phrases[found], columns[found]] = roots, roots * passage.is_name[found]
        return filled

    return np.asarray(table(own) @ table(theirs).transpose(0, 2, 1))


def _seen(
    side: Side,
    events: NDArray[np.intp],
    own: NDArray[np.int32],
    theirs: NDArray[np.int32],
    cosines: Floats,
    shared: Floats,
) -> Floats:
    """From one side: how like the other's phrases its own are, and how much of their words and names those hold."""
    held = (shared[i][own, theirs] / (side.masses[own, i] + 0.1 * (i + 0.01)) for i in range(2))
    return np.hstack([cosines[own, theirs], *held, side.traits[events]])


def _rivals(
    is_pair: NDArray[np.bool_], ones: NDArray[np.intp], others: NDArray[np.intp], fit: Floats
) -> Iterator[np.ndarray]:
    """Whether either has many other candidates, or a better one."""
    fit = fit * is_pair * (fit < 0.999)
    counts = np.log1p(is_pair.sum(1))[ones], np.log1p(is_pair.sum(0))[others]
    leads = ((best - fit[ones, others]) * (fit[ones, others] != 0) for best in (fit.max(1)[ones], fit.max(0)[others]))
    for first, second in (counts, leads):
        yield from (np.minimum(first, second), np.maximum(first, second))


def _clash(
    one: Side, other: Side, mine: NDArray[np.int32], yours: NDArray[np.int32], cosines: Floats, shared: Floats
) -> NDArray[np.bool_]:
    """Two names, or two unlike descriptions, of which neither has a word in the other's sentence."""
    clash = np.zeros(len(mine), dtype=bool)
    for role in (Part.AGENT, Part.PATIENT):
        own, theirs = mine[:, role], yours[:, role]
        is_told = shared[:, own, yours[:, Part.SENTENCE]] + shared[:, mine[:, Part.SENTENCE], theirs] > 0
        is_named, is_their_name = one.masses[own, 1] > 0, other.masses[theirs, 1] > 0
        are_described = (own != NOTHING) & (theirs != NOTHING) & ~is_named & ~is_their_name
        clash |= is_named & is_their_name & ~is_told[1]
        clash |= are_described & ~is_told[0] & (cosines[own, theirs] < _UNLIKE)
    return clash
