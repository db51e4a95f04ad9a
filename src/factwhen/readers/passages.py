"""What the readers of formatted documents find, and how it becomes a text with blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from factwhen.document import Block, BlockKind, DateSource, Document, Span

MAX_ROW = 2000
"""Characters. A longer row is a page's layout, or prose in a frame, and its cells are read as paragraphs."""
CELL_BREAK = " | "
REDACTED = "█"

_OPEN, _CLOSE = "\x01", "\x02"
_NO_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WORD = re.compile(r"[(\[\"“‘'«]*[^\W_]+(?:[-'’.,:/][^\W_]+)*[)\]\"”’'».,;:!?%]*|[-–—*•>]+")
_MAX_SHARED_CELL = 60
_WRAPPED = 40
"""No line that was wrapped is shorter."""


@dataclass(frozen=True, slots=True)
class Passage:
    """A block's text. With no `kind`, it is lines whose blocks are left to be inferred, as in plain text."""

    text: str
    kind: BlockKind | None = BlockKind.PARAGRAPH
    page: int | None = None
    depth: int = 0
    """How many quoted messages it lies within. The text marks each with ">", as plain mail does."""


def printable(text: str) -> str:
    """Without the characters that draw nothing. A file's text goes through this before it joins a passage."""
    return _NO_TEXT.sub("", text)


def words(text: str) -> str:
    return re.sub(r"\s+", " ", printable(text))


def unread(text: str) -> str:
    """Marked as no prose: it stays in the document's text, and gives no event and no date."""
    return re.sub(r"\S(?:.*\S)?", rf"{_OPEN}\g<0>{_CLOSE}", printable(text))


def raised(text: str) -> str:
    """A superscript. A note's number must not become part of the year before it."""
    return unread(text.translate(_RAISED)) if re.fullmatch(r"[\d,–\s-]+", text) else text


def reads_as_prose(text: str) -> bool:
    """Fixed-width type sets code, but also letters, transcripts and judgments."""
    tokens = text.split()
    is_words = sum(bool(_WORD.fullmatch(token)) for token in tokens) >= 0.95 * len(tokens)
    return is_words and bool(re.search(r"[^\W\d_]{2}[.!?](\s|$)", text))


def tidy(text: str) -> str:
    return "\n".join(re.sub("  +", " ", line).strip() for line in text.split("\n")).strip()


def paragraphs(text: str) -> list[Passage]:
    """A line break that someone typed may wrap prose or end a note, and only the words can tell."""
    parts = filter(None, re.split(r"\n\n+", tidy(text)))
    return [Passage(part, None if "\n" in part else BlockKind.PARAGRAPH) for part in parts]


def as_cell(passages: Iterable[Passage]) -> str:
    """Paragraphs that have no stop are parted as cells are, or they would read as one clause."""
    texts = [passage.text for passage in passages]
    breaks = (
        "\n" if text[-1] in ".!?:;," or following[0].islower() else CELL_BREAK for text, following in pairwise(texts)
    )
    return "".join(text + after for text, after in zip(texts, [*breaks, ""], strict=False))


def row(cells: Iterable[str]) -> str:
    return CELL_BREAK.join(filter(None, cells))


def shared(cell: str) -> str:
    """What a cell that spans several rows gives to the later ones: a date, but no second copy of an event."""
    return cell if len(cell) <= _MAX_SHARED_CELL and re.search(r"\d", cell) else ""


def assemble(passages: Iterable[Passage], *, published: str | None = None) -> Document:
    parts: list[str] = []
    blocks: list[Block] = []
    spans: list[Span] = []
    end = depth = 0
    for passage in _rewrapped(passages):
        gap = f"\n{'>' * min(depth, passage.depth)}\n" * bool(parts)  # a quoted message's blank lines are its own too
        start = end = end + len(gap)
        depth = passage.depth
        text = re.sub("(?m)^", ">" * passage.depth + " ", passage.text) if passage.depth else passage.text
        pieces = re.split(f"[{_OPEN}{_CLOSE}]", text)
        for i, piece in enumerate(pieces):
            if i % 2:
                spans.append((end, end + len(piece)))
            end += len(piece)
        parts.append(gap + "".join(pieces))
        if passage.kind:
            blocks.append(Block(start, end, passage.kind, page=passage.page))
    source = DateSource.METADATA if published else None
    return Document("".join(parts), date=published, date_source=source, blocks=tuple(blocks), unread=tuple(spans))


def _rewrapped(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Text that was pasted or converted often has a paragraph for each line of a sentence."""
    lines: list[Passage] = []
    for passage in passages:
        if lines and not _runs_on(lines[-1], passage):
            yield _joined(lines)
            lines = []
        lines.append(passage)
    if lines:
        yield _joined(lines)


def _runs_on(line: Passage, following: Passage) -> bool:
    is_prose = (
        line.kind == following.kind == BlockKind.PARAGRAPH and line.page is None and line.depth == following.depth
    )
    is_open = len(line.text) >= _WRAPPED and (line.text[-1].isalnum() or line.text[-1] == ",")
    return is_prose and is_open and following.text[0].islower()


def _joined(lines: list[Passage]) -> Passage:
    return replace(lines[0], text="\n".join(line.text for line in lines), kind=None) if len(lines) > 1 else lines[0]
