"""Quoted and forwarded messages: which lines are their headers, and when the others were written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from factwhen.document import DateOrder, Span
from factwhen.structure import words
from factwhen.structure.lines import Line
from factwhen.structure.stamps import DATE, date_in

_KEYS = "|".join((*words.SENDER, *words.SENT, *words.DATE, *words.SUBJECT, *words.OTHER_HEADERS, r"x-[\w-]{1,40}"))
_FIELD = re.compile(rf"[*_]{{0,2}}(?P<key>{_KEYS})[*_]{{0,2}} ?:[*_]{{0,2}}(?P<value>.*)", re.IGNORECASE)
_FORWARDED, _END = (
    re.compile(rf"[-_=* ]*+(?:{phrase})[-_=*: ]*+", re.IGNORECASE)
    for phrase in (words.FORWARDED, words.END_OF_FORWARDED)
)
_OPENS_ATTRIBUTION = re.compile(r"[-_ ]*+(?:On|Il|In data)\b")
_ATTRIBUTION = re.compile(
    r".*\b(?:wrote|writes|(?P<italian>ha scritto|scrisse))(?P<when> (?:on|il) .{6,60})?(?: ?:| -+)"
)
_GMAIL = re.compile(r"\d{4}[-/]\d.{0,120}<[^<>@]+@[^<>]+> ?:?")
_PRINTED = re.compile(r"[^<>:]{0,60}<[^<>@]+@[^<>]+>")
_ADDRESS = re.compile(r"\w@\w")
_MEMO = re.compile(r"\W*+(?:\w+ )?(?:memo(?:randum)?|promemoria)\W*+", re.IGNORECASE)
_LONGEST = 300
"""Characters of a line that introduces a message."""


class Quote(NamedTuple):
    """The message that a line belongs to."""

    date: str | None = None


class _Header(NamedTuple):
    end: int
    """The number of the line after it."""
    date: str | None
    has_fields_only: bool = False
    is_attribution: bool = False
    """Whether it may stand outside the quotation that it introduces."""


@dataclass(frozen=True, slots=True)
class Messages:
    quotes: list[Quote | None]
    """For each line; None for the writer's own."""
    headers: list[Span]
    own_date: str | None
    """That of a header with which the text opens, as a pasted mail or a memo does."""


def find_messages(lines: Sequence[Line], order: DateOrder | None, known_date: str | None) -> Messages:
    """`known_date` outranks the text's own header, which is then a quoted message's if its day differs."""
    quotes: list[Quote | None] = []
    headers: list[Span] = []
    at_depth: dict[int, Quote] = {}
    own_date, is_top = None, True
    while (i := len(quotes)) < len(lines):
        line = lines[i]
        if not (
            header := line.text
            and (_printed(lines, i, order) or _forwarded(lines, i, order) or _attribution(lines, i, order))
        ):
            is_end = len(line.text) < _LONGEST and _END.fullmatch(line.text)
            if is_end or (not line.depth and re.match(r"#{1,6} ", line.text)):
                at_depth = {depth: quote for depth, quote in at_depth.items() if depth < line.depth}
            headers += [(line.start, line.end)] * bool(is_end)
            quotes.append(at_depth.get(line.depth, Quote() if line.depth else None))
            is_top = is_top and (not line.text or bool(_MEMO.fullmatch(line.text)))
            continue
        is_own = is_top and header.has_fields_only and not line.depth
        if is_own and not (known_date and header.date and header.date[:10] != known_date[:10]):
            own_date, depth = header.date, 0
        else:
            body = lines[_next_with_text(lines, header.end)]
            is_outside = header.is_attribution and body.depth == line.depth + 1
            depth = body.depth if is_outside else lines[header.end - 1].depth
            at_depth = {d: quote for d, quote in at_depth.items() if d < depth} | {depth: Quote(header.date)}
        headers.append((line.start, lines[header.end - 1].end))
        quotes += [at_depth.get(depth)] * (header.end - i)
        is_top = False
    return Messages(quotes, headers, own_date)


def _next_with_text(lines: Sequence[Line], first: int) -> int:
    """Tags and word processors leave several blank lines where a mail has one."""
    return next((i for i in range(first, min(first + 16, len(lines))) if lines[i].text), min(first, len(lines) - 1))


