"""A document's blocks and unread stretches: those that its reader gave, and those of the text that they leave."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from factwhen.document import Block, DateSource, Document
from factwhen.structure.edits import masked, merged, parted, trimmed
from factwhen.structure.layout import lay_out
from factwhen.structure.lines import Line, is_tokenised, lines_of
from factwhen.structure.messages import Quote, find_messages
from factwhen.structure.nonprose import find_nonprose
from factwhen.structure.tags import read_tags

_STRONG_SOURCES = (None, DateSource.RECORD, DateSource.MAIL_HEADER)


class Structure(NamedTuple):
    document: Document
    header_date: str | None = None
    """That of a mail's header with which the text opens."""


def infer(document: Document) -> Structure:
    """Given blocks stay, but for being cut and dated where a quoted message starts."""
    given = [(block.start, block.end) for block in document.blocks]
    text = masked(document.text, document.unread)
    if is_tokenised(document.text):
        sentences = re.finditer(r"\S(?:.*\S)?", parted(text, given))
        return Structure(_with_blocks(document, [*document.blocks, *(Block(*found.span()) for found in sentences)]))
    nonprose = find_nonprose(parted(text, given))
    tags = read_tags(parted(text, nonprose))
    lines = lines_of(tags)
    known_date = document.date if document.date_source in _STRONG_SOURCES else None
    messages = find_messages(lines, document.date_order, known_date)
    quotes = _Quotes.of(lines, messages.quotes)

    if covered := given + messages.headers:
        lines = lines_of(replace(tags, text=parted(tags.text, covered)))
    blocks = [_quoted(block, quotes.at(block.start)) for block in lay_out(lines)]
    blocks += (part for block in document.blocks for part in _by_message(document.text, block, quotes))
    unread = merged([*document.unread, *nonprose, *tags.hidden, *messages.headers])
    return Structure(_with_blocks(replace(document, unread=tuple(unread)), blocks), messages.own_date)


def _with_blocks(document: Document, blocks: list[Block]) -> Document:
    return replace(document, blocks=tuple(sorted(blocks, key=lambda block: block.start)))


class _Quotes(NamedTuple):
    """From each offset on, the message that the text belongs to."""

    starts: list[int]
    quotes: list[Quote | None]

    @classmethod
    def of(cls, lines: Sequence[Line], quotes: Sequence[Quote | None]) -> "_Quotes":
        written = [(line.start, quote) for line, quote in zip(lines, quotes, strict=True) if line.text]
        changes = [next(same) for _, same in groupby(written, lambda pair: pair[1])]
        return cls([start for start, _ in changes], [quote for _, quote in changes])

    def at(self, offset: int) -> Quote | None:
        i = bisect_right(self.starts, offset)
        return self.quotes[i - 1] if i else None


def _quoted(block: Block, quote: Quote | None) -> Block:
    return block if quote is None else replace(block, quoted=True, date=quote.date)


def _by_message(text: str, block: Block, quotes: _Quotes) -> Iterator[Block]:
    """A mail that was pasted into a DOCX file, or printed as a PDF, has its own date too."""
    if block.date:
        yield block
        return
    start, end = trimmed(text, block.start, block.end)
    cuts = quotes.starts[bisect_right(quotes.starts, start) : bisect_right(quotes.starts, end - 1)]
    for first, last in zip([block.start, *cuts], [*cuts, block.end], strict=True):
        first, last = trimmed(text, first, last) if cuts else (first, last)
        yield _quoted(replace(block, start=first, end=last), quotes.at(max(first, start)))
