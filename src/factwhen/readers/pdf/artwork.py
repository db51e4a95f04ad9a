"""What a page draws besides its text: pictures, fills, and the strokes that cross words out."""

from collections import defaultdict
from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

_BAND = 10
"""Points. Shapes are filed by height, so that a letter is compared with few."""
_CROWDED = 200
"""Shapes in one band. More are a chart or a map."""
_THIN, _MAX_BAR = 2.5, 40
_DARK, _WHITE = 60, 250
_MAX_NESTING = 15

Tone = Literal["dark", "white", "clear", "other"]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)


class Shapes:
    def __init__(self, page: Box) -> None:
        self._page = page
        self._bands: dict[int, list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        bottom, top = max(box.bottom, self._page.bottom), min(box.top, self._page.top)
        for band in range(int(bottom // _BAND), int(top // _BAND) + 1)[:1500]:
            if len(self._bands[band]) < _CROWDED:
                self._bands[band].append(box)

    def lie_between(self, left: float, right: float, y: float) -> bool:
        band = self._bands.get(int(y // _BAND), ())
        return any(left <= (box.left + box.right) / 2 <= right and box.bottom <= y <= box.top for box in band)

    def cross(self, x: float, low: float, high: float) -> bool:
        """Whether one of them meets this upright stretch."""
        return bool(self._bands) and any(
            box.left <= x <= box.right and box.bottom <= high and box.top >= low
            for band in {int(low // _BAND), int(high // _BAND)}
            for box in self._bands.get(band, ())
        )


@dataclass
class Artwork:
    page: Box
    strokes: Shapes
    """Thin and level."""
    uprights: Shapes
    """Thin and upright, as between a table's cells."""
    bars: Shapes
    """Black, and a line or two high, as over what is redacted."""
    grounds: Shapes
    """Anything that white letters could be read against."""
    pictured: float = 0.0
    """The share of the page that pictures cover."""
    paths: int = 0


def tone(get_colour: Any, thing: Any) -> Tone:
    *colour, alpha = channels = [c_uint() for _ in range(4)]
    if not get_colour(thing, *channels):
        return "other"
    values = [channel.value for channel in colour]
    if alpha.value == 0:
        return "clear"
    return "white" if min(values) >= _WHITE else "dark" if max(values) <= _DARK and alpha.value == 255 else "other"


def artwork_of(page: Any) -> Artwork:
    bounds = Box(*page.get_bbox())
    art = Artwork(bounds, *(Shapes(bounds) for _ in range(4)))
    things = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    for thing, kind, box in _drawn(things, pypdfium2.PdfMatrix(), 0):
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(art, thing, box)
        else:
            art.grounds.add(box)
            art.pictured += (kind == raw.FPDF_PAGEOBJ_IMAGE) * box.area / max(bounds.area, 1)
    for i in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, i)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for n in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, n, quad := raw.FS_QUADPOINTSF())
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                middle, reach = sum(ys) / 4, (max(ys) - min(ys)) / 5
                art.strokes.add(Box(min(xs), middle - reach, max(xs), middle + reach))
        raw.FPDFPage_CloseAnnot(annotation)
    return art


def _drawn(things: Iterator[Any], matrix: Any, depth: int) -> Iterator[tuple[Any, int, Box]]:
    for thing in things:
        kind = raw.FPDFPageObj_GetType(thing)
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_NESTING:
            raw.FPDFPageObj_GetMatrix(thing, own := raw.FS_MATRIX())
            inner = (raw.FPDFFormObj_GetObject(thing, i) for i in range(raw.FPDFFormObj_CountObjects(thing)))
            yield from _drawn(inner, pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)
        elif kind != raw.FPDF_PAGEOBJ_TEXT and raw.FPDFPageObj_GetBounds(
            thing, *(sides := [c_float() for _ in "lbrt"])
        ):
            yield thing, kind, Box(*matrix.on_rect(*(side.value for side in sides)))


def _add_path(art: Artwork, path: Any, box: Box) -> None:
    art.paths += 1
    raw.FPDFPath_GetDrawMode(path, is_filled := c_int(), is_stroked := c_int())
    shade = tone(raw.FPDFPageObj_GetFillColor if is_filled else raw.FPDFPageObj_GetStrokeColor, path)
    if shade in ("white", "clear") or not (is_filled or is_stroked):
        return
    width, height = box.right - box.left, box.top - box.bottom
    if height <= _THIN < width:
        middle = (box.top + box.bottom) / 2
        art.strokes.add(box._replace(bottom=middle, top=middle))
    elif width <= _THIN < height:
        art.uprights.add(box)
    elif is_filled:
        art.grounds.add(box)
        if shade == "dark" and height <= _MAX_BAR and raw.FPDFPath_CountSegments(path) <= 5:
            art.bars.add(box)
