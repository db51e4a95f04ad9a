"""How well a second labelling agrees with the first: of a sample of sentences, and of the test documents.

It needs no corpus.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import correlation, fmean

from factwhen import Document, Event
from factwhen.corpora.documents import FIRST, SECOND, Row, document_of, index, read_labels, span_of
from factwhen.corpora.marked import read_marked, with_label
from factwhen.corpora.standoff import LABELS
from factwhen.evaluation import days, metrics
from factwhen.evaluation.metrics import Counts

ROOT = Path(__file__).parent.parent
STAND_OFF = {"witac": "witac.tsv", "tempeval2-it-facta": "tempeval2-it.tsv"}


def labelled(path: Path) -> list[tuple[dict[str, str], Event]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(row, with_label(Event(int(row["start"]), int(row["end"])), row["label"])) for row in rows]


@cache
def first_labels(path: Path) -> dict[tuple[str, int, int], Event]:
    if path.suffix == ".tsv":
        return {(row["document"], event.start, event.end): event for row, event in labelled(path)}
    documents = read_marked(path, None)
    return {(str(d.id).rpartition(":")[2], e.start, e.end): e for d in documents for e in d.events or ()}


def kappa(pairs: list[tuple[object, object]]) -> str:
    """The share that is equal, and Cohen's kappa."""
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    seen, chance = fmean(a == b for a, b in pairs), sum(first[k] * second[k] for k in first) / len(pairs) ** 2
    return f"{seen:.0%}, κ {(seen - chance) / (1 - chance):.2f}"


def print_sentences() -> None:
    sets: dict[str, list[tuple[Event, Event]]] = defaultdict(list)
    for row, second in labelled(ROOT / "data/second-labelling.tsv"):
        file, _, line = row["document"].rpartition(":")
        path, document = (
            (LABELS / STAND_OFF[row["set"]], row["document"]) if row["set"] in STAND_OFF else (ROOT / file, line)
        )
        sets[row["set"]].append((first_labels(path)[document, second.start, second.end], second))
    print("| Sample | Events | FacTA value | Whole profile | Score: r | Score: within one point |\n" + "|---" * 6 + "|")
    for name, pairs in sets.items():
        values = kappa([(a.factuality, b.factuality) for a, b in pairs])
        profiles = kappa([tuple((e.certainty, e.time, e.polarity) for e in pair) for pair in pairs])
        scores = [(a.score, b.score) for a, b in pairs if a.score is not None and b.score is not None]
        r, near = correlation(*zip(*scores, strict=True)), fmean(abs(a - b) <= 1 for a, b in scores)
        print(f"| `{name}` | {len(pairs)} | {values} | {profiles} | {r:.2f} | {near:.0%} |")


def f1(counts: list[Counts]) -> str:
    """With the number of items that the first labelling has."""
    gold = sum(own.gold for own in counts)
    return f"{2 * sum(own.correct for own in counts) / (gold + sum(own.system for own in counts)):.2f} ({gold:,})"


def shared(document: Document, other: Document) -> Document:
    """The document with only the events that both labellings mark."""
    spans = {(event.start, event.end) for event in other.events or ()}
    events = tuple(event for event in document.events or () if (event.start, event.end) in spans)
    rows = [row for row in document.meta["rows"] if span_of(row["span"]) in spans]
    return replace(document, events=events, meta={"rows": rows})


def mentions(first: Row, second: Row, column: str) -> Counts:
    """Two are the same if they overlap. The fuller mention that one stands for is not compared."""
    ones, others = ([span_of(mention.partition("=")[0]) for mention in row[column].split()] for row in (first, second))
    matched = sum(any(start < last and other < end for other, last in others) for start, end in ones)
    return Counts(min(matched, len(others)), len(others), len(ones))


def links(*documents: Document) -> Counts:
    """The pairs of mentions that are one event."""
    first, second = (
        {(a["span"], b["span"]) for a, b in combinations(rows, 2) if a["chain"] == b["chain"]}
        for rows in ([row for row in document.meta["rows"] if row["chain"]] for document in documents)
    )
    return Counts(len(first & second), len(second), len(first))


def layers(lang: str) -> Iterator[tuple[str, str]]:
    keys = [entry["key"] for entry in index() if entry["split"] == "test" and entry["key"].startswith(lang)]
    whole = [tuple(document_of(key, "", read_labels(key, labelling)) for labelling in (FIRST, SECOND)) for key in keys]
    both = [(shared(a, b), shared(b, a)) for a, b in whole]
    events = [pair for a, b in both for pair in zip(a.events or (), b.events or (), strict=True)]
    rows = [pair for a, b in both for pair in zip(a.meta["rows"], b.meta["rows"], strict=True)]
    yield "Event spans: F1", f1([metrics.event_spans([a], [b]) for a, b in whole])
    yield "Dates with their values: F1", f1([metrics.dates([a], [b], values=True) for a, b in whole])
    yield "Each event's day, on all events: F1", f1([days.counts_of([*days.by_any_date(*pair)]) for pair in whole])
    yield "Events that both mark", f"{len(events):,}"
    yield "FacTA value", kappa([(a.factuality, b.factuality) for a, b in events])
    yield "Status", kappa([(a["status"], b["status"]) for a, b in rows])
    yield "Each event's day: F1", f1([days.counts_of([*days.by_any_date(*pair)]) for pair in both])
    yield "Bounds: F1", f1([days.bounds(*pair) for pair in both])
    for column in ("source", "agent", "patient"):
        yield f"{column.title()}: F1", f1([mentions(a, b, column) for a, b in rows])
    yield "Pairs of mentions of one event: F1", f1([links(*pair) for pair in both])
    yield "Key or not", kappa([(a["key"], b["key"]) for a, b in rows])


def print_documents() -> None:
    print("| Layer | English | Italian |\n" + "|---" * 3 + "|")
    for (layer, english), (_, italian) in zip(layers("en"), layers("it"), strict=True):
        print(f"| {layer} | {english} | {italian} |")


if __name__ == "__main__":
    print_sentences()
    print()
    print_documents()
