"""From lines to blocks: which line breaks only wrap a sentence, and what each block is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from factwhen.document import BlockKind
from factwhen.structure import words
from factwhen.structure.lines import Line
from factwhen.structure.stamps import STAMP

HEADING_MARK = r"\#{1,6}[ \t]+"
ITEM_MARK = r"""(?: (?: [-*+–] | \d{1,3}(?:\.\d\d?)*[.)] | \(?(?:[a-z]|[ivx]{2,4})\) | \(\d\d?\) ) [ \t\xa0]+
                  | [•◦▪‣·●○■□➢►\uf0b7] [ \t\xa0]* ) (?: \[[ xX]\] [ \t]+ )?"""
_HEADING = re.compile(HEADING_MARK)
_ITEM = re.compile(rf"{ITEM_MARK} | -(?=[^\W\d]{{2}})", re.VERBOSE)
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_RULE = re.compile(r"(?=.{3})(?:[-=*_~#─━—][ \t]*+)++|(?=.*--)[-=|:+ \t]++")
_COLUMNS = re.compile(r"\S(?:\t| {3}| \| )")
_STOP = re.compile(r"""[.!?…]["'’”»)\]]*$""")
_ABBREVIATION = re.compile(r"(?:\b[A-Z][a-z]{0,3}|\.\w{1,3}|\b[a-z]{1,3})\.$")
_LOOKS = 3
"""How many lines on each side show the width of the page."""
_WIDEST = 130
"""No line this long was wrapped."""


@dataclass(frozen=True, slots=True)
class _Shape:
    """What a line shows by itself."""

    line: Line
    words: str
    """Without its mark and its emphasis."""
    mark: str
    stamp: re.Match[str] | None

    @classmethod
    def of(cls, line: Line) -> "_Shape":
        mark = _HEADING.match(line.text) or _ITEM.match(line.text)
        text = re.sub(r"\*+|~~|`|\b_+|(?<!_)_++\b", "", line.text[mark.end() if mark else 0 :]).strip() or line.text
        return cls(line, text, mark[0].strip() if mark else "", STAMP.match(text))

    @property
    def has_stop(self) -> bool:
        return bool(_STOP.search(self.words[-8:]))

    @property
    def first_word(self) -> str:
        return re.split(r"[\s,]", self.words[:40].lstrip("\"'“‘«(["), maxsplit=1)[0]

    @property
    def is_unfinished(self) -> bool:
        *before, last = self.words[-40:].split()
        if last in ("in", "on") and before and before[-1].lower() in words.PHRASAL:
            return False
        return last in words.UNFINISHED or last[-1] in ",(-–—&" or last.endswith(("n't", "n’t", "l'", "l’"))

    @property
    def is_entry(self) -> bool:
        """Whether it opens as a log's line does, and not as a sentence that starts with a date."""
        if not self.stamp:
            return False
        rest = self.words[self.stamp.end() :]
        is_timed = self.stamp["clock"] or self.stamp["its_clock"] or self.stamp[0][-1] == "]"
        return bool(re.match(r" ?[-–—:|]|\t|  | [A-ZÀ-Ý]", rest) or (is_timed and re.match(r" \S|$", rest)))

    @property
    def has_columns(self) -> bool:
        return bool(_COLUMNS.search(self.line.text, len(self.mark)))

    @property
    def is_alone(self) -> bool:
        """Whether no other line can share its block."""
        return self.mark.startswith("#") or self.line.text.startswith("|")


def lay_out(lines: Sequence[Line]) -> Iterator[tuple[Line, Line, BlockKind]]:
    """The first and last line of each block, with its kind. A rule, or a table's line of dashes, is in none."""
    last = max((i for i, line in enumerate(lines) if line.text), default=0)
    end = 0
    for (is_text, _), group in groupby(lines, lambda line: (_is_text(line), line.depth)):
        run = list(group)
        end += len(run)
        if is_text:
            below = lines[end].text if end < len(lines) else ""
            yield from _blocks([_Shape.of(line) for line in run], below, is_last=end > last)


def _is_text(line: Line) -> bool:
    return bool(line.text) and not _RULE.fullmatch(line.text)


def _blocks(run: list[_Shape], below: str, *, is_last: bool) -> Iterator[tuple[Line, Line, BlockKind]]:
    is_underlined = bool(re.fullmatch(r"-+|=+|~+", below)) and not run[-1].has_stop and not run[-1].mark
    signs = _signs(run)
    parts = [[run[0]]]
    for i, shape in enumerate(run[1:]):
        if _goes_on(run, i, signs, parts[-1][0]):
            parts[-1].append(shape)
        else:
            parts.append([shape])
    is_note = [len(part) == 1 and _is_bare(part[0]) for part in parts]
    for i, part in enumerate(parts):
        first = part[0]
        if kind := _marked_kind(first, below):
            pass
        elif len(part) == 1 and ((is_underlined and part is parts[-1]) or _is_bold_heading(first)):
            kind = BlockKind.HEADING
        elif not is_note[i]:
            kind = BlockKind.PARAGRAPH
        elif (i and is_note[i - 1]) or any(is_note[i + 1 : i + 2]):
            kind = BlockKind.LIST_ITEM
        else:
            heads = part is not parts[-1] or not (i or is_last)
            kind = BlockKind.HEADING if heads and len(first.words) < _WIDEST else BlockKind.PARAGRAPH
        yield first.line, part[-1].line, kind


