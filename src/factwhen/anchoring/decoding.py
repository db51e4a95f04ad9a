"""Each event with its anchor and its bounds, as the ranker gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date as Day

import numpy as np

from factwhen.anchoring.beliefs import choose, trust_in
from factwhen.anchoring.features import features_of
from factwhen.anchoring.grid import Grid
from factwhen.anchoring.scene import Date, Scene, span_of
from factwhen.anchoring.sections import sections_of
from factwhen.document import (
    Anchor,
    Bound,
    BoundRelation,
    DateSource,
    Document,
    Event,
    Factuality,
    Relation,
    Span,
    Timex,
)
from factwhen.model.heads.head import softmax
from factwhen.model.riders import Ranker
from factwhen.model.runtime import Floats
from factwhen.timex.instants import bounds
from factwhen.timex.links import LIKELY

_DIGITS = 3


def ranked(scene: Scene, ranker: Ranker, counted: Mapping[int, float] | None = None) -> Iterator[tuple[Span, Event]]:
    """The events that have a date to choose, with the one that is likelier to be right than wrong.

    `counted` has the timexes that were counted from an event's date, each with the chance of that date. If it is
    given, only the sections that hold one are ranked.
    """
    for section in sections_of(scene):
        if any(counted is None or date.number in counted for date in section.dates):
            yield from _of_section(Grid(scene, section), ranker, counted or {})


def with_likely_bounds(event: Event, events: Mapping[Span, Event]) -> Event:
    """Of a date and a bound that cannot both hold, the surer stays."""
    likely = [bound for bound in _dated_bounds(event, events) if (bound.confidence or 0) >= LIKELY]
    if when := event.when:
        against = [bound for bound in likely if _rules_out(bound, when)]
        if any((bound.confidence or 0) > (when.confidence or 0) for bound in against):
            return replace(event, anchors=(), denial_time=None, bounds=tuple(likely))
        likely = [bound for bound in likely if bound not in against]
    return replace(event, bounds=tuple(likely))


def _dated_bounds(event: Event, events: Mapping[Span, Event]) -> Iterator[Bound]:
    """One that another event sets has that event's date, and is dropped if there is none."""
    for bound in event.bounds:
        chance = bound.confidence or 0
        if bound.event:
            if not (date := next(iter(events[bound.event].anchors), None)):
                continue
            chance *= date.confidence or 0
            bound = replace(bound, value=date.value, timex=date.timex, earliest=date.earliest, latest=date.latest)
        yield replace(bound, confidence=round(chance, _DIGITS))


def _rules_out(bound: Bound, when: Anchor) -> bool:
    """Words cannot give one date both as an event's time and as its limit. Nor can the time lie beyond the limit."""
    if not bound.event and bound.timex == when.timex:
        return True
    if not (bound.earliest and bound.latest and when.earliest and when.latest):
        return False
    is_upper = bound.relation in (BoundRelation.BEFORE, BoundRelation.ENDS)
    return when.earliest > bound.latest if is_upper else when.latest < bound.earliest


def _of_section(grid: Grid, ranker: Ranker, known: Mapping[int, float]) -> Iterator[tuple[Span, Event]]:
    features = features_of(grid)
    outputs = ranker.run(features._asdict())
    trust = trust_in(features, outputs)
    # An entry's own figures are seldom misread. What the labels doubt there is a zone that the value does not claim.
    trust[grid.opens_block, 0] = trust[grid.opens_block, 1]
    for i, date in enumerate(grid.section.dates):
        if date.number is not None and date.number in known:
            trust[i] = known[date.number]
    choices = choose(features, outputs, trust, ranker.calibration)
    is_stated = grid.in_reach & (outputs["stated"].argmax(axis=-1) == 1)
    limits, event_limits = softmax(outputs["bounds"]), softmax(outputs["event_bounds"])
    for row in grid.section.answered:
        event, best = grid.events[row].event, choices.date[row]
        own = []
        for i in np.flatnonzero(grid.in_sentence[row] & (limits[row, :, 0] <= LIKELY)).tolist():
            (index, timex), (relation, chance) = grid.section.dates[i], _likeliest(limits[row, i])
            bound = Bound(relation, timex.value, index, earliest=timex.earliest, latest=timex.latest)
            own.append(replace(bound, confidence=chance * float(trust[i, 0])))
        for i in np.flatnonzero(grid.beside_teller[row] & (event_limits[row, :, 0] <= LIKELY)).tolist():
            relation, chance = _likeliest(event_limits[row, i])
            own.append(Bound(relation, "", event=span_of(grid.events[grid.tellers[i]]), confidence=chance))
        if (confidence := round(float(choices.confidence[row]), _DIGITS)) >= LIKELY:
            anchor = _anchor(grid.document, event, grid.section.dates[best], is_loose=choices.is_loose[row])
            anchor = replace(anchor, confidence=confidence, stated=bool(is_stated[row, best]))
            written = grid.document.date_at(event.start)
            # A report is often dated by its incident's first day, and its log runs on past that.
            runs_on = anchor.stated and best in grid.entries
            if runs_on and grid.document.date_source != DateSource.FILE_NAME:
                runs_on = not _is_after(grid.section.dates[grid.entries[0]].timex, written)
            event = _anchored(event, anchor, None if runs_on else written)
        yield (event.start, event.end), replace(event, bounds=tuple(own))


def _anchor(document: Document, event: Event, date: Date, *, is_loose: bool) -> Anchor:
    relation = Relation.SIMULTANEOUS if is_loose and date.number is None else Relation.IS_INCLUDED
    value = date.day if is_loose else date.timex.value
    first, last = bounds(value, document.date_at(event.start if date.number is None else date.timex.start))
    return Anchor(value, relation, date.number, earliest=first, latest=last)


def _anchored(event: Event, anchor: Anchor, written: str | None) -> Event:
    """What did not happen has no anchor, and what has happened has none after the writing, if that is known."""
    if event.factuality == Factuality.COUNTERFACTUAL:
        return replace(event, denial_time=anchor)
    if event.factuality == Factuality.FACTUAL and (_is_after(anchor, written) or anchor.value == "FUTURE_REF"):
        return event
    return replace(event, anchors=(anchor,))


def _is_after(dated: Anchor | Timex, written: str | None) -> bool:
    return bool(written and dated.earliest and dated.earliest.date() > Day.fromisoformat(written[:10]))


def _likeliest(chances: Floats) -> tuple[BoundRelation, float]:
    """The first chance is that of no bound."""
    return tuple(BoundRelation)[int(chances[1:].argmax())], float(chances[1:].max())
