"""Fitting the chooser of dates' readings: `python -m factwhen.training.chooser data/dates.patterns`.

It reads the train splits in `FACTWHEN_DATA` with the default model, and writes the package's `timex/chooser.json`.
"""

import argparse
import json
import random
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from factwhen.corpora.splits import Corpora
from factwhen.document import Document, Time, Timex
from factwhen.errors import DateOrderWarning
from factwhen.model.loading import read_model
from factwhen.model.model import Model
from factwhen.timex.candidates import Candidate
from factwhen.timex.chooser import WEIGHTS, Array, Chooser, matrix
from factwhen.timex.dating import resolve_all
from factwhen.timex.features import Features, features_of
from factwhen.timex.links import Linked
from factwhen.timex.reading import governed
from factwhen.timex.story import Story
from factwhen.training.patterns import drawn_from
from factwhen.training.sources import as_read

SOURCES = ("documents-en", "documents-it", "tempeval3", "tempeval2-it", "meantime-en", "eventstoryline")
_NETWORKS = 4
"""So many are fitted from different starts and averaged, as one depends too much on its seed."""
_HIDDEN = 16
_STEPS = 200
_RATE = 0.02
_SLIPS = 0.2
_DECAY = 7e-4


class Choice(NamedTuple):
    readings: list[Features]
    is_right: list[bool]


def choices_in(gold: Document, found: Sequence[Timex], events: Sequence[Linked]) -> list[Choice]:
    """The choices that the labels settle, each made after the right ones before it."""
    choices = []

    def choose(story: Story, i: int, candidates: Sequence[Candidate]) -> Candidate:
        timex = story.expressions[i].timex
        meant = {_day(t.value) for t in gold.timexes if t.start < timex.end and timex.start < t.end}
        is_right = [_day(candidate.values[0] or "") in meant for candidate in candidates]
        if any(is_right) and not all(is_right):
            choices.append(Choice(features_of(story, i, candidates), is_right))
        return candidates[is_right.index(True) if any(is_right) else 0]

    document, governors, _ = governed(replace(gold, timexes=tuple(found)), events)
    with warnings.catch_warnings(action="ignore", category=DateOrderWarning):
        resolve_all(document, governors, choose)
    return choices


def _day(value: str) -> str:
    """Less its time, and as the product writes it: corpora also have "2013-2-5" and "1998-XX-XX"."""
    return re.sub(r"(?<=[-W])(?=\d\b)", "0", re.sub(r"(?<=[\dX])T.*|(?<=^\d{4})(-XX)+$", "", value))


def fit(choices: Sequence[Choice], seed: int = 0) -> Chooser:
    rows = [features for choice in choices for features in choice.readings]
    columns = {name: i for i, name in enumerate(sorted({name for row in rows for name in row if row[name]}))}
    numbers = matrix(rows, columns).astype(np.float32)
    draw = np.random.default_rng(seed)
    inners, outers = zip(*(_network(numbers, choices, draw) for _ in range(_NETWORKS)), strict=True)
    linear = np.mean([inner[:, :1] for inner in inners], axis=0)
    return Chooser(columns, np.hstack([linear, *(i[:, 1:] for i in inners)]), np.concatenate(outers) / _NETWORKS)


def _network(numbers: Array, choices: Sequence[Choice], draw: np.random.Generator) -> list[Array]:
    """Adam on all choices at once. The loss is minus the log of the summed chance of the right readings."""
    sizes = [len(choice.is_right) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    is_right = np.concatenate([choice.is_right for choice in choices])

    def chances(scores: Array) -> Array:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        return np.asarray(odds / np.repeat(np.add.reduceat(odds, starts), sizes))

    shapes = (numbers.shape[1], 1 + _HIDDEN), (_HIDDEN,)
    inner, outer = weights = [draw.normal(0, 0.1, shape).astype(numbers.dtype) for shape in shapes]
    means, squares = ([np.zeros_like(own) for own in weights] for _ in range(2))
    for step in range(1, _STEPS + 1):
        sums = numbers @ inner
        hidden = np.maximum(sums[:, 1:], 0)
        scores = sums[:, 0] + hidden @ outer
        errors = (chances(scores) - chances(np.where(is_right, scores, -np.inf))) / len(choices)
        of_sums = np.column_stack([errors, np.outer(errors, outer) * (hidden > 0)])
        for own, slope, mean, square in zip(
            weights, (numbers.T @ of_sums, errors @ hidden), means, squares, strict=True
        ):
            slope += _DECAY * own
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            rate = _RATE * min(1, 2 * (1 - step / _STEPS))
            own -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def save(chooser: Chooser, path: Path) -> None:
    """One feature a line."""
    inner, outer = (np.round(weights.astype(float), 3).tolist() for weights in (chooser.inner, chooser.outer))
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(inner[i])}" for name, i in chooser.columns.items())
    path.write_text(f'{{"inner": {{\n{lines}\n}},\n"outer": {json.dumps(outer)}}}\n', encoding="utf-8")


def choices_of(documents: Iterable[Document], model: Model, *, with_slips: bool = False) -> Iterator[Choice]:
    """`with_slips` also gives each text's choices as if the model had misread some of its events."""
    draw = random.Random(0)
    for gold in map(as_read, documents):
        (reading,) = model.read([replace(gold, events=None, timexes=())])
        yield from choices_in(gold, reading.timexes, reading.mentions)
        if with_slips:
            yield from choices_in(gold, reading.timexes, list(_slipped(reading.mentions, draw)))


def _slipped(events: Sequence[Linked], draw: random.Random) -> Iterator[Linked]:
    """The model seldom errs on a pattern, from which the chooser would learn to trust it against all else."""
    for linked in events:
        event, links = linked.event, linked.links
        if draw.random() < _SLIPS:
            event = replace(event, time=Time.NON_FUTURE if event.time == Time.FUTURE else Time.FUTURE)
        if draw.random() < _SLIPS:
            links = [replace(link, chance=draw.random()) for link in links]
        if draw.random() > _SLIPS:
            yield Linked(event, linked.sentence, links)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", type=Path, nargs="+", help="files of patterns for short texts")
    parser.add_argument("--corpora", nargs="*", default=SOURCES)
    parser.add_argument("--model", default="default")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args(arguments)
    corpora = Corpora() if options.corpora else None
    model = read_model(options.model, device="cpu", threads=None)
    labelled = (document for name in options.corpora if corpora for document in corpora.read(name, "train"))
    drawn = (document for path in options.patterns for document in drawn_from(path))
    save(fit([*choices_of(labelled, model), *choices_of(drawn, model, with_slips=True)]), options.out)


if __name__ == "__main__":
    main()
