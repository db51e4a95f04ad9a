"""From the spans that a model found to a document's time expressions, with their values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from factwhen.document import Document, Timex
from factwhen.languages import language_of
from factwhen.timex.dating import resolve_all
from factwhen.timex.extents import mend_extents
from factwhen.timex.instants import bounds
from factwhen.timex.links import Governor, Linked

Places = Mapping[Timex, Sequence[int]]
"""For each span that the model found, the indexes of the timexes that it became."""


def read_dates(
    document: Document, events: Sequence[Linked] = (), unasked: Sequence[Linked] = (), known: Sequence[Timex] = ()
) -> tuple[Document, Places]:
    """The document with its timexes resolved. One that the grammar cannot read is dropped.

    Where the events were given, `unasked` are those that the model found by itself. They govern the dates, so that no
    result depends on which other events were asked about. `known` were counted from events, after a first reading.
    """
    mended, governors, became = governed(document, events, unasked)
    results = resolve_all(mended, governors, known=known)

    timexes: list[Timex] = []
    kept: dict[int, int] = {}
    for i, (timex, resolved) in enumerate(zip(mended.timexes, results, strict=True)):
        if resolved is not None:
            kept[i] = len(timexes)
            first, last = bounds(resolved.value, document.date_at(timex.start))
            timexes.append(replace(timex, type=resolved.type, value=resolved.value, earliest=first, latest=last))
    places = {timex: [kept[i] for i in own if i in kept] for timex, own in became.items()}
    return replace(document, timexes=tuple(timexes)), places


def governed(
    document: Document, events: Sequence[Linked], unasked: Sequence[Linked] = ()
) -> tuple[Document, list[list[Governor]], Places]:
    """The document with its spans mended, the events that may govern each, and where the model's spans went."""
    starts = {linked.event.start for linked in unasked or events}
    mended, parts = mend_extents(document.text, language_of(document), document.timexes, starts)
    became = dict(zip(document.timexes, parts, strict=True))
    governors = zip(*(_governors(own, became, len(mended)) for own in (unasked, events)), strict=True)
    return replace(document, timexes=tuple(mended)), [found or asked for found, asked in governors], became


def _governors(events: Sequence[Linked], became: Places, count: int) -> list[list[Governor]]:
    governors: list[list[Governor]] = [[] for _ in range(count)]
    for linked in events:
        for link in linked.links:
            for i in became[link.target] if isinstance(link.target, Timex) else ():
                governors[i].append(Governor(linked.event, link.chance))
    return governors
