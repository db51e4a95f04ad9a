"""Which column of a table, or key in JSON, holds each field of a document."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError
from factwhen.formats.results import Record
from factwhen.intake import check_date
from factwhen.readers.remarks import remark
from factwhen.readers.streams import ungarbled
from factwhen.readers.written_dates import read_date

Records = Iterator[tuple[str, Record | FactwhenError]]
"""Each record's place in its file, such as a line's number, with the record or why it cannot be read."""

_OWN = {
    "text": (
        *("text", "testo", "body", "content", "contenuto", "article", "articolo", "fulltext", "articletext"),
        *("bodytext", "articlebody", "maintext", "corpo", "message", "messaggio", "tweet", "tweettext", "narrative"),
    ),
    "date": ("date", "data"),
    "id": ("id",),
    "lang": ("lang", "language", "lingua"),
}
"""In a table, a column of one of these names is the field, whatever it holds. The first is preferred."""
_USUAL = {
    "date": re.compile(
        r"(date|time)?(published|posted|created|sent|issued|written)(at|on|date|time|datetime|timestamp)?(utc|gmt)?"
        r"|(publish|publication|pub|post|create|creation|send|issue)(date|time|datetime)"
        r"|date(of)?(publication|creation|writing|issue)|(doc|document|article|message|report)date"
        r"|(date|datetime|timestamp)(utc|gmt|ms)?|dct"
        r"|data(ora|eora)?|data(di|del|dell)?(pubblicazione|invio|creazione|documento|articolo)"
        r"|(pubblicat|inviat|creat)[oa](il)?"
    ),
    "id": re.compile(r"(doc|document|record|article|message|tweet|post)?id|[ug]uid|identifier|identificativo"),
}
"""One of these is the field only if it holds such a value, and no other says otherwise. It stays in `meta` too."""
_MISSING = {"na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "-", "n.d.", "und"}
"""What R, pandas, databases and people put in the cell of a date or a language that they lack."""
_UNSET = ("0001-01-01", "1970-01-01")
"""What programs write for a time that was never set."""


class BadRecord(FactwhenError):
    """`record` is as much of it as could be read, so that a table of results can say which input was refused."""

    def __init__(self, cause: str, record: Record | None = None) -> None:
        super().__init__(cause)
        self.record = record or {}


@dataclass(frozen=True, kw_only=True)
class Columns:
    """What the user calls a record's fields, and how its dates are written. An empty name means that there is none."""

    text: str | None = None
    date: str | None = None
    id: str | None = None
    order: DateOrder | None = None

    def has_text(self, names: Iterable[str]) -> bool:
        return bool(_matching(names, (self.text,) if self.text else _OWN["text"]))

    def in_table(self, names: list[str]) -> dict[str, str]:
        """For each field that a table has under a name of its own or one that was given, its column."""
        found = {}
        for field, own in _OWN.items():
            if (given := getattr(self, field, None)) == "" and field != "text":
                continue
            if matches := _matching(names, (given,) if given else own):
                found[field] = matches[0]
            elif given or field == "text":
                shown = ", ".join([repr(name[:30]) for name in names if name][:12])
                raise FactwhenError(f"no column {given or field!r} among {shown}; name one with --{field}-column")
            if matches[1:] and not given and field == "text":
                _remark_on_choice(field, matches)
        return found


@lru_cache(4096)
def _folded(name: str) -> str:
    """`Date sent`, `date_sent` and `dateSent` are one name."""
    return re.sub(r"[\s_.:'’()/@\ufeff-]", "", name.casefold()) or name


