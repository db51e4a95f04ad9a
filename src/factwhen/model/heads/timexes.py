"""Finding time expressions, and their types."""

from collections.abc import Iterator

from factwhen.document import Document, Timex, TimexType
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.config import ModelConfig
from factwhen.model.heads.head import CrossEntropy, Lesson, Passage, Target
from factwhen.model.heads.tags import TAGS, decode_spans, on_tokens, word_logits, word_tags
from factwhen.model.runtime import Outputs
from factwhen.timex.proposals import proposed

LAYER = "timexes"
TYPES = tuple(TimexType)
TAGGER = Classifier("timexes", Reads.TOKEN, {"tag": len(TAGS), "type": len(TYPES)})
LEAST_CHANCE = 0.25
"""Under a half, since the grammar can drop a span that is no date. Chosen on dev sets."""


def classifiers(config: ModelConfig) -> list[Classifier]:
    return [TAGGER]


def is_labelled(document: Document) -> bool:
    return bool(document.timexes)


def targets(lesson: Lesson) -> Iterator[Target]:
    if weight := lesson.teaching.learn.get(LAYER):
        window = lesson.window
        types = {i: TYPES.index(t.type) for t in lesson.timexes for i in range(*window.words_in(t.start, t.end))}
        for loss, labels in ((CrossEntropy("tag"), word_tags(window, lesson.timexes)), (CrossEntropy("type"), types)):
            yield from (Target(TAGGER.name, loss, token, label, weight) for token, label in on_tokens(window, labels))


def decode(passage: Passage, outputs: Outputs) -> None:
    words, logits = passage.window.words, TAGGER.split(word_logits(passage.window, outputs[TAGGER.name]))
    for first, last in decode_spans(logits["tag"], words, LEAST_CHANCE):
        start, end = words[first].start, words[last - 1].end
        kind = TYPES[int(logits["type"][first:last].sum(axis=0).argmax())]
        passage.timexes.append(Timex(start, end, passage.text[start:end], type=kind))
    # These join the model's own here, so that its other heads link events to them too.
    missed = proposed(passage.text, passage.language, passage.timexes, (words[0].start, words[-1].end))
    passage.timexes = sorted([*passage.timexes, *missed], key=lambda timex: timex.start)
