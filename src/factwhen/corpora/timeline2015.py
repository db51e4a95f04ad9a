"""SemEval-2015 Task 4 (Minard et al.): for each target entity, a timeline over 30 of MEANTIME's articles, whole.

A timeline's line has a position, a date and the mentions of one event. A mention is `article-sentence-words`, as in
`3307-3-take_away`, with sentences counted from 0.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from factwhen.corpora.articles import article_of
from factwhen.corpora.overlap import ByEvent, normalise
from factwhen.document import Anchor, Document, Event, Span
from factwhen.formats.tokens import extent
from factwhen.formats.xml.tree import parse_xml

TOPICS = {"dev": {"airbus": "corpus_1", "stock": "corpus_3"}, "test": {"gm": "corpus_2"}}

Listed = Mapping[tuple[str, str], list[str]]
"""The known dates of each mention, by its entity and its name in the timeline."""


class _Article(NamedTuple):
    document: Document
    places: dict[str, list[list[Span]]]
    """By a mention's name, the words of each event that the task marks under that name."""
    sentences: dict[str, list[tuple[str, Span]]]


def read_timeline2015(root: Path, split: str) -> list[Document]:
    """An event is a mention on one entity's timeline, so a span may have several. Its anchors are its known dates.

    `meta` has the `topic` and its `entities`. For each event, it has the entity in `about`, and in `words` the spans of
    its words: a name does not say which is meant where a sentence has them twice. `unplaced` counts the topic's
    mentions that name no words of any article, and so are left out.
    """
    return [d for topic, name in TOPICS[split].items() for d in _read_topic(root / "timeline2015" / name, topic)]


def _read_topic(folder: Path, topic: str) -> Iterator[Document]:
    articles = {
        path.name.split("_")[0]: _read(path, topic) for path in sorted((folder / "corpus_trackB_CAT").iterdir())
    }
    lines = (folder / f"list_target_entities_{folder.name}.txt").read_text(encoding="utf-8").splitlines()
    entities = tuple(filter(None, map(str.strip, lines)))
    listed = _listed(folder / "TimeLines_Gold_Standard", entities)
    placed: dict[str, list[tuple[Event, str, tuple[Span, ...]]]] = defaultdict(list)
    for (entity, mention), dates in listed.items():
        number, _, name = mention.partition("-")
        if number in articles and (places := _places(articles[number], name)):
            span = extent(places[0])
            event = Event(*span, articles[number].document.text[slice(*span)], anchors=tuple(map(Anchor, dates)))
            placed[number].append((event, entity, tuple(word for words in places for word in words)))
    shared = {"topic": topic, "entities": entities, "unplaced": len(listed) - sum(map(len, placed.values()))}
    for number, article in articles.items():
        own = sorted(placed[number], key=lambda item: item[0].start)
        meta = shared | {"about": ByEvent(item[1] for item in own), "words": ByEvent(item[2] for item in own)}
        yield replace(article.document, events=tuple(item[0] for item in own), meta=meta)


def _read(path: Path, topic: str) -> _Article:
    root = parse_xml(path.read_bytes())
    document, spans = article_of(root.iter("token"), f"{topic}/{path.name.split('_')[0]}")
    sentence_of = {token.get("t_id", ""): token.get("sentence", "") for token in root.iter("token")}
    sentences: dict[str, list[tuple[str, Span]]] = defaultdict(list)
    for key, span in spans.items():
        sentences[sentence_of[key]].append((document.text[slice(*span)], span))
    places: dict[str, list[list[Span]]] = defaultdict(list)
    for keys in filter(None, ([anchor.get("t_id", "") for anchor in mark] for mark in root.iter("EVENT_MENTION"))):
        words = sorted(spans[key] for key in keys)
        places[f"{sentence_of[keys[0]]}-{'_'.join(document.text[slice(*word)] for word in words)}"].append(words)
    # A few creation times are mistyped, and the timelines count from the dateline.
    written = datetime.strptime(" ".join(word for word, _ in sentences["1"]), "%B %d , %Y")
    return _Article(replace(document, date=written.date().isoformat()), places, sentences)


def _listed(folder: Path, entities: tuple[str, ...]) -> Listed:
    """A timeline goes by its file's name or its first line: either may be misspelt."""
    timelines = {}
    for path in sorted(folder.iterdir()):
        heading, *rows = path.read_text(encoding="utf-8").splitlines()
        timelines[normalise(heading)] = timelines[normalise(path.stem)] = rows
    listed: dict[tuple[str, str], list[str]] = {}
    for entity in entities:
        for _, written, *mentions in filter(None, map(str.split, timelines[normalise(entity)])):
            date = re.sub("(-XX)+$", "", written)
            for mention in mentions:
                dates = listed.setdefault((entity, mention), [])
                dates += [date] * (date[0].isdigit() and date not in dates)
    return listed


def _places(article: _Article, name: str) -> list[list[Span]]:
    """The timelines have some mentions that the articles do not mark. Those are found by their words."""
    if name in article.places:
        return sorted(article.places[name])
    sentence, _, written = name.partition("-")
    tokens = iter(article.sentences.get(sentence, ()))
    words = [next((span for token, span in tokens if token == word), None) for word in written.split("_")]
    return [] if None in words else [[word for word in words if word]]
