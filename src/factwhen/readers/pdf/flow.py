"""The pages as one text, whose sentences run on from each to the next."""

import re
from collections import Counter
from itertools import pairwise

from factwhen.document import BlockKind
from factwhen.readers.passages import MAX_ROW, Passage, reads_as_prose, row, unread
from factwhen.readers.pdf import signs
from factwhen.readers.pdf.layout import Group, continues, groups_of
from factwhen.readers.pdf.lines import BULLET, Page
from factwhen.readers.pdf.running import without_running_lines
from factwhen.readers.pdf.signs import Setting
from factwhen.structure.stamps import STAMP

_MAX_HEADING = 200


def passages_of(pages: list[Page]) -> tuple[list[Passage], list[int]]:
    """With the numbers of the pages that are pictures."""
    pages = without_running_lines(pages, Setting.of(pages))
    usual = Setting.of(pages)
    pictures = [page.number for page in pages if page.is_picture or (page.has_art and not page.lines)]
    groups: list[Group] = []
    before: list[Group] = []
    for page in pages:
        own = groups_of(page.lines, page.number, usual)
        continued = [] if page.is_picture else _continue(before, own, usual)
        before = [] if page.is_picture else continued + own
        groups += own + groups_of(page.turned, page.number, usual)
    lines = (line.text.lower() for page in pages for line in page.lines)
    spelt = Counter(word for line in lines for word in re.findall(r"\w+(?:-\w+)*", line))
    return [_passage(group, usual, spelt) for group in groups], pictures


def _continue(before: list[Group], after: list[Group], usual: Setting) -> list[Group]:
    """Moves the end of a sentence back to its start, past notes and any header or footer that occurs only once."""
    body = [group for group in before if group.lines[-1].size > 0.9 * usual.size]
    if not ((ends := body[-2:] or before[-1:]) and after):
        return []
    has_footer = len(ends) > 1 and _is_stray(ends[1], ends[0], usual) and not signs.has_stop(ends[0].lines[-1])
    end = ends[0] if has_footer and usual.fills(ends[0].lines[-1]) else ends[-1]
    has_header = (
        len(after) > 1 and _is_stray(after[0], after[1], usual) and signs.opens_in_lower_case(after[1].lines[0])
    )
    start = after[has_header]
    if start.lines[0].text[0].islower() and signs.has_stop(end.lines[-1]):
        # Text boxes, captions and notes are drawn after the body.
        cut = (each for each in body[::-1] if not (each.columns or signs.has_stop(each.lines[-1])))
        end = next((each for each in cut if len(each.lines) > 1 and usual.fills(each.lines[-1])), end)
    last, line = end.lines[-1], start.lines[0]
    if start.columns or not continues(last, line, usual):
        return []
    is_sure = signs.opens_in_lower_case(line) or signs.is_unfinished(last)
    if end.columns and is_sure:
        end.columns[-1] += (cell for each in start.lines for cell in each.cells)
    elif end.columns or not (is_sure or (end is ends[-1] and signs.are_prose([*end.lines[-9:], *start.lines]))):
        return []
    end.lines += after.pop(has_header).lines
    return [end]


def _is_stray(group: Group, neighbour: Group, usual: Setting) -> bool:
    line = group.lines[0]
    is_apart = all(usual.are_apart(line, other) for other in (neighbour.lines[0], neighbour.lines[-1]))
    is_plain = line.size < 1.05 * usual.size and not (signs.opens_in_lower_case(line) or signs.is_unfinished(line))
    return len(group.lines) == 1 and is_plain and (is_apart or signs.differ_in_size(line, neighbour.lines[0]))


def _passage(group: Group, usual: Setting, spelt: Counter[str]) -> Passage:
    if group.columns:
        columns = sorted(group.columns, key=lambda cells: cells[0].left)
        text = row(_joined([cell.text for cell in column], spelt) for column in columns)
        kind = BlockKind.TABLE_ROW if len(text) <= MAX_ROW else BlockKind.PARAGRAPH
    else:
        text, kind = _joined([line.text for line in group.lines], spelt), BlockKind.PARAGRAPH
        is_bold = all(line.is_bold for line in group.lines) and not usual.is_bold and not text.endswith(".")
        if len(text) <= _MAX_HEADING and (group.lines[0].size > 1.12 * usual.size or is_bold):
            kind = BlockKind.HEADING
        elif signs.is_item(text) or (signs.is_entry(group.lines[0]) and not STAMP.fullmatch(text)):
            text, kind = (text[1:].lstrip() if BULLET.match(text) else text) or text, BlockKind.LIST_ITEM
    if all(map(usual.is_code, group.lines)) and not reads_as_prose(text):
        text = unread(text)
    return Passage(text, kind, group.page)


def _joined(lines: list[str], spelt: Counter[str]) -> str:
    parts = []
    for line, following in pairwise(lines):
        head, tail = re.search(r"(\w+)[-‐]$", line[-60:]), re.match(r"\w+", following)
        parts.append(
            line + " " if not (head and tail) else line[:-1] if _is_one_word(head[1], tail[0], spelt) else line
        )
    return "".join(parts) + lines[-1]


def _is_one_word(head: str, tail: str, spelt: Counter[str]) -> bool:
    """A hyphen at a line's end stays where the document shows that the word has it anyway."""
    if not (head.isalpha() and (tail[0].islower() or (head + tail).isupper())):
        return False
    head, tail = head.lower(), tail.lower()
    are_words = all(len(part) > 2 and spelt[part] > 1 for part in (head, tail))
    return head + tail in spelt or not (are_words or f"{head}-{tail}" in spelt)
