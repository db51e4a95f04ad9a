"""Each event with its anchor and its bounds, as the ranker gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date as Day

import numpy as np

from factwhen.anchoring.beliefs import choose, trust_in
from factwhen.anchoring.features import Tables
from factwhen.anchoring.scene import Date, Scene, span_of
from factwhen.anchoring.sections import sections_of
from factwhen.document import Anchor, Bound, BoundRelation, Document, Event, Factuality, Relation, Span
from factwhen.model.heads.head import softmax
from factwhen.model.ranker import Ranker
from factwhen.model.runtime import Floats
from factwhen.timex.instants import bounds
from factwhen.timex.links import LIKELY

_DIGITS = 3


def ranked(scene: Scene, ranker: Ranker, least: float = LIKELY) -> dict[Span, Event]:
    """The scene's events, with the dates that have at least this chance of being right."""
    events = {span_of(linked): linked.event for linked in scene.events}
    for section in sections_of(scene):
        if section.dates:
            events.update(_of_section(Tables(scene, section), ranker, least))
    return {span: replace(event, bounds=tuple(_dated(event, events, least))) for span, event in events.items()}


def _of_section(tables: Tables, ranker: Ranker, least: float) -> Iterator[tuple[Span, Event]]:
    features = tables.features()
    outputs = ranker.run(features._asdict())
    choices, trust = choose(features, outputs, ranker.calibration), trust_in(features, outputs)
    is_stated = tables.in_reach & (outputs["stated"].argmax(axis=-1) == 1)
    limits, event_limits = softmax(outputs["bounds"]), softmax(outputs["event_bounds"])
    for row in tables.section.answered:
        event, best = tables.events[row].event, choices.date[row]
        own = []
        for i in np.flatnonzero(tables.in_sentence[row] & (limits[row, :, 0] <= 1 - least)):
            (index, timex), (relation, chance) = tables.section.dates[i], _likeliest(limits[row, i])
            bound = Bound(relation, timex.value, index, earliest=timex.earliest, latest=timex.latest)
            own.append(replace(bound, confidence=chance * float(trust[i, 0])))
        for i in np.flatnonzero(tables.beside_teller[row] & (event_limits[row, :, 0] <= 1 - least)):
            relation, chance = _likeliest(event_limits[row, i])
            own.append(Bound(relation, "", event=span_of(tables.events[tables.tellers[i]]), confidence=chance))
        if (confidence := round(float(choices.confidence[row]), _DIGITS)) >= least:
            anchor = _anchor(tables.document, event, tables.section.dates[best], is_loose=choices.is_loose[row])
            anchor = replace(anchor, confidence=confidence, stated=bool(is_stated[row, best]))
            event = _anchored(event, anchor, tables.document.date_at(event.start))
        yield (event.start, event.end), replace(event, bounds=tuple(own))


def _anchor(document: Document, event: Event, date: Date, *, is_loose: bool) -> Anchor:
    relation = Relation.SIMULTANEOUS if is_loose and date.index is None else Relation.IS_INCLUDED
    value = date.day if is_loose else date.timex.value
    first, last = bounds(value, document.date_at(event.start if date.index is None else date.timex.start))
    return Anchor(value, relation, date.index, earliest=first, latest=last)


def _anchored(event: Event, anchor: Anchor, written: str | None) -> Event:
    """What did not happen has no anchor, and what has happened has none that is still to come."""
    if event.factuality == Factuality.COUNTERFACTUAL:
        return replace(event, denial_time=anchor)
    is_to_come = written and anchor.earliest and anchor.earliest.date() > Day.fromisoformat(written[:10])
    if event.factuality == Factuality.FACTUAL and (is_to_come or anchor.value == "FUTURE_REF"):
        return event
    return replace(event, anchors=(anchor,))


def _likeliest(chances: Floats) -> tuple[BoundRelation, float]:
    """The first chance is that of no bound."""
    return tuple(BoundRelation)[int(chances[1:].argmax())], float(chances[1:].max())


def _dated(event: Event, events: Mapping[Span, Event], least: float) -> Iterator[Bound]:
    """Its likely bounds. One that another event sets has that event's date, and is dropped if there is none."""
    for bound in event.bounds:
        chance = bound.confidence or 0
        if bound.event:
            if not (date := next(iter(events[bound.event].anchors), None)):
                continue
            chance *= date.confidence or 0
            bound = replace(bound, value=date.value, timex=date.timex, earliest=date.earliest, latest=date.latest)
        if chance >= least:
            yield replace(bound, confidence=round(chance, _DIGITS))
