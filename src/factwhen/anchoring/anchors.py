"""Anchoring each event to a date of its sentence, to the story's date or to the document's, or to none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from factwhen.document import Anchor, Document, Event, Factuality, Time, Timex
from factwhen.languages import language_of
from factwhen.languages.language import follows
from factwhen.timex.instants import bounds
from factwhen.timex.links import LIKELY, STORY_REACH, Implied, Link, Linked
from factwhen.timex.periods import Period
from factwhen.timex.reading import Places, read_dates

IMPLIED_LIKELY = 0.6
"""A date that the sentence does not name needs more belief. Chosen on the dev sets of MEANTIME and AQUAINT."""
_FRESH_DAYS = 10


def date_document(document: Document, events: Sequence[Linked], unasked: Sequence[Linked] = ()) -> Document:
    """The document with these events anchored, and its timexes resolved. One that the grammar cannot read is dropped.

    Where the events were given, `unasked` are those that the model found by itself. They govern the dates and carry
    the story, so that no result depends on which other events were asked about.
    """
    dated, places = read_dates(document, events, unasked)
    bound = language_of(document).lexicon.bound
    usable = {i for i, t in enumerate(dated.timexes) if t.type.can_anchor and not follows(dated.text, t, bound)}
    places = {timex: [i for i in own if i in usable] for timex, own in places.items()}
    anchors = dict(_anchors(dated, [*events, *unasked], places, tellers=set(unasked or events)))
    anchored = (replace(linked.event, anchors=(anchors[linked],) if linked in anchors else ()) for linked in events)
    return replace(dated, events=tuple(anchored))


def _anchors(
    document: Document, events: Sequence[Linked], places: Places, tellers: set[Linked]
) -> Iterator[tuple[Linked, Anchor]]:
    """Each event's best anchor, a sentence at a time. The `tellers` set the story's date."""
    fresh = {i for i, timex in enumerate(document.timexes) if _is_fresh(timex, document.date_at(timex.start))}
    story: int | None = None
    told_in = 0
    for sentence, own in groupby(sorted(events, key=lambda linked: linked.sentence), lambda linked: linked.sentence):
        story = story if sentence - told_in <= STORY_REACH else None
        told: list[tuple[bool, float, int]] = []
        for linked in own:
            if not (best := _best(document, linked, places, story)):
                continue
            link, anchor = best
            yield linked, anchor
            if linked in tellers and anchor.timex is not None and Period.of(anchor.value.partition("T")[0]):
                told.append((isinstance(link.target, Timex), link.chance, anchor.timex))
        if told:
            story, told_in = max(told)[-1], sentence
            # In a report of fresh news, any other date is background, and the next sentence has left it.
            story = None if fresh and story not in fresh else story


def _is_fresh(timex: Timex, written: str | None) -> bool:
    """Whether the date lies wholly in the days around the writing."""
    if not (written and timex.earliest and timex.latest):
        return False
    day = date.fromisoformat(written[:10])
    return max((day - timex.earliest.date()).days, (timex.latest.date() - day).days) <= _FRESH_DAYS


def _best(document: Document, linked: Linked, places: Places, story: int | None) -> tuple[Link, Anchor] | None:
    """A date that the sentence names goes before one that it implies."""
    event, written = linked.event, document.date_at(linked.event.start)

    def anchors_of(link: Link) -> Iterator[Anchor]:
        if link.target != Implied.DOCUMENT_DATE:
            for i in places[link.target] if isinstance(link.target, Timex) else () if story is None else [story]:
                timex = document.timexes[i]
                yield Anchor(timex.value, link.relation, i, earliest=timex.earliest, latest=timex.latest)
        elif written and event.time != Time.FUTURE:
            first, last = bounds(written[:10], written)
            yield Anchor(written[:10], link.relation, earliest=first, latest=last)

    for link in sorted(linked.links, key=lambda link: (isinstance(link.target, Implied), -link.chance)):
        if link.chance >= (IMPLIED_LIKELY if isinstance(link.target, Implied) else LIKELY):
            for anchor in anchors_of(link):
                if _may_anchor(event, anchor, written):
                    return link, anchor
    return None


def _may_anchor(event: Event, anchor: Anchor, written: str | None) -> bool:
    """What did not happen has no date, and what has happened has none that is still to come."""
    if event.factuality != Factuality.FACTUAL:
        return event.factuality != Factuality.COUNTERFACTUAL
    is_to_come = written and anchor.earliest and anchor.earliest.date() > date.fromisoformat(written[:10])
    return not is_to_come and anchor.value != "FUTURE_REF"
