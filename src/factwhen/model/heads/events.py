"""Finding events."""

from collections.abc import Iterator

from factwhen.document import Document, Event
from factwhen.languages import language_of
from factwhen.languages.language import is_one_of
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.config import ModelConfig
from factwhen.model.heads.head import CrossEntropy, Lesson, Mention, Passage, Target
from factwhen.model.heads.tags import TAGS, decode_spans, on_tokens, word_logits, word_tags
from factwhen.model.runtime import Outputs
from factwhen.model.windows import Word

LAYER = "events"
TAGGER = Classifier("events", Reads.TOKEN, {"tag": len(TAGS)})
_LOSS = CrossEntropy("tag")


def classifiers(config: ModelConfig) -> list[Classifier]:
    return [TAGGER]


def is_labelled(document: Document) -> bool:
    return bool(document.events)


def targets(lesson: Lesson) -> Iterator[Target]:
    if weight := lesson.teaching.learn.get(LAYER):
        window = lesson.window
        tags = {
            i: tag for i, tag in word_tags(window, lesson.events).items() if tag or _is_judged(window.words[i], lesson)
        }
        yield from (Target(TAGGER.name, _LOSS, token, tag, weight) for token, tag in on_tokens(window, tags))


def _is_judged(word: Word, lesson: Lesson) -> bool:
    """Whether a word that is not marked is known to be no event."""
    written, helping = lesson.document.text[word.start : word.end], language_of(lesson.document).wording.helping
    return word.end > lesson.labelled_from and (lesson.teaching.helping_verbs or not is_one_of(written, helping))


def decode(passage: Passage, outputs: Outputs) -> None:
    words = passage.window.words
    for first, last in decode_spans(word_logits(passage.window, outputs[TAGGER.name]), words):
        start, end = words[first].start, words[last - 1].end
        if any(character.isalpha() for character in passage.text[start:end]):
            passage.mentions.append(Mention(Event(start, end, passage.text[start:end])))
