"""Train what a timeline has learned, into the package: `python -m factwhen.training.chronology`."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from factwhen.analyzer import Analyzer, load
from factwhen.chronology.merging.pairs import PAIRS
from factwhen.chronology.network import Network
from factwhen.chronology.vocabulary import LEARNED, WORDS
from factwhen.chronology.weighing import KEY
from factwhen.corpora.documents import LANGUAGE_OF, index, text_of
from factwhen.corpora.splits import Corpora
from factwhen.document import Document
from factwhen.training.chronology.fitting import Rows, Settings, fitted, save
from factwhen.training.chronology.lessons import Lesson, key_rows, pair_rows
from factwhen.training.chronology.words import write_words

KEY_SETTINGS = Settings(hidden=64, epochs=20, dropout=0.2, decay=0.5)
PAIR_SETTINGS = Settings(hidden=32, epochs=4, dropout=0.2, decay=0.3, members=6)
_UNRELATED = ("incident", "accident", "opinion", "minutes")
"""Two documents of such a genre are much alike, and hardly ever tell of one event."""


def lessons_of(golds: Sequence[Document], analyzer: Analyzer, *, are_given: bool = False) -> list[Lesson]:
    asked = (replace(own, events=own.events if are_given else None, timexes=(), meta={}) for own in golds)
    return [Lesson(*pair) for pair in zip(golds, analyzer.pipe(asked), strict=True)]


def key_network(documents: Iterable[Lesson], timeset: Iterable[Lesson]) -> Network:
    return fitted([*key_rows(documents, 1), *key_rows(timeset, 0.5)], KEY_SETTINGS)


def all_pair_rows(documents: Iterable[Lesson], news: Iterable[Sequence[Lesson]], key: Network) -> Iterator[Rows]:
    """`news` is ECB+, once for each way in which it was analysed."""
    collections = defaultdict(list)
    for own in documents:
        lang, genre, _ = str(own.gold.id).split("-")
        collections[f"{lang}-{genre}" if genre in _UNRELATED else own.gold.id].append(own)
    for lessons in collections.values():
        yield from pair_rows(lessons, key, within=1, across=0.1)
    for way in news:
        for _, topic in groupby(way, lambda own: own.gold.meta["topic"]):
            yield from pair_rows(topic, key, within=1, across=1)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpora's folder")
    options = parser.parse_args(arguments)
    corpora, analyzer = Corpora(options.data), load()
    if not (LEARNED / WORDS).exists():
        write_words((text_of(entry, options.data) for entry in index() if entry["split"] == "train"), LEARNED / WORDS)
    documents = lessons_of([own for name in LANGUAGE_OF for own in corpora.read(name, "train")], analyzer)
    key = key_network(documents, lessons_of(corpora.read("timeset", "train"), analyzer))
    save(key, LEARNED / KEY)
    articles = corpora.read_collection("ecbplus", "train")
    news = [lessons_of(articles, analyzer, are_given=given) for given in (True, False)]
    save(fitted(list(all_pair_rows(documents, news, key)), PAIR_SETTINGS), LEARNED / PAIRS)


if __name__ == "__main__":
    main()
