"""What a timeline of many articles costs, beside analysing them.

OMP_NUM_THREADS=1 python benchmarks/merging.py CORPORA

It analyses 200 Wikinews articles, and makes timelines of 1,000 and 10,000 copies of their results, each under its own
id. So every mention has twins, which makes more to merge than a real collection would. Analysing uses all
the cores and is timed by the clock. A timeline uses one, and is timed by the processor.
"""

import json
import random
import resource
import sys
import time
from pathlib import Path

import factwhen
from factwhen.formats.results import from_record, to_line

ARTICLES, SIZES = 200, (1_000, 10_000)


def copies(lines: list[str], count: int) -> list[factwhen.Document]:
    return [from_record(json.loads(lines[i % len(lines)]) | {"id": i}, labelled=True) for i in range(count)]


def told(timeline: factwhen.Timeline) -> list[object]:
    return [
        (entry.statement, entry.status, entry.anchor, [(own.document.id, own.event.start) for own in entry.mentions])
        for entry in timeline.entries
    ]


def main(corpora: Path) -> None:
    paths = sorted((corpora / "documents/en_wikinews").glob("*.txt"))[:ARTICLES]
    articles = [article for path in paths for article in factwhen.read_documents(path)]
    analyzer = factwhen.load()
    start = time.perf_counter()
    lines = [to_line(result) for result in analyzer.pipe(articles, date="2010-01-01")]
    analysing = (time.perf_counter() - start) / len(lines)
    print(f"Analysing takes {1000 * analysing:.0f} ms an article.", flush=True)

    few = copies(lines, ARTICLES + ARTICLES // 2)
    is_same = told(factwhen.timeline(few)) == told(factwhen.timeline(random.Random(1).sample(few, len(few))))
    print(f"Shuffled inputs give {'the same' if is_same else 'OTHER'} entries.")
    times = []
    for size in SIZES:
        results = copies(lines, size)
        start = time.process_time()
        entries = len(factwhen.timeline(results).entries)
        times.append(time.process_time() - start)
        mentions = sum(len(result.events or ()) for result in results)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        print(f"{size:,} articles, {mentions:,} mentions, {entries:,} key entries: {times[-1]:.0f} s,", end=" ")
        print(f"{times[-1] / size / analysing:.0%} of the time to analyse them; {peak:,.0f} MB resident", flush=True)
    print(f"Ten times the articles take {times[1] / times[0]:.1f} times as long.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
