"""What a Word document's formatting makes of a paragraph or a run: its own, over that of its styles."""

import re
from collections.abc import Iterator
from typing import Any

from factwhen.document import BlockKind

_UNSEEN = ("vanish", "strike", "dstrike")
_HEADING = re.compile(r"heading \d|title|subtitle")
_LIST = re.compile(r"list (bullet|number|paragraph).*")
_CODE = re.compile(r"(html |source |inline )?code( block| char)?|verbatim( char)?|macro( text)?")
_BODY_LEVEL = "9"
_MAX_ANCESTORS = 20


def attribute(element: Any, name: str) -> str | None:
    """Strict and transitional files differ only in their namespaces."""
    if element is None:
        return None
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), None)


def _properties(element: Any, name: str) -> dict[str, str]:
    """Those under `pPr` or `rPr`, each with its value. A list's is under `numId`."""
    if element is None or (holder := element.find(f"{{*}}{name}")) is None:
        return {}
    parts = (*holder.iterchildren("{*}*"), *holder.iterfind("{*}numPr/{*}numId"))
    return {part.tag.rpartition("}")[2]: attribute(part, "val") or "1" for part in parts}


def _is_on(value: str | None) -> bool:
    return value in ("1", "true", "on")


class Styles:
    def __init__(self, root: Any) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._resolved: dict[str | None, tuple[list[str], dict[str, str]]] = {}

    def _lineage(self, name: str | None) -> Iterator[Any]:
        for _ in range(_MAX_ANCESTORS):
            if name is None or (style := self._by_id.get(name)) is None:
                return
            yield style
            name = attribute(style.find("{*}basedOn"), "val")

    def _style(self, name: str | None) -> tuple[list[str], dict[str, str]]:
        """Its name and those of its ancestors, which are English in every language's Word; and its properties."""
        if name not in self._resolved:
            lineage = list(self._lineage(name))
            properties: dict[str, str] = {}
            for style in reversed(lineage):
                properties |= _properties(style, "pPr") | _properties(style, "rPr")
            names = [(attribute(style.find("{*}name"), "val") or "").lower() for style in lineage]
            self._resolved[name] = names, properties
        return self._resolved[name]

    def of(self, paragraph: Any) -> tuple[str | None, BlockKind]:
        """A paragraph's style and its kind."""
        own = _properties(paragraph, "pPr")
        names, inherited = self._style(style := own.get("pStyle"))
        properties = inherited | own
        if properties.get("outlineLvl", _BODY_LEVEL) != _BODY_LEVEL or (names and _HEADING.fullmatch(names[0])):
            return style, BlockKind.HEADING
        if properties.get("numId", "0") != "0" or (names and _LIST.fullmatch(names[0])):
            return style, BlockKind.LIST_ITEM
        return style, BlockKind.PARAGRAPH

    def is_contents(self, style: str | None) -> bool:
        """A table of contents repeats the headings, each with a page number."""
        return any(re.fullmatch(r"toc \d", name) for name in self._style(style)[0][:1])

    def look(self, run: Any, paragraph_style: str | None) -> str:
        """One of `unseen`, `blacked out`, `code`, `raised` and `plain`."""
        own = _properties(run, "rPr")
        (outer_names, outer), (names, inner) = self._style(paragraph_style), self._style(own.get("rStyle"))
        for name in _UNSEEN:
            # ECMA-376, 17.7.3: such a property, set by both styles, is off.
            if _is_on(own[name]) if name in own else _is_on(outer.get(name)) != _is_on(inner.get(name)):
                return "unseen"
        shown = outer | inner | own
        if shown.get("highlight") == "black" and shown.get("color", "auto") in ("auto", "000000"):
            return "blacked out"
        if any(map(_CODE.fullmatch, (*outer_names, *names))):
            return "code"
        return "raised" if (inner | own).get("vertAlign") == "superscript" else "plain"
