"""What a sentence shows of the way that "Friday" or "28 December" points."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from factwhen.document import Event, Time, Timex
from factwhen.languages.language import Language, follows
from factwhen.timex.links import Governor

_SIGNS: dict[Time | None, int] = {Time.NON_FUTURE: -1, Time.FUTURE: 1}
_CLAUSE_END = re.compile(r"[.;!?]\s")
_CLOSE = 30
"""An event within this many characters of a date is surely of its clause."""


class Cues(NamedTuple):
    """Each is negative if it points back and positive if it points ahead."""

    since: float
    due: float
    tense: float
    past_words: float
    future_words: float
    deadline: float
    verb: float = 0
    """The time of the event that most likely governs the date, times that chance. So are the next two."""
    noun: float = 0
    """A noun has no tense, so its time is a guess: "the March accession"."""
    infinitive: float = 0
    """It is to come only as seen from its main verb: "were told to leave"."""
    likeliest: float = 0
    vote: float = 0
    nearest: float = 0
    all_agree: float = 0
    deadline_to_come: float = 0


def cues_of(timex: Timex, text: str, language: Language, governors: Sequence[Governor]) -> Cues:
    lexicon, clause = language.lexicon, " ".join(_clause(text, timex, 240))
    cues = Cues(
        since=-follows(text, timex, lexicon.since),
        due=follows(text, timex, lexicon.ahead),
        tense=tense_of(text, language, timex),
        past_words=-bool(re.search(f"{lexicon.was}|{lexicon.past}", clause, re.IGNORECASE)),
        future_words=bool(re.search(lexicon.to_come, clause, re.IGNORECASE)),
        deadline=follows(text, timex, lexicon.deadline),
    )
    if not governors:
        return cues
    chances = dict(sorted(governors, key=lambda governor: governor.chance))
    around = _of_its_phrase(timex, text, list(chances)) or list(chances)
    signs = {event: _SIGNS.get(event.time, 0) for event in around}
    governor = max(around, key=lambda event: chances[event])
    is_noun = follows(text, timex, lexicon.noun) or follows(text, governor, lexicon.noun)
    is_infinitive = bool(re.search(lexicon.infinitive, text[max(0, governor.start - 8) : governor.end]))
    weight = signs[governor] * chances[governor]
    return cues._replace(
        verb=weight * (not is_noun and not is_infinitive),
        noun=weight * is_noun,
        infinitive=weight * (is_infinitive and not is_noun),
        likeliest=signs[governor],
        vote=sum(signs[event] * chances[event] for event in around) / (sum(map(chances.__getitem__, around)) + 0.1),
        nearest=signs[min(around, key=lambda event: abs(event.end - timex.start))],
        all_agree=signs[governor] * (len(set(signs.values())) == 1),
        deadline_to_come=cues.deadline * (1 in signs.values()),
    )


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
