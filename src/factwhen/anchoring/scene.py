"""All that the ranker may know of a document: its words, its events and the dates that they can take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from factwhen.document import Block, Document, Span, Timex
from factwhen.languages import language_of
from factwhen.languages.language import follows
from factwhen.model.windows import Ints
from factwhen.model.words import Words
from factwhen.timex.instants import bounds
from factwhen.timex.links import Linked
from factwhen.timex.reading import Places
from factwhen.timex.values import UNRESOLVED


class Date(NamedTuple):
    """A date of the text, or a day of writing, for which `number` is None and the timex has no words."""

    number: int | None
    timex: Timex

    @property
    def day(self) -> str:
        return self.timex.value.partition("T")[0]

    @property
    def has_looser_reading(self) -> bool:
        """An event may be within the day of a time, or be going on through the day of writing."""
        return self.number is None or (self.day != self.timex.value and self.day != UNRESOLVED)


@dataclass(frozen=True, eq=False)
class Scene:
    """Only the events that the model finds by itself tell others of their dates. So no event's date depends on which
    others were asked about.
    """

    document: Document
    words: Words
    places: Places
    events: Sequence[Linked]
    """In the order of the text, and one for each span."""
    tellers: frozenset[Span]

    @classmethod
    def of(
        cls, document: Document, words: Words, places: Places, asked: Sequence[Linked], unasked: Sequence[Linked]
    ) -> "Scene":
        by_span = {span_of(linked): linked for linked in (*asked, *unasked)}
        events = [by_span[span] for span in sorted(by_span)]
        # A text that is all code has no block, but an event in it may still be asked about.
        document = replace(document, blocks=document.blocks or (Block(0, len(document.text)),))
        return cls(document, words, places, events, frozenset(map(span_of, unasked or asked)))

    @cached_property
    def dates(self) -> list[Date]:
        """Those of the text. The year in a law's name is no date of any event."""
        text, law = self.document.text, language_of(self.document).lexicon.law
        return [
            Date(i, timex)
            for i, timex in enumerate(self.document.timexes)
            if timex.type.can_anchor and not (timex.text.isdigit() and follows(text, timex, law))
        ]

    @cached_property
    def event_words(self) -> Ints:
        return self.words.under([linked.event for linked in self.events])

    @cached_property
    def date_words(self) -> Ints:
        return self.words.under([date.timex for date in self.dates])

    @cached_property
    def blocks(self) -> Ints:
        """Each word's block."""
        starts = [block.start for block in self.document.blocks]
        return (np.searchsorted(starts, self.words.starts, side="right") - 1).clip(min=0)


def span_of(linked: Linked) -> Span:
    return linked.event.start, linked.event.end


def day_of_writing(written: str) -> Date:
    first, last = bounds(written[:10], written)
    return Date(None, Timex(0, 0, value=written[:10], earliest=first, latest=last))
