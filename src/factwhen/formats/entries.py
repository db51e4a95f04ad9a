"""A timeline's entry as a JSON record. `entry.schema.json` gives the fields."""

from collections.abc import Callable
from functools import partial

from factwhen.chronology.citations import Citer
from factwhen.chronology.mentions import Mention
from factwhen.chronology.rows import Row
from factwhen.chronology.wording import source_in_words
from factwhen.formats.corrections import reference_record
from factwhen.formats.results import Record, anchor_record, bound_record, json_line


def entry_record(row: Row, name: Callable[[Mention], object] | None = None) -> Record:
    """`name` gives what stands for a mention, if not its record."""
    entry, name = row.entry, name or partial(mention_record, citer=row.citer)
    dating = (i for i, own in enumerate(entry.mentions) if own.event is entry.event and own.document is entry.document)
    return {
        "statement": row.statement,
        "status": entry.status,
        "date": row.date or None,
        "when": entry.anchor and anchor_record(entry.anchor),
        "bounds": [bound_record(bound) for bound in entry.bounds],
        "dated_by": next(dating, 0) if row.date else None,
        "periods": [[first.isoformat(), last.isoformat()] for first, last in entry.periods],
        "sources": list(entry.sources),
        "disagreements": [
            {"kind": own.kind, "text": words, "accounts": [*map(name, own.accounts)]}
            for own, words in zip(entry.disagreements, row.disagreements, strict=True)
        ],
        "key": entry.is_key,
        "corrected": list(entry.corrected),
        "mentions": [*map(name, entry.mentions)],
    }


def mention_record(mention: Mention, citer: Citer) -> Record:
    """A correction names its entry by these, as they are."""
    return reference_record(citer.refer(mention)) | {
        "title": citer.titles[mention.work],
        "page": mention.page,
        "status": mention.event.status,
        "source": source_in_words(mention.document, mention.event),
    }


def entry_line(row: Row) -> str:
    return json_line(entry_record(row))
