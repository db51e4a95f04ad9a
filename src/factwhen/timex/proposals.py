"""Dates that the model missed, of the few kinds that can be nothing else."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from factwhen.document import Span, Timex, TimexType
from factwhen.languages.language import Language
from factwhen.timex.spans import span

_REACH = 60
_CLOCK = r"[0-2]\d:[0-5]\d(?::[0-5]\d)?"
_IN_FIGURES = (
    r"(?:19|20)\d\d-[01]\d-[0-3]\d(?:T[\d:]+Z?)?|[0-3]?\d[/.][0-3]?\d[/.](?:19|20)\d\d|[0-3]\d/[0-3]\d/\d\d"
    rf"|(?<![^\n]){_CLOCK}(?!:\d)|{_CLOCK}(?= (?:UTC|GMT))|\d\d?:[0-5]\d[ap]"
)


def proposed(text: str, language: Language, found: Sequence[Timex], within: Span) -> Iterator[Timex]:
    """Seeds that start in a stretch of the text and lie within none of those `found`, which are in order."""
    for match in _sure(language).finditer(text, within[0], within[1] + _REACH):
        if match.start() >= within[1]:
            break
        i = bisect_right(found, match.start(), key=lambda timex: timex.start)
        if not (i and found[i - 1].end >= match.end()):
            yield span(text, *match.span(), TimexType.DATE)


@cache
def _sure(language: Language) -> re.Pattern[str]:
    """Not inside a path, an address or an identifier."""
    return re.compile(
        rf"\b(?=\w)(?<![/@#=_.:-])(?:{language.lexicon.sure}|{_IN_FIGURES})(?![\w/@]|[.-]\d|\.[a-z]{{2}})"
    )
