"""Dates that the model missed, of the few kinds that can be nothing else."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from factwhen.document import Span, Timex, TimexType
from factwhen.languages.language import Language
from factwhen.timex.spans import span

_REACH = 60
_SECTION, _TABLE = 4000, 20_000
_CLOCK = r"[0-2]?\d:[0-5]\d(?::[0-5]\d)?"
_YEAR = r"(?:1[5-9]|20)\d\d"
_IN_FIGURES = "|".join(
    (
        r"(?:19|20)\d\d-[01]\d-[0-3]\d(?:T[\d:]+Z?)?|[0-3]?\d[/.][0-3]?\d[/.](?:19|20)\d\d|[0-3]\d/[0-3]\d/\d\d",
        rf"{_CLOCK}(?= (?:UTC|GMT))|\d\d?:[0-5]\d[ap]|(?<=[\[(]){_CLOCK}(?=\])|(?<=\()(?:{_YEAR}|\d\d:[0-5]\d)(?=\))",
        # What opens an entry of a log or a chronology.
        rf"(?<![^\n])(?:{_CLOCK}(?!:\d)|{_YEAR}(?=[.:]?\n| [-–—] |: )|[0-3]?\d/[01]?\d(?= [-–—] ))",
        r"(?<![^\n])(?P<cell>[0-2]?\d\.[0-5]\d)(?=: )",
        # A corpus's tokens.
        r"[0-3]?\d / [0-3]?\d / (?:19|20)?\d\d|[0-2]?\d : [0-5]\d(?= ?(?i:[ap](?: \. )?m)\b| [A-Z]{1,2}[SDM]T\b)",
    )
)


def proposed(text: str, language: Language, found: Sequence[Timex], within: Span) -> Iterator[Timex]:
    """Seeds that start in a stretch of the text and lie within none of those `found`, which are in order."""
    for match in _sure(language).finditer(text, within[0], within[1] + _REACH):
        if match.start() >= within[1]:
            break
        i = bisect_right(found, match.start(), key=lambda timex: timex.start)
        is_found = i and found[i - 1].end >= match.end()
        if not is_found and (
            _has_a_heading(text, language, match) if match["cell"] else not _numbers_a_section(text, match)
        ):
            yield span(text, *match.span(), TimexType.DATE)


def _has_a_heading(text: str, language: Language, match: re.Match[str]) -> bool:
    """Whether the 21.50 that opens a table's row is a time, and not a price."""
    heading = re.compile(rf"\n(?:{language.lexicon.time_column})\b[^\n:]{{0,20}}: ")
    return bool(heading.search("\n" + text[max(0, match.start() - _TABLE) : match.start()]))


def _numbers_a_section(text: str, match: re.Match[str]) -> bool:
    """Whether the 3.10 that opens a line follows a 3.9, or is followed by a 3.11."""
    if not (number := re.fullmatch(r"(\d\d?)\.(\d\d)", match[0])):
        return False
    neighbours = re.compile(rf"^{number[1]}\.0?(?:{int(number[2]) - 1}|{int(number[2]) + 1})\b", re.MULTILINE)
    return bool(neighbours.search(text, max(0, match.start() - _SECTION), match.end() + _SECTION))


@cache
def _sure(language: Language) -> re.Pattern[str]:
    """Not inside a path, an address or an identifier."""
    return re.compile(
        rf"\b(?=\w)(?<![/@#=_.:-])(?:{language.lexicon.sure}|{_IN_FIGURES})(?![\w/@]|[.-]\d|\.[a-z]{{2}})"
    )
