"""The events of one or many documents: one entry each, in order of date."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from factwhen.chronology.about import is_about
from factwhen.chronology.corrections import Correction, corrected
from factwhen.chronology.entries import Entry, Timeline
from factwhen.chronology.mentions import Work, works_of
from factwhen.chronology.merging import Group, groups_of
from factwhen.chronology.periods import place_of
from factwhen.chronology.regrouping import Review, regrouped
from factwhen.chronology.selection import EVERYTHING, Selection
from factwhen.chronology.summary import entry_of
from factwhen.document import Document, Status


def timeline(
    documents: Document | Iterable[Document],
    *,
    about: str | None = None,
    all: bool = False,
    corrections: Sequence[Correction] = (),
    selection: Selection = EVERYTHING,
) -> Timeline:
    """Mentions are merged, then corrected, and only then chosen among: so no choice changes an entry's status."""
    concerns = None if about is None else is_about(about)
    works = works_of(documents)
    groups, reviews = regrouped(groups_of(works), works, corrections) if corrections else (groups_of(works), [])
    reviewed = tuple(_reviewed(review, selection) for review in reviews)
    entries = list(reviewed)
    if concerns:
        groups = [group for group in groups if any(map(concerns, group.mentions))]
        entries = [entry for entry in entries if any(map(concerns, entry.mentions))]
    entries += (_entry(group, selection) for group in groups if all or group.is_key)
    minor = [] if all else [group for group in groups if not group.is_key]
    if selection != EVERYTHING:
        entries = [entry for entry in entries if selection.keeps(entry)]
        minor = [group for group in minor if selection.keeps(_entry(group, selection))]
    count = sum(len(group.mentions) for group in minor)
    return replace(in_order(entries, works), minor=count, about=about, filters=selection.in_words, corrected=reviewed)


def _entry(group: Group, selection: Selection) -> Entry:
    mentions = [*map(selection.surely_dated, group.mentions)] if selection.min_date_confidence else group.mentions
    return entry_of(mentions, group.elsewhere, is_key=group.is_key)


def _reviewed(review: Review, selection: Selection) -> Entry:
    """A date that a reviewer vouched for is sure."""
    sure = (EVERYTHING if review.correction.settles_date else selection).surely_dated
    mentions = {own: sure(own) for own in review.mentions}
    entry = entry_of(list(mentions.values()), review.elsewhere)
    return corrected(entry, review.correction, [mentions[own] for own in review.named])


def in_order(entries: Sequence[Entry], works: Sequence[Work] = ()) -> Timeline:
    """By each date's start, the longer period first; and else as the documents tell them.

    `works` are all that were read, if they are more than the entries cite.
    """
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
        works=tuple(works or _cited(entries)),
    )


def _cited(entries: Sequence[Entry]) -> list[Work]:
    mentions = [own for entry in entries for own in entry.mentions]
    mentions += (own for entry in entries for each in entry.disagreements for own in each.accounts)
    return sorted(dict.fromkeys(own.work for own in mentions), key=lambda work: work.rank)
