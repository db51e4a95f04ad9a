"""MEANTIME's labelled opening sentences: English from CAT XML, Dutch from its column format.

A document's id is `topic/article`, the same in both languages, and its sentences are in the same order.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from pathlib import Path

from factwhen.corpora.overlap import paragraphs, without
from factwhen.document import Document, Event, Participant, Role
from factwhen.formats.tokens import extent, join_tokens
from factwhen.formats.xml.attributes import read_profile
from factwhen.formats.xml.cat import read_cat
from factwhen.formats.xml.markup import Markup, to_document
from factwhen.formats.xml.tree import parse_xml

TRAINING_TOPICS = ("airbus", "apple", "stock")
TEST_TOPICS = ("gm",)
LABELLED_SENTENCES = 6

_MISTYPED_DATES = {"03-02-2009": "2009-02-03"}
_ROLES = {"Arg0": Role.AGENT, "Arg1": Role.PATIENT, "Argm-LOC": Role.PLACE}


def read_meantime(root: Path, lang: str, topics: tuple[str, ...]) -> list[Document]:
    read = _read_english if lang == "en" else _read_dutch
    return [
        read(path, f"{topic}/{path.name.split('_')[0]}")
        for topic in topics
        for path in sorted((root / "meantime" / lang / f"corpus_{topic}").iterdir())
    ]


def _read_english(path: Path, article: str) -> Document:
    root = parse_xml(path.read_bytes())
    for timex in root.iter("TIMEX3"):
        if (value := timex.get("value", "")) in _MISTYPED_DATES:
            timex.set("value", _MISTYPED_DATES[value])
    markup = read_cat(root)
    document, participants = to_document(markup, labelled=True), _participants(markup)
    events = (
        replace(
            event, participants=tuple(sorted(participants[mark.key], key=lambda one: (one.start, one.end, one.role)))
        )
        for event, mark in zip(document.events or (), markup.events, strict=True)
    )
    document = replace(document, events=tuple(events))
    sentences = paragraphs(document)[:LABELLED_SENTENCES]
    # The dateline follows the headline. A few articles do not mark it as the creation time.
    date = document.date or next((t.value for t in document.timexes if t.start in range(*sentences[1])), None)
    end = sentences[-1][1]
    opening = without(document, [(end, len(document.text))])
    return replace(opening, text=document.text[:end], id=article, lang="en", date=date and date[:10])


def _participants(markup: Markup) -> dict[str, set[Participant]]:
    """By their event's id. Only mentions of entities and amounts are linked, so no clause is."""
    spans = {
        markable.get("m_id"): extent(tokens)
        for markable in markup.root.iterfind("Markables/*")
        if (tokens := [markup.tokens[anchor.get("t_id", "")] for anchor in markable.iter("token_anchor")])
    }
    found: dict[str, set[Participant]] = defaultdict(set)
    for link in markup.root.iter("HAS_PARTICIPANT"):
        role = _ROLES.get(link.get("sem_role", ""))
        for source, target in product(link.iter("source"), link.iter("target")):
            if role and (span := spans.get(target.get("m_id"))):
                found[source.get("m_id", "")].add(Participant(role, *span, markup.text[slice(*span)]))
    return found


def _read_dutch(path: Path, article: str) -> Document:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    blocks = blocks[: max(LABELLED_SENTENCES, *(i + 1 for i, block in enumerate(blocks) if "\tB-E" in block))]
    sentences = [[line.split("\t") for line in block.splitlines() if line] for block in blocks]
    text, tokens = join_tokens([(row[0], row[1]) for row in sentence] for sentence in sentences)
    events = []
    for row in (row for sentence in sentences for row in sentence):
        # An event stands at its first token: the rest is mostly a verb's particle, far away ("kondigde ... aan").
        if row[2].startswith("B-E"):
            certainty, polarity, time = (tag.split("-")[1] for tag in row[3:6])
            span = tokens[row[0]]
            events.append(Event(*span, text[slice(*span)], **read_profile(certainty, time, polarity)))
    return Document(text, id=article, lang="nl", events=tuple(events))
