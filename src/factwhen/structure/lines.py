"""A text's lines, each apart from its quotation marks and its indent."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import TypeVar

from factwhen.document import BlockKind
from factwhen.structure.edits import BARRIER, FILLER, trimmed
from factwhen.structure.stamps import STAMP
from factwhen.structure.tags import Tags

Value = TypeVar("Value")

QUOTING = r"(?:[ \t]*+>(?!=))++"
ENTITY = r"&(?:\#\d{1,7}|\#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_LINE = re.compile(rf"(?P<marks>{QUOTING})?(?P<rest>[^\n\r\v\x85\u2028\u2029]*+)(?:\r\n|.|\Z)", re.DOTALL)
_LAID_OUT = re.compile(r"(?<!\n)\n(?!\n)|\r|</[a-z]|<br|<!--|^#+ [A-Z]|^```|^(?:From|Da):", re.MULTILINE)
_ALERT = re.compile(r"\[![A-Za-z]+\]")


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    end: int
    text: str
    """Without what is masked. It is empty for a blank line."""
    indent: int = 0
    depth: int = 0
    """How many times it is quoted."""
    kind: BlockKind | None = None
    """As a tag names it."""
    is_barrier: bool = False
    """Whether it is a blank line that stands for a tag or for what is left out."""


def is_tokenised(text: str) -> bool:
    """Whether the text is a corpus's: a sentence to a paragraph, with its punctuation set apart by spaces."""
    apart = len(re.findall(r"\S [.,?!](?!\S)", text))
    return apart > 0 and apart > len(re.findall(r"[a-z]{4}[.,?!](?!\S)", text)) and not _LAID_OUT.search(text.strip())


def lines_of(tags: Tags) -> list[Line]:
    """A line that is wholly masked is left out, so it does not part those around it."""
    lines = []
    for found in _LINE.finditer(tags.text):
        rest = found["rest"].replace(FILLER, "").replace("\ufeff", "")
        if not rest.strip() and FILLER in found["rest"] and not found["marks"]:
            continue
        start, end = trimmed(tags.text, found.start(), found.end("rest"))
        text = re.sub(ENTITY, lambda entity: html.unescape(entity[0]), rest) if "&" in rest else rest
        depth = (found["marks"] or "").count(">") + _at(tags.depths, start, 0)
        indent = len(text) - len(text.lstrip())
        is_barrier = found[0] == BARRIER
        lines.append(Line(start, end, text.strip(), indent, depth, _at(tags.kinds, start, None), is_barrier))
    return _without_false_quotes(lines, tags.text)


def _at(changes: list[tuple[int, Value]], offset: int, default: Value) -> Value:
    return changes[bisect_right(changes, offset, key=lambda change: change[0]) - 1][1] if changes else default


def _without_false_quotes(lines: list[Line], text: str) -> list[Line]:
    """The sign also means "more than", and Markdown's alerts use it for the writer's own words."""
    in_alert = False
    for i, line in enumerate(lines):
        in_alert = line.depth > 0 and (in_alert or bool(_ALERT.match(line.text)))
        if in_alert:
            lines[i] = replace(line, depth=line.depth - 1, text="" if _ALERT.fullmatch(line.text) else line.text)
        elif line.depth == 1 and line.text[:1].isdigit() and text[line.start] == ">" and not STAMP.match(line.text):
            before = lines[max(0, i - 2) : i]
            if not any(other.depth for other in before + lines[i + 1 : i + 2]) and not any(
                other.text.endswith(("wrote:", "scritto:")) for other in before
            ):
                lines[i] = replace(line, depth=0)
    return lines
