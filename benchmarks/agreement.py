"""How well the second labelling of a sample, `data/second-labelling.tsv`, agrees with the first. It needs no corpus."""

import csv
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import correlation, fmean

from factwhen import Event
from factwhen.corpora.marked import read_marked, with_label
from factwhen.corpora.standoff import LABELS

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


def main() -> None:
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


if __name__ == "__main__":
    main()
