"""The size of the labelled documents, as `README.md` gives it. FACTWHEN_DATA must name all their texts."""

import os
from collections import Counter, defaultdict
from pathlib import Path

from factwhen.corpora.documents import index, read_labels, text_of
from factwhen.corpora.splits import SPLITS


def main() -> None:
    sizes: dict[tuple[str, str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for entry in index():
        lang, genre, _ = entry["key"].split("-")
        text = text_of(entry, Path(os.environ["FACTWHEN_DATA"]))
        words = sum(any(map(str.isalnum, word)) for word in text.split())
        own = {"documents": 1, "words": words, "events": len(read_labels(entry["key"]).events)}
        for name in (genre, "**all**"):
            row = sizes[lang, "real" if entry["file"] else "written", name]
            row.update({(entry["split"], unit): count for unit, count in own.items()})
    print("| Language | Text | Genre | Train | Dev | Test |\n" + "|---" * 6 + "|")
    for names, row in sorted(sizes.items()):
        cells = (" / ".join(f"{row[split, unit]:,}" for unit in own if row[split, "documents"]) for split in SPLITS)
        print(f"| {' | '.join((*names, *cells))} |")


if __name__ == "__main__":
    main()