def _forwarded(lines: Sequence[Line], first: int, order: DateOrder | None) -> _Header | None:
    """A block of fields such as "From:", perhaps under a line that announces it."""
    text = lines[first].text
    is_announced = len(text) < _LONGEST and bool(_FORWARDED.fullmatch(text))
    if not (is_announced or _FIELD.match(text)):
        return None
    fields, end = _fields(lines, _next_with_text(lines, first + 1) if is_announced else first)
    sender = next((key for key in words.SENDER if key in fields), None)
    order = DateOrder.DAY_FIRST if sender in words.ITALIAN_SENDER else order
    date = next((date_in(fields[key][:_LONGEST], order) for key in (*words.SENT, *words.DATE) if key in fields), None)
    if is_announced:
        return _Header(end, date) if fields else _Header(first + 1, None) if text[0] in "-_=" or ":" in text else None
    # A journey has its "From", "To" and "Date" too.
    is_no_journey = fields.keys() & {*words.SENT, *words.SUBJECT} or (date and not fields.keys() & {"to", "a"})
    is_mail = sender and (is_no_journey or _ADDRESS.search(fields[sender]))
    return _Header(end, date, has_fields_only=True) if is_mail and len(fields) > 1 else None


def _printed(lines: Sequence[Line], first: int, order: DateOrder | None) -> _Header | None:
    """A sender and a date on one line, above "To:", as Gmail prints each message of a thread."""
    sender = len(lines[first].text) < _LONGEST and _PRINTED.match(lines[first].text)
    if not (sender and (date := date_in(lines[first].text[sender.end() :], order))):
        return None
    fields, end = _fields(lines, _next_with_text(lines, first + 1))
    return _Header(end, date, has_fields_only=True) if fields.keys() & {"to", "a"} else None


def _fields(lines: Sequence[Line], first: int) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    key, end, i = "", first, first
    # A blank line ends the header, unless a word processor has made each field a paragraph.
    is_spaced = first + 1 < len(lines) and not lines[first + 1].text
    while i < min(len(lines), first + 60) and lines[i].depth == lines[first].depth:
        line, field = lines[i], _FIELD.match(lines[i].text)
        if field and field["key"].lower() not in fields:
            key = field["key"].lower()
            fields[key] = field["value"].strip()
        elif key and i == end and not field and _is_folded(lines, i, fields[key]):
            fields[key] += " " + line.text
        elif line.text or not key or not is_spaced or (len(fields) == 1 and key in words.SUBJECT):
            break
        i += 1
        end = i if line.text else end
    return fields, end


def _is_folded(lines: Sequence[Line], i: int, value: str) -> bool:
    """Whether this line goes on with the field above it, and is not the message's first."""
    if not lines[i].text or _FORWARDED.fullmatch(lines[i].text[:_LONGEST]):
        return False
    is_among_fields = i + 1 < len(lines) and _FIELD.match(lines[i + 1].text) and lines[i].text[-1] not in ".!?"
    return bool(is_among_fields) or value.endswith((",", ";", "<")) or lines[i].indent > lines[i - 1].indent + 1


def _attribution(lines: Sequence[Line], first: int, order: DateOrder | None) -> _Header | None:
    """A line such as "On 5 March 2020, Ann wrote:", which may be wrapped."""
    text, end = lines[first].text, first + 1
    if len(text) > _LONGEST:
        return None
    if is_dated := bool(_OPENS_ATTRIBUTION.match(text)):
        while not _ATTRIBUTION.fullmatch(text) and end < min(first + 3, len(lines)):
            if not 0 < len(lines[end].text) < _LONGEST or _OPENS_ATTRIBUTION.match(lines[end].text):
                return None
            text, end = f"{text} {lines[end].text}", end + 1
    found = _ATTRIBUTION.fullmatch(text) if text[-1] in ":-" else None
    if not (found or _GMAIL.fullmatch(text)):
        return None
    text = " ".join(text.split())
    date = DATE.search(text)
    # Prose also says who wrote what, and when: there, nothing shows where the quotation ends.
    opens_with_date = date and len(text[: date.start()].split()) <= 2
    is_its_date = opens_with_date or (date and found and found["when"] and text.endswith(f"{date[0]}:"))
    is_mail = is_its_date and date and (date["hour"] or _ADDRESS.search(text))
    is_above_quote = lines[_next_with_text(lines, end)].depth > lines[first].depth
    name = re.sub(r"<[^<>]*>", "", text[date.end() :] if date and opens_with_date else DATE.sub("", text))
    is_short = len(name.split()) <= (10 if is_dated else 5) and not re.search(r"[a-z]{4}[.!?] ", name)
    if not (is_short and (is_above_quote or is_mail)):
        return None
    order = DateOrder.DAY_FIRST if found and found["italian"] else order
    return _Header(end, date_in(text, order) if is_its_date else None, is_attribution=True)
