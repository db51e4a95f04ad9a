"""A page's tree, with only the text that its reader sees."""

import re
from typing import Any

from lxml import etree

from factwhen.errors import FactwhenError
from factwhen.readers.html.styles import Look, Style, is_hidden, is_struck, styles_of

MAX_DEPTH = 255
"""libxml2 drops whatever lies deeper."""
LAYOUT = "{factwhen}layout"
"""An attribute that says how the styles lay an element out: `block`, `apart` or `lines`."""

_NEVER_SHOWN = {"title", "script", "style", "template", "noscript", "iframe", "object", "svg", "canvas", "audio"}
_NEVER_SHOWN |= {"video", "select", "datalist", "textarea", "rt", "rp", "annotation", "xml", "noembed"}
_STRUCK = {"del", "s", "strike"}
_FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"}
"""Classes that every site hides, mostly in a style sheet that is only linked."""


def parse(page: str) -> Any:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=False)
    # Browsers read on after these end tags, as in a mail with a notice appended, and libxml2 does not.
    page = re.sub(r"(?i)</(?:body|html)\s*>|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", page)
    tree = etree.fromstring(page.encode(errors="replace"), parser) if page.strip() else None
    for entry in parser.error_log:
        if "depth" in entry.message.lower():
            raise FactwhenError(f"its elements are nested over {MAX_DEPTH} deep, the limit")
        if entry.level_name == "FATAL":
            raise FactwhenError(f"line {entry.line}: the HTML cannot be read on: {entry.message.strip()}")
    return tree


def drop(element: Any) -> None:
    """It stays, empty, so that a table keeps its columns and the words on either side of a block stay apart."""
    element.text = None
    del element[:]


def length(element: Any) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def keep_visible(tree: Any) -> int:
    """Returns how many characters were hidden."""
    styles = styles_of(tree)
    for element in [element for element in tree.iter() if element.tag in _NEVER_SHOWN]:
        drop(element)
    for element in tree.xpath("/html | /html/body"):  # hidden only until a script has run
        styles.pop(element, None)
    return _prune(tree, Look(), styles, is_in_flex=False)


def _prune(element: Any, look: Look, styles: dict[Any, Style], *, is_in_flex: bool) -> int:
    style = styles.get(element, {})
    display = style.get("display", "")
    if element.tag in _STRUCK or is_struck(style):
        drop(element)
        return 0
    is_closed = element.tag == "dialog" and element.get("open") is None
    is_spoken = not _FOR_SCREEN_READERS.isdisjoint(element.get("class", "").split())
    if is_closed or is_spoken or element.get("hidden") not in (None, "until-found") or (style and is_hidden(style)):
        hidden = length(element)
        drop(element)
        return hidden
    look, hidden = look.under(style), 0
    if look.keeps_lines:
        element.set(LAYOUT, "lines")
    elif is_in_flex or display in ("inline-block", "table-cell"):
        element.set(LAYOUT, "apart")
    elif display in ("block", "flex", "grid", "list-item"):
        element.set(LAYOUT, "block")
    if not look.is_shown:
        hidden, element.text = len((element.text or "").strip()), None
    for child in element:
        hidden += _prune(child, look, styles, is_in_flex=display.endswith(("flex", "grid")))
        if not look.is_shown:
            hidden, child.tail = hidden + len((child.tail or "").strip()), None
    return hidden
