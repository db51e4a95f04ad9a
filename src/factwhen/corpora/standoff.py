"""The project's own labels on outside text, kept in `labels/` as ids and offsets."""

import csv
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from factwhen.corpora.marked import with_label
from factwhen.document import Document, Event, Span

LABELS = Path(__file__).parent / "labels"


def read_labelled(read: Callable[[Path], list[Document]], name: str, root: Path) -> list[Document]:
    """A corpus whose events are those of `labels/NAME.tsv`. An event that the corpus has too keeps its anchors."""
    labelled: dict[str, dict[Span, str]] = defaultdict(dict)
    with (LABELS / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labelled[row["document"]][int(row["start"]), int(row["end"])] = row["label"]
    documents = []
    for document in read(root):
        own = {(event.start, event.end): event for event in document.events or ()}
        events = (
            with_label(own.get(span) or Event(*span, document.text[slice(*span)]), label)
            for span, label in labelled[str(document.id)].items()
        )
        documents.append(replace(document, events=tuple(events)))
    return documents
