"""The words that a page shows, in the order in which it draws them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double, create_string_buffer
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from pypdfium2 import raw

from factwhen.readers.passages import REDACTED
from factwhen.readers.pdf.artwork import Artwork, Box, Tone, artwork_of, tone
from factwhen.readers.pdf.lines import Page, Word, lines_of

_SCAN = 0.5
"""The share of a page that its scan covers at least."""
_STAMP = 200
"""A scan may bear this many characters of true text, such as a court's stamp."""
_OUTLINES = 100
"""So many paths and no text are letters that were turned into drawings."""
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|medi$|cmbx|sfbx")
_FIXED = re.compile(rb"(?i)courier|mono(?!type)|consol|menlo|cmtt|nimbusmon")
_ACCENTS = {"`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308"}
_END_OF_LINE_HYPHENS = (0x2, 0xFFFE)


class _Pen(NamedTuple):
    size: float
    turns: int | None
    """Quarter turns of the writing. None is aslant, as a watermark is."""
    tone: Tone
    is_bold: bool
    is_fixed: bool
    is_furniture: bool
    is_ocr: bool


@dataclass(slots=True)
class _Glyph:
    character: str
    left: float
    right: float
    y: float
    pen: _Pen
    is_ruled_off: bool = False


def read_page(page: Any, number: int) -> Page:
    art, text = artwork_of(page), page.get_textpage()
    try:
        glyphs = list(_glyphs(text.raw, art))
    finally:
        text.close()
    shown = [glyph for glyph in glyphs if glyph and glyph.character]
    if recognised := [glyph for glyph in shown if glyph.pen.is_ocr]:  # OCR guesses a size for each line
        pen = recognised[0].pen._replace(size=median(glyph.pen.size for glyph in recognised))
        for glyph in recognised:
            glyph.pen = pen._replace(turns=glyph.pen.turns)
    unknown = sum(unicodedata.category(each.character) in ("Cc", "Co") or each.character == "\ufffd" for each in shown)
    if unknown > max(10, len(shown) / 3):
        return Page(number, [], [], is_picture=True)
    turns = [turns for turns, _ in Counter(glyph.pen.turns for glyph in shown).most_common()]
    lines = [lines_of(_words(glyphs, each)) for each in turns] or [[]]
    is_scan = art.pictured >= _SCAN and len(shown) < _STAMP and not recognised
    has_art = art.pictured > 0 or art.paths >= _OUTLINES
    edges = _turned(art.page, turns[0] if turns else 0)[2:]
    return Page(number, lines[0], [line for other in lines[1:] for line in other], is_scan, has_art, edges)


def _turned(box: Box, turns: int | None) -> tuple[float, float, float, float]:
    """Its start and end along the writing, and its top and bottom."""
    left, bottom, right, top = box
    return (
        (left, right, -top, -bottom),
        (bottom, top, left, right),
        (-right, -left, bottom, top),
        (-top, -bottom, -right, -left),
    )[turns or 0]


def _glyphs(text: Any, art: Artwork) -> Iterator[_Glyph | None]:
    """None for a space."""
    pens: dict[int, _Pen] = {}
    box, origin = raw.FS_RECTF(), (c_double(), c_double())
    last: _Glyph | None = None
    for i in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, i)
        character = "-" if code in _END_OF_LINE_HYPHENS or code == 0xAD else chr(min(code, 0x10FFFF))
        if character.isspace() or not (thing := raw.FPDFText_GetTextObject(text, i)):
            yield None
            continue
        if (pen := pens.get(key := addressof(thing.contents))) is None:
            pen = pens[key] = _pen(text, i, thing, is_scan=art.pictured >= _SCAN)
        raw.FPDFText_GetLooseCharBox(text, i, box)
        raw.FPDFText_GetCharOrigin(text, i, *origin)
        x, y, middle = origin[0].value, origin[1].value, (box.left + box.right) / 2
        level = (box.top + box.bottom) / 2
        if pen.turns is None or pen.is_furniture or pen.size < 1 or not art.page.holds(middle, level):
            continue
        start, end, _, _ = _turned(Box(box.left, box.bottom, box.right, box.top), pen.turns)
        glyph = _Glyph(character, start, end, (-y, x, y, -x)[pen.turns], pen)
        is_in_line = last is not None and abs(last.y - glyph.y) < pen.size / 2
        is_unseen = pen.tone == "clear" or (pen.tone == "white" and not art.grounds.cross(middle, level, level))
        if is_unseen or (pen.turns == 0 and art.strokes.cross(middle, y + 0.15 * pen.size, y + 0.45 * pen.size)):
            if not is_in_line:
                continue
            glyph.character = ""  # it keeps its room, which would otherwise pass for a gap between cells
        elif pen.turns == 0:
            height, gap = y + 0.3 * pen.size, start - last.right if last and is_in_line else math.inf
            if pen.tone == "dark" and art.bars.cross(middle, height, height):
                glyph.character = REDACTED
            if gap > pen.size and art.dots.lie_between(start - 2 * pen.size, start, height):
                yield from (_Glyph("•", start, start, -y, pen), None)
            glyph.is_ruled_off = 1 < gap < math.inf and art.uprights.lie_between(start - gap, start, level)
        yield (last := glyph)


