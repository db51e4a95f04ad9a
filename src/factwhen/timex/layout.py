"""Where a date stands on the page: a heading or a stamp gives its date to what follows, and an aside does not."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factwhen.document import BlockKind, Document, Timex
from factwhen.languages import language_of
from factwhen.languages.language import follows

_SHORT_LINE = 70
_QUOTATION = re.compile(r'"[^"\n]{1,1500}"|“[^“”\n]{1,1500}”|«[^«»\n]{1,1500}»')
_STAMP_END = re.compile(r"[^\S\n]*(?:[-–—.:|\])(\n]|$|[A-Z@<])|\s\s")


class Layout(NamedTuple):
    is_heading: bool
    """Whether its line is a heading, or holds little else."""
    is_declared: bool
    """As in "Date: 5 May" and "all of this took place on 5 May"."""
    is_stamp: bool
    """Whether it opens an entry of a log, a diary or a chat, and is no part of its sentence."""
    opens_line: bool
    opens_clause: bool
    in_item: bool
    in_short_line: bool
    in_brackets: bool
    in_quotation: bool
    is_aside: bool
    is_bound: bool
    qualifies_a_noun: bool


def layouts(document: Document) -> Iterator[tuple[int, Layout]]:
    """Each timex's line, by number, and its layout."""
    text, lexicon, timexes = document.text, language_of(document).lexicon, document.timexes
    low = text.rfind("\n", 0, timexes[0].start) + 1
    high = text.find("\n", timexes[-1].end) % (len(text) + 1)
    lines = [line.span() for line in re.compile(r"[^\n]+").finditer(text, low, high)]
    quotations = [quotation.span() for quotation in _QUOTATION.finditer(text, low, high)]
    opened_to = -1
    for timex in timexes:
        number = bisect_right(lines, timex.start, key=lambda line: line[0])
        first, last = lines[number - 1]
        # In "5 May, 10:00" both open the line.
        lead = text[max(first, opened_to, timex.start - _SHORT_LINE) : timex.start]
        rest = text[timex.end : min(last, timex.end + _SHORT_LINE)]
        opens = bool(re.fullmatch(rf"\W*(?:(?:{lexicon.leads})\b\W*)?", lead, re.IGNORECASE))
        opened_to = timex.end if opens else opened_to
        is_signed = bool(re.fullmatch(r"[\w @.-]{1,30}[\[(]", lead) and re.match(r"[\])]\W*(?:$|:)", rest))
        kind = _kind(document, timex)
        is_short = last - first <= _SHORT_LINE
        layout = Layout(
            is_heading=kind == BlockKind.HEADING or (opens and is_short and len(re.findall(r"[^\W\d]+", rest)) < 2),
            is_declared=bool(re.search(rf"(?:{lexicon.declares})\W*$", lead, re.IGNORECASE)),
            is_stamp=is_signed or (opens and bool(_STAMP_END.match(rest))),
            opens_line=opens,
            opens_clause=opens or bool(re.search(r"[.;:!?]\s+(?:\w+\W+){0,2}$", lead)),
            in_item=kind in (BlockKind.LIST_ITEM, BlockKind.TABLE_ROW),
            in_short_line=is_short,
            in_brackets=lead.rfind("(") > lead.rfind(")") and not opens,
            in_quotation=_is_within(quotations, timex),
            is_aside=follows(text, timex, lexicon.aside),
            is_bound=follows(text, timex, lexicon.bound),
            qualifies_a_noun=follows(text, timex, lexicon.noun) or rest.startswith(("'s", "’s")),
        )
        yield number, layout


def _kind(document: Document, timex: Timex) -> BlockKind | None:
    i = bisect_right(document.blocks, timex.start, key=lambda block: block.start)
    return document.blocks[i - 1].kind if i else None


def _is_within(spans: Sequence[tuple[int, int]], timex: Timex) -> bool:
    i = bisect_right(spans, timex.start, key=lambda span: span[0])
    return bool(i) and timex.end <= spans[i - 1][1]
