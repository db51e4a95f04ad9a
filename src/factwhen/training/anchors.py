"""Targets for the heads that anchor events. Corpora mark links sparsely, so an unmarked one may weigh less."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factwhen.document import Document, Event, Relation
from factwhen.model import labels
from factwhen.model.labels import Layer
from factwhen.model.windows import Word
from factwhen.timex.links import STORY_REACH, Implied
from factwhen.training.recipe import Source


class Use(NamedTuple):
    """A timex that anchors an event, with the sentences of both."""

    timex: int
    value: str
    named_in: int
    used_in: int


def uses_of_dates(document: Document, words: Sequence[Word]) -> list[Use]:
    def sentence(offset: int) -> int:
        return words[max(0, bisect_right(words, offset, key=lambda word: word.start) - 1)].sentence

    return [
        Use(anchor.timex, anchor.value, sentence(document.timexes[anchor.timex].start), sentence(event.start))
        for event in (document.events or () if words else ())
        for anchor in event.anchors
        if anchor.timex is not None
    ]


def link_target(event: Event, timex: int, source: Source) -> tuple[int, float]:
    """The link's class and weight."""
    return _weighed(next((anchor.relation for anchor in event.anchors if anchor.timex == timex), None), source)


def implied_targets(
    event: Event, sentence: int, uses: Sequence[Use], source: Source
) -> Iterator[tuple[int, int, float]]:
    """For each implied date that the event can be asked about: its index, the link's class and its weight."""
    relations = {Implied.DOCUMENT_DATE: next((a.relation for a in event.anchors if a.timex is None), None)}
    if story := [use for use in uses if use.named_in < sentence and 0 <= sentence - use.used_in <= STORY_REACH]:
        # Where the story's date is also the document's, annotators link to either.
        timexes, values = {use.timex for use in story}, {use.value for use in story if "X" not in use.value}
        told = (anchor.relation for anchor in event.anchors if anchor.timex in timexes or anchor.value in values)
        relations[Implied.STORY_DATE] = next(told, None)
    for target, relation in relations.items():
        label, weight = _weighed(relation, source)
        yield labels.IMPLIED.index(target), label, weight * source.implied


def _weighed(relation: Relation | None, source: Source) -> tuple[int, float]:
    return labels.LINKS.index(relation), float(source.learn[Layer.ANCHORS] * (1 if relation else source.unmarked))
