"""A PDF has lines and no paragraphs: which lines belong together, and what they are."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from factwhen.document import BlockKind
from factwhen.readers.passages import MAX_ROW, Passage, reads_as_prose, row, unread
from factwhen.readers.pdf.lines import BULLET, Cell, Line, Page
from factwhen.readers.pdf.running import without_running_lines

_ENUMERATED = re.compile(r"(?:[-–*]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]) ")
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4}|\d\d?[:.]\d\d|\d\d?\w{0,2} \w{3,9},? \d{4}|\w{3,9}\.? \d\d?\w{0,2},? \d{4}"
_ENTRY = re.compile(rf"(?:{_DATE})(?:[\d: ,.T]|[A-Z]{{2,4}}\b|[ap]\.?m\b){{0,14}}(?::\s| ?[-–—|] | [A-Z][a-z])")
_FIELD = re.compile(r"[A-Z][\w-]{0,12}(?: [\w-]{1,12})?: ")
_ENDS = re.compile(r"[.!?:;][\"”’»')\]\x01\x02⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
_NEEDS_MORE = re.compile(
    r"(?:,|\w[-’']|\b(?:the|an?|of|to|in|on|at|by|for|from|with|and|or|that|not|never|no|was|were|is|are|has|had|have"
    r"|il|lo|la|gli|le|una?|di|da|con|per|tra|che|non|mai|e|è|ha|hanno|sono|(?:de|a|da|ne|su)l(?:l[aeo])?))$"
)
_SHORT = 0.7
_MAX_HEADING = 200
_MAX_CELL_LINES = 12
_MAX_INTERRUPTIONS = 30


@dataclass(frozen=True, slots=True)
class _Type:
    """How most of the document is set."""

    size: float
    leading: float
    """In ems."""
    width: float
    is_bold: bool
    is_fixed: bool


@dataclass(slots=True)
class _Block:
    page: int
    lines: list[Line]
    columns: list[list[Cell]] = field(default_factory=list)
    """If it is a row."""
    lowest: float = 0.0


def passages_of(pages: list[Page]) -> tuple[list[Passage], list[int]]:
    """With the numbers of the pages that are pictures."""
    pages = without_running_lines(pages, _usual_type(pages).leading)
    usual = _usual_type(pages)
    pictures = [page.number for page in pages if page.is_picture or (page.has_art and not page.lines)]
    blocks: list[_Block] = []
    before: list[_Block] = []
    for page in pages:
        own = _blocks(page.lines, page.number, usual)
        continued = None if page.is_picture else _continue(before, own, usual)
        blocks += own
        blocks += [
            _Block(page.number, [line]) for line in page.turned if len(page.turned) > 1 or line.size > usual.size
        ]
        before = [] if page.is_picture else [continued] * (continued is not None) + own
    spelt = {word for page in pages for line in page.lines for word in re.findall(r"\w+(?:-\w+)*", line.text.lower())}
    return [_passage(block, usual, spelt) for block in blocks], pictures


def _usual_type(pages: list[Page]) -> _Type:
    lines = [line for page in pages for line in page.lines]
    if not lines:
        return _Type(10, 1.2, 0, False, False)
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size * 2) / 2] += len(line.text)
    # Lines that are known to be of one sentence show the spacing best.
    steps = [((b.y - a.y) / a.size, b.text[0].islower()) for page in pages for a, b in pairwise(page.lines)]
    steps = [(step, is_sure) for step, is_sure in steps if 0.8 < step < 2.8]
    sure = sorted(step for step, is_sure in steps if is_sure) or sorted(step for step, _ in steps)[:1] or [1.2]
    return _Type(
        sizes.most_common(1)[0][0],
        sure[(len(sure) - 1) // 2],
        sorted(line.right - line.left for line in lines)[len(lines) * 9 // 10],
        sum(line.is_bold for line in lines) > len(lines) / 2,
        sum(line.is_fixed for line in lines) > len(lines) / 2,
    )


def _blocks(lines: list[Line], page: int, usual: _Type) -> list[_Block]:
    blocks: list[_Block] = []
    for i, line in enumerate(lines):
        block = blocks[-1] if blocks else None
        if block and _joins_row(block, line, usual):
            _add_cells(block, line)
        elif block and not block.columns and _runs_on(block, line, usual, lines[max(0, i - 6) : i + 6]):
            block.lines.append(line)
            block.lowest = line.y
        else:
            blocks.append(block := _Block(page, [line], lowest=line.y))
            if len(line.cells) > 1:
                block.columns = [[cell] for cell in line.cells]
    return blocks


def _joins_row(block: _Block, line: Line, usual: _Type) -> bool:
    """A row is drawn cell by cell or line by line, and its cells may be centred on one another."""
    first, last, em = block.lines[0], block.lines[-1], line.size
    if len(block.lines) > _MAX_CELL_LINES * max(1, min(10, len(block.columns))):
        return False
    is_level = first.y - 6 * em <= line.y <= block.lowest + 0.7 * usual.leading * em
    if not block.columns:
        return is_level and line.left > max(each.right for each in block.lines)
    if is_level and line.left > block.columns[0][0].right:
        return True
    if not 0 < line.y - last.y <= 1.25 * max(usual.leading, 1.2) * em:
        return False
    if line.left > block.columns[0][0].right:
        return True
    # Under the first cell: a new row, unless its words go on from those above.
    is_whole = len(line.cells) >= len(block.columns)
    opens = line.text[0].islower() or (not is_whole and bool(re.fullmatch(r"\d{4}", line.cells[0].text)))
    return opens or (not is_whole and len(line.cells) == 1 and bool(_NEEDS_MORE.search(last.text)))


def _add_cells(block: _Block, line: Line) -> None:
    if not block.columns:
        block.columns = [[Cell(each.text, each.left, each.right) for each in block.lines]]
    for cell in line.cells:
        under = [each for each in block.columns[:50] if each[0].left < cell.right and cell.left < each[0].right]
        if under:  # a line across several cells shows that they were words set wide
            under[-1].append(cell)
        else:
            block.columns.append([cell])
    block.lines.append(line)
    block.lowest = max(block.lowest, line.y)


def _runs_on(block: _Block, line: Line, usual: _Type, near: list[Line]) -> bool:
    last, text = block.lines[-1], line.text
    step = (line.y - last.y) / line.size
    if not 0 < step < 3:
        return step <= 0 and line.left > last.right and _continues(last, line, usual)
    is_open = not _ENDS.search(last.text)
    is_pending = is_open and bool(_NEEDS_MORE.search(last.text))
    if (
        _is_other_type(last, line)
        or BULLET.match(text)
        or (len(line.cells) > 1 and not text[0].islower() and not is_pending)
    ):
        return False
    if step > 1.25 * usual.leading and not (is_open and (text[0].islower() or is_pending) and _is_full(last, usual)):
        return False
    margin = max(each.right for each in near if (each.left < last.right and last.left < each.right) or each is last)
    next_word = (line.right - line.left) * (len(text.split()[0]) + 2) / len(text)
    is_full = last.right + next_word + line.size > margin and (margin - last.left > 12 * line.size or is_pending)
    if _ENUMERATED.match(text) and (not is_open or not is_full or _is_item(block.lines[0].text)):
        return False
    if text[0].islower() or is_pending:
        return not (last.is_fixed and not usual.is_fixed and not is_full)
    if _ENTRY.match(text) or (_FIELD.match(text) and (_FIELD.match(block.lines[0].text) or not is_open)):
        return False
    if _is_item(block.lines[0].text) and line.left < last.left - line.size:
        return False
    if last.is_bold != line.is_bold or (not is_open and line.left > last.left + line.size and len(block.lines) > 1):
        return False
    if is_open and len(block.lines) == 1 and not _is_prose(near):
        return False
    return is_full


def _is_prose(lines: list[Line]) -> bool:
    """Among notes of a line each, the longest would pass for a full line."""
    return any(line.text[0].islower() or _ENDS.search(line.text) for line in lines)


def _is_other_type(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) > 0.12 * max(line.size, other.size)


def _is_full(line: Line, usual: _Type) -> bool:
    return line.right - line.left >= _SHORT * usual.width


def _is_item(text: str) -> bool:
    return bool(BULLET.match(text) or _ENUMERATED.match(text))


def _continues(last: Line, line: Line, usual: _Type) -> bool:
    """Whether a sentence runs on into another column or page."""
    if _ENDS.search(last.text) or _is_other_type(last, line) or BULLET.match(line.text):
        return False
    if line.text[0].islower() and not _ENUMERATED.match(line.text):
        return True
    if len(line.cells) > 1 or last.is_bold != line.is_bold:
        return False
    is_new = _is_item(line.text) or _ENTRY.match(line.text) or _FIELD.match(line.text)
    return bool(_NEEDS_MORE.search(last.text)) or (_is_full(last, usual) and not is_new)


def _continue(before: list[_Block], after: list[_Block], usual: _Type) -> _Block | None:
    """Moves the end of a sentence back to its start, past notes and any header that occurs only once."""
    ends = [block for block in before[::-1][:_MAX_INTERRUPTIONS] if block.lines[-1].size > 0.9 * usual.size][:2]
    for block in ends:
        if len(ends) > 1 and block is ends[1] and not _stands_alone(ends[0], block, usual):
            break
        last = block.lines[-1]
        for i in (1, 0) if len(after) > 1 and _stands_alone(after[0], after[1], usual) else (0,):
            if block.columns or i >= len(after) or after[i].columns or not _continues(last, after[i].lines[0], usual):
                continue
            is_sure = after[i].lines[0].text[0].islower() or _NEEDS_MORE.search(last.text)
            if block is ends[0] and len(ends) > 1 and _stands_alone(block, ends[1], usual):
                if not _ENDS.search(ends[1].lines[-1].text) and _is_full(ends[1].lines[-1], usual) > _is_full(
                    last, usual
                ):
                    continue
            if is_sure or (i == 0 and block is ends[0] and _is_prose(block.lines + after[i].lines)):
                block.lines += after.pop(i).lines
                return block
    return None


def _stands_alone(block: _Block, neighbour: _Block, usual: _Type) -> bool:
    line = block.lines[0]
    gap = min(abs(line.y - other.y) for other in (neighbour.lines[0], neighbour.lines[-1]))
    is_apart = gap > 1.4 * usual.leading * line.size or _is_other_type(line, neighbour.lines[0])
    return len(block.lines) == 1 and is_apart and not line.text[0].islower()


def _passage(block: _Block, usual: _Type, spelt: set[str]) -> Passage:
    first = block.lines[0]
    if block.columns:
        columns = sorted(block.columns, key=lambda cells: cells[0].left)
        cells = [_joined([cell.text for cell in column], spelt) for column in columns]
        text, kind = row(cells), BlockKind.TABLE_ROW if len(row(cells)) <= MAX_ROW else BlockKind.PARAGRAPH
    else:
        text, kind = _joined([line.text for line in block.lines], spelt), BlockKind.PARAGRAPH
        is_bold = all(line.is_bold for line in block.lines) and not usual.is_bold and not text.endswith(".")
        if len(text) <= _MAX_HEADING and (first.size > 1.12 * usual.size or is_bold):
            kind = BlockKind.HEADING
        elif _is_item(text):
            text, kind = (text[1:].lstrip() if BULLET.match(text) else text) or text, BlockKind.LIST_ITEM
    if not usual.is_fixed and all(line.is_fixed for line in block.lines) and not reads_as_prose(text):
        text = unread(text)
    return Passage(text, kind, block.page)


def _joined(lines: list[str], spelt: set[str]) -> str:
    """A hyphen at a line's end stays where the document shows that the word has it anyway."""
    parts = []
    for line, following in pairwise(lines):
        head, tail = re.search(r"(\w+)[-‐]$", line[-60:]), re.match(r"\w+", following)
        if not (head and tail):
            parts.append(line + " ")
            continue
        whole, apart = (head[1] + tail[0]).lower(), f"{head[1]}-{tail[0]}".lower()
        is_split = head[1].isalpha() and (tail[0][0].islower() or (head[1] + tail[0]).isupper())
        parts.append(line[:-1] if is_split and (whole in spelt or apart not in spelt) else line)
    return "".join(parts) + lines[-1]
