"""From lines to blocks, each with its kind."""

import re
from collections.abc import Iterator, Sequence

from factwhen.document import Block, BlockKind
from factwhen.structure.lines import Line
from factwhen.structure.shapes import WIDEST, Shape
from factwhen.structure.wrapping import spans_gap, unwrap

_RULE = re.compile(r"(?=.{3})(?:[-=*_~#─━—][ \t]*+)++|(?=.*--)[-=|:+ \t]++")


def lay_out(lines: Sequence[Line]) -> Iterator[Block]:
    """A rule, or a table's line of dashes, is in no block."""
    runs = list(_runs(lines))
    for number, (run, rule) in enumerate(runs):
        parts = unwrap(run, is_top=number == 0)
        is_bare = [len(part) == 1 and _is_bare(part[0]) for part in parts]
        for i, part in enumerate(parts):
            is_final = i == len(parts) - 1
            if is_bare[i] and any(is_bare[max(0, i - 1) : i] + is_bare[i + 1 : i + 2]):
                usual = BlockKind.LIST_ITEM
            elif is_bare[i] and part[0].width < WIDEST and (not is_final or (i == 0 and number < len(runs) - 1)):
                usual = BlockKind.HEADING
            else:
                usual = BlockKind.PARAGRAPH
            yield Block(part[0].line.start, part[-1].line.end, _marked_kind(part, rule * is_final) or usual)


def _runs(lines: Sequence[Line]) -> Iterator[tuple[list[Shape], str]]:
    """Lines that no blank line, rule or change of quoting parts; each run with the rule under it, if there is one."""
    run: list[Shape] = []
    is_apart = False
    for line in lines:
        is_rule = bool(_RULE.fullmatch(line.text))
        shape = Shape.of(line) if line.text and not is_rule else None
        is_cut = shape and run and (line.depth != run[-1].line.depth or (is_apart and not spans_gap(run[-1], shape)))
        if run and (is_rule or is_cut or line.is_barrier):
            yield run, line.text * (is_rule and not is_apart)
            run = []
        run += [shape] if shape else []
        is_apart = not shape
    if run:
        yield run, ""


def _is_bare(shape: Shape) -> bool:
    """Whether a line is unmarked and unpunctuated, as a heading or a note is."""
    is_marked = shape.mark or shape.is_entry or shape.has_columns
    return not (is_marked or shape.has_stop or shape.words[-1] in ",;:")


def _marked_kind(part: list[Shape], rule: str) -> BlockKind | None:
    first, text = part[0], part[0].line.text
    if first.line.kind or first.mark.startswith("#"):
        return first.line.kind or BlockKind.HEADING
    if first.mark:
        return BlockKind.LIST_ITEM
    if text.startswith("|") or " | " in text or ("|" in text and "|" in rule):
        return BlockKind.TABLE_ROW
    if len(part) == 1 and (first.is_bold or (re.fullmatch(r"-+|=+|~+", rule) and not first.has_stop)):
        return BlockKind.HEADING
    if first.is_entry:
        return BlockKind.LIST_ITEM
    return BlockKind.TABLE_ROW if first.has_columns and not part[-1].has_stop else None
