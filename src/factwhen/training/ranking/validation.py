"""A ranker's dev figure, and its calibration."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch

from factwhen.anchoring.beliefs import choose, trust_in
from factwhen.anchoring.grid import Flags
from factwhen.model.riders import Calibration
from factwhen.model.runtime import Floats
from factwhen.timex.links import LIKELY
from factwhen.training.ranking.lessons import Lesson
from factwhen.training.ranking.network import RankerNetwork

_SLOPES, _INTERCEPTS = np.linspace(0.5, 2, 31), np.linspace(-1.5, 1.5, 61)
_ENOUGH = 100
"""With fewer dev events than this, a fitted line would be noise."""


class Outcomes(NamedTuple):
    """For each labelled event."""

    confidence: Floats
    is_right: Flags
    is_dated: Flags


@torch.no_grad()
def outcomes_of(network: RankerNetwork, lessons: Iterable[Lesson]) -> Outcomes:
    parts = []
    for features, answers in lessons:
        outputs = {name: output.cpu().numpy() for name, output in network.read(features).items()}
        choices = choose(features, outputs, trust_in(features, outputs), Calibration())
        rows = np.flatnonzero(answers.weights)
        parts.append((choices.confidence[rows], answers.on_the_day[rows, choices.date[rows]], answers.is_dated[rows]))
    return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))


def day_f1(outcomes: Outcomes) -> float:
    is_given = outcomes.confidence >= LIKELY
    return float(2 * (is_given & outcomes.is_right).sum() / max(1, is_given.sum() + outcomes.is_dated.sum()))


def calibration_for(outcomes: Sequence[Outcomes], otherwise: Calibration) -> Calibration:
    """The one under which the confidences best predict, by log loss, which dev dates are right."""
    confidence, is_right, _ = map(np.concatenate, zip(*outcomes, strict=True))
    if len(confidence) < _ENOUGH:
        return otherwise

    def loss(calibration: Calibration) -> float:
        chances = calibration(confidence).clip(1e-6, 1 - 1e-6)
        return float(-np.log(np.where(is_right, chances, 1 - chances)).mean())

    return min(
        (Calibration(round(a, 2), round(b, 2)) for a in _SLOPES.tolist() for b in _INTERCEPTS.tolist()), key=loss
    )
