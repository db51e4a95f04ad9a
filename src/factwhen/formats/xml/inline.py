"""Inline XML seen as a text with spans, so that new elements can be wrapped round stretches of it."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from factwhen.document import Span
from factwhen.formats.xml.tree import Element
from factwhen.structure.edits import trimmed

_FREE = re.compile(b"\x01+")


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


def wrap(
    body: Element, marks: Iterable[tuple[Element, Span]], closed: Collection[str], barred: Iterable[Span] = ()
) -> dict[Element, Span]:
    """Put each element round its span, and say what it got. Earlier ones choose first.

    A new element holds only text, and none goes inside another, a `closed` tag or a `barred` span. So it may get only
    the longest free part of its span, or be left out.
    """
    text, top = lay_out(body)
    runs = list(_runs(top, closed))
    starts = [run.start for run in runs]
    free = bytearray(len(text))
    for run in runs:
        free[run.start : run.end] = b"\x01" * (run.end - run.start)
    for start, end in barred:
        free[start:end] = bytes(end - start)
    parents = {node.element: node for node in top.walk()}
    placed = {}
    for element, span in marks:
        parts = (trimmed(text, *part) for found in _FREE.finditer(free, *span) for part in _cut(found.span(), starts))
        start, end = max(parts, key=lambda part: part[1] - part[0], default=(0, 0))
        if start < end:
            free[start:end] = bytes(end - start)
            parents[runs[bisect_right(starts, start) - 1].element].children.append(Node(element, start, end))
            placed[element] = start, end
    _rebuild(top, text)
    return placed


def _runs(node: Node, closed: Collection[str]) -> Iterator[Node]:
    """The stretches of text between tags, in order, each with the element that holds it."""
    if node.element.tag not in closed:
        start = node.start
        for child in node.children:
            yield from [Node(node.element, start, child.start)] * (start < child.start)
            yield from _runs(child, closed)
            start = child.end
        yield from [Node(node.element, start, node.end)] * (start < node.end)


def _cut(span: Span, edges: Sequence[int]) -> Iterator[Span]:
    start, end = span
    return pairwise([start, *edges[bisect_right(edges, start) : bisect_right(edges, end - 1)], end])


def _rebuild(node: Node, text: str) -> None:
    """Make the tree of elements what the nodes say."""
    if not isinstance(node.element.tag, str):
        return
    node.children.sort(key=lambda child: (child.start, child.end))
    edges = [*(child.start for child in node.children), node.end]
    node.element.text = text[node.start : edges[0]] or None
    for child, edge in zip(node.children, edges[1:], strict=True):
        node.element.append(child.element)
        _rebuild(child, text)
        child.element.tail = text[child.end : edge] or None
