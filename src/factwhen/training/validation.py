"""The dev figures that decide when training stops and which weights are kept."""

from collections.abc import Sequence
from dataclasses import replace

from factwhen.document import Document
from factwhen.evaluation import metrics
from factwhen.model.heads import events, profile, score, timexes
from factwhen.model.model import Model


def dev_figures(model: Model, name: str, gold: Sequence[Document], layers: frozenset[str]) -> dict[str, float]:
    """One figure from 0 to 1 for each head but anchors, whose few dev links would only add noise."""
    if not layers & {events.LAYER, timexes.LAYER, score.LAYER, profile.LAYER}:
        return {}
    judged, found = [], []
    for document, reading in zip(gold, model.read(gold), strict=True):
        judged.append(replace(document, events=reading.events, timexes=tuple(reading.timexes)))
        found.append(replace(judged[-1], events=tuple(mention.event for mention in reading.unasked)))
    figures = {}
    if score.LAYER in layers:
        figures[f"{name} r"] = metrics.score_fit(gold, judged)[0]
    if profile.LAYER in layers:
        figures[f"{name} value accuracy"] = metrics.value_accuracy(gold, judged)
    if events.LAYER in layers:
        figures[f"{name} event F1"] = metrics.event_spans(gold, found).f1
    if timexes.LAYER in layers:
        figures[f"{name} date span F1"] = metrics.dates(gold, found, values=False).f1
    return figures
