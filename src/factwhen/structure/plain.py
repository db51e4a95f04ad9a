"""A document's words without its markup, as the model and the date code read them; and the way back."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from factwhen.document import Block, BlockKind, Cue, Document, Event, Span, Timex
from factwhen.structure.edits import FILLER, Edit, edited, masked, trimmed, with_newlines
from factwhen.structure.lines import QUOTING, is_tokenised
from factwhen.structure.markup import CELL_BREAK, THING, inline_edits, outermost
from factwhen.structure.shapes import HEADING_MARK, ITEM_MARK

Mention = TypeVar("Mention", Event, Timex, Cue)

_BREAK = "\n\n"
_LONGEST_THING = 48
_QUOTING = re.compile(rf"^{QUOTING}[ \t]*+", re.MULTILINE)
_MARKS = {
    BlockKind.HEADING: re.compile(rf"\A[\s\ufeff]*+{HEADING_MARK}|(?<![ \t])[ \t]++\#++\Z"),
    BlockKind.LIST_ITEM: re.compile(rf"\A[\s\ufeff]*+{ITEM_MARK}", re.VERBOSE),
}
_CELL_BREAKS = re.compile(r"(?<![ \t|]) *+(?:(?<!\\)\||\t)[ \t|]*+")
_SPANNED_GAP = re.compile(r"(?<=[^\W\d])[ \t\r\f]*+\n[ \t\r\f>]*+\n[\s>]*+(?=[a-zà-ÿ])")
_UNREAD = re.compile(rf"(?<!\s)[^\S{FILLER}]*+{FILLER}\s*+")


@dataclass(frozen=True, slots=True)
class Plain(Document):
    """A document whose text holds words alone, with a blank line between its blocks."""


@dataclass(frozen=True, slots=True)
class Offsets:
    """How offsets in a text and in its plain words correspond."""

    edits: Sequence[Edit]
    places: Sequence[Span]
    """Where the text of each edit stands among the plain words."""

    @classmethod
    def of(cls, edits: Sequence[Edit]) -> "Offsets":
        places, shift = [], 0
        for edit in edits:
            places.append((edit.start + shift, edit.start + shift + len(edit.text)))
            shift = places[-1][1] - edit.end
        return cls(edits, places)

    def forth(self, start: int, end: int) -> Span:
        if i := bisect_right(self.edits, start, key=lambda edit: edit.start):
            past = start - self.edits[i - 1].end
            start = self.places[i - 1][0] if past < 0 else self.places[i - 1][1] + past
        if i := bisect_left(self.edits, end, key=lambda edit: edit.start):
            end = self.places[i - 1][1] + max(0, end - self.edits[i - 1].end)
        return start, max(start, end)

    def back(self, start: int, end: int) -> Span:
        if i := bisect_right(self.places, start, key=lambda place: place[0]):
            past = start - self.places[i - 1][1]
            start = self.edits[i - 1].start if past < 0 else self.edits[i - 1].end + past
        while i := bisect_left(self.places, end, key=lambda place: place[0]):
            edit, (first, last) = self.edits[i - 1], self.places[i - 1]
            if edit.start < edit.end or end > last:
                return start, max(start, edit.end + max(0, end - last))
            end = first  # what was only inserted stands for nothing in the text
        return start, max(start, end)

    def restored(self, mention: Mention, text: str) -> Mention:
        start, end = self.back(mention.start, mention.end)
        return replace(mention, start=start, end=end, text=text[start:end])


def plain_words(document: Document) -> tuple[Plain, Offsets]:
    """The words of the document's blocks, which must have been inferred.

    A stretch that holds one of its events is read, whatever else it is: someone asked about it.
    """
    edits = list(_sparing(document.events or (), _edits(document)))
    text, offsets = edited(document.text, edits), Offsets.of(edits)
    blocks = [(block, *offsets.forth(block.start, block.end)) for block in document.blocks]
    events = [(event, *offsets.forth(event.start, event.end)) for event in document.events or ()]
    changes: dict[str, Any] = {
        "text": text,
        "blocks": tuple(replace(block, start=start, end=end) for block, start, end in blocks),
        "events": document.events and tuple(replace(e, start=i, end=j, text=text[i:j]) for e, i, j in events),
        "timexes": (),
        "unread": (),
    }
    return Plain(**{field.name: getattr(document, field.name) for field in fields(Document)} | changes), offsets


def quoted(plain: Plain, offsets: Offsets, text: str, span: Span) -> str:
    """A stretch of the plain words on one line, with the short code and addresses of `text` in their places."""

    def thing(found: re.Match[str]) -> str:
        written = text[slice(*offsets.back(span[0] + found.start(), span[0] + found.end()))]
        return written.strip("`") if len(written) <= _LONGEST_THING and not written.startswith("<") else "…"

    return " ".join(re.sub(THING, thing, plain.text[slice(*span)]).split())


def _edits(document: Document) -> Iterator[Edit]:
    text, position = document.text, 0
    visible, is_corpus = masked(with_newlines(text), document.unread), is_tokenised(text)
    spans = [(block, *trimmed(visible, block.start, block.end)) for block in document.blocks]
    spans = [(block, start, end) for block, start, end in spans if start < end]
    for i, (block, start, end) in enumerate(spans):
        yield from _gap(text, position, start, is_between=i > 0)
        words = visible[start:end]
        edits = _block_edits(words, text[start:end], block, is_corpus=is_corpus)
        yield from (Edit(start + edit.start, start + edit.end, edit.text) for edit in edits)
        # The encoder reads several sentences at once, and sees where one ends by its stop alone.
        runs_on = i + 1 < len(spans) and text.count("\n", end, spans[i + 1][1]) < 2
        if block.kind != BlockKind.PARAGRAPH or runs_on:
            last = edited(words, edits).rstrip().rstrip("\"'’”»)]")[-1:]
            yield from [Edit(end, end, ".")] * (last.isalnum() or last in (THING, "%"))
        position = end
    yield from _gap(text, position, len(text), is_between=False)


def _gap(text: str, start: int, end: int, *, is_between: bool) -> Iterator[Edit]:
    gap = text[start:end]
    if gap.strip() or (is_between and gap.count("\n") < 2):
        yield Edit(start, end, _BREAK * is_between)


def _block_edits(words: str, written: str, block: Block, *, is_corpus: bool) -> list[Edit]:
    """`words` is the block as `written`, with what is unread masked."""
    edits: list[Edit] = []
    if not is_corpus:
        if block.quoted or re.match(r">(?! ?\d)", words):
            edits += (Edit(*found.span()) for found in _QUOTING.finditer(words))
        if block.kind in _MARKS:
            unquoted = masked(words, [edit[:2] for edit in edits[:1]], " ")
            edits += (Edit(*found.span()) for found in _MARKS[block.kind].finditer(unquoted))
    if block.kind == BlockKind.TABLE_ROW:
        opening = edits[0].end if edits and edits[0].start == 0 else 0
        for found in _CELL_BREAKS.finditer(words[opening:]):
            start, end = opening + found.start(), opening + found.end()
            is_stopped = words[start - 1] in ".!?:;,"
            edits.append(
                Edit(start, end, "" if start == opening or end == len(words) else " " if is_stopped else CELL_BREAK)
            )
    edits += (Edit(*found.span(), " ") for found in _SPANNED_GAP.finditer(words))
    for found in _UNREAD.finditer(words) if FILLER in words else ():
        gone = written[found.start() : found.end()]
        is_spaced = found[0].strip(FILLER) or (gone[0].isspace() and gone[-1].isspace())
        edits.append(Edit(*found.span(), " " * bool(is_spaced)))
    return outermost(edits + inline_edits(words))


def _sparing(events: Sequence[Event], edits: Iterator[Edit]) -> Iterator[Edit]:
    """The edits, but for those that would take away the whole of an event."""
    spans = sorted((event.start, event.end) for event in events)
    for edit in edits:
        inside = spans[bisect_left(spans, (edit.start, 0)) : bisect_left(spans, (edit.end, 0))]
        if edit.text.isalpha() or not any(end <= edit.end for _, end in inside):
            yield edit
        elif edit.text == _BREAK:
            yield from (Edit(edit.start, edit.start, _BREAK), Edit(edit.end, edit.end, _BREAK))
