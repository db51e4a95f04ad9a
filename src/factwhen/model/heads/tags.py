"""Begin-inside-outside tags, by which heads find mentions. A word's tag is that of all its tokens."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from factwhen.document import Event, Span, Timex
from factwhen.model.heads.head import softmax
from factwhen.model.runtime import Floats
from factwhen.model.windows import Window, Word

TAGS = OUTSIDE, BEGIN, INSIDE = range(3)


def word_tags(window: Window, mentions: Iterable[Event | Timex]) -> dict[int, int]:
    tags = dict.fromkeys(range(len(window.words)), OUTSIDE)
    for mention in mentions:
        first, last = window.words_in(mention.start, mention.end)
        tags |= {first: BEGIN} | dict.fromkeys(range(first + 1, last), INSIDE)
    return tags


def on_tokens(window: Window, labels: dict[int, int]) -> Iterator[tuple[int, int]]:
    """From labels by word to each of those words' tokens with its label."""
    bounds = window.bounds.tolist()
    return ((token, label) for word, label in labels.items() for token in range(bounds[word], bounds[word + 1]))


def word_logits(window: Window, tags: Floats) -> Floats:
    """Each word's logits: the mean of its tokens'."""
    sums = np.add.reduceat(tags[: window.bounds[-1]], window.bounds[:-1])
    return (sums / np.diff(window.bounds)[:, None]).astype(np.float32)


def decode_spans(logits: Floats, words: Sequence[Word], least: float = 0.5) -> list[Span]:
    """Ranges of the words whose begin-inside-outside logits give them the `least` chance. None crosses a sentence."""
    chances = softmax(logits)
    spans: list[Span] = []
    for i in map(int, np.flatnonzero(chances[:, OUTSIDE] < 1 - least)):
        adjoins = bool(spans) and spans[-1][1] == i and words[i].sentence == words[i - 1].sentence
        continues = adjoins and chances[i, INSIDE] > chances[i, BEGIN]
        spans.append((spans.pop()[0] if continues else i, i + 1))
    return spans
