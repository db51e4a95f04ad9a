"""All that a page holds. It is passed on, so that is only what its entries cite, and no other column of an input."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import compress, product

from factwhen.chronology.citations import Citer
from factwhen.chronology.corrections import Correction
from factwhen.chronology.entries import Amendment, Entry, Timeline
from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.references import Reference
from factwhen.chronology.rows import Section, negating_statuses, review_in_words, title_of
from factwhen.chronology.summary import entry_of
from factwhen.formats.corrections import FORMAT, MAX_BYTES, MAX_STATEMENT, to_record
from factwhen.formats.entries import mention_record
from factwhen.formats.entry_table import COLUMNS
from factwhen.formats.results import Record
from factwhen.views.page.articles import Units, article_of, units_of
from factwhen.views.page.details import details_of
from factwhen.views.page.packing import Packed, Pool
from factwhen.views.page.readings import FIELDS, LEVELS, Readings, correction_of


def page_title(timeline: Timeline) -> str:
    is_of_one = len(timeline.works) == 1 and timeline.entries and not timeline.about
    return f"{title_of(timeline)}: {timeline.works[0].title}" if is_of_one else title_of(timeline)


def content_of(
    timeline: Timeline,
    *,
    corrections: Sequence[Correction] = (),
    all: bool = False,
    pause: Callable[[], None] = lambda: None,
) -> str:
    """As JSON, with a `key` that no other content has. `pause` is called between small steps of the work."""
    pool, citer = Pool(), Citer(timeline.works)
    mentions, numbers = _numbered(timeline)
    works = {work: number for number, work in enumerate(dict.fromkeys(own.work for own in mentions))}
    units = {work: units_of(work.document.text) for work in works}
    ranks = {rank: number for number, rank in enumerate(sorted({own.rank for own in mentions}))}
    readings = Readings(pool, citer, numbers)
    merged = {own: entry for entry in timeline.entries if len(entry.mentions) > 1 for own in entry.mentions}

    def packed_entry(entry: Entry) -> Packed:
        pause()
        return pool.add(_entry(entry, readings, numbers))

    def packed_mention(mention: Mention) -> Packed:
        pause()
        alone = readings.of(entry_of([mention], is_key=merged[mention].is_key)) if mention in merged else None
        own = {"article": works[mention.work], "rank": ranks[mention.rank], "alone": alone}
        return pool.add(own | _mention(mention, citer, units[mention.work]))

    count = len(timeline.works)
    pool.add(
        {
            "title": page_title(timeline),
            "scope": f"From {count:,} document{'s' * (count != 1)}."
            + f" Filters: {timeline.filters}." * bool(timeline.filters),
            "shows_minor": all or not any(entry.is_key for entry in timeline.entries),
            "entries": [*map(packed_entry, timeline.entries)],
            "mentions": [*map(packed_mention, mentions)],
            "articles": [pool.add(article_of(work, citer.titles[work], units[work])) for work in works],
            "corrections": to_record(corrections)["corrections"],
            **_constants(),
        }
    )
    values = pool.as_json()
    key = hashlib.sha256(values.encode(errors="backslashreplace")).hexdigest()[:32]
    return f'{{"key":"{key}","values":{values}}}'


def _numbered(timeline: Timeline) -> tuple[list[Mention], dict[Mention, int]]:
    """In the order of their documents. A disagreement may cite one whose entry is left out, or has lost its date."""

    def spot(mention: Mention) -> tuple[int, int, int]:
        return places[mention.work], mention.event.start, mention.event.end

    places: dict[Work, int] = {work: number for number, work in enumerate(timeline.works)}
    mentions = [own for entry in timeline.entries for own in entry.mentions]
    accounts = [own for entry in timeline.entries for each in entry.disagreements for own in each.accounts]
    standing = {spot(own): own for own in (*accounts, *mentions)}
    mentions = sorted(dict.fromkeys((*mentions, *standing.values())), key=spot)
    numbers = {own: number for number, own in enumerate(mentions)}
    return mentions, {own: numbers[standing[spot(own)]] for own in accounts} | numbers


def _entry(entry: Entry, readings: Readings, numbers: dict[Mention, int]) -> Record:
    """A further correction starts from the entry as the model gave it, as the command does."""
    if not entry.corrected:
        own = readings.of(entry)
        return {"readings": own, "plain": own, "correction": None}
    correction = correction_of(entry)
    named = {"mentions": [numbers[own] for own in entry.reviewed]}
    return {
        "readings": readings.of(entry),
        "plain": readings.of(readings.uncorrected(entry)),
        "correction": to_record([correction])["corrections"][0] | named,
    }


def _mention(mention: Mention, citer: Citer, units: Units) -> Record:
    event = mention.event
    return {
        "start": units(event.start),
        "end": units(event.end),
        "sentence": mention.work.sentence_at(event.start),
        "place": citer.cite(mention).place,
        "confidence": event.confidence or 0,
        "negating": negating_statuses(event),
        "record": mention_record(mention, citer),
        **details_of(mention, units),
    }


def _constants() -> Record:
    choices = (tuple(compress(Amendment, own)) for own in product((False, True), repeat=len(Amendment)))
    return {
        "levels": LEVELS,
        "sections": {own.name.lower(): own for own in Section},
        "columns": COLUMNS,
        "fields": FIELDS,
        "reference_fields": Reference._fields,
        "review_notes": {" ".join(own): review_in_words(own) for own in choices},
        "corrections_file": {"format": FORMAT, "bytes": MAX_BYTES, "statement": MAX_STATEMENT},
    }
