"""Whole documents with the project's own labels on every layer. `data/documents.md` gives their meaning and format."""

import csv
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from factwhen.corpora.marked import with_label
from factwhen.corpora.overlap import ByEvent
from factwhen.corpora.standoff import LABELS
from factwhen.document import (
    Anchor,
    Bound,
    BoundRelation,
    Document,
    Event,
    Factuality,
    Participant,
    Relation,
    Role,
    Source,
    Span,
    Status,
    Timex,
    TimexType,
)
from factwhen.errors import FactwhenError
from factwhen.languages import LANGUAGES
from factwhen.timex.values import UNRESOLVED

LANGUAGE_OF = {f"documents-{lang}": lang for lang in LANGUAGES}
SHEETS = LABELS / "documents"
WRITTEN = Path(__file__).parent / "written"
COLUMNS = (
    "span",
    "label",
    "status",
    "when",
    "bounds",
    "source",
    "agent",
    "patient",
    "place",
    "chain",
    "key",
    "statement",
)
FIRST, SECOND = ".tsv", ".second.tsv"
_BOUNDS = dict(zip("<>[]", BoundRelation, strict=True))
_STATUSES = {status[0]: status for status in Status}
_ROLES = (Role.AGENT, Role.PATIENT, Role.PLACE)
_LINK = re.compile(r"(?P<sign>.)(?:D|#(?P<chain>\d+)|(?P<timex>\d+))(?P<day>d?)")
_TIMEX_NUMBER = re.compile(r"(?<![#\d])\d+")

Row = dict[str, str]


class Labels(NamedTuple):
    """A stand-off file, with its time expressions put in the text's order."""

    checksum: str
    date: str
    timexes: list[Row]
    events: list[Row]


