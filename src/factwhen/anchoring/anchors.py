"""Anchoring each event to a date of its sentence, to the story's date or to the document's, or to none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from factwhen.document import Anchor, Document, Event, Factuality, Time, Timex
from factwhen.languages import language_of
from factwhen.languages.language import follows
from factwhen.timex.dating import resolve_all
from factwhen.timex.extents import mend_extents
from factwhen.timex.instants import bounds
from factwhen.timex.links import LIKELY, STORY_REACH, Implied, Link
from factwhen.timex.periods import Period

IMPLIED_LIKELY = 0.6
"""A date that the sentence does not name needs more belief. Chosen on the dev sets of MEANTIME and AQUAINT."""
_FRESH_DAYS = 10


def date_document(document: Document, links: Sequence[Link], unasked: Sequence[Event] = ()) -> Document:
    """Resolve the document's timexes and anchor its events. A timex that the grammar cannot read is dropped.

    Where the events were given, `unasked` are those that the model found by itself, numbered after them in `links`.
    They govern the dates and carry the story, so that no result depends on which other events were asked about.
    """
    asked = document.events or ()
    events = (*asked, *unasked)
    mended, became = mend_extents(document.text, language_of(document), document.timexes)
    links_to: list[list[Link]] = [[] for _ in mended]
    for link in links:
        for i in became[link.target] if isinstance(link.target, int) else ():
            links_to[i].append(link)
    governing = [[link for link in own if link.event >= len(asked)] or own for own in links_to]

    timexes: list[Timex] = []
    candidates = [link for link in links if isinstance(link.target, Implied)]
    results = resolve_all(replace(document, events=events, timexes=tuple(mended)), governing)
    for timex, resolved, own in zip(mended, results, links_to, strict=True):
        if resolved is None:
            continue
        if resolved.type.can_anchor and not follows(document.text, timex, language_of(document).lexicon.bound):
            candidates += [replace(link, target=len(timexes)) for link in own]
        first, last = bounds(resolved.value, document.date)
        timexes.append(replace(timex, type=resolved.type, value=resolved.value, earliest=first, latest=last))

    dated = replace(document, events=events, timexes=tuple(timexes))
    anchors = dict(_anchors(dated, candidates, tellers=len(asked) if unasked else 0))
    anchored = tuple(replace(event, anchors=(anchors[i],) if i in anchors else ()) for i, event in enumerate(asked))
    return replace(dated, events=anchored)


def _anchors(document: Document, links: Sequence[Link], tellers: int) -> Iterator[tuple[int, Anchor]]:
    """Each event's best anchor, a sentence at a time. The events numbered from `tellers` set the story's date."""
    events = document.events or ()
    sentences: dict[int, dict[int, list[Link]]] = defaultdict(lambda: defaultdict(list))
    for link in links:
        sentences[link.sentence][link.event].append(link)
    fresh = {i for i, timex in enumerate(document.timexes) if _is_fresh(timex, document.date)}
    story: int | None = None
    told_in = 0
    for sentence in sorted(sentences):
        story = story if sentence - told_in <= STORY_REACH else None
        told: list[tuple[bool, float, int]] = []
        for i, own in sentences[sentence].items():
            if not (best := _best(document, events[i], own, story)):
                continue
            link, anchor = best
            yield i, anchor
            if i >= tellers and anchor.timex is not None and Period.of(anchor.value.partition("T")[0]):
                told.append((isinstance(link.target, int), link.chance, anchor.timex))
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


def _best(document: Document, event: Event, links: Sequence[Link], story: int | None) -> tuple[Link, Anchor] | None:
    """A date that the sentence names goes before one that it implies."""
    for link in sorted(links, key=lambda link: (isinstance(link.target, Implied), -link.chance)):
        if link.chance < (IMPLIED_LIKELY if isinstance(link.target, Implied) else LIKELY):
            continue
        index = link.target if isinstance(link.target, int) else story if link.target == Implied.STORY_DATE else None
        if index is not None:
            timex = document.timexes[index]
            anchor = Anchor(timex.value, link.relation, index, earliest=timex.earliest, latest=timex.latest)
        elif link.target == Implied.DOCUMENT_DATE and document.date and event.time != Time.FUTURE:
            first, last = bounds(document.date[:10], document.date)
            anchor = Anchor(document.date[:10], link.relation, earliest=first, latest=last)
        else:
            continue
        if _may_anchor(event, anchor, document.date):
            return link, anchor
    return None


def _may_anchor(event: Event, anchor: Anchor, written: str | None) -> bool:
    """What did not happen has no date, and what has happened has none that is still to come."""
    if event.factuality != Factuality.FACTUAL:
        return event.factuality != Factuality.COUNTERFACTUAL
    is_to_come = written and anchor.earliest and anchor.earliest.date() > date.fromisoformat(written[:10])
    return not is_to_come and anchor.value != "FUTURE_REF"
