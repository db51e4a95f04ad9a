"""Opening and saving XML that anyone may have written."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from lxml import etree

from factwhen.errors import FactwhenError

Element = etree._Element

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(data: bytes) -> Element:
    """The root. No DTD is loaded and no entity is expanded, beyond XML's own five and character references."""
    if not data.strip():
        raise FactwhenError("the input is empty")
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        hint = "; save it as UTF-8, or name its encoding in its first line" * ("encoding" in error.msg.lower())
        raise FactwhenError(f"broken XML: {' '.join(error.msg.split())}{hint}") from error
    dtd: Any = root.getroottree().docinfo.internalDTD
    entities = [f"the entity {entity.name!r} is declared" for entity in dtd.entities()] if dtd else []
    # Where a file names a DTD, an undeclared entity is only a warning, and its character would be lost.
    entities += [f"line {entry.line}: {entry.message}" for entry in parser.error_log if "ENTITY" in entry.type_name]
    if entities:
        raise FactwhenError(f"{entities[0]}; factwhen expands no entities, so write the characters themselves")
    return root


def serialise(root: Element) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root.getroottree(), encoding="unicode")}\n'


def storable(text: str) -> str:
    """The text with one character in place of each that XML 1.0 cannot hold, so that offsets stay right."""
    return _FORBIDDEN.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def add(parent: Element, tag: str, attributes: dict[str, str] | None = None) -> Element:
    """A new last child, on a line of its own."""
    if next(iter(parent), None) is None:
        parent.text = parent.text or "\n"
    child = etree.SubElement(parent, tag, attributes)
    child.tail = "\n"
    return child


def remove(element: Element) -> None:
    """Take an element out with its line. lxml would take the text after it too."""
    parent, previous = element.getparent(), element.getprevious()
    assert parent is not None
    before, after = (parent.text if previous is None else previous.tail) or "", element.tail or ""
    joined = before.rstrip() + after if after.isspace() else before + after
    if previous is None:
        parent.text = joined
    else:
        previous.tail = joined
    parent.remove(element)


def fresh_ids(taken: Iterable[str | None], prefix: str = "") -> Iterator[str]:
    """Ids that count on from the highest taken."""
    numbers = (re.fullmatch(rf"{prefix}(\d{{1,100}})", key or "") for key in taken)
    first = max((int(number[1]) for number in numbers if number), default=0) + 1
    return (f"{prefix}{number}" for number in count(first))
