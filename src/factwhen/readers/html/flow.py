"""A page's elements as headings, paragraphs, list items and rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from factwhen.document import BlockKind
from factwhen.readers.html.visible import LAYOUT, length
from factwhen.readers.passages import (
    CELL_BREAK,
    MAX_ROW,
    Passage,
    as_cell,
    paragraphs,
    raised,
    reads_as_prose,
    row,
    shared,
    tidy,
    unread,
    words,
)

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary", "legend"}
_BLOCKS = {
    *("p", "div", "section", "article", "main", "aside", "header", "footer", "nav", "address", "blockquote", "center"),
    *("figure", "figcaption", "details", "form", "fieldset", "hr", "hgroup", "body", "ul", "ol", "menu", "li", "pre"),
    *("dl", "dt", "dd", "table", "thead", "tbody", "tfoot", "tr", "td", "th", *_HEADINGS),
}
_CODE = {"code", "kbd", "samp"}
_CODE_CLASS = re.compile(r"(?i)code|highlight|lang|syntax|programlisting|screen|console|literal|prettyprint|brush")
_FIELD = re.compile(rf"[A-Z][A-Za-z -]{{0,30}}:{re.escape(CELL_BREAK)}")
_ENDS, _OPENS = re.compile(r"\d$|[a-zà-ù]{3}"), re.compile(r"[A-ZÀ-Ý][a-zà-ù ]")
"""Of two elements that only a linked style sheet sets apart, such as a timeline's date and its event."""
_MAX_COLUMNS = 20
"""In which a cell that spans rows is repeated."""


def passages_of(tree: Any, *, is_mail: bool = False) -> list[Passage]:
    return _Flow(is_mail, length(tree)).within(tree)


class _Flow:
    """Gathers the words of inline elements until a block ends them."""

    def __init__(self, is_mail: bool, characters: int) -> None:
        self._is_mail, self._characters = is_mail, characters
        self._passages: list[Passage] = []
        self._pieces: list[str] = []

    def within(self, element: Any) -> list[Passage]:
        self._end()
        outer, self._passages = self._passages, []
        self._inline(element)
        self._end()
        own, self._passages = self._passages, outer
        return own

    def _end(self) -> None:
        if self._pieces:
            self._passages += paragraphs("".join(self._pieces))
            self._pieces = []

    def _add(self, text: str | None, parent: Any) -> None:
        if text:
            before = next(filter(None, reversed(self._pieces)), "")
            if _OPENS.match(text) and _ENDS.search(before[-3:]):
                text = f" {text}"
            lines = text.split("\n") if parent.get(LAYOUT) == "lines" else [text]
            self._pieces.append("\n".join(map(words, lines)))

    def _inline(self, element: Any) -> None:
        self._add(element.text, element)
        for child in element:
            if child.tag == "br":
                self._pieces.append("\n")
            elif child.tag in _BLOCKS:
                found = self._block(child)
                self._end()
                self._passages += found
            elif child.tag in _CODE:
                self._pieces.append(unread(words(_text(child))))
            elif child.tag == "sup":
                self._pieces.append("" if _is_note_mark(child) else raised(words(_text(child))))
            else:
                edge = {"block": "\n", "apart": " "}.get(child.get(LAYOUT), "")
                self._pieces.append(edge)
                self._inline(child)
                self._pieces.append(edge or " " * (child.tag in ("time", "label") and not child.tail))
            self._add(child.tail, element)

    def _block(self, element: Any) -> list[Passage]:
        if element.tag == "pre":
            return self._preformatted(element)
        if element.tag == "table":
            rows = self._table(element)
            return _as_fields(rows) if self._is_mail else rows
        if element.tag == "dl":
            return self._definitions(element)
        found = self.within(element)
        if found and (element.tag in _HEADINGS or element.get("role") == "heading"):
            # A heading that is never closed takes in the rest of the page.
            return [Passage(found[0].text.replace("\n", " "), BlockKind.HEADING), *found[1:]]
        if element.tag == "li" or re.match("(?i)MsoList", element.get("class", "")):
            return _items(found)
        if element.tag == "blockquote" and self._quotes_a_message(element):
            return [replace(passage, depth=passage.depth + 1) for passage in found]
        return found

    def _quotes_a_message(self, quotation: Any) -> bool:
        """Gmail also indents with this element, and then takes its border away."""
        if quotation.get("type") == "cite" or "gmail_quote" in quotation.get("class", ""):
            return True
        return self._is_mail and not re.search(r"border: ?none", quotation.get("style", ""))

    def _preformatted(self, element: Any) -> list[Passage]:
        lines = [words(line) for line in _text(element).split("\n")]
        if not (text := tidy("\n".join(lines))):
            return []
        names = " ".join(each.get("class", "") for each in (element, *list(element.iterancestors("div"))[:2]))
        is_marked = _CODE_CLASS.search(names) or sum(map(length, element.iterchildren(*_CODE))) > length(element) / 2
        if is_marked or not (self._is_mail or length(element) > 0.8 * self._characters or reads_as_prose(text)):
            return [Passage(unread(text))]
        return paragraphs(text)

    def _table(self, table: Any) -> list[Passage]:
        found: list[Passage] = []
        is_layout = table.get("role") in ("presentation", "none")
        spanning: dict[int, tuple[int, str]] = {}
        for number, part in enumerate(_parts(table, ("thead", "tbody", "tfoot"))):
            if isinstance(part, str):
                found += paragraphs(words(part))
            elif part.tag != "tr" or any(child.tag not in ("td", "th") for child in part) or _has_own_text(part):
                found += self._block(part)
            else:
                cells = [self.within(cell) for cell in part]
                texts = _with_spanning(part, [as_cell(cell) for cell in cells], spanning, number)
                is_frame = is_layout or next(part.iterdescendants("table", "h1", "h2"), None) is not None
                is_alone = sum(map(bool, texts)) == 1 and (len(part) == 1 or sum(map(len, cells)) > 1)
                if is_frame or is_alone or len(text := row(texts)) > MAX_ROW:
                    found += [passage for cell in cells for passage in cell]
                elif text:
                    found.append(Passage(text, BlockKind.TABLE_ROW))
        return found

    def _definitions(self, element: Any) -> list[Passage]:
        """A term and its description are a row, as timelines are often written so."""
        found: list[Passage] = []
        follows_term = False
        for part in _parts(element, ("div",)):
            own = paragraphs(words(part)) if isinstance(part, str) else self._block(part)
            tag = None if isinstance(part, str) else part.tag
            if follows_term and tag == "dd" and own:
                found[-1] = Passage(row((found[-1].text, own.pop(0).text)), BlockKind.TABLE_ROW)
            found += own
            follows_term = tag == "dt" and bool(own)
        return found