def _is_bare(shape: _Shape) -> bool:
    """Whether a line is unmarked and unpunctuated, as a heading or a note is."""
    return not (shape.mark or shape.is_entry or shape.has_stop or shape.has_columns or shape.words[-1] in ",;:")


def _is_bold_heading(shape: _Shape) -> bool:
    return bool(_BOLD.fullmatch(shape.line.text)) and not shape.has_stop


def _marked_kind(first: _Shape, below: str) -> BlockKind | None:
    if first.line.kind or first.mark.startswith("#"):
        return first.line.kind or BlockKind.HEADING
    if first.line.text.startswith("|") or " | " in first.line.text or ("|" in first.line.text and "|" in below):
        return BlockKind.LIST_ITEM if first.mark else BlockKind.TABLE_ROW
    if first.mark or first.is_entry:
        return BlockKind.LIST_ITEM
    return BlockKind.TABLE_ROW if first.has_columns and not first.has_stop else None


def _signs(run: list[_Shape]) -> list[bool | None]:
    """For each line break, whether the words beside it show a wrapped sentence, a new one, or neither."""
    # Notes that are typed without capitals or stops.
    is_jotted = (
        len(run) > 1
        and all(shape.words[0].islower() and not shape.is_unfinished and len(shape.words) < 60 for shape in run)
        and not any(re.search(r"[.!?](?!\S)", shape.words) for shape in run)
    )
    signs: list[bool | None] = []
    for above, below in pairwise(run):
        opens = below.first_word in words.OPENERS or bool(re.match(r"L['’]\w|—", below.first_word))
        if is_jotted or below.mark or below.is_alone or above.is_alone:
            signs.append(None)
        elif above.is_unfinished:
            signs.append(None if opens and above.words[-1] == "," else True)
        elif below.stamp or below.first_word.startswith(("http", "www.")):
            signs.append(None)
        elif below.first_word[:1].islower():
            signs.append(True)
        else:
            signs.append(False if opens and not above.has_stop else None)
    return signs


def _goes_on(run: list[_Shape], i: int, signs: list[bool | None], first: _Shape) -> bool:
    """Whether line i + 1 is of the same block as line i. `first` is that block's first line."""
    above, below = run[i], run[i + 1]
    near = slice(max(0, i - _LOOKS), i + _LOOKS + 1)
    if above.is_alone or below.is_alone or (above.has_columns and below.has_columns and _are_cells(above, below)):
        return False
    if above is first and above.stamp and above.stamp["clock"] == above.words.rstrip(":"):
        return not (below.mark or below.is_entry)
    is_wrapped = any(signs[near])
    is_full = _is_full(above, below, run[near.start : near.stop + 1], is_wrapped=is_wrapped)
    is_open = not above.has_stop and above.words[-1] not in ":;"
    if below.mark:
        # Wrapping can put a dash, or the number that ends a sentence, at the start of a line.
        is_lone = not first.mark and not any(shape.mark for shape in run[i + 2 : near.stop + 1])
        return is_lone and is_open and below.mark[0] not in "•*" and (is_full or bool(above.is_unfinished))
    if below.is_entry and (first.is_entry or not is_open):
        return bool(signs[i]) and not re.match(
            r"\S* ?[-–—:|] ", below.words[len(below.stamp[0]) :] if below.stamp else ""
        )
    if signs[i]:
        return True
    if above is first and (_is_bold_heading(above) or (above.stamp and above.stamp[0] == above.words)):
        return False
    if not is_open:
        return (len(above.line.text) < _WIDEST and is_full) or bool(_ABBREVIATION.search(above.words[-8:]))
    if signs[i] is False or (above.has_columns and below.has_columns) or not is_full:
        return False
    # With no sure sign of wrapping, lines are one sentence only if it comes to a stop.
    is_hanging = bool(first.mark or first.is_entry) and below.line.indent > first.line.indent
    stops = any(re.search(r"[.!?](?!\w)", shape.words) for shape in run[i + 1 : i + 3])
    return is_wrapped or is_hanging or (stops and False not in signs[near])


def _are_cells(above: _Shape, below: _Shape) -> bool:
    return any(mark in above.line.text and mark in below.line.text for mark in ("\t", " | "))


def _is_full(above: _Shape, below: _Shape, around: list[_Shape], *, is_wrapped: bool) -> bool:
    """Whether the next word would not have fitted on the line. People and proportional fonts wrap loosely."""
    reach = len(above.line.text) + 1 + len(below.line.text.split(maxsplit=1)[0])
    width = max((len(shape.line.text) for shape in around if "://" not in shape.line.text), default=0)
    if is_wrapped:
        return reach > 0.7 * min(width, 90)
    return reach > 0.9 * width and reach > 35 and len(above.line.text) < _WIDEST
