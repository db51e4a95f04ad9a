"""What a line's words and type say of its place in a block."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from factwhen.readers.pdf.lines import BULLET, Line, Page
from factwhen.structure.stamps import STAMP
from factwhen.structure.words import UNFINISHED

_ENUMERATED = re.compile(r"(?:[-–*]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]) ")
_FIELD = re.compile(r"[A-Z][\w-]{0,12}(?: [\w-]{1,12}){0,2}: ")
_STOP = re.compile(r"[.!?:;][\"”’»')\]\x01\x02⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
_SHORT = 0.7


@dataclass(frozen=True, slots=True)
class Setting:
    """How most of the document is set."""

    size: float = 10
    leading: float = 1.2
    """From one line to the next, in ems."""
    width: float = 0
    is_bold: bool = False
    is_fixed: bool = False

    @classmethod
    def of(cls, pages: list[Page]) -> "Setting":
        if not (lines := [line for page in pages for line in page.lines]):
            return cls()
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[round(line.size * 2) / 2] += len(line.text)
        steps = [((b.y - a.y) / a.size, b.text[0].islower()) for page in pages for a, b in pairwise(page.lines)]
        steps = sorted((step, runs_on) for step, runs_on in steps if 0.8 < step < 2.8)
        # Lines that are known to be of one sentence show the spacing best.
        sure = [step for step, runs_on in steps if runs_on] or [step for step, _ in steps[:1]] or [1.2]
        return cls(
            sizes.most_common(1)[0][0],
            sure[(len(sure) - 1) // 2],
            sorted(line.right - line.left for line in lines)[len(lines) * 9 // 10],
            sum(line.is_bold for line in lines) > len(lines) / 2,
            sum(line.is_fixed for line in lines) > len(lines) / 2,
        )

    def fills(self, line: Line) -> bool:
        return line.right - line.left >= _SHORT * self.width

    def is_code(self, line: Line) -> bool:
        return line.is_fixed and not self.is_fixed

    def are_apart(self, line: Line, other: Line) -> bool:
        return abs(line.y - other.y) > 1.4 * self.leading * line.size


def differ_in_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) > 0.12 * max(line.size, other.size)


def has_stop(line: Line) -> bool:
    return bool(_STOP.search(line.text[-20:]))


def is_unfinished(line: Line) -> bool:
    last = line.text.rpartition(" ")[2]
    return last in UNFINISHED or bool(re.search(r"(?:,|\w-|n['’]t|l['’])$", last[-3:]))


def is_item(text: str) -> bool:
    return bool(BULLET.match(text) or _ENUMERATED.match(text))


def is_field(line: Line) -> bool:
    return bool(_FIELD.match(line.text))


def is_entry(line: Line) -> bool:
    """Whether it opens as a log's line does."""
    stamp = STAMP.match(line.text)
    return bool(stamp and re.match(r"$|:| ?[-–—|] | [A-ZÀ-Ý]", line.text[stamp.end() :]))


def opens_in_lower_case(line: Line) -> bool:
    return line.text.lstrip("\"'“‘«(")[:1].islower() and not is_item(line.text)


def are_prose(lines: list[Line]) -> bool:
    """Among notes of a line each, the longest would pass for a full line."""
    return any(opens_in_lower_case(line) or has_stop(line) for line in lines)
