"""A reviewer's corrections as JSON. `docs/timeline.md` gives the fields."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from factwhen.chronology.corrections import Correction, Values
from factwhen.chronology.entries import Amendment
from factwhen.chronology.references import Fingerprint, Reference
from factwhen.document import Status
from factwhen.errors import FactwhenError, at, reading
from factwhen.formats.results import Record, choice_in, field_in, objects_in, span_of

FORMAT = 1
MAX_BYTES = 100_000_000
MAX_STATEMENT = 2000
_VALUES = (Amendment.DATE, Amendment.STATUS, Amendment.STATEMENT)
_ACTS = ("confirm", "drop", "split")
_DATE = re.compile(r"\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?)?)?", re.ASCII)
_FINGERPRINT = re.compile(r"([0-9a-f]*)\.([0-9a-f]+)\.([0-9a-f]*)\.(-?\d{1,9})", re.ASCII)


def read_corrections(path: Path) -> list[Correction]:
    with path.open("rb") as file, at(str(path)):
        if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise FactwhenError(f"over the limit of {MAX_BYTES:,} bytes for corrections")
        with reading("JSON"):
            record = json.loads(data)
        return from_record(record)


def from_record(record: Any) -> list[Correction]:
    if not (isinstance(record, dict) and type(record.get("format")) is int and "corrections" in record):
        raise FactwhenError(f'not a file of corrections, which reads {{"format": {FORMAT}, "corrections": [...]}}')
    if record["format"] != FORMAT:
        raise FactwhenError(f"corrections of format {record['format']}, but this factwhen reads {FORMAT}; upgrade it")
    corrections = []
    for number, item in enumerate(objects_in(record, "corrections"), 1):
        with at(f"correction {number}"):
            corrections.append(_correction(item))
    return corrections


def _correction(item: Record) -> Correction:
    """A misspelt key would lose a reviewer's work without a word, so it is refused."""
    if unknown := item.keys() - {"mentions", "seen", *_VALUES, *_ACTS}:
        raise FactwhenError(f"there is no key {min(unknown)[:40]!r}, only mentions, seen, {', '.join(_ACTS + _VALUES)}")
    if not (mentions := tuple(map(_reference, objects_in(item, "mentions")))):
        raise FactwhenError("it needs the 'mentions' of its entry")
    changes, seen = _values(item), _values(field_in(item, "seen", dict) or {})
    for key in (Amendment.STATUS, Amendment.STATEMENT):
        if key in changes and not changes[key]:
            raise FactwhenError(f"'{key}' cannot be empty; to remove the entry, give 'drop'")
    if (date := changes.get(Amendment.DATE)) is not None:
        _check_date(date)
    acts = {key: bool(field_in(item, key, bool)) for key in _ACTS}
    if not (changes or any(acts.values())):
        raise FactwhenError(f"it changes nothing; give one of {', '.join(_ACTS + _VALUES)}")
    if acts["confirm"] and acts["drop"]:
        raise FactwhenError("it cannot both confirm and drop its entry")
    return Correction(mentions, changes=changes, seen=seen, **acts)


def _values(item: Record) -> Values:
    date, statement = field_in(item, "date", str), " ".join((field_in(item, "statement", str) or "").split())
    if len(statement) > MAX_STATEMENT:
        raise FactwhenError(f"the statement has {len(statement):,} characters; the limit is {MAX_STATEMENT:,}")
    values = date, choice_in(item, "status", Status), statement
    return {key: value for key, value in zip(_VALUES, values, strict=True) if key in item}


def _check_date(date: str) -> None:
    if not _DATE.fullmatch(date):
        raise FactwhenError(f"the date {date[:40]!r} is not YYYY, YYYY-MM, YYYY-MM-DD, YYYY-MM-DDThh:mm or null")
    try:
        datetime.fromisoformat(date + "0000-01-01"[len(date) :])
    except ValueError as error:
        raise FactwhenError(f"the date {date!r} is impossible: {error}") from error


def _reference(item: Record) -> Reference:
    """Other keys are let be, so that a mention can be copied whole from an entry's JSON."""
    document = field_in(item, "document", str, int)
    text, quote = field_in(item, "text", str), field_in(item, "quote", str)
    if document is None or not (text and quote):
        raise FactwhenError("a mention needs its 'document', 'start', 'end', 'text' and 'quote'")
    mark = None
    if given := field_in(item, "fingerprint", str):
        if not (found := _FINGERPRINT.fullmatch(given)):
            raise FactwhenError(f"the fingerprint {given[:60]!r} is damaged; copy it as it is, or leave it out")
        mark = Fingerprint(found[1], found[2], found[3], int(found[4]))
    return Reference(document, *span_of(item), text, quote, field_in(item, "written", str) or "", mark)


def reference_record(reference: Reference) -> Record:
    mark = reference.fingerprint and ".".join(map(str, reference.fingerprint))
    return reference._asdict() | {"written": reference.written or None, "fingerprint": mark}


def to_record(corrections: Sequence[Correction]) -> Record:
    items = [
        {"mentions": [*map(reference_record, own.mentions)]}
        | {key: True for key in _ACTS if getattr(own, key)}
        | {key.value: value for key, value in own.changes.items()}
        | ({"seen": {key.value: value for key, value in own.seen.items()}} if own.seen else {})
        for own in corrections
    ]
    return {"format": FORMAT, "corrections": items}
