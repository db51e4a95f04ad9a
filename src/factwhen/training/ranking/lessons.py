"""From labelled documents to sections with what the ranker should say of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.anchoring.features import Features, features_of
from factwhen.anchoring.grid import Flags, Grid
from factwhen.anchoring.scene import Date, Scene, span_of
from factwhen.anchoring.sections import sections_of
from factwhen.document import Anchor, BoundRelation, Document, Event, Relation, Span, Timex
from factwhen.model.heads import anchors
from factwhen.model.heads.head import Teaching
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints
from factwhen.timex.values import UNRESOLVED

UNKNOWN = -100
"""A label that teaches nothing, as torch's cross-entropy spells it."""
BOUNDS = (None, *BoundRelation)


class Answers(NamedTuple):
    """For E events, T tellers and D dates."""

    right: Flags
    """E x (2D + 1): each date's two readings, and then no date. Any that is marked will do."""
    weights: Floats
    stated: Ints
    """E x D."""
    bounds: Ints
    """E x D: a place in `BOUNDS`."""
    event_bounds: Ints
    """E x T."""
    trusted: Ints
    """D x 2: whether its value is right, and whether its day is."""
    together: NDArray[np.int8]
    """E x T: whether the event is on the day of a teller that has one."""
    on_the_day: Flags
    """E x D: whether the date, as it was read and cut to its day, is the labelled one. This only measures."""
    is_dated: Flags


@dataclass(frozen=True, kw_only=True)
class Labelling:
    """What a source's labels say, and what they leave open."""

    teaching: Teaching
    by_day: bool = False
    has_bounds: bool = False
    checks_values: bool = False


class Lesson(NamedTuple):
    features: Features
    answers: Answers


def lessons_of(scene: Scene, gold: Document, labelling: Labelling) -> Iterator[Lesson]:
    """`gold` has its offsets in the scene's text."""
    labelled = {(event.start, event.end): event for event in gold.events or ()}
    for section in sections_of(scene):
        grid = Grid(scene, section)
        rows = {row: labelled[span] for row in section.answered if (span := span_of(grid.events[row])) in labelled}
        if rows and section.dates:
            features = features_of(grid)
            yield Lesson(features, _answers(grid, features.allowed > 0, rows, gold, labelling))


def _answers(grid: Grid, allowed: Flags, rows: dict[int, Event], gold: Document, labelling: Labelling) -> Answers:
    dates, teaching = grid.section.dates, labelling.teaching
    twins = [[i for i, date in enumerate(dates) if _overlap(_span(timex), _span(date.timex))] for timex in gold.timexes]
    right, on_the_day = np.zeros(allowed.shape, dtype=bool), np.zeros(allowed.shape[:2], dtype=bool)
    undated, is_dated = np.ones(len(right), dtype=bool), np.zeros(len(right), dtype=bool)
    stated, weights = np.full(on_the_day.shape, UNKNOWN), np.zeros(len(right), dtype=np.float32)
    for row, event in rows.items():
        given = [*event.anchors, *filter(None, [event.denial_time])]
        is_dated[row] = bool(given)
        for anchor in given:
            own = [] if anchor.timex is None else twins[anchor.timex]
            values = _values(dates, anchor, own, by_day=labelling.by_day)
            days = {value.partition("T")[0] for value in values}
            on_the_day[row] |= [date.day in days or (i in own and not days) for i, date in enumerate(dates)]
            is_cut = anchor.timex is not None and gold.timexes[anchor.timex].value.startswith(f"{anchor.value}T")
            right[row] |= allowed[row] & _readings(dates, anchor, values, own, by_day=labelling.by_day, is_cut=is_cut)
            if anchor.stated is not None:
                stated[row, own] = np.where(grid.in_reach[row, own], anchor.stated, UNKNOWN)
        undated[row] = not right[row].any()
        weights[row] = teaching.learn[anchors.LAYER] * (1 if given else teaching.unmarked)
        if not given and teaching.implied < 1:  # the source may just not have marked a date from elsewhere
            right[row] = allowed[row] & ~grid.in_sentence[row, :, None]
    is_known = np.outer(is_dated | (weights > 0) & (teaching.implied >= 1), is_dated[grid.tellers])
    together = np.where(is_known, on_the_day @ on_the_day[grid.tellers].T, UNKNOWN).astype(np.int8)
    together[grid.tellers, range(len(grid.tellers))] = UNKNOWN
    bounds, event_bounds = _bounds(grid, rows if labelling.has_bounds else {}, twins)
    trusted = _trusted(dates, zip(gold.timexes, twins, strict=True) if labelling.checks_values else ())
    choices = np.column_stack([right.reshape(len(right), -1), undated])
    return Answers(choices, weights, stated, bounds, event_bounds, trusted, together, on_the_day, is_dated)


def _bounds(grid: Grid, rows: dict[int, Event], twins: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """`twins` has, for each labelled timex, the dates that were found in its words."""
    tellers = [span_of(grid.events[i]) for i in grid.tellers]
    bounds, event_bounds = np.full(grid.in_sentence.shape, UNKNOWN), np.full(grid.beside_teller.shape, UNKNOWN)
    for row, event in rows.items():
        bounds[row, grid.in_sentence[row]] = event_bounds[row, grid.beside_teller[row]] = 0
        for bound in event.bounds:
            if bound.event:
                labels, own = event_bounds, [i for i, span in enumerate(tellers) if _overlap(span, bound.event)]
            else:
                labels, own = bounds, [] if bound.timex is None else list(twins[bound.timex])
            labels[row, own] = np.where(labels[row, own] == UNKNOWN, UNKNOWN, BOUNDS.index(bound.relation))
    return bounds, event_bounds


def _trusted(dates: Sequence[Date], labelled: Iterable[tuple[Timex, Sequence[int]]]) -> Ints:
    trusted = np.full((len(dates), 2), UNKNOWN)
    for timex, own in labelled:
        for i in own if timex.type.can_anchor else ():
            is_the_day = dates[i].day == timex.value.partition("T")[0]
            trusted[i] = np.maximum(trusted[i], [dates[i].timex.value == timex.value, is_the_day])
    return trusted


def _values(dates: Sequence[Date], anchor: Anchor, own: Sequence[int], *, by_day: bool) -> set[str]:
    """The anchor's value. Where the labels give none, it is that of the dates that they point to."""
    if anchor.timex is None and not anchor.value[:1].isdigit():
        return {date.day for date in dates if date.number is None}
    unknown = {"", UNRESOLVED}
    return {anchor.value} - unknown or {dates[i].day if by_day else dates[i].timex.value for i in own} - unknown


def _readings(
    dates: Sequence[Date], anchor: Anchor, values: set[str], own: Sequence[int], *, by_day: bool, is_cut: bool
) -> Flags:
    """Those that give the anchor's value. Its own words count even if they were misread, which is no fault of rank."""
    right = np.zeros((len(dates), 2), dtype=bool)
    if anchor.timex is None and anchor.relation == Relation.SIMULTANEOUS:
        right[:, 1] = [date.number is None for date in dates]
        return right
    for i, date in enumerate(dates):
        right[i, 0] = date.timex.value in values or (by_day and date.day in values)
        right[i, 1] = date.number is not None and date.day in values
        if i in own and not right[i].any():
            right[i, int(is_cut and date.has_looser_reading)] = True
    return right


def _span(timex: Timex) -> Span:
    return timex.start, timex.end


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
