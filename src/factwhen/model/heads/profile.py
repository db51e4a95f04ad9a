"""FacTA's profile: certainty, time and polarity, or no factuality at all; and the confidence in its value."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from factwhen.document import (
    Certainty,
    Document,
    Factuality,
    Polarity,
    Status,
    Time,
    factuality_of,
    status_of,
    with_profile,
)
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.config import ModelConfig
from factwhen.model.heads import score
from factwhen.model.heads.head import Lesson, Logits, Passage, Target, Taught, softmax
from factwhen.model.heads.hints import in_paragraph, profile_from_score
from factwhen.model.heads.masks import HAS_VALUE, PROFILES, profile_mask
from factwhen.model.runtime import Floats, Outputs

if TYPE_CHECKING:
    from torch import Tensor

Profile = tuple[Certainty, Time, Polarity] | tuple[None, None, None]

LAYER = "profile"
_ATTRIBUTES = {"certainty": len(Certainty), "time": len(Time), "polarity": len(Polarity)}
JUDGE = Classifier("profile", Reads.SPAN, _ATTRIBUTES | {"unassigned": 1})
VALUES = (*Factuality, None)
_VALUE_OF_PROFILE = np.array([HAS_VALUE[value] for value in Factuality], dtype=np.float32).T
STATUSES = (*Status, None)
_STATUS_OF_PROFILE = np.array([[status_of(*own) == status for status in Status] for own in PROFILES], dtype=np.float32)


def classifiers(config: ModelConfig) -> list[Classifier]:
    return [JUDGE]


def is_labelled(document: Document) -> bool:
    return any(event.factuality for event in document.events or ())


def targets(lesson: Lesson) -> Iterator[Target]:
    teaching, weight = lesson.teaching, lesson.teaching.learn.get(LAYER)
    for row, event in enumerate(lesson.events):
        if isinstance(event, Taught):
            if weight and JUDGE.name in event.outputs:
                yield Target(JUDGE.name, distillation_loss, row, event.outputs[JUDGE.name], weight)
        elif weight and event.factuality is None:
            yield Target(JUDGE.name, unassigned_loss, row, 1.0, weight)
        elif weight:
            yield Target(JUDGE.name, loss, row, profile_mask(event.certainty, event.time, event.polarity), weight)
        elif teaching.hints and score.LAYER in teaching.learn:
            local, paragraph = in_paragraph(event, lesson.document.text)
            hint = profile_from_score(local, paragraph, unrealised_is_negative=teaching.unrealised_scale is not None)
            if hint is not None:
                yield Target(JUDGE.name, loss, row, hint, teaching.hints)


def unassigned_loss(logits: Logits, chance: "Tensor") -> "Tensor":
    from torch.nn.functional import binary_cross_entropy_with_logits

    return binary_cross_entropy_with_logits(logits["unassigned"][:, 0], chance, reduction="none")


def loss(logits: Logits, allowed: "Tensor") -> "Tensor":
    """Minus the log of the chance given to the allowed profiles together, which serves whole and partial labels."""
    certainty, time, polarity = (logits[name].log_softmax(-1) for name in _ATTRIBUTES)
    joint = (certainty[:, :, None, None] + time[:, None, :, None] + polarity[:, None, None, :]).flatten(1)
    return unassigned_loss(logits, joint.new_zeros(len(joint))) - joint.masked_fill(~allowed, -1e4).logsumexp(-1)


def distillation_loss(logits: Logits, taught: "Tensor") -> "Tensor":
    """The cross-entropy against a teacher's chances: of "no factuality", and otherwise of each attribute."""
    teachers = JUDGE.split(taught)
    unassigned = teachers["unassigned"][:, 0].sigmoid()
    attributes = sum(-(teachers[name].softmax(-1) * logits[name].log_softmax(-1)).sum(-1) for name in _ATTRIBUTES)
    return unassigned_loss(logits, unassigned) + (1 - unassigned) * attributes


def decode(passage: Passage, outputs: Outputs) -> None:
    logits = outputs[JUDGE.name]
    scores = score.scores(outputs) if score.LAYER in passage.config.layers else np.zeros(len(logits), np.float32)
    chances = value_chances(logits, passage.config.temperature).tolist()
    for mention, profile, own in zip(passage.mentions, decode_profiles(logits, scores), chances, strict=False):
        confidence = round(own[VALUES.index(factuality_of(*profile))], 3)
        mention.event = replace(with_profile(mention.event, *profile), confidence=confidence)


def decode_profiles(logits: Floats, scores: Floats) -> list[Profile]:
    """For each row, the likeliest profile of the likeliest FacTA value that the score's sign allows. 0 allows all."""
    fields = JUDGE.split(logits)
    chances = _profile_chances(fields)
    values = chances @ _VALUE_OF_PROFILE
    values[scores < 0, VALUES.index(Factuality.FACTUAL)] = -1
    values[scores > 0, VALUES.index(Factuality.COUNTERFACTUAL)] = -1
    best = np.where(_VALUE_OF_PROFILE.T[values.argmax(axis=1)], chances, -1).argmax(axis=1).tolist()
    is_unassigned = fields["unassigned"][:, 0] > 0
    return [(None, None, None) if none else PROFILES[i] for i, none in zip(best, is_unassigned, strict=True)]


def value_chances(logits: Floats, temperature: float = 1.0) -> Floats:
    """For each row, the chance of each of `VALUES`."""
    fields = JUDGE.split(logits)
    assigned = np.log(_profile_chances(fields) @ _VALUE_OF_PROFILE + 1e-12)
    return softmax((np.hstack([assigned, fields["unassigned"]]) / temperature).astype(np.float32))


def status_chances(logits: Floats) -> Floats:
    """For each row, the chance of each of `STATUSES` by the profile alone."""
    fields = JUDGE.split(logits)
    unassigned = softmax(np.hstack([np.zeros_like(fields["unassigned"]), fields["unassigned"]]))
    return np.hstack([unassigned[:, :1] * (_profile_chances(fields) @ _STATUS_OF_PROFILE), unassigned[:, 1:]])


def _profile_chances(fields: Outputs) -> Floats:
    joint = np.einsum("ni,nj,nk->nijk", *(softmax(fields[name]) for name in _ATTRIBUTES))
    return np.asarray(joint.reshape(len(joint), -1))
