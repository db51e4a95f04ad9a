"""The score of Jiang & de Marneffe (2021), from -3 to +3: on a general scale, and on each corpus's own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from factwhen.document import Document, Event
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.config import GENERAL, ModelConfig
from factwhen.model.heads.head import Lesson, Logits, Passage, Target, Taught
from factwhen.model.heads.hints import in_paragraph, is_unrealised, score_from_profile
from factwhen.model.runtime import Floats, Outputs

if TYPE_CHECKING:
    from torch import Tensor

LAYER = "score"


def name_of(scale: str) -> str:
    return f"score/{scale}"


def classifier(scale: str) -> Classifier:
    return Classifier(name_of(scale), Reads.SPAN, {"score": 1})


def classifiers(config: ModelConfig) -> list[Classifier]:
    return [classifier(scale) for scale in config.heads]


def is_labelled(document: Document) -> bool:
    return any(event.score is not None for event in document.events or ())


def targets(lesson: Lesson) -> Iterator[Target]:
    for row, event in enumerate(lesson.events):
        for scale, score, weight in _labels(event, lesson):
            yield Target(name_of(scale), loss, row, float(score), weight)


def _labels(event: Event, lesson: Lesson) -> Iterator[tuple[str, float, float]]:
    """Each scale that the event teaches, with its score and weight."""
    teaching, weight = lesson.teaching, lesson.teaching.learn.get(LAYER)
    if isinstance(event, Taught):
        shared = [scale for scale in lesson.config.heads if name_of(scale) in event.outputs]
        for scale in shared if weight else ():
            (score,) = event.outputs[name_of(scale)]
            yield scale, _clipped(score), teaching.learn[LAYER] / (1 if scale == GENERAL else len(shared) - 1)
    elif weight and event.score is not None:
        factor = teaching.unrealised_scale
        is_plan = factor is not None and is_unrealised(*in_paragraph(event, lesson.document.text))
        yield GENERAL, event.score * (factor or 0) if is_plan else event.score, weight
        if teaching.head:
            yield teaching.head, event.score, weight / 2
    elif teaching.hints and (hint := score_from_profile(event)) is not None:
        yield GENERAL, hint, teaching.hints


def loss(logits: Logits, gold: "Tensor") -> "Tensor":
    from torch.nn.functional import smooth_l1_loss

    return smooth_l1_loss(logits["score"][:, 0], gold, reduction="none")


def decode(passage: Passage, outputs: Outputs) -> None:
    for mention, score in zip(passage.mentions, scores(outputs, passage.scale).tolist(), strict=False):
        mention.event = replace(mention.event, score=shown(score))


def scores(outputs: Outputs, scale: str = GENERAL) -> Floats:
    """One for each span. A regression may overshoot the scale."""
    return outputs[name_of(scale)].reshape(-1)


def shown(score: float) -> float:
    return round(_clipped(float(score)), 2) + 0.0


def _clipped(score: float) -> float:
    return min(3.0, max(-3.0, score))
