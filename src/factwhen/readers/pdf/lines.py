"""A page's words as lines. Places are in points, along the writing and down the page."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from factwhen.readers.passages import REDACTED, raised, tidy, unread, words

BULLET = re.compile("[•◦▪▫■□●○‣⁃·∙➢➤►✓✔\uf000-\uf0ff]")

_GUTTER = 1.2
"""In ems, the least gap between two cells that no rule parts."""
_NUMBERED_LINES = 8


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    is_fixed: bool
    is_spaced: bool
    is_ruled_off: bool


class Cell(NamedTuple):
    text: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[Cell, ...]
    """Several where wide gaps or rules part its words."""
    y: float
    size: float
    is_bold: bool
    is_fixed: bool

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def right(self) -> float:
        return self.cells[-1].right


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    lines: list[Line]
    turned: list[Line]
    """Those that run another way than most."""
    is_picture: bool = False
    """Its words, if it has any, cannot be read."""
    has_art: bool = False
    edges: tuple[float, float] = (0, 0)
    """The paper's top and bottom."""


def lines_of(found: Iterable[Word]) -> list[Line]:
    rows = _without_line_numbers(list(_rows(found)))
    return [line for each in rows if each and (line := _line(each)).cells]


def _rows(found: Iterable[Word]) -> Iterator[list[Word]]:
    row: list[Word] = []
    largest = None
    for word in found:
        size = max(word.size, largest.size) if largest else 0
        if largest and (abs(word.y - largest.y) > 0.55 * size or word.left < row[-1].left - size):
            yield row
            row, largest = [], None
        row.append(word)
        # The last of its size, as a scan's lines slope.
        largest = word if not largest or word.size >= largest.size else largest
    if row:
        yield row


def _without_line_numbers(rows: list[list[Word]]) -> list[list[Word]]:
    """Pleadings, transcripts and bills number each line in the margin."""
    numbered = {i: row[0] for i, row in enumerate(rows) if re.fullmatch("[0-9]{1,4}", row[0].text)}
    steps = sum(int(after.text) == int(before.text) + 1 for before, after in pairwise(numbered.values()))
    if steps < max(_NUMBERED_LINES, 0.8 * (len(numbered) - 1)):
        return rows
    own = [row[i in numbered :] for i, row in enumerate(rows)]
    margin = sorted(row[0].left for row in own if row)
    body = margin[len(margin) // 10] if margin else 0
    # Days of a month count up too, but stand close to their words.
    return [own[i] if i in numbered and row[0].right < body - 0.8 * row[0].size else row for i, row in enumerate(rows)]


def _line(row: list[Word]) -> Line:
    sizes: Counter[float] = Counter()
    for word in [word for word in row if not word.is_fixed and word.text[:1].isalpha()] or row:  # code is set smaller
        sizes[round(word.size, 1)] += len(word.text)
    size = sizes.most_common(1)[0][0]
    y = next(word.y for word in row if round(word.size, 1) == size)
    gaps = [after.left - before.right for before, after in pairwise(row)]
    spaces = sorted(gap for gap, word in zip(gaps, row[1:], strict=True) if word.is_spaced)
    # A justified line widens all its spaces alike.
    usual = spaces[(len(spaces) - 1) // 2] if len(spaces) > 1 else 0
    gutter = max(_GUTTER * size, min(2.2 * usual, 3 * size))
    groups = [[row[0]]]
    for gap, word in zip(gaps, row[1:], strict=True):
        is_marked = len(groups) == len(groups[0]) == 1 and _is_marker(row[0].text)
        if word.is_ruled_off or (gap > gutter and not is_marked):
            groups.append([])
        groups[-1].append(word)
    cells = (Cell(_text(group, y, size), group[0].left, group[-1].right) for group in groups)
    lettered = [word for word in row if any(map(str.isalnum, word.text))] or row
    is_bold, is_fixed = all(word.is_bold for word in lettered), all(word.is_fixed for word in lettered)
    return Line(tuple(cell for cell in cells if cell.text), y, size, is_bold, is_fixed)


def _is_marker(text: str) -> bool:
    return bool(BULLET.fullmatch(text) or re.fullmatch(r"[-–*o]|\(?\w{1,3}[.)]|\d{1,2}(\.\d{1,2})+\.?", text))


def _text(group: list[Word], y: float, size: float) -> str:
    parts = []
    for word in group:
        text = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), words(word.text))
        text = re.sub(f"{REDACTED}+", lambda _: unread(REDACTED * 3), text)
        is_raised = word.y < y - 0.15 * size and word.size < 0.9 * size
        is_suffix = is_raised and text in ("st", "nd", "rd", "th")
        parts += [" " * (word.is_spaced and not is_suffix), raised(text) if is_raised else text]
    return tidy("".join(parts))