def _matching(names: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """The names among those wanted, the best first."""
    ranks = {_folded(name): (rank, name) for rank, name in enumerate(wanted)}
    found = {name: ranks[_folded(name)] for name in names if len(name) < 200 and _folded(name) in ranks}
    return sorted(found, key=lambda name: (found[name][0], name != found[name][1], name.lower() != found[name][1]))


def _remark_on_choice(field: str, names: list[str]) -> None:
    remark(f"the {field} is taken from {names[0]!r}, not {names[1]!r}; choose with --{field}-column")


def from_keys(record: Record, columns: Columns) -> Record:
    """A JSON object under the fields' own names. Those names, spelt exactly, leave no room for doubt."""
    found = {}
    for field in ("text", "date", "id"):
        if given := getattr(columns, field):
            found[field] = given if given in record else next(iter(_matching(record, (given,))), given)
    if "text" not in found and "text" not in record:
        texts = _matching([key for key in record if isinstance(record[key], str)], _OWN["text"])
        found["text"] = texts[0] if texts else "text"
        if texts[1:]:
            _remark_on_choice("text", texts)
    unwanted = [field for field in ("date", "id") if getattr(columns, field) == ""]
    fields = _renamed(record, found, unwanted)
    if not ("schema" in record and "timexes" in record):
        fields |= _under_usual_names(record, found, [field for field in _USUAL if field not in fields], columns)
    if (key := found.get("text", "text")) not in record:
        raise BadRecord(f"no {key!r} among the keys {list(record)[:8]}", fields)
    if not isinstance(fields["text"], str):
        raise BadRecord(f"{key!r} must be a string, not {json.dumps(fields['text'])[:60]}", fields)
    return _with_clean_text(fields)


def from_cells(cells: Record, found: dict[str, str], columns: Columns) -> Record:
    """A table's row, where an empty cell is a missing value and a number may stand for a string."""
    unwanted = [*(_OWN.keys() - found.keys()), *["events"] * (not isinstance(cells.get("events"), list | None))]
    record = _renamed(cells, found, unwanted)
    for field in found:
        if (value := record[field]) is not None and not (field == "id" and type(value) is int):
            record[field] = str(value) if field == "text" else str(value).strip() or None
        if field in ("date", "lang") and str(value).strip().lower() in _MISSING:
            record[field] = None
    if "date" in found and columns.date is None and (others := _candidates(cells, found, "date")):
        day = _day(record["date"])
        if rivals := [name for name, value in others.items() if _day(value) not in (day, None)]:
            _remark_on_choice("date", [found["date"], *rivals])
    return _with_clean_text(record | _under_usual_names(cells, found, _USUAL.keys() - found.keys(), columns))


def _renamed(record: Record, found: dict[str, str], unwanted: list[str]) -> Record:
    """A key that has a field's name, and is not that field, is kept as `input_KEY`."""
    rest = {key: value for key, value in record.items() if key not in found.values()}
    kept = {}
    for key, value in rest.items():
        name = key
        while name in found or name in unwanted or (name != key and name in rest):
            name = f"input_{name}"
        kept[name] = value
    return kept | {field: record.get(name) for field, name in found.items()}


def _with_clean_text(record: Record) -> Record:
    """Given events count their offsets in the text as it stands."""
    is_free = record["text"] and record.get("events") is None
    return record | {"text": ungarbled(record["text"])} if is_free else record


def _under_usual_names(record: Record, found: dict[str, str], fields: Iterable[str], columns: Columns) -> Record:
    """A wrong date is worse than none, so of two that differ neither is taken."""
    taken = {}
    for field in sorted(field for field in fields if getattr(columns, field) is None):
        candidates = _candidates(record, found, field)
        if field == "date":
            days = {name: _day(value) for name, value in candidates.items()}
            for name in (name for name, day in days.items() if not day):
                remark(f"some values of {name!r} are not whole dates, so they date nothing")
            meanings = {name: day for name, day in days.items() if day}
        else:
            meanings = {name: str(value) for name, value in candidates.items()}
        if len(set(meanings.values())) > 1:
            both = " and ".join(map(repr, meanings))
            remark(f"{both} differ, so neither is taken for the {field}; choose with --{field}-column")
        elif meanings:
            value = candidates[next(iter(meanings))]
            taken[field] = value.strip() if isinstance(value, str) else value
    return taken


def _candidates(record: Record, found: dict[str, str], field: str) -> Record:
    """`published` may be "yes" or 1, and `data` anything."""

    def fits(value: Any) -> bool:
        if field == "id":
            return type(value) is int or (type(value) is str and bool(value.strip()))
        return type(value) in (str, int, float) and len(str(value)) < 100 and len(re.findall(r"\d", str(value))) > 2

    named = (name for name in record if len(name) < 50 and _USUAL[field].fullmatch(_folded(name)))
    return {name: record[name] for name in named if name not in found.values() and fits(record[name])}


def _day(written: object) -> str | None:
    """For comparing two of a record's dates, where it is enough to read both in the same order."""
    try:
        day = check_date(read_date(written, lambda: DateOrder.DAY_FIRST))[:10] if written else None
    except FactwhenError:
        return None
    return None if day in _UNSET else day


def with_iso_date(record: Record, order: Callable[[], DateOrder | None]) -> Record:
    if not (type(written := record.get("date")) in (str, int, float) and written):
        return record
    try:
        return record | {"date": read_date(written, order)}
    except FactwhenError as error:
        raise BadRecord(str(error), record) from None
