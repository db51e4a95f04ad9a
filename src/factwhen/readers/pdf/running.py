"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from factwhen.readers.pdf.lines import Line, Page
from factwhen.readers.pdf.signs import Setting
from factwhen.structure.stamps import STAMP

_DEPTH = 4
"""Lines at each edge that may be running ones."""
_MARGIN = 32
"""Points from the paper's edge, where a browser prints the day and the address."""
_MOST_PAGES = 0.4
"""Left and right pages may have headers of their own."""
_NEARBY = (-2, -1, 1, 2)
_NUMBER = r"(?:\d{1,4}|[ivx]{1,6})"
_NAMED_NUMBER = re.compile(
    rf"(?i)(?:page|pagina|pag\.?|p\.) ?{_NUMBER}(?: ?(?:of|di|/) ?\d+)?|[-–—] ?{_NUMBER} ?[-–—]|\d+ (?:of|di) \d+"
)
_BARE_NUMBER = re.compile(rf"\[?{_NUMBER}\]?(?: ?/ ?\d{{1,3}})?")

Key = tuple[int, int, str]


def without_running_lines(pages: list[Page], usual: Setting) -> list[Page]:
    seen: dict[Key, set[int]] = defaultdict(set)
    for page in pages:
        for side, edge in enumerate(_edges(page)):
            for key in (key for line in edge[:_DEPTH] for key in _keys(line, page.number, side)):
                seen[key].add(page.number)
    most = max(2, _MOST_PAGES * sum(bool(page.lines) for page in pages))

    def running(page: Page, edge: list[Line], side: int) -> Iterator[Line]:
        """From the edge inwards, as far as the first line of the page's own."""
        for i, line in enumerate(edge[:_DEPTH]):
            is_apart = any(usual.are_apart(*pair) for pair in pairwise(edge[i : i + 3]))
            repeats = [seen[key] for key in _keys(line, page.number, side)]
            is_nearby = any(page.number + step in each for each in repeats for step in _NEARBY)
            is_in_margin = abs(line.y - page.edges[side]) < _MARGIN and line.size < 0.9 * usual.size
            is_number = _NAMED_NUMBER.fullmatch(line.text) or (
                _BARE_NUMBER.fullmatch(line.text)
                and (is_nearby or line.text == str(page.number) or (is_apart and len(line.text) < 4))
            )
            if not (
                is_number or is_in_margin or (is_nearby and is_apart) or any(len(each) >= most for each in repeats)
            ):
                return
            yield line

    kept = []
    for page in pages:
        gone = {id(line) for side, edge in enumerate(_edges(page)) for line in running(page, edge, side)}
        lines = [line for line in page.lines if id(line) not in gone]
        if not lines and not page.has_art:  # copies of one short page
            lines = [line for line in page.lines if re.search(r"[^\W\d_][.!?]$", line.text[-2:])]
        kept.append(replace(page, lines=lines))
    return kept


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    downwards = sorted(page.lines, key=lambda line: line.y)
    return downwards[: _DEPTH + 2], downwards[::-1][: _DEPTH + 2]


def _keys(line: Line, page: int, side: int) -> set[Key]:
    """A running line is the same on each page, but for a number that counts up with the pages.

    A day, an hour or a year that happens to do so is no such number: a diary's pages may differ in nothing else.
    """
    text = line.text[:300]
    forms, stamp = {text}, STAMP.match(text)
    for number in list(re.finditer(r"[0-9]{1,9}", text))[:20]:
        before, after = text[: number.start()], text[number.end() :]
        if (stamp and number.start() < stamp.end()) or re.fullmatch(r"(19|20)\d\d", number[0]):
            continue
        is_named = re.search(r"(?i)(\b(page|pagina|pag|p|folio)\b\W{0,3}|[|–—·•-] )$", before[-12:])
        is_last = not after.strip(" ]-") and not re.search(r"\d[:/.-]$", before[-2:])
        if is_named or is_last or (not before and after[:1] == " ") or re.match(r" ?(of|di|/) ?\d+$", after):
            # A filed page may count twice: within its document, and within the record.
            rest = re.sub(r"\d+", "#", f"{before}\0{after}") if is_named else f"{before}\0{after}"
            forms.add(f"{rest}\0{int(number[0]) - page}")
    return {(side, round(line.size), form) for form in forms}
