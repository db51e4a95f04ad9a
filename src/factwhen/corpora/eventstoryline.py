"""EventStoryLine 1.5 (Caselli & Vossen): news in which experts linked nearly every event to a time."""

import re
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from factwhen.document import Anchor, Document, Event, Span, Timex, TimexType
from factwhen.formats.tokens import extent, join_tokens
from factwhen.formats.xml.tree import Element, parse_xml
from factwhen.timex.periods import calendar_part

DEV_TOPICS = (2, 5, 12, 18, 21, 23, 34, 35)
BLIND_TOPICS = (7, 16, 20, 30, 32)
"""They are never fetched, nor read from a folder that has them."""
FIRST_TEST_TOPIC = 36
_TYPES = {"TIME_DATE": TimexType.DATE, "TIME_OF_THE_DAY": TimexType.TIME, "TIME_DURATION": TimexType.DURATION}


def read_eventstoryline(root: Path, split: str) -> list[Document]:
    """The articles that have a day of creation. Their events are those with a link from a time.

    An event's anchors are the years, months, weeks and days that contain it. One that is contained in any other kind
    of value is left out.
    """
    paths = topic_files(root / "eventstoryline", split)
    documents = (_read(parse_xml(path.read_bytes()), path.name.partition(".")[0]) for path in paths)
    return [document for document in documents if document.date]


def topic_files(folder: Path, split: str) -> list[Path]:
    """ECB+ has the same articles, so it is split by the same topics."""
    return [
        path
        for topic in sorted(int(own.name) for own in folder.iterdir() if own.name.isdigit())
        if topic not in BLIND_TOPICS
        if split == ("test" if topic >= FIRST_TEST_TOPIC else "dev" if topic in DEV_TOPICS else "train")
        for path in sorted((folder / str(topic)).glob("*.xml"))
    ]


def _read(root: Element, name: str) -> Document:
    sentences = groupby(root.iter("token"), lambda token: token.get("sentence"))
    text, tokens = join_tokens([(t.get("t_id"), (t.text or "").strip()) for t in own] for _, own in sentences)
    marks = {mark.get("m_id", ""): mark for mark in root.iterfind("Markables/*")}
    spans: dict[str, Span] = {
        key: extent(tokens[anchor.get("t_id")] for anchor in mark) for key, mark in marks.items() if len(mark)
    }
    values = {key: mark.get("value", "") for key, mark in marks.items() if mark.tag.startswith("TIME")}
    named = {key: i for i, key in enumerate(sorted(values.keys() & spans.keys(), key=lambda key: (spans[key], key)))}
    timexes = tuple(
        Timex(*spans[k], text[slice(*spans[k])], type=_TYPES.get(marks[k].tag, TimexType.SET), value=values[k])
        for k in named
    )
    containers: dict[str, list[str]] = defaultdict(list)
    for link in root.iter("TLINK"):
        time, event = (link.xpath(f"string({end}/@m_id)") for end in ("source", "target"))
        if time in values and event in spans and marks[event].tag.startswith("ACTION_"):
            containers[event] += [time] if link.get("relType") == "CONTAINS" else []
    events = (
        Event(
            *spans[key],
            text[slice(*spans[key])],
            anchors=tuple(Anchor(values[time].partition("T")[0], timex=named.get(time)) for time in times),
        )
        for key, times in sorted(containers.items(), key=lambda item: spans[item[0]])
        if all(calendar_part(values[time]) for time in times)
    )
    days = (re.match(r"\d{4}-\d\d-\d\d", value) for key, value in values.items() if marks[key].get("DCT") == "TRUE")
    date = next((day[0] for day in days if day), None)
    return Document(text, id=name, lang="en", date=date, events=tuple(events), timexes=timexes)
