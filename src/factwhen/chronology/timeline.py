"""The events of one or many documents: one entry each, in order of date."""

from collections.abc import Iterable, Sequence

from factwhen.chronology.about import is_about
from factwhen.chronology.entries import Entry, Timeline
from factwhen.chronology.mentions import works_of
from factwhen.chronology.merging import groups_of
from factwhen.chronology.periods import place_of
from factwhen.chronology.summary import entry_of
from factwhen.document import Document, Status


def timeline(documents: Document | Iterable[Document], *, about: str | None = None, all: bool = False) -> Timeline:
    """The chronology of analysed documents: its key entries, or with `all` every mention.

    `about` keeps the entries in which this person or thing takes part.
    """
    concerns = None if about is None else is_about(about)
    groups = groups_of(works_of(documents))
    entries = (entry_of(own.mentions, own.elsewhere, is_key=own.is_key) for own in groups if all or own.is_key)
    return in_order([entry for entry in entries if not concerns or any(map(concerns, entry.mentions))])


def in_order(entries: Sequence[Entry]) -> Timeline:
    """By each date's start, the longer period first; and else as the documents tell them."""
    told = sorted(entries, key=lambda entry: (entry.status is None, min(own.rank for own in entry.mentions)))
    places = [entry.status and entry.anchor and place_of(entry.anchor, entry.document.date) for entry in told]
    keys = ((place.first, -place.last, i) for i, place in enumerate(places) if place)
    placed = tuple(told[i] for _, _, i in sorted(keys))
    rest = [entry for entry, place in zip(told, places, strict=True) if not place]
    return Timeline(
        dated=tuple(entry for entry in placed if entry.status != Status.DENIED),
        undated=tuple(entry for entry in rest if entry.status not in (Status.DENIED, None)),
        denied=tuple(entry for entry in told if entry.status == Status.DENIED),
        in_order=placed,
        entries=(*placed, *rest),
    )
