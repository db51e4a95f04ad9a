"""Cutting a document into the overlapping windows that the encoder reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from factwhen.document import Document, Span
from factwhen.languages import language_of
from factwhen.model.spelling import respell
from factwhen.segmentation import sentences_of, split_words

Ints = NDArray[np.int64]

CORE = 104
"""Whole sentences share a window up to this many tokens."""
LONGEST = 256
"""A sentence with more tokens than this is cut between words."""
CONTEXT = 24
"""Tokens of overlap: from before the window, and from after it where a sentence was cut."""


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    sentence: int
    ids: list[int]


@dataclass(frozen=True, slots=True)
class Window:
    """The words that one pass of the encoder answers for. `ids` also holds their context and the special tokens."""

    words: Sequence[Word]
    ids: Ints
    bounds: Ints
    """The tokens of word i are `ids[bounds[i]:bounds[i + 1]]`."""
    special: tuple[int, int]
    """How many special tokens open and close `ids`."""

    def words_in(self, start: int, end: int) -> Span:
        """The range of words that a span of the text touches; the nearest word if it touches none."""
        first = min(bisect_right(self.words, start, key=lambda word: word.end), len(self.words) - 1)
        return first, max(first + 1, bisect_left(self.words, end, key=lambda word: word.start))

    def sentence_at(self, offset: int) -> int:
        return self.words[self.words_in(offset, offset)[0]].sentence


def window_at(windows: Sequence[Window], offset: int) -> int:
    """The index of the window that answers for a span starting at this offset."""
    return min(bisect_right(windows, offset, key=lambda window: window.words[-1].end), len(windows) - 1)


def tokenise(document: Document, tokenizer: Tokenizer) -> list[Word]:
    """The text's words with their tokens. A word that the tokenizer drops, such as a control code, is left out."""
    text, language = document.text, language_of(document)
    words: list[Word] = []

    @cache
    def length(word: str) -> int:
        return len(tokenizer.encode(word, add_special_tokens=False))

    for number, sentence in enumerate(sentences_of(document)):
        spans = split_words(text, sentence, language)
        spelt, ends = respell(text, spans, language.spelling, length)
        encoding = tokenizer.encode(spelt, add_special_tokens=False)
        ids: list[list[int]] = [[] for _ in spans]
        touched = [False] * len(spans)
        for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
            first = min(bisect_right(ends, start), len(spans) - 1)
            ids[first].append(token)
            for i in range(first, min(max(first, bisect_left(ends, end)), len(spans) - 1) + 1):
                touched[i] = True
        for (start, end), tokens, seen in zip(spans, ids, touched, strict=True):
            if tokens:
                words.append(Word(start, end, number, tokens[:CORE]))
            elif seen:  # one token covers this word and the one before, as in "1.5" or ")."
                words[-1] = Word(words[-1].start, end, number, words[-1].ids)
    return words


def plan_windows(
    words: list[Word], tokenizer: Tokenizer, *, keep: Sequence[Span] = (), context: bool = True
) -> list[Window]:
    """Windows that answer for every word once. A span in `keep` lies in one window if `LONGEST` tokens hold it.

    Without `context`, a window is one sentence and nothing else.
    """
    opening, closing = _special_tokens(tokenizer)
    windows = []
    for first, last in _cores(words, keep, CORE if context else 0):
        earlier = (w for w in words[max(0, first - CONTEXT) : first] if context or w.sentence == words[first].sentence)
        before = [token for word in earlier for token in word.ids][-CONTEXT:]
        was_cut = last < len(words) and words[last].sentence == words[last - 1].sentence
        after = [token for word in words[last : last + CONTEXT] for token in word.ids][:CONTEXT] if was_cut else []
        core = words[first:last]
        ids = [*opening, *before, *(token for word in core for token in word.ids), *after, *closing]
        bounds = np.cumsum([len(opening) + len(before), *(len(word.ids) for word in core)], dtype=np.int64)
        windows.append(Window(core, np.array(ids, dtype=np.int64), bounds, (len(opening), len(closing))))
    return windows


def _special_tokens(tokenizer: Tokenizer) -> tuple[list[int], list[int]]:
    encoding = tokenizer.encode("a")
    first = encoding.special_tokens_mask.index(0)
    return encoding.ids[:first], encoding.ids[first + encoding.special_tokens_mask.count(0) :]


def _cores(words: list[Word], keep: Sequence[Span], most: int) -> Iterator[Span]:
    first = size = 0
    for start, end, tokens in _units(words, keep):
        if size and size + tokens > most:
            yield first, start
            first, size = start, 0
        size += tokens
        if end == len(words):
            yield first, end


def _units(words: list[Word], keep: Sequence[Span]) -> Iterator[tuple[int, int, int]]:
    """Runs of words that must share a window, with their number of tokens."""
    tied = np.zeros(len(words) + 1, dtype=bool)
    for start, end in keep:
        first = bisect_right(words, start, key=lambda word: word.end)
        tied[first + 1 : bisect_left(words, end, key=lambda word: word.start)] = True
    first = size = 0
    for i, word in enumerate(words):
        opens_sentence = word.sentence != words[i - 1].sentence and not tied[i]
        if size and (opens_sentence or size + len(word.ids) > LONGEST):
            yield first, i, size
            first, size = i, 0
        size += len(word.ids)
    if size:
        yield first, len(words), size
