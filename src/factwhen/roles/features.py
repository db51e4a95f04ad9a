"""A document as the arrays that the role labeller reads. Their names and columns are part of a labeller's format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.document import BlockKind, Document, Span
from factwhen.languages import LANGUAGES
from factwhen.model.heads import profile
from factwhen.model.heads.head import Mention, softmax
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints
from factwhen.model.words import Words

CORE, BEFORE, AFTER = 448, 160, 48
"""The most words whose events a section labels, and how many more it reads on each side."""
REACH = 40
"""The most words from a phrase's head to either of its ends."""
_MARKS = (",", ":", ";", ".", "?", "(", ")", "-–—", '"“”«»', "'‘’")


class Slot(IntEnum):
    """What an event points to."""

    AGENT = 0
    PATIENT = 1
    SOURCE = 2
    PLACE = 3
    CONTENT = 4
    SUBJECT = 5
    """Of its statement, where that stands apart."""


NAMED = 3
"""So many of the first slots can have a name."""
RUN = len(Slot)
"""After the slots' phrases comes the run of the event's statement, whose head is the event."""


class Features(NamedTuple):
    """For W words and E events."""

    states: NDArray[np.int8]
    word_traits: Floats
    word_places: Ints
    """W x 3: the numbers of its sentence, its block and its spelling."""
    events: Ints
    """The first word of each."""
    event_traits: Floats
    """They open with the chance of each status by the profile alone."""


@dataclass(frozen=True, eq=False)
class Section:
    features: Features
    words: Words
    events: list[int]
    """Their numbers among the mentions."""

    def span(self, first: int, last: int) -> Span:
        return int(self.words.starts[first]), int(self.words.ends[last])


def sections_of(document: Document, words: Words, mentions: Sequence[Mention]) -> Iterator[Section]:
    """Their size is bounded, so that time is in proportion to length. No event's labels depend on the other events."""
    blocks = np.searchsorted([block.start for block in document.blocks], words.starts, side="right")
    heads = words.under([mention.event for mention in mentions])[:, 0]
    order, total = np.argsort(heads, kind="stable"), len(words.starts)
    count = -(-total // CORE) if total > BEFORE + CORE + AFTER else 1
    for first, last in pairwise(np.linspace(0, total, count + 1).astype(int)):
        own = order[slice(*np.searchsorted(heads, (first, last), sorter=order))].tolist()
        if not own:
            continue
        start = max(0, first - BEFORE)
        # It opens with a sentence, if one opens soon.
        start = min(start + AFTER, int(np.searchsorted(words.sentences, words.sentences[start - 1], "right"))) * (
            start > 0
        )
        read = slice(start, last + AFTER)
        part = Words._make(array[read] for array in words)
        spelt = [document.text[i:j] for i, j in zip(part.starts, part.ends, strict=True)]
        forms = np.unique([word[:20].lower() for word in spelt], return_inverse=True)[1]
        features = Features(
            states=part.states,
            word_traits=_word_traits(document, spelt, part.sentences, blocks[read]),
            word_places=np.stack([part.sentences, blocks[read], forms], axis=1).astype(np.int64),
            events=(heads[own] - start).astype(np.int64),
            event_traits=_event_traits([mentions[i] for i in own]),
        )
        yield Section(features, part, own)


def _word_traits(document: Document, spelt: Sequence[str], sentences: Ints, blocks: Ints) -> Floats:
    opens_sentence, opens_block = (np.diff(numbers, prepend=-1) != 0 for numbers in (sentences, blocks))
    quoted, in_quotes = [], False
    for word, is_first in zip(spelt, opens_block.tolist(), strict=True):
        in_quotes &= not is_first
        for mark in word if not word.isalnum() else ():
            in_quotes = mark in "“«" or (not in_quotes if mark == '"' else in_quotes and mark not in "”»")
        quoted.append(in_quotes)
    numbers, which = np.unique(blocks, return_inverse=True)
    around = (document.blocks[number - 1] if number else None for number in numbers)
    kinds = [[bool(own and own.quoted), *(bool(own and own.kind == kind) for kind in BlockKind)] for own in around]
    lasts = np.array([ord(word[-1]) for word in spelt])
    columns = [
        *(opens_sentence, opens_block, quoted),
        [word[0].isupper() and any(map(str.islower, word)) for word in spelt],
        [word[0].isdigit() for word in spelt],
        np.array(kinds)[which],
        *((lasts[:, None] == [*map(ord, marks)]).any(1) for marks in _MARKS),
        *(np.full(len(spelt), document.lang == code) for code in LANGUAGES),
    ]
    return np.column_stack(columns).astype(np.float32)


def _event_traits(mentions: Sequence[Mention]) -> Floats:
    logits = np.stack([mention.outputs[profile.JUDGE.name][mention.row] for mention in mentions])
    fields = profile.JUDGE.split(logits)
    attributes = (softmax(fields[name]) for name in ("certainty", "time", "polarity"))
    return np.hstack([profile.status_chances(logits), *attributes]).astype(np.float32)