def index() -> list[Row]:
    with (SHEETS / "index.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def text_of(entry: Row, root: Path) -> str:
    """The labelled run of an entry of the index."""
    text = _path(entry, root).read_bytes().decode(errors="replace")
    return text[: int(entry["end"] or len(text))]


def _path(entry: Row, root: Path) -> Path:
    return root / "documents" / entry["file"] if entry["file"] else WRITTEN / f"{entry['key']}.txt"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def read_labels(key: str, labelling: str = FIRST) -> Labels:
    header, *lines = (SHEETS / f"{key}{labelling}").read_text(encoding="utf-8").splitlines()
    checksum, date = header.split("\t")
    rows = [dict.fromkeys(COLUMNS, "") | dict(zip(COLUMNS, line.split("\t"), strict=False)) for line in lines]
    timexes = [row for row in rows if row["label"][0].isupper()]
    order = sorted(range(len(timexes)), key=lambda i: span_of(timexes[i]["span"]))
    numbers, events = {str(old): str(new) for new, old in enumerate(order)}, rows[len(timexes) :]
    for row, column in product(events, ("when", "bounds")):
        row[column] = _TIMEX_NUMBER.sub(lambda number: numbers[number[0]], row[column])
    return Labels(checksum, date, [timexes[i] for i in order], events)


def write_labels(key: str, labelling: str, text: str, date: str, rows: Sequence[Row]) -> None:
    lines = ("\t".join(row.get(column, "") for column in COLUMNS).rstrip("\t") for row in rows)
    content = "".join(f"{line}\n" for line in (f"{digest(text)}\t{date}", *lines))
    (SHEETS / f"{key}{labelling}").write_bytes(content.encode())


def read_documents(root: Path, lang: str, split: str, labelling: str = FIRST) -> list[Document]:
    """Those whose texts are in the folder: not all can be fetched.

    For each event, `meta` has its row in `rows`, whether it is key in `key`, and in `chains` a label that only the
    mentions of one event share, in the whole corpus.
    """
    entries = (entry for entry in _entries(lang) if entry["split"] == split)
    return [_read(entry, root, labelling) for entry in entries if _path(entry, root).exists()]


def left_out(root: Path, lang: str) -> str:
    """How many texts of each split the folder lacks, and of which collections. It is empty if the folder has all."""
    entries = _entries(lang)
    absent = [entry for entry in entries if not _path(entry, root).exists()]
    totals, lacking = (Counter(entry["split"] for entry in some) for some in (entries, absent))
    counts = ", ".join(f"{lacking[split]} of {totals[split]} in {split}" for split in sorted(lacking))
    return counts and f"{counts} ({', '.join(sorted({entry['file'].partition('/')[0] for entry in absent}))})"


def _entries(lang: str) -> list[Row]:
    return [entry for entry in index() if entry["key"].startswith(f"{lang}-")]


def _read(entry: Row, root: Path, labelling: str) -> Document:
    text, key = text_of(entry, root), entry["key"]
    labels = read_labels(key, labelling)
    if labels.checksum != digest(text):
        raise FactwhenError(f"{_path(entry, root)}: this is not the text that was labelled as {key}; restore it")
    return document_of(key, text, labels)


def document_of(key: str, text: str, labels: Labels) -> Document:
    """A mark that points to no date is passed over: see `_date`."""
    timexes = []
    for row in labels.timexes:
        (start, end), (kind, value) = span_of(row["span"]), row["label"].split()
        timexes.append(Timex(start, end, text[start:end], type=TimexType(kind), value=value))
    document = Document(text, id=key, lang=key[:2], date=labels.date or None, timexes=tuple(timexes))
    rows = labels.events
    meta = {
        "rows": ByEvent(rows),
        "chains": ByEvent(f"{key}#{row['chain']}" if row["chain"] else f"{key}/{i}" for i, row in enumerate(rows)),
        "key": ByEvent(bool(row["key"]) for row in rows),
    }
    return replace(document, events=tuple(_events(document, rows)), meta=meta)


def span_of(written: str) -> Span:
    start, end = written.split("-")
    return int(start), int(end)


def _events(document: Document, rows: Sequence[Row]) -> Iterator[Event]:
    events = [_event(document, row) for row in rows]
    chains: dict[str, list[Event]] = defaultdict(list)
    for row, event in zip(rows, events, strict=True):
        chains[row["chain"]].append(event)
    for row, event in zip(rows, events, strict=True):
        bounds = []
        for link in _LINK.finditer(row["bounds"].replace(" ", "")):
            relation = _BOUNDS[link["sign"]]
            if not link["chain"]:
                if limit := _date(document, link):
                    bounds.append(Bound(relation, *limit))
            elif others := [other for other in chains[link["chain"]] if other is not event]:
                other = min(others, key=lambda other: abs(other.start - event.start))
                date = other.when or Anchor(UNRESOLVED)
                bounds.append(Bound(relation, date.value, date.timex, event=(other.start, other.end)))
        yield replace(event, bounds=tuple(bounds))


def _event(document: Document, row: Row) -> Event:
    start, end = span_of(row["span"])
    event = with_label(Event(start, end, document.text[start:end]), row["label"])
    event = replace(
        event,
        status=_STATUSES.get(row["status"]),
        source=next((Source(*place, name=name) for place, name in _parties(document.text, row["source"])), None),
        participants=tuple(
            Participant(role, *place, name=name)
            for role in _ROLES
            for place, name in _parties(document.text, row[role])
        ),
        statement=" ".join(words for (_, _, words), _ in _parties(document.text, row["statement"])) or None,
    )
    if not (link := _LINK.fullmatch(row["when"])) or not (date := _date(document, link)):
        return event
    value, timex = date
    relation = Relation.SIMULTANEOUS if link["sign"] == "=" else Relation.IS_INCLUDED
    anchor = Anchor(value, relation, timex, stated=link["sign"] == "@")
    if event.factuality == Factuality.COUNTERFACTUAL:
        return replace(event, denial_time=anchor)
    return replace(event, anchors=(anchor,))


def _parties(text: str, cell: str) -> Iterator[tuple[tuple[int, int, str], str | None]]:
    """Each span of a cell with its words, and the name that follows it."""
    for written in cell.split():
        own, _, fuller = written.partition("=")
        start, end = span_of(own)
        yield (start, end, text[start:end]), " ".join(text[slice(*span_of(fuller))].split()) if fuller else None


def _date(document: Document, link: re.Match[str]) -> tuple[str, int | None] | None:
    """None for a duration, a set, a `_REF` value, and a day of writing that is unknown."""
    if link["timex"] is None:
        return (document.date[:10], None) if document.date else None
    timex = document.timexes[int(link["timex"])]
    if not timex.type.can_anchor or timex.value.endswith("_REF"):
        return None
    return timex.value.partition("T")[0] if link["day"] else timex.value, int(link["timex"])
