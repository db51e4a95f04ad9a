"""From logits to spans, profiles and links."""

from collections.abc import Sequence

import numpy as np

from factwhen.document import Certainty, Factuality, Polarity, Relation, Span, Time
from factwhen.model import labels
from factwhen.model.runtime import Floats
from factwhen.model.windows import Window, Word

Profile = tuple[Certainty, Time, Polarity] | tuple[None, None, None]
NO_PROFILE = (None, None, None)
_VALUE_OF_PROFILE = np.array([labels.HAS_VALUE[value] for value in Factuality], dtype=np.float32).T


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def word_logits(window: Window, tags: Floats) -> Floats:
    """Each word's logits: the mean of its tokens'."""
    sums = np.add.reduceat(tags[: window.bounds[-1]], window.bounds[:-1])
    return (sums / np.diff(window.bounds)[:, None]).astype(np.float32)


def decode_spans(logits: Floats, words: Sequence[Word]) -> list[Span]:
    """Ranges of words from begin-inside-outside logits. No span crosses a sentence's end."""
    chances = softmax(logits)
    spans: list[Span] = []
    for i in map(int, np.flatnonzero(chances[:, labels.OUTSIDE] < 0.5)):
        adjoins = bool(spans) and spans[-1][1] == i and words[i].sentence == words[i - 1].sentence
        continues = adjoins and chances[i, labels.INSIDE] > chances[i, labels.BEGIN]
        spans.append((spans.pop()[0] if continues else i, i + 1))
    return spans


def decode_profile(logits: Floats, score: float | None) -> Profile:
    """The likeliest profile of the likeliest FacTA value that the score's sign allows."""
    if logits[labels.UNASSIGNED] > 0:
        return NO_PROFILE
    attributes = (softmax(logits[columns]) for columns in (labels.CERTAINTY, labels.TIME, labels.POLARITY))
    chances = np.einsum("i,j,k->ijk", *attributes).ravel()
    allowed = [Factuality.NON_FACTUAL]
    if score is None or score >= 0:
        allowed.append(Factuality.FACTUAL)
    if score is None or score <= 0:
        allowed.append(Factuality.COUNTERFACTUAL)
    value = max(allowed, key=lambda value: chances[labels.HAS_VALUE[value]].sum())
    return labels.PROFILES[int(np.argmax(np.where(labels.HAS_VALUE[value], chances, -1)))]


def value_chances(logits: Floats, temperature: float = 1.0) -> Floats:
    """For each row of the profile head's logits, the chance of each of `labels.VALUES`."""
    attributes = (softmax(logits[:, columns]) for columns in (labels.CERTAINTY, labels.TIME, labels.POLARITY))
    profiles = np.einsum("ni,nj,nk->nijk", *attributes).reshape(len(logits), -1)
    assigned = np.log(profiles @ _VALUE_OF_PROFILE + 1e-12)
    return softmax((np.column_stack([assigned, logits[:, labels.UNASSIGNED]]) / temperature).astype(np.float32))


def decode_link(logits: Floats) -> tuple[float, Relation]:
    """The chance that the date anchors the event, and the likelier relation."""
    chances = softmax(logits)
    return float(1 - chances[0]), tuple(Relation)[int(np.argmax(chances[1:]))]
