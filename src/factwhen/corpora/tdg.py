"""Temporal dependency graphs (Yao et al. 2020): Wikinews, with each event's reference time as a crowd saw it."""

import re
from pathlib import Path

from dateutil.parser import parse

from factwhen.document import Anchor, Document, Event, Span, Timex
from factwhen.formats.tokens import join_tokens
from factwhen.timex.values import UNRESOLVED

_OPENING = "filename:"
_MEANTIMES = ('<doc id="30414"', '<doc id="14651"')
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def read_tdg(root: Path, split: str) -> list[Document]:
    """An event's anchor is the expression that it is included in. The corpus gives no values."""
    text = without_meantime((root / "tdg" / f"{split}.txt").read_text(encoding="utf-8"))
    return [_read(article) for article in text.split(_OPENING)[1:]]


def without_meantime(text: str) -> str:
    """A split's file less the articles that are MEANTIME's too."""
    return _OPENING.join(article for article in text.split(_OPENING) if not article.startswith(_MEANTIMES))


def _read(article: str) -> Document:
    head, _, edges = article.partition("\nEDGE_LIST\n")
    title, *sentences = head.split("\n")
    text, tokens = join_tokens(
        [((i, j), _BRACKETS.get(word, word)) for j, word in enumerate(sentence.split())]
        for i, sentence in enumerate(sentences)
    )

    def span(node: str) -> Span:
        sentence, first, last = map(int, node.split("_"))
        return tokens[sentence, first][0], tokens[sentence, last][1]

    rows = [line.split("\t") for line in edges.splitlines() if line.strip()]
    times = sorted({child for child, kind, *_ in rows if kind == "Timex"}, key=span)
    anchors: dict[Span, tuple[Anchor, ...]] = {}
    for child, kind, parent, relation in rows:
        if kind == "Event":
            own = [Anchor(UNRESOLVED, timex=times.index(parent))] if relation == "included" and parent in times else []
            anchors[span(child)] = (*anchors.get(span(child), ()), *own)
    return Document(
        text,
        id=re.findall(r'id="(\d+)"', title)[0],
        lang="en",
        date=parse(sentences[0]).date().isoformat(),
        events=tuple(Event(*own, text[slice(*own)], anchors=anchors[own]) for own in sorted(anchors)),
        timexes=tuple(Timex(*span(time), text[slice(*span(time))]) for time in times),
    )
