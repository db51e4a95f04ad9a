"""A PDF has lines and no paragraphs: which lines of a page belong together."""

import re
from dataclasses import dataclass, field

from factwhen.readers.pdf import signs
from factwhen.readers.pdf.lines import BULLET, Cell, Line
from factwhen.readers.pdf.signs import Setting

_MAX_ROW_LINES = 100
_MAX_FIRST_CELL = 12
"""Lines. A longer block with another beside it is a column of the page."""
_MAX_COLUMNS = 50
_NEAR = 6


@dataclass(slots=True)
class Group:
    page: int
    lines: list[Line]
    columns: list[list[Cell]] = field(default_factory=list)
    """If it is a table's row."""


def groups_of(lines: list[Line], page: int, usual: Setting) -> list[Group]:
    groups: list[Group] = []
    for i, line in enumerate(lines):
        group, near = groups[-1] if groups else None, lines[max(0, i - _NEAR) : i + _NEAR]
        if group and _joins_row(group, line, usual):
            _add_cells(group, line)
        elif group and not group.columns and _runs_on(group, line, usual, near):
            group.lines.append(line)
        else:
            groups.append(Group(page, [line]))
            if len(line.cells) > 1 and not usual.is_code(line):
                groups[-1].columns = [[cell] for cell in line.cells]
        while len(groups) > 1 and _tops_first_cell(groups[-2], groups[-1], usual):
            above = groups.pop(-2)
            groups[-1].columns[0][:0] = map(_as_cell, above.lines)
            groups[-1].lines[:0] = above.lines
    return groups


def _as_cell(line: Line) -> Cell:
    return Cell(line.text, line.left, line.right)


def _tops_first_cell(above: Group, row: Group, usual: Setting) -> bool:
    """A day with its time below it shows itself to be one cell only when the next is drawn."""
    if BULLET.match(above.lines[0].text) and not BULLET.match(row.lines[0].text):  # a list that ends above a table
        return False
    if above.columns or len(row.columns) < 2 or len(above.lines) + len(row.columns[0]) > _MAX_FIRST_CELL:
        return False
    last, first = above.lines[-1], row.lines[0]
    is_next = 0 < first.y - last.y <= 1.1 * usual.leading * first.size and not signs.differ_in_size(last, first)
    is_narrow = all(line.right < row.columns[1][0].left for line in above.lines)
    return is_next and is_narrow and last.is_bold == first.is_bold


def _joins_row(group: Group, line: Line, usual: Setting) -> bool:
    """A row is drawn cell by cell or line by line, and its cells may be centred on one another."""
    if len(group.lines) > (_MAX_ROW_LINES if group.columns else _MAX_FIRST_CELL):
        return False
    first, last, em = group.lines[0], group.lines[-1], line.size
    if em > 1.2 * max(first.size, usual.size):  # a heading atop the next column
        return False
    is_level = first.y - 6 * em <= line.y <= max(each.y for each in group.lines) + 0.7 * usual.leading * em
    if not group.columns:
        return is_level and line.left > max(each.right for each in group.lines) and not _is_column(group, line, usual)
    is_next = 0 < line.y - last.y <= 1.25 * max(usual.leading, 1.2) * em
    if line.left > group.columns[0][0].right:
        return is_level or is_next
    # Under the first cell: a new row, unless its words go on from those above.
    is_part = len(line.cells) < len(group.columns) or signs.is_unfinished(last)
    goes_on = signs.opens_in_lower_case(line) or re.fullmatch(r"\d{4}", line.cells[0].text)
    return is_next and is_part and bool(goes_on or (len(line.cells) == 1 and signs.is_unfinished(last)))


def _is_column(group: Group, beside: Line, usual: Setting) -> bool:
    """Whether it is prose that goes on in the next column: a page's columns are equally wide, and cut a sentence."""
    first, last = group.lines[0], group.lines[-1]
    width = max(line.right - line.left for line in group.lines)
    is_cut = not signs.has_stop(last) and (signs.opens_in_lower_case(beside) or signs.is_unfinished(last))
    cut = last if is_cut else first if signs.opens_in_lower_case(first) and len(group.lines) > 2 else None
    if cut is None or first is last or len(cut.text.split()) < 4:
        return False
    return all(0.8 * width < line.right - line.left < 1.1 * width for line in (cut, beside))


def _add_cells(group: Group, line: Line) -> None:
    group.columns = group.columns or [[*map(_as_cell, group.lines)]]
    for cell in line.cells:
        under = [
            each for each in group.columns[:_MAX_COLUMNS] if each[0].left < cell.right and cell.left < each[0].right
        ]
        if under:  # the last of them, as a line across several shows that they were only words set wide
            under[-1].append(cell)
        else:
            group.columns.append([cell])
    group.lines.append(line)


def _runs_on(group: Group, line: Line, usual: Setting, near: list[Line]) -> bool:
    first, last = group.lines[0], group.lines[-1]
    step = (line.y - last.y) / line.size
    if step <= 0:
        return line.left > last.right and continues(last, line, usual)
    if step > 3 or signs.differ_in_size(last, line) or BULLET.match(line.text):
        return False
    is_open = not signs.has_stop(last)
    is_sure = signs.opens_in_lower_case(line) or (signs.is_unfinished(last) and not signs.is_item(line.text))
    if step > 1.25 * usual.leading:
        return is_sure and is_open and usual.fills(last)
    is_full = _is_full(group, line, usual, near)
    if is_sure:
        return is_full or not usual.is_code(last)
    if signs.is_item(line.text):
        return is_open and is_full and not signs.is_item(first.text)
    if len(line.cells) > 1 or signs.is_entry(line) or last.is_bold != line.is_bold:
        return False
    if signs.is_field(line) and (signs.is_field(first) or not is_open):
        return False
    is_outdented = signs.is_item(first.text) and line.left < last.left - line.size
    is_indented = not is_open and last is not first and line.left > last.left + line.size
    return is_full and not (is_outdented or is_indented) and (last is not first or signs.are_prose(near))


def _is_full(group: Group, following: Line, usual: Setting, near: list[Line]) -> bool:
    """Whether the next word would not have fitted on the group's last line."""
    last = group.lines[-1]
    margin = max(
        each.right for each in (last, *near) if each is last or (each.left < last.right and last.left < each.right)
    )
    word = (following.right - following.left) * (len(following.text.split()[0]) + 2) / len(following.text)
    return last.right + word + following.size > margin and (len(group.lines) > 1 or usual.fills(last))


def continues(last: Line, line: Line, usual: Setting) -> bool:
    """Whether a sentence runs on into another column or page."""
    if signs.differ_in_size(last, line) or signs.is_item(line.text):
        return False
    if signs.has_stop(last):  # which may be an abbreviation's, as in "Mr." and "art."
        is_cut = signs.opens_in_lower_case(line) or re.search(r"(?:\b[A-Z][a-z]{0,3}|\b[a-z]{1,3})\.$", last.text[-8:])
        return bool(is_cut) and usual.fills(last)
    if signs.opens_in_lower_case(line) or signs.is_unfinished(last):
        return True
    is_new = len(line.cells) > 1 or last.is_bold != line.is_bold or signs.is_entry(line) or signs.is_field(line)
    return usual.fills(last) and not is_new
