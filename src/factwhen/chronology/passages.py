"""A run of a document's mentions, with their phrases as bags of words. Its size is bounded, so that time is linear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from factwhen.chronology.mentions import Work
from factwhen.chronology.vocabulary import Word, vocabulary, words_in
from factwhen.document import Event, Role
from factwhen.languages.language import is_one_of
from factwhen.model.runtime import Floats

MOST_MENTIONS = 120
_LONGEST_PHRASE = 1000
_LEAST_WEIGHT = 0.02
NOTHING, TITLE, WHOLE = range(3)
"""The first phrases of every passage."""


class Part(IntEnum):
    """A mention's phrases."""

    EVENT = 0
    AGENT = 1
    PATIENT = 2
    PLACE = 3
    STATEMENT = 4
    SENTENCE = 5
    TITLE = 6
    WHOLE = 7


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    work: Work
    events: Sequence[Event]
    parts: NDArray[np.int32]
    """For each event, the number of each of its phrases."""
    phrases: NDArray[np.int32]
    """This and the next four have an item for each distinct stem of each phrase, in the order of the phrases."""
    stems: NDArray[np.uint32]
    rows: NDArray[np.int32]
    weights: Floats
    is_name: NDArray[np.bool_]
    heads: NDArray[np.uint32]
    """The stem of each event's weightiest word."""

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.phrases, prepend=-1))

    def vectors(self) -> Floats:
        """One of unit length for each phrase, or zero if none of its words is known."""
        sums = np.add.reduceat(vocabulary().vectors[self.rows] * self.weights[:, None], self.starts)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-6))


def passages_of(work: Work) -> Iterator[Passage]:
    events = sorted(work.document.events or (), key=lambda event: (event.start, event.end))
    for first, last in pairwise(np.linspace(0, len(events), -(-len(events) // MOST_MENTIONS) + 1).astype(int)):
        yield _passage(work, events[first:last], is_whole=len(events) <= MOST_MENTIONS)


def _passage(work: Work, events: Sequence[Event], *, is_whole: bool) -> Passage:
    numbers: dict[str, int] = {"": NOTHING}
    bags: list[list[Word]] = [[], words_in(work.title), []]
    pronouns = work.language.wording.pronouns

    def number(text: str) -> int:
        if text not in numbers:
            numbers[text] = len(bags)
            bags.append(words_in(text[:_LONGEST_PHRASE]))
        return numbers[text]

    def party(event: Event, role: Role) -> int:
        names = (own.name or own.text for own in event.participants if own.role == role)
        return number(" ".join(name for name in names if not is_one_of(name, pronouns)))

    parts, sentences = [], [work.sentence_at(event.start) for event in events]
    for event, sentence in zip(events, sentences, strict=True):
        quote = work.quotes[sentence]
        roles = (party(event, role) for role in (Role.AGENT, Role.PATIENT, Role.PLACE))
        parts.append((number(event.text), *roles, number(event.statement or quote), number(quote), TITLE, WHOLE))
    read = work.quotes if is_whole else work.quotes[sentences[0] : sentences[-1] + 1]
    bags[WHOLE] = [word for quote in read[: 4 * MOST_MENTIONS] for word in bags[number(quote)]]
    used = {phrase for own in parts for phrase in own}
    kept = [_distinct(bag if i in used else []) for i, bag in enumerate(bags)]
    stems, rows, weights, is_name = zip(*(word for bag in kept for word in bag), strict=True)
    return Passage(
        work,
        events,
        np.array(parts, dtype=np.int32),
        np.repeat(np.arange(len(kept), dtype=np.int32), [len(bag) for bag in kept]),
        np.array(stems, dtype=np.uint32),
        np.array(rows, dtype=np.int32),
        np.array(weights, dtype=np.float32),
        np.array(is_name),
        np.array([max(kept[own[Part.EVENT]], key=lambda word: word.weight).stem for own in parts], dtype=np.uint32),
    )


def _distinct(words: Sequence[Word]) -> list[Word]:
    """The commonest words count only in a phrase that has no others. An empty phrase has one word of no weight."""
    telling = {word.stem: word for word in words if word.weight > 0}
    if not telling:
        telling = {word.stem: word._replace(weight=_LEAST_WEIGHT) for word in words}
    return list(telling.values()) or [Word(0, 0, 0.0, False)]
