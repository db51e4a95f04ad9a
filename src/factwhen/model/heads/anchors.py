"""Links from an event to each date of its sentence, and to those that the sentence only implies.

They are evidence for the ranker, which has the last word. Corpora mark links sparsely, so an unmarked one may weigh
less.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from factwhen.document import Document, Event, Relation
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.config import ModelConfig
from factwhen.model.heads.head import CrossEntropy, Lesson, Passage, Target, softmax
from factwhen.model.runtime import Floats, Outputs
from factwhen.timex.links import Implied, Link

LAYER = "anchors"
CLASSES = (None, *Relation)
NAMED = Classifier("link", Reads.PAIR, {"link": len(CLASSES)})
IMPLIED = Classifier("implied", Reads.SPAN, {date.name: len(CLASSES) for date in Implied})
_STORY_REACH = 3
"""How many sentences after its last use a date is still the story's."""


class _Use(NamedTuple):
    """A timex that anchors an event, with the sentences of both."""

    timex: int
    value: str
    named_in: int
    used_in: int


def classifiers(config: ModelConfig) -> list[Classifier]:
    return [NAMED, IMPLIED]


def is_labelled(document: Document) -> bool:
    return any(event.anchors for event in document.events or ())


def targets(lesson: Lesson) -> Iterator[Target]:
    teaching, timexes = lesson.teaching, lesson.document.timexes
    if LAYER not in teaching.learn:
        return

    def target(classifier: Classifier, field: str, row: int, relation: Relation | None, factor: float = 1) -> Target:
        weight = teaching.learn[LAYER] * (1 if relation else teaching.unmarked) * factor
        return Target(classifier.name, CrossEntropy(field), row, CLASSES.index(relation), weight)

    for row, (event, timex) in enumerate(lesson.pairs):
        if timex.type.can_anchor:
            marked = (
                a.relation for a in lesson.events[event].anchors if a.timex is not None and timexes[a.timex] is timex
            )
            yield target(NAMED, "link", row, next(marked, None))
    if teaching.implied:
        uses = _uses(lesson)
        for row, own in enumerate(lesson.events):
            for date, relation in _implied(own, lesson.window.sentence_at(own.start), uses).items():
                yield target(IMPLIED, date.name, row, relation, teaching.implied)


def _uses(lesson: Lesson) -> list[_Use]:
    def sentence(offset: int) -> int:
        return lesson.words[max(0, bisect_right(lesson.words, offset, key=lambda word: word.start) - 1)].sentence

    return [
        _Use(anchor.timex, anchor.value, sentence(lesson.document.timexes[anchor.timex].start), sentence(event.start))
        for event in lesson.document.events or ()
        for anchor in event.anchors
        if anchor.timex is not None
    ]


def _implied(event: Event, sentence: int, uses: list[_Use]) -> dict[Implied, Relation | None]:
    """The event's relation to each implied date that it can be asked about."""
    relations = {Implied.DOCUMENT_DATE: next((a.relation for a in event.anchors if a.timex is None), None)}
    if story := [use for use in uses if use.named_in < sentence and 0 <= sentence - use.used_in <= _STORY_REACH]:
        # Where the story's date is also the document's, annotators link to either.
        timexes, values = {use.timex for use in story}, {use.value for use in story if "X" not in use.value}
        told = (anchor.relation for anchor in event.anchors if anchor.timex in timexes or anchor.value in values)
        relations[Implied.STORY_DATE] = next(told, None)
    return relations


def decode(passage: Passage, outputs: Outputs) -> None:
    for (event, timex), belief in zip(passage.pairs, _beliefs(outputs[NAMED.name]), strict=True):
        passage.mentions[event].links.append(Link(timex, *belief))
    for date, logits in IMPLIED.split(outputs[IMPLIED.name]).items():
        for mention, belief in zip(passage.mentions, _beliefs(logits), strict=False):
            mention.links.append(Link(Implied[date], *belief))


def _beliefs(logits: Floats) -> Iterator[tuple[float, Relation]]:
    """For each row, the chance that the date anchors the event, and the likelier relation."""
    chances, relations = softmax(logits), tuple(Relation)
    likelier = (relations[i] for i in chances[:, 1:].argmax(axis=1).tolist())
    return zip((1 - chances[:, 0]).tolist(), likelier, strict=True)
