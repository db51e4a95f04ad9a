"""The dev figures that decide when training stops and which weights are kept."""

from collections.abc import Sequence
from dataclasses import replace

from factwhen.document import Document
from factwhen.evaluation import metrics
from factwhen.model.heads import events, profile, score, timexes
from factwhen.model.model import Model


def dev_figures(model: Model, name: str, gold: Sequence[Document], layers: frozenset[str]) -> dict[str, float]:
    """One figure from 0 to 1 for each layer but anchors, whose few dev links would only add noise."""

    def predict(documents: Sequence[Document]) -> list[Document]:
        readings = zip(documents, model.read(documents), strict=True)
        return [replace(d, events=reading.events, timexes=tuple(reading.timexes)) for d, reading in readings]

    figures = {}
    if layers & {score.LAYER, profile.LAYER}:
        judged = predict(gold)
        if score.LAYER in layers:
            figures[f"{name} r"] = metrics.score_fit(gold, judged)[0]
        if profile.LAYER in layers:
            figures[f"{name} value accuracy"] = metrics.value_accuracy(gold, judged)
    if layers & {events.LAYER, timexes.LAYER}:
        found = predict([replace(document, events=None) for document in gold])
        if events.LAYER in layers:
            figures[f"{name} event F1"] = metrics.event_spans(gold, found).f1
        if timexes.LAYER in layers:
            figures[f"{name} date span F1"] = metrics.dates(gold, found, values=False).f1
    return figures
