"""A document as the page shows it beside an entry."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise

from factwhen.chronology.mentions import Work
from factwhen.chronology.spoken_dates import spoken
from factwhen.document import BlockKind, DateSource, Document
from factwhen.formats.results import Record
from factwhen.timex.instants import bounds

Units = Callable[[int], int]
"""From an offset in code points to one in UTF-16, which JavaScript counts in."""

_LONGEST_PARAGRAPH = 3000
"""A longer one is cut, so that the page never draws much at once."""
_SHORT_LINE = 50
_FOUND_IN = {
    DateSource.MAIL_HEADER: "the mail’s header",
    DateSource.FRONT_MATTER: "its front matter",
    DateSource.METADATA: "its metadata",
    DateSource.DATELINE: "its dateline",
    DateSource.FILE_NAME: "the file’s name",
}


def units_of(text: str) -> Units:
    wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
    return lambda offset: offset + bisect_left(wide, offset)


def article_of(work: Work, title: str, units: Units) -> Record:
    document = work.document
    return {
        "title": title,
        "name": "" if document.id is None else str(document.id),
        "written": _written(document),
        "zone": _zone(document),
        "lang": document.lang,
        "text": document.text,
        "paragraphs": [(units(start), look) for start, look in _paragraphs(work)],
        "timexes": [
            (units(own.start), units(own.end), day.words if (day := spoken(own.value)) else own.value)
            for own in document.timexes
        ],
    }


def _written(document: Document) -> str:
    if not (day := spoken((document.date or "")[:10])):
        return "Undated"
    place = _FOUND_IN.get(document.date_source) if document.date_source else None
    return f"Written {day.as_phrase}" + f" (from {place})" * bool(place)


def _zone(document: Document) -> str:
    """The one that a reviewer's date takes."""
    first, _ = bounds("2000", document.date)
    return first.isoformat().removeprefix("2000-01-01T00:00:00") if first else "+00:00"


def _paragraphs(work: Work) -> Iterator[tuple[int, str]]:
    """Where each starts, and how it looks. Markup that opens a block's line is shown with that block."""
    text, before = work.document.text, 0
    kinds = dict.fromkeys((0, *(gap.end() for gap in re.finditer(r"\n\s*\n", text))), BlockKind.PARAGRAPH)
    for block in work.document.blocks:
        kinds[text.rfind("\n", before, block.start) + 1 or (block.start if before else 0)] = block.kind
        before = block.end
    for start, end in pairwise(sorted({*kinds, len(text)})):
        # Short lines are a list or a note, and long ones are prose that was wrapped.
        is_list = all(len(line) < _SHORT_LINE for line in text[start:end].splitlines())
        look = "heading" if kinds[start] == BlockKind.HEADING else "lines" * is_list
        yield start, look
        while end - start > _LONGEST_PARAGRAPH:
            limit = start + _LONGEST_PARAGRAPH
            cuts = work.sentences[work.sentence_at(limit)][0], text.rfind(" ", start, limit) + 1, limit
            start = next(cut for cut in cuts if start < cut <= limit)
            yield start, look
