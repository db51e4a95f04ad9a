"""The limit on `explain`, which reads an event's sentence again for each of its words."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.segmentation import sentences_of

MOST_TOKENS = 300_000
"""For the cues of one request. It is about what analysing 1 MB of text takes."""
_WINDOW, _LONGEST_WINDOW = 100, 200
"""Words, roughly, in the encoder's usual window and in its longest."""


@dataclass
class Allowance:
    """The tokens that the encoder may still read."""

    left: int

    def spend(self, tokens: int) -> None:
        self.left -= tokens
        if self.left < 0:
            raise FactwhenError(
                f"this is too much to explain at once: the model would read over {MOST_TOKENS:,} tokens; "
                "send less text, or name the few events that matter under 'events'"
            )


def check_foreseen_cost(documents: Iterable[Document]) -> None:
    """Refuse before the model runs where the sentences' lengths already show that the limit would be passed."""
    allowance = Allowance(MOST_TOKENS)
    for document in documents:
        for tokens in _foreseen(document):
            allowance.spend(tokens)


def _foreseen(document: Document) -> Iterator[int]:
    """For each sentence with a given event, or else for every sentence. It errs low: a word is one token or more."""
    starts = sorted(event.start for event in document.events or ())
    for start, end in sentences_of(document):
        events = 1 if document.events is None else bisect_left(starts, end) - bisect_left(starts, start)
        if events:
            words = len(document.text[start:end].split())
            in_window = min(words, _LONGEST_WINDOW)
            tried = words if document.events is None else min(words, events * _LONGEST_WINDOW)
            # Each reading also judges each of the sentence's events.
            yield _WINDOW + in_window * (tried + events)
