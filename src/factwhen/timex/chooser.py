"""The small network that chooses among an expression's readings. `training/chooser.py` fits it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.timex.candidates import Candidate
from factwhen.timex.features import Features, features_of
from factwhen.timex.story import Story

WEIGHTS = Path(__file__).with_name("chooser.json")

Array = NDArray[np.floating[Any]]


class Chooser(NamedTuple):
    """A reading's score is linear in its features, plus one hidden layer."""

    columns: Mapping[str, int]
    inner: Array
    """For each feature, its own weight and then one for each hidden unit."""
    outer: Array

    @classmethod
    def read(cls, path: Path) -> "Chooser":
        saved = json.loads(path.read_text(encoding="utf-8"))
        columns = {name: i for i, name in enumerate(saved["inner"])}
        return cls(columns, np.array([*saved["inner"].values()]), np.array(saved["outer"]))

    def choose(self, story: Story, i: int, candidates: Sequence[Candidate]) -> Candidate:
        """A reading of the likeliest value. Readings that agree add up their chances."""
        sums = matrix(features_of(story, i, candidates), self.columns) @ self.inner
        scores = sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.outer
        chances: dict[tuple[str | None, ...], float] = defaultdict(float)
        for candidate, chance in zip(candidates, np.exp(scores - scores.max()), strict=True):
            chances[candidate.values] += chance
        return max(candidates, key=lambda candidate: chances[candidate.values])


def matrix(rows: Sequence[Features], columns: Mapping[str, int]) -> Array:
    """A feature that training never saw is left out."""
    numbers = np.zeros((len(rows), len(columns)))
    for own, features in zip(numbers, rows, strict=True):
        for name, value in features.items():
            if value and name in columns:
                own[columns[name]] = value
    return numbers


@cache
def _shipped() -> Chooser:
    return Chooser.read(WEIGHTS)


def likeliest(story: Story, i: int, candidates: Sequence[Candidate]) -> Candidate:
    return _shipped().choose(story, i, candidates)
