"""Inline XML seen as a text with spans, so that new elements can be wrapped round stretches of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from factwhen.document import Span
from factwhen.errors import FactwhenError
from factwhen.formats.xml.tree import Element

_MAX_DEPTH = 250
"""libxml2 reads 256 levels."""


@dataclass(slots=True)
class Node:
    element: Element
    start: int
    end: int
    children: "list[Node]" = field(default_factory=list)

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.children:
            yield from child.walk()


def lay_out(body: Element) -> tuple[str, Node]:
    """The element's text, and where each element inside it stands. Comments take up none of it."""
    parts: list[str] = []

    def visit(element: Element, start: int) -> Node:
        node = Node(element, start, start)
        if isinstance(element.tag, str):
            parts.append(element.text or "")
            node.end += len(parts[-1])
            for child in element:
                node.children.append(visit(child, node.end))
                parts.append(child.tail or "")
                node.end = node.children[-1].end + len(parts[-1])
        return node

    top = visit(body, 0)
    return "".join(parts), top


def trimmed(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    first = end - len(words.lstrip())
    return first, first + len(words.strip())


def wrap(top: Node, text: str, span: Span, element: Element) -> Span:
    """Put the element round the span, and return it. Tags cannot cross, so it may get only the span's longest part."""
    parent, (start, end) = top, span
    for _ in range(_MAX_DEPTH):
        first = bisect_right(parent.children, start, key=lambda child: child.end)
        last = bisect_left(parent.children, end, key=lambda child: child.start)
        touched = parent.children[first:last]
        if touched and touched[0].start <= start and end <= touched[0].end:
            parent = touched[0]
        elif touched and (touched[0].start < start or end < touched[-1].end):
            cut = touched[0].end if touched[0].start < start else touched[-1].start
            start, end = max(trimmed(text, start, cut), trimmed(text, cut, end), key=lambda part: part[1] - part[0])
        else:
            parent.children[first:last] = [Node(element, start, end, touched)]
            return start, end
    raise FactwhenError(f"more than {_MAX_DEPTH} marks nest at offset {start}, which is too deep for XML")


def rebuild(node: Node, text: str) -> None:
    """Make the tree of elements what the nodes say."""
    if not isinstance(node.element.tag, str):
        return
    edges = [*(child.start for child in node.children), node.end]
    node.element.text = text[node.start : edges[0]] or None
    for child, edge in zip(node.children, edges[1:], strict=True):
        node.element.append(child.element)
        rebuild(child, text)
        child.element.tail = text[child.end : edge] or None
