"""Stretches of a text, and changes to them."""

from collections.abc import Iterable
from typing import NamedTuple

from factwhen.document import Span

FILLER = "\x1f"
"""What masks a stretch that is not read. It counts as white space, but ends no line and opens no column."""
BARRIER = "\v"
"""A line break that no block spans."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """`edits` are in order and do not overlap."""
    parts, position = [], 0
    for edit in edits:
        parts += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*parts, text[position:]])


def masked(text: str, spans: Iterable[Span], filler: str = FILLER) -> str:
    """The text at the same length, with these stretches filled."""
    return edited(text, (Edit(start, end, filler * (end - start)) for start, end in merged(spans)))


def parted(text: str, spans: Iterable[Span]) -> str:
    """As `masked`, but a barrier parts what stands before each stretch from what follows it."""
    return edited(text, (Edit(i, j, (2 * BARRIER).ljust(j - i, FILLER)[: j - i]) for i, j in merged(spans)))


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch joined, and none empty."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        elif start < end:
            joined.append((start, end))
    return joined


def trimmed(text: str, start: int, end: int) -> Span:
    """A stretch without the space around it."""
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return start, start + len(stretch.strip())