def _parts(element: Any, groups: tuple[str, ...]) -> Iterator[Any]:
    """Its children, those of its groups, and any stray text among them."""
    if (element.text or "").strip():
        yield element.text
    for child in element:
        yield from _parts(child, groups) if child.tag in groups else [child]
        if (child.tail or "").strip():
            yield child.tail


def _has_own_text(element: Any) -> bool:
    return any(isinstance(part, str) for part in _parts(element, ()))


def _with_spanning(cells: Any, texts: list[str], spanning: dict[int, tuple[int, str]], number: int) -> list[str]:
    """A row's texts, with those that reach it from above. `spanning` has each such column's last row and text."""
    found: list[str] = []
    column = 0
    for cell, text in zip(cells, texts, strict=True):
        while column in spanning and spanning[column][0] >= number:
            found.append(spanning[column][1])
            column += 1
        if (rows := _span(cell, "rowspan")) > 1 and column < _MAX_COLUMNS:
            spanning[column] = (number + rows - 1, shared(text))
        found.append(text)
        column += _span(cell, "colspan")
    while column in spanning and spanning[column][0] >= number:
        found.append(spanning[column][1])
        column += 1
    return found if any(texts) else []


def _span(cell: Any, name: str) -> int:
    written = re.match(r"\s*([0-9]{1,5})", cell.get(name, ""))
    return max(1, int(written[1])) if written else 1


def _as_fields(rows: list[Passage]) -> list[Passage]:
    """Thunderbird sets a forwarded message's header as a table. It is read as the lines of any other."""
    if len(rows) < 2 or not all(_FIELD.match(each.text) for each in rows):
        return rows
    return [Passage("\n".join(each.text.replace(CELL_BREAK, " ", 1) for each in rows), None)]


def _items(passages: list[Passage]) -> list[Passage]:
    """A date that opens an item as a part of its own stays with the event in the next."""
    items = []
    for is_nested, group in groupby(passages, lambda each: each.kind in (BlockKind.LIST_ITEM, BlockKind.TABLE_ROW)):
        parts = list(group)
        if not is_nested and len(parts) > 1 and shared(parts[0].text):
            parts[:2] = [Passage(f"{parts[0].text}\n{parts[1].text}")]
        items += parts if is_nested else [replace(part, kind=BlockKind.LIST_ITEM) for part in parts]
    return items


def _text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        parts += [_text(child), "\n" * (child.tag == "br" or child.tag in _BLOCKS), child.tail or ""]
    return "".join(parts)


def _is_note_mark(element: Any) -> bool:
    links = element.xpath("parent::a/@href | .//a/@href")
    return any("#" in link for link in links) or bool(re.fullmatch(r"\[[^\]]*\]", _text(element).strip()))
