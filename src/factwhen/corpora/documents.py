"""Whole documents with the project's own labels on every layer. `data/documents.md` gives their meaning and format."""

import csv
import hashlib
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from factwhen.corpora.marked import with_label
from factwhen.corpora.standoff import LABELS
from factwhen.document import (
    Anchor,
    Bound,
    BoundRelation,
    Document,
    Event,
    Factuality,
    Relation,
    Span,
    Timex,
    TimexType,
)
from factwhen.errors import FactwhenError
from factwhen.timex.values import UNRESOLVED

SHEETS = LABELS / "documents"
WRITTEN = Path(__file__).parent / "written"
COLUMNS = ("span", "label", "status", "when", "bounds", "source", "agent", "patient", "place", "chain", "key")
FIRST, SECOND = ".tsv", ".second.tsv"
_BOUNDS = dict(zip("<>[]", BoundRelation, strict=True))
_LINK = re.compile(r"(?P<sign>.)(?:D|#(?P<chain>\d+)|(?P<timex>\d+))(?P<day>d?)")

Row = dict[str, str]


def index() -> list[Row]:
    with (SHEETS / "index.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def text_of(entry: Row, root: Path) -> str:
    """The labelled run of an entry of the index."""
    text = _path(entry, root).read_bytes().decode()
    return text[: int(entry["end"] or len(text))]


def _path(entry: Row, root: Path) -> Path:
    return root / "documents" / entry["file"] if entry["file"] else WRITTEN / f"{entry['key']}.txt"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def read_documents(root: Path, lang: str, split: str, labelling: str = FIRST) -> list[Document]:
    """Those whose texts are in the folder: not all can be fetched. `meta["rows"]` has every layer of each event."""
    entries = [entry for entry in index() if entry["key"].startswith(lang) and entry["split"] == split]
    present = [entry for entry in entries if _path(entry, root).exists()]
    if len(present) < len(entries):
        lacking = f"{len(entries) - len(present)} of the {len(entries)} {split} texts of documents-{lang}"
        warnings.warn(f"{root / 'documents'} lacks {lacking}, which are left out", stacklevel=1)
    return [_read(entry, root, labelling) for entry in present]


def _read(entry: Row, root: Path, labelling: str) -> Document:
    text, key = text_of(entry, root), entry["key"]
    header, *lines = (SHEETS / f"{key}{labelling}").read_text(encoding="utf-8").splitlines()
    checksum, date = header.split("\t")
    if checksum != digest(text):
        raise FactwhenError(f"{_path(entry, root)}: this is not the text that was labelled as {key}")
    rows = [dict.fromkeys(COLUMNS, "") | dict(zip(COLUMNS, line.split("\t"), strict=False)) for line in lines]
    timexes = []
    for row in (row for row in rows if row["label"][0].isupper()):
        (start, end), (kind, value) = span_of(row["span"]), row["label"].split()
        timexes.append(Timex(start, end, text[start:end], type=TimexType(kind), value=value))
    document = Document(text, id=key, lang=key[:2], date=date or None, timexes=tuple(timexes))
    rows = rows[len(timexes) :]
    return replace(document, events=tuple(_events(document, rows)), meta={"rows": rows})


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
                bounds.append(Bound(relation, *_date(document, link)))
            elif others := [other for other in chains[link["chain"]] if other is not event]:
                other = min(others, key=lambda other: abs(other.start - event.start))
                date = other.when or Anchor(UNRESOLVED)
                bounds.append(Bound(relation, date.value, date.timex, event=(other.start, other.end)))
        yield replace(event, bounds=tuple(bounds))


def _event(document: Document, row: Row) -> Event:
    start, end = span_of(row["span"])
    event = with_label(Event(start, end, document.text[start:end]), row["label"])
    if not (link := _LINK.fullmatch(row["when"])):
        return event
    value, timex = _date(document, link)
    relation = Relation.SIMULTANEOUS if link["sign"] == "=" else Relation.IS_INCLUDED
    anchor = Anchor(value, relation, timex, stated=link["sign"] == "@")
    if event.factuality == Factuality.COUNTERFACTUAL:
        return replace(event, denial_time=anchor)
    return replace(event, anchors=(anchor,))


def _date(document: Document, link: re.Match[str]) -> tuple[str, int | None]:
    if link["timex"] is None:
        return (document.date or UNRESOLVED)[:10], None
    value = document.timexes[int(link["timex"])].value
    return value.partition("T")[0] if link["day"] else value, int(link["timex"])
