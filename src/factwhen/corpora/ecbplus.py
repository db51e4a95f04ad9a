"""ECB+ (Cybulska & Vossen): news in topics, with the mentions of one event linked within and across articles.

A topic has two subtopics: two stories that are alike, such as two earthquakes in one country.
"""

import csv
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from factwhen.corpora.articles import article_of
from factwhen.corpora.eventstoryline import topic_files
from factwhen.corpora.overlap import ByEvent
from factwhen.document import Document, Event
from factwhen.formats.tokens import extent
from factwhen.formats.xml.tree import parse_xml


def read_ecbplus(root: Path, split: str) -> list[Document]:
    """The events are those of the sentences whose links were validated.

    `meta` has the `topic` (1), the `subtopic` ("1ecb" or "1ecbplus") and `chains`: each event's label, which only the
    mentions of one event share, in the whole corpus.
    """
    validated: dict[str, set[str]] = defaultdict(set)
    with (root / "ecbplus/ECBplus_coreference_sentences.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            validated[f"{row['Topic']}_{row['File']}"].add(row["Sentence Number"].strip())
    return [_read(path, validated[path.stem]) for path in topic_files(root / "ecbplus", split)]


def _read(path: Path, validated: set[str]) -> Document:
    root, name, topic = parse_xml(path.read_bytes()), path.stem, int(path.parent.name)
    is_added = name.endswith("plus")
    # An article that ECB+ added to ECB opens with its address, as a sentence of its own.
    tokens = [token for token in root.iter("token") if not (is_added and token.get("sentence") == "0")]
    article, places = article_of(tokens, name)
    checked = {token.get("t_id") for token in tokens if token.get("sentence") in validated}
    mentions = sorted(
        (extent(places[anchor.get("t_id", "")] for anchor in mark), mark.get("m_id"))
        for mark in root.iterfind("Markables/*")
        if mark.tag.startswith(("ACTION", "NEG_ACTION")) and any(anchor.get("t_id") in checked for anchor in mark)
    )
    chains = {
        source.get("m_id"): link.get("note") if link.tag == "CROSS_DOC_COREF" else f"{name}#{link.get('r_id')}"
        for link in root.iter("CROSS_DOC_COREF", "INTRA_DOC_COREF")
        for source in link.iter("source")
    }
    meta = {
        "topic": topic,
        "subtopic": f"{topic}{'ecbplus' if is_added else 'ecb'}",
        "chains": ByEvent(chains.get(key, f"{name}/{key}") for _, key in mentions),
    }
    return replace(article, events=tuple(Event(*span, article.text[slice(*span)]) for span, _ in mentions), meta=meta)
