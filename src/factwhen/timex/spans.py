"""Spans of time expressions, and the words in them."""

import re
from dataclasses import replace

from factwhen.document import Timex, TimexType

WORD = re.compile(
    r"""
      [ap] \.m\. | [ap] \ \.\ m\b (?:\ \.)? | [ad]\.C\.
    | (?: \d\d? (?:\ :\ \d\d){1,2} | \d\d? (?:\ /\ \d{1,4}){2} ) (?!\d) \w* | (?<=\bore\ ) \d\d?,\d\d\b
    | \w+ (?: (?<=\d) (?: [/.:+-] | ,(?=\d{3}\b) ) \d\w* )* [°*]?
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""Figures that a mark joins, as in 19/05/2019, are one word. So they are as a corpus's tokens: 9 : 25 a . m ."""
_STRAY_START = re.compile(r"(?:\W(?<!['’])|['’](?!\d))*")
_STRAY_END = re.compile(r"(?:\s+\W+|[,;:!?)(\]\"”»–—-]+|(?:(?<=\d)|(?<=[a-z]{5}))\.)$")


def span(text: str, start: int, end: int, kind: TimexType) -> Timex:
    return Timex(start, end, text[start:end], type=kind)


def trimmed(timex: Timex) -> Timex:
    """Less any punctuation at its ends."""
    stray = _STRAY_START.match(timex.text)
    skipped = stray.end() if stray else 0
    words = _STRAY_END.sub("", timex.text[skipped:])
    return replace(timex, start=timex.start + skipped, end=timex.start + skipped + len(words), text=words)
