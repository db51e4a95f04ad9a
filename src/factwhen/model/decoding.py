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


def decode_spans(logits: Floats, words: Sequence[Word], least: float = 0.5) -> list[Span]:
    """Ranges of the words whose begin-inside-outside logits give them the `least` chance. None crosses a sentence."""
    chances = softmax(logits)
    spans: list[Span] = []
    for i in map(int, np.flatnonzero(chances[:, labels.OUTSIDE] < 1 - least)):
        adjoins = bool(spans) and spans[-1][1] == i and words[i].sentence == words[i - 1].sentence
        continues = adjoins and chances[i, labels.INSIDE] > chances[i, labels.BEGIN]
        spans.append((spans.pop()[0] if continues else i, i + 1))
    return spans


def _profile_chances(logits: Floats) -> Floats:
    attributes = (softmax(logits[:, columns]) for columns in (labels.CERTAINTY, labels.TIME, labels.POLARITY))
    return np.asarray(np.einsum("ni,nj,nk->nijk", *attributes).reshape(len(logits), -1))


def decode_profiles(logits: Floats, scores: Floats) -> list[Profile]:
    """For each row, the likeliest profile of the likeliest FacTA value that the score's sign allows. 0 allows all."""
    chances = _profile_chances(logits)
    values = chances @ _VALUE_OF_PROFILE
    values[scores < 0, labels.VALUES.index(Factuality.FACTUAL)] = -1
    values[scores > 0, labels.VALUES.index(Factuality.COUNTERFACTUAL)] = -1
    best = np.where(_VALUE_OF_PROFILE.T[values.argmax(axis=1)], chances, -1).argmax(axis=1)
    is_unassigned = logits[:, labels.UNASSIGNED] > 0
    return [NO_PROFILE if none else labels.PROFILES[i] for i, none in zip(best.tolist(), is_unassigned, strict=True)]


def value_chances(logits: Floats, temperature: float = 1.0) -> Floats:
    """For each row of the profile head's logits, the chance of each of `labels.VALUES`."""
    assigned = np.log(_profile_chances(logits) @ _VALUE_OF_PROFILE + 1e-12)
    return softmax((np.column_stack([assigned, logits[:, labels.UNASSIGNED]]) / temperature).astype(np.float32))


def decode_links(logits: Floats) -> list[tuple[float, Relation]]:
    """For each row, the chance that the date anchors the event, and the likelier relation."""
    chances, relations = softmax(logits), tuple(Relation)
    likelier = (relations[i] for i in chances[:, 1:].argmax(axis=1).tolist())
    return list(zip((1 - chances[:, 0]).tolist(), likelier, strict=True))
