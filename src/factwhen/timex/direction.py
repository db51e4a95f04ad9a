"""Which way "Friday" or "28 December" points from the document's date."""

import re
from collections.abc import Sequence

from factwhen.document import Event, Time, Timex
from factwhen.languages.language import Language, follows
from factwhen.timex.links import LIKELY, Governor

_SIGNS: dict[Time | None, int] = {Time.NON_FUTURE: -1, Time.FUTURE: 1}
_CLAUSE_END = re.compile(r"[.;!?]\s")
_CLOSE = 30
"""An event within this many characters of a date is surely of its clause."""


def direction_of(timex: Timex, text: str, language: Language, governors: Sequence[Governor]) -> tuple[int, bool]:
    """Back (-1), ahead (1) or neither, by the time of the event that governs it; and whether that is beyond doubt."""
    if follows(text, timex, language.lexicon.since):
        return -1, True
    if follows(text, timex, language.lexicon.ahead):
        return 1, True
    if not governors:
        tense = tense_of(text, language, timex)
        return tense or -bool(re.search(language.lexicon.past, " ".join(_clause(text, timex)))), bool(tense)
    chances = dict(sorted(governors, key=lambda governor: governor.chance))
    around = _of_its_phrase(timex, text, list(chances)) or list(chances)
    signs = {_SIGNS.get(event.time, 0) for event in around}
    governor = max(around, key=lambda event: chances[event])
    is_limit = follows(text, timex, language.lexicon.deadline)
    if chances[governor] >= LIKELY:
        sign = _SIGNS.get(governor.time, 0)
        # A noun has no tense, so its time is a guess: "the March accession", "will be held at the summit on 24 April".
        agreeing = [event for event in around if event.time == governor.time and chances[event] >= LIKELY]
        is_guess = follows(text, timex, language.lexicon.noun) or all(
            follows(text, event, language.lexicon.noun) for event in agreeing
        )
        return sign, sign > 0 or not (is_limit or is_guess)
    if is_limit:
        return (1, True) if 1 in signs else (0, False)
    nearest = min(around, key=lambda event: abs(event.end - timex.start))
    sign = _SIGNS.get(nearest.time, 0)
    return sign, len(signs) == 1 and (
        abs(nearest.end - timex.start) <= _CLOSE or tense_of(text, language, timex) == sign
    )


def leaves_room(text: str, language: Language, timex: Timex, direction: int) -> bool:
    """Whether the sentence's words fail to bear out a direction: "he is sentenced on 7 May", "at large until 7 May"."""
    lexicon, clause = language.lexicon, " ".join(_clause(text, timex, 240))
    if re.search(lexicon.to_come, clause, re.IGNORECASE):
        return direction < 0
    return direction > 0 or not re.search(f"{lexicon.was}|{lexicon.past}", clause)


def _clause(text: str, timex: Timex, reach: int = 120) -> tuple[str, str]:
    before = _CLAUSE_END.split(text[max(0, timex.start - reach) : timex.start])[-1]
    return before, _CLAUSE_END.split(text[timex.end : timex.end + reach // 2])[0]


def _of_its_phrase(timex: Timex, text: str, events: Sequence[Event]) -> list[Event]:
    """Where the words show them: the ruling of "Wednesday's ruling"; not the saying of "leaves on Friday, he said"."""
    if re.match(r" ?['’]s\b", text[timex.end : timex.end + 4]):
        return [event for event in events if 0 < event.start - timex.end <= _CLOSE]
    if re.match(r"[ )]*,", text[timex.end : timex.end + 4]):
        before = [event for event in events if event.end <= timex.start]
        opens_a_clause = re.search(r"[,;:]\s*(?:\w+\W+){0,3}$", text[max(0, timex.start - _CLOSE) : timex.start])
        return [] if opens_a_clause else before
    return []


def tense_of(text: str, language: Language, timex: Timex) -> int:
    """By the auxiliaries of the timex's sentence: 1 for the future, -1 for the past, and otherwise 0."""
    before, after = _clause(text, timex)
    for sign, auxiliaries in ((1, language.lexicon.will), (-1, language.lexicon.was)):
        if re.search(auxiliaries, f"{before} {after}", re.IGNORECASE):
            return sign
    return 0
