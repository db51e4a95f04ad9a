"""What the ranker is told of a single event or date. Their order is part of a ranker's format."""

import math
import re
from collections.abc import Sequence
from datetime import date as Day
from itertools import pairwise

from factwhen.anchoring.scene import Date
from factwhen.document import Certainty, Document, Polarity, Relation, Time, Timex
from factwhen.languages import language_of
from factwhen.languages.language import follows
from factwhen.timex.links import Implied, Linked

_AGES = (-math.inf, -366, -31, -7, 0, 1, 2, 8, 32, 366, 3653, math.inf)
"""In days before the writing."""
_LENGTHS = (0, 2, 8, 32, 200, 367, math.inf)
EVENT_TRAITS, DATE_TRAITS = 17, 32


def event_traits(linked: Linked) -> list[float]:
    event = linked.event
    implied = {link.target: link for link in linked.links if isinstance(link.target, Implied)}
    today = implied.get(Implied.DOCUMENT_DATE)
    return [
        (event.score or 0) / 3,
        event.confidence or 0,
        *(event.certainty == certainty for certainty in Certainty),
        *(event.time == time for time in Time),
        *(event.polarity == polarity for polarity in Polarity),
        *(implied[date].chance if date in implied else 0 for date in Implied),
        today.chance if today and today.relation == Relation.SIMULTANEOUS else 0,
        max((link.chance for link in linked.links if isinstance(link.target, Timex)), default=0),
        event.text[:1].isupper(),
    ]


def date_traits(document: Document, date: Date) -> list[float]:
    timex, text, lexicon = date.timex, document.text, language_of(document).lexicon
    written = timex.value if date.number is None else document.date_at(timex.start)
    age = length = math.nan
    if timex.earliest and timex.latest:
        first = timex.earliest.date()
        last = first if "T" in timex.value.removesuffix("_REF")[4:] else timex.latest.date()
        length = (last - first).days + 1
        if written:
            today = Day.fromisoformat(written[:10])
            age = (today - min(max(today, first), last)).days
    before = text[max(0, timex.start - 2) : timex.start] if date.number is not None else ""
    return [
        date.number is None,
        bool(re.search(r"T\d", timex.value)),
        bool(re.search(r"T[A-Z]{2}$", timex.value)),
        timex.value == "PRESENT_REF",
        timex.value.endswith("_REF"),
        "X" in date.day,
        *_bucket(age, _AGES),
        *_bucket(length, _LENGTHS),
        bool(re.search(r"\d{4}", timex.text)),
        bool(re.search(r"\d", timex.text)),
        "(" in before,
        date.number is not None and bool(re.match(r" ?['’]s\b", text[timex.end : timex.end + 4])),
        date.number is not None and bool(re.match(r" ?[-–—:|]", text[timex.end : timex.end + 2])),
        *(follows(text, timex, words) for words in (lexicon.bound, lexicon.deadline, lexicon.noun, lexicon.aside)),
    ]


def _bucket(number: float, edges: Sequence[float]) -> list[bool]:
    return [low <= number < high for low, high in pairwise(edges)]
