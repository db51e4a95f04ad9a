"""Whether cues matter: how far a score moves when its cues are deleted from the text, and when other words are.

Cues are found by leaving out single words, so the first figure is expected to lead.
The last is independent of that: on contrast pairs, whether the cues name a word that the pair differs in.
The pairs are from `data/contrast`, which is training text: the model has seen them.
"""

import argparse
import random
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import fmean

import factwhen
from factwhen import Analyzer, Document, Event, Factuality
from factwhen.corpora.marked import read_marked

WORD = re.compile(r"[^\W\d]+")
CONTRAST = Path(__file__).parent.parent / "data/contrast"
PAIRS = 78
FLIP = {Factuality.FACTUAL, Factuality.COUNTERFACTUAL}


def draw_pairs(lang: str) -> list[Document]:
    """Sets of two lines in which one event flips between happened and not. Each line keeps only that event."""
    pairs = []
    for path in sorted(CONTRAST.glob(f"{lang}-*.txt")):
        # The lines of a set are consecutive, so their numbers run in step with their places in the list.
        lines = enumerate(read_marked(path, lang))
        for _, own in groupby(lines, key=lambda line: int(str(line[1].id).rpartition(":")[2]) - line[0]):
            items = [[replace(d, events=(d.events[i],)) for i in d.meta.get("targets", ())] for _, d in own]
            if [*map(len, items)] == [1, 1] and {event_of(item).factuality for (item,) in items} == FLIP:
                pairs.append([item for (item,) in items])
    return [replace(item, timexes=()) for pair in random.Random(0).sample(pairs, PAIRS) for item in pair]


def score_without(analyzer: Analyzer, document: Document, spans: Iterable[tuple[int, int]]) -> float:
    text = document.text
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return event_of(analyzer.analyze(replace(document, text=text))).score or 0.0


def event_of(document: Document) -> Event:
    (event,) = document.events or ()
    return event


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--model", default="default")
    analyzer, generator = factwhen.load(options.parse_args().model), random.Random(0)
    print("| Language | Events with cues | Cues deleted | As many other words | Cues name the difference | By chance |")
    print("|---" * 6 + "|")
    for lang in ("en", "it"):
        documents = list(analyzer.pipe(draw_pairs(lang), date="2024-03-13", explain=True))
        moves, named = [], []
        for number, document in enumerate(documents):
            event = event_of(document)
            if not event.cues:
                continue
            cues = [(cue.start, cue.end) for cue in event.cues]
            words = [word.span() for word in WORD.finditer(document.text) if word.start() != event.start]
            others = [(a, b) for a, b in words if not any(a < end and start < b for start, end in cues)]
            drawn = generator.sample(others, min(len(cues), len(others)))
            moves.append([abs((event.score or 0) - score_without(analyzer, document, s)) for s in (cues, drawn)])
            twin = set(WORD.findall(documents[number ^ 1].text.lower()))
            if own := [span for span in words if document.text[slice(*span)].lower() not in twin]:
                guesses = (cues, generator.sample(words, min(len(cues), len(words))))
                named.append([any(a < d and c < b for a, b in guess for c, d in own) for guess in guesses])
        (with_cues, with_others), (hits, chance) = (map(fmean, zip(*rows, strict=True)) for rows in (moves, named))
        figures = f"{with_cues:.2f} | {with_others:.2f} | {hits:.0%} | {chance:.0%}"
        print(f"| {lang} | {len(moves)} of {len(documents)} | {figures} |")


if __name__ == "__main__":
    main()
