"""Making `confidence` the share of such verdicts that are right."""

from collections.abc import Sequence

import numpy as np

from factwhen.document import Document
from factwhen.model.heads import profile
from factwhen.model.model import Model

_TEMPERATURES = np.geomspace(0.25, 8, 101)


def fit_temperature(model: Model, gold: Sequence[Document]) -> float:
    """The temperature under which the confidences best predict, by log loss, which dev verdicts are right."""
    rows = [
        (
            found.outputs[profile.JUDGE.name][found.row],
            profile.VALUES.index(found.event.factuality),
            found.event.factuality == expected.factuality,
        )
        for document, reading in zip(gold, model.read(gold), strict=True)
        for expected, found in zip(document.events or (), reading.mentions, strict=True)
        if found.outputs
    ]
    if not rows:
        return 1.0
    logits, chosen, is_right = map(np.array, zip(*rows, strict=True))
    # Platt's targets: a small dev set with no error does not show that there will never be one.
    targets = np.where(is_right, (is_right.sum() + 1) / (is_right.sum() + 2), 1 / ((~is_right).sum() + 2))

    def loss(temperature: float) -> float:
        confidence = profile.value_chances(logits, temperature)[range(len(chosen)), chosen].clip(1e-6, 1 - 1e-6)
        return float(-(targets * np.log(confidence) + (1 - targets) * np.log(1 - confidence)).mean())

    return round(float(min(_TEMPERATURES, key=loss)), 3)
