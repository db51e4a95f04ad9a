"""Short examples as one text: in use, a sentence has neighbours."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factwhen.document import Document, with_links_moved


def joined(documents: Sequence[Document], most: int, rng: random.Random) -> Iterator[Document]:
    """Runs of up to `most` documents, each in its own paragraphs."""
    first = 0
    while first < len(documents):
        whole, *rest = documents[first : first + rng.choice((1, 1, rng.randint(1, most), most))]
        first += 1 + len(rest)
        for document in rest:
            whole = _append(whole, document)
        yield whole


def _append(document: Document, other: Document) -> Document:
    shift, known = len(document.text) + 2, len(document.timexes)
    text = f"{document.text}\n\n{other.text}"
    events = tuple(
        replace(
            with_links_moved(event, lambda start, end: (start + shift, end + shift), text),
            start=event.start + shift,
            end=event.end + shift,
            # The heads learn no more of an event's time than its anchors.
            denial_time=None,
            bounds=(),
            anchors=tuple(a if a.timex is None else replace(a, timex=a.timex + known) for a in event.anchors),
        )
        for event in other.events or ()
    )
    return replace(
        document,
        text=text,
        events=(document.events or ()) + events,
        timexes=(*document.timexes, *(replace(t, start=t.start + shift, end=t.end + shift) for t in other.timexes)),
        blocks=(*document.blocks, *(replace(b, start=b.start + shift, end=b.end + shift) for b in other.blocks)),
    )
