"""The ranker's share of the time on real documents, and how its time grows with a document's length.

python benchmarks/ranker.py --data CORPORA
"""

import argparse
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from factwhen import Analyzer, Document
from factwhen.anchoring.anchors import date_document
from factwhen.corpora.splits import Corpora
from factwhen.intake import admit
from factwhen.model.loading import read_model
from factwhen.model.model import Model
from factwhen.structure.plain import plain_words

RUNS = 3


def seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    """The least of a few runs, as other work on the machine can only add."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def ranking(model: Model, document: Document) -> float:
    """Seconds for dating the events of a document that was read, less those for its dates' values alone."""
    plain, _ = plain_words(admit(document))
    dating = partial(date_document, plain, next(model.read([plain])))
    return seconds(partial(dating, model.ranker)) - seconds(partial(dating, None))


def log(lines: int) -> Document:
    days = (date(2001, 1, 1) + timedelta(days=i) for i in range(lines))
    return Document("".join(f"- {day}: pump {day.day} failed.\n" for day in days), lang="en", date="2024-03-13")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--data", type=Path, help="the folder of corpora, if not FACTWHEN_DATA")
    warnings.simplefilter("ignore")
    gold = Corpora(options.parse_args().data).published("documents-en", "dev")[::3]
    documents = [Document(own.text, lang=own.lang, date=own.date) for own in gold]
    model = read_model("default")
    without = seconds(lambda: list(Analyzer(replace(model, ranker=None)).pipe(documents)), 1)
    added = sum(ranking(model, document) for document in documents)
    print(f"{len(documents)} documents take {without:.1f} s, to which the ranker adds {added / without:.1%}.")

    story = (Path(__file__).parent.parent / "examples/harbour.txt").read_text(encoding="utf-8")
    texts = {
        "stories as one text": (20, lambda count: Document("\n".join([story] * count), date="2024-03-13")),
        "dated lines": (400, log),
    }
    for name, (count, text) in texts.items():
        short, long = (ranking(model, text(size)) for size in (count, 10 * count))
        print(f"{10 * count:,} {name}: {long:.2f} s, which is {long / short:.1f} times as long as {count:,}.")


if __name__ == "__main__":
    main()
