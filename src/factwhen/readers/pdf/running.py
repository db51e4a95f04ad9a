"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from dataclasses import replace

from factwhen.readers.pdf.lines import Line, Page

_DEPTH = 4
"""Lines at each edge that may be running ones."""
_APART = 1.4
"""Times the usual distance between lines."""
_NEARBY = (-2, -1, 1, 2)
_NUMBER = r"(?:\d{1,4}|[ivx]{1,6})"
_NAMED_NUMBER = re.compile(
    rf"(?i)(?:page|pagina|pag\.?|p\.) ?{_NUMBER}(?: ?(?:of|di|/) ?\d+)?|[-–—] ?{_NUMBER} ?[-–—]|\d+ (?:of|di) \d+"
)
_BARE_NUMBER = re.compile(rf"\[?{_NUMBER}\]?(?: ?/ ?\d{{1,3}})?")

Key = tuple[int, int, str]


def without_running_lines(pages: list[Page], leading: float) -> list[Page]:
    """`leading` is the usual distance between lines, in ems."""
    edges = {page.number: _edges(page) for page in pages if page.lines}
    seen: dict[Key, set[int]] = defaultdict(set)
    for number, both in edges.items():
        for side, edge in enumerate(both):
            for line in edge[:_DEPTH]:
                for key in _keys(line, number, side):
                    seen[key].add(number)

    def running(edge: list[Line], number: int, side: int) -> list[Line]:
        """From the edge inwards, as far as the first line of the page's own."""
        found = []
        for i, line in enumerate(edge[:_DEPTH]):
            inner = edge[i : _DEPTH + 1]
            is_apart = any(
                abs(a.y - b.y) > _APART * leading * line.size for a, b in zip(inner, inner[1:3], strict=False)
            )
            others = [seen[key] for key in _keys(line, number, side)]
            is_usual = any(len(each) >= max(2, 0.4 * len(edges)) for each in others)
            is_nearby = any(number + step in each for each in others for step in _NEARBY)
            is_bare = _BARE_NUMBER.fullmatch(line.text) and (
                is_nearby or line.text == str(number) or (is_apart and len(line.text) < 4)
            )
            if not (is_usual or (is_nearby and is_apart) or is_bare or _NAMED_NUMBER.fullmatch(line.text)):
                break
            found.append(line)
        return found

    kept = []
    for page in pages:
        gone = {
            id(line)
            for side, edge in enumerate(edges.get(page.number, ()))
            for line in running(edge, page.number, side)
        }
        lines = [line for line in page.lines if id(line) not in gone]
        if not lines and not page.has_art:  # copies of one short page
            lines = [line for line in page.lines if re.search(r"[^\W\d_][.!?]$", line.text)]
        kept.append(replace(page, lines=lines))
    return kept


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    downwards = sorted(page.lines, key=lambda line: line.y)
    return downwards[: _DEPTH + 1], downwards[::-1][: _DEPTH + 1]


def _keys(line: Line, page: int, side: int) -> set[Key]:
    """A running line is the same on each page, but for a number that counts up with the pages.

    A day or an hour that happens to do so is no such number: the rows of a log differ in nothing else.
    """
    text = line.text[:300]
    forms = {text}
    for number in list(re.finditer(r"[0-9]{1,9}", text))[:20]:
        before, after = text[: number.start()], text[number.end() :]
        is_named = re.search(r"(?i)(\b(page|pagina|pag|p|folio)\b\W{0,3}|[|–—·•-] )$", before)
        is_at_an_end = not after.strip(" ]-") or (not before and len(line.cells[0].text) == len(number[0]))
        if is_named or (is_at_an_end and not re.search(r"\d[:/.-]$", before)) or re.match(r" ?(of|di|/) ?\d+$", after):
            # A filed page may count twice: within its document, and within the record.
            rest = re.sub(r"\d+", "#", before + "\0" + after) if is_named else before + "\0" + after
            forms.add(f"{rest}{int(number[0]) - page}")
    return {(side, round(line.size), form) for form in forms}