def _pen(text: Any, index: int, thing: Any, *, is_scan: bool) -> _Pen:
    raw.FPDFText_GetMatrix(text, index, matrix := raw.FS_MATRIX())
    size = raw.FPDFText_GetFontSize(text, index)
    turns = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
    raw.FPDFText_GetFontInfo(text, index, font := create_string_buffer(200), len(font), None)
    mode, shade = raw.FPDFTextObj_GetTextRenderMode(thing), tone(raw.FPDFPageObj_GetFillColor, thing)
    is_invisible = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or shade == "clear"
    if is_invisible:
        shade = "other" if is_scan else "clear"  # OCR lays its words unseen over the picture of them
    elif mode != raw.FPDF_TEXTRENDERMODE_FILL and shade == "white":
        shade = "other"
    # The size of a Type 3 font says nothing: its own matrix scales it.
    size = abs(size) * math.hypot(matrix.c, matrix.d)
    if size < 1:
        raw.FPDFText_GetLooseCharBox(text, index, box := raw.FS_RECTF())
        size = 10 if box.top - box.bottom > 2 else size
    return _Pen(
        size,
        round(turns) % 4 if abs(turns - round(turns)) < 0.15 else None,
        shade,
        bool(_BOLD.search(font.value)),
        bool(_FIXED.search(font.value)),
        _is_furniture(thing),
        is_invisible and is_scan,
    )


def _is_furniture(thing: Any) -> bool:
    """A tagged PDF marks its headers, footers and watermarks (ISO 32000, 14.8.2.2)."""
    marks = (raw.FPDFPageObj_GetMark(thing, i) for i in range(raw.FPDFPageObj_CountMarks(thing)))
    # PDFium cannot give a name's value, but only such marks have this key.
    return any(raw.FPDFPageObjMark_GetParamValueType(mark, b"Attached") for mark in marks)


def _words(glyphs: list[_Glyph | None], turns: int | None) -> Iterator[Word]:
    run: list[_Glyph] = []
    is_spaced = follows_space = True
    for glyph in glyphs:
        if glyph is None or glyph.pen.turns != turns:
            follows_space = True
            continue
        if run and (follows_space or glyph.is_ruled_off or not _adjoins(run[-1], glyph)):
            yield _word(run, is_spaced)
            run, is_spaced = [], follows_space
        run.append(glyph)
        follows_space = False
    if run:
        yield _word(run, is_spaced)


def _adjoins(before: _Glyph, glyph: _Glyph) -> bool:
    size = before.pen.size
    return abs(glyph.y - before.y) < 0.15 * size and -2 * size < glyph.left - before.right < size


def _word(run: list[_Glyph], is_spaced: bool) -> Word:
    first, pen = run[0], run[len(run) // 2].pen
    letters = [glyph.character for glyph in run]
    for i, (accent, letter) in enumerate(pairwise(run)):
        # TeX sets an accent over its letter as a glyph of its own.
        if accent.character in _ACCENTS and letter.left < (accent.left + accent.right) / 2:
            letters[i : i + 2] = (
                "",
                unicodedata.normalize("NFC", letter.character.replace("ı", "i") + _ACCENTS[accent.character]),
            )
    text = "".join(letters)
    # Where wide characters are of 16 bits, PDFium gives surrogate pairs.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Word(
        text, first.left, run[-1].right, first.y, pen.size, pen.is_bold, pen.is_fixed, is_spaced, first.is_ruled_off
    )
