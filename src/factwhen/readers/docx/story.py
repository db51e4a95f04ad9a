"""The paragraphs and tables of a Word document's body, note or text box, with tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from factwhen.document import BlockKind
from factwhen.readers.docx.styles import Styles, attribute
from factwhen.readers.passages import (
    MAX_ROW,
    REDACTED,
    Passage,
    as_cell,
    paragraphs,
    raised,
    row,
    shared,
    tidy,
    unread,
    words,
)
from factwhen.readers.remarks import remark

_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-"}
_NO_CONTENT = {"del", "moveFrom", "pPr", "rPr", "tblPr", "trPr", "tcPr", "sdtPr", "sectPr", "rt"}
_UNREAD = {"altChunk": "an inserted file", "relIds": "a SmartArt diagram", "OLEObject": "an embedded object"}


def _name(element: Any) -> str:
    return str(element.tag.rpartition("}")[2])


def _find(element: Any, *names: str) -> Iterator[Any]:
    """The nearest such elements that are in force, through content controls, links, insertions and the like."""
    for child in element.iterchildren("{*}*"):
        name = _name(child)
        if name in names:
            yield child
        elif name == "AlternateContent":  # one content, written once for each kind of program
            yield from next(filter(None, (list(_find(way, *names)) for way in child)), ())
        elif name not in _NO_CONTENT and (name != "sdt" or child.find("{*}sdtPr/{*}showingPlcHdr") is None):
            yield from _find(child, *names)


@dataclass
class Reader:
    styles: Styles
    notes: dict[tuple[str, str | None], None] = field(default_factory=dict)
    """Those that the visible text refers to, in order: `footnote` or `endnote`, and the id."""
    _in_instruction: list[bool] = field(default_factory=list)
    """For each open field, whether its result has yet to begin."""

    def story(self, element: Any) -> list[Passage]:
        found: list[Passage] = []
        pieces: list[str] = []
        boxes: list[Passage] = []
        for part in _find(element, "p", "tbl", "altChunk"):
            kind = BlockKind.PARAGRAPH
            if _name(part) == "p":
                style, kind = self.styles.of(part)
                own = [self._run(run, style, boxes) for run in _find(part, "r")]
                pieces += [] if self.styles.is_contents(style) else own
                if part.find("{*}pPr/{*}rPr/{*}del") is not None:  # with its mark deleted, it joins the next
                    continue
            found += _passages("".join(pieces), kind) + boxes
            pieces, boxes = [], []
            if _name(part) == "tbl":
                found += self._table(part)
            elif _name(part) != "p":
                remark(f"{_UNREAD[_name(part)]} in it is not read")
        return found + paragraphs("".join(pieces)) + boxes

    def _run(self, run: Any, style: str | None, boxes: list[Passage]) -> str:
        look, pieces = self.styles.look(run, style), []
        for part in _find(
            run, "t", "br", "fldChar", "footnoteReference", "endnoteReference", "txbxContent", *_CHARACTERS, *_UNREAD
        ):
            name = _name(part)
            if name == "fldChar":
                self._field(attribute(part, "fldCharType"))
            elif look == "unseen" or True in self._in_instruction[-10:]:
                continue
            elif name == "t":
                pieces.append(words(part.text or ""))
            elif name == "br":
                pieces.append(" " if attribute(part, "type") in ("page", "column") else "\n")
            elif name == "txbxContent":
                boxes += self.story(part)
            elif name in _CHARACTERS:
                pieces.append(_CHARACTERS[name])
            elif name in _UNREAD:
                remark(f"{_UNREAD[name]} in it is not read")
            else:
                self.notes[name.removesuffix("Reference"), attribute(part, "id")] = None
        text = "".join(pieces)
        if look == "blacked out":
            return re.sub(r"\S(?:.*\S)?", unread(REDACTED * 3), text)
        return unread(text) if look == "code" else raised(text) if look == "raised" else text

    def _field(self, mark: str | None) -> None:
        if mark == "begin":
            self._in_instruction.append(True)
        elif self._in_instruction:
            self._in_instruction[-1:] = [False] if mark == "separate" else []

    def _table(self, table: Any) -> list[Passage]:
        found: list[Passage] = []
        above: dict[int, str] = {}
        for line in _find(table, "tr"):
            if line.find("{*}trPr/{*}del") is not None:
                continue
            cells, texts, column = [], [], _count(line.find("{*}trPr/{*}gridBefore"), 0)
            for cell in _find(line, "tc"):
                cells.append(self.story(cell))
                merge = cell.find("{*}tcPr/{*}vMerge")
                if merge is None or attribute(merge, "val") == "restart":
                    above[column] = shared(as_cell(cells[-1]))
                texts.append(as_cell(cells[-1]) or above.get(column, ""))
                column += _count(cell.find("{*}tcPr/{*}gridSpan"), 1)
            is_frame = line.find(".//{*}tbl") is not None or sum(map(bool, texts)) == 1 < sum(map(len, cells))
            if is_frame or len(text := row(texts)) > MAX_ROW:
                found += [passage for cell in cells for passage in cell]
            elif any(cells):
                found.append(Passage(text, BlockKind.TABLE_ROW))
        return found


def _count(element: Any, default: int) -> int:
    return int(attribute(element, "val") or default)


def _passages(text: str, kind: BlockKind) -> list[Passage]:
    if kind == BlockKind.PARAGRAPH or not (text := tidy(text)):
        return paragraphs(text)
    return [Passage(text, kind)]
