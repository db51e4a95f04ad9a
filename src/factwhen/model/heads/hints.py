"""Weak labels, by which scores and profiles teach each other."""

import re
from dataclasses import replace

from factwhen.document import Certainty, Event, Factuality, Polarity, Time
from factwhen.model.heads.masks import HAS_VALUE, Mask, profile_mask

_FACTUAL, _COUNTERFACTUAL, _NON_FACTUAL = (HAS_VALUE[value] for value in Factuality)

# English cues, looked for between an event and the start of its clause.
_CLAUSE_BREAK = re.compile(r"[,;:.!?()]|\b(?:but|because|that|which|who|when|so|and)\b")
_NEGATION = re.compile(
    r"\b(?:not|never|no|nobody|nothing|none|neither|nor|without|cannot)\b|n't|\b(?:do|did|ca|wo)nt\b"
)
_IMPLIED_NEGATION = re.compile(
    r"\b(?:fail|refus|den[iy]|forg[eo]t|prevent|avoid|stop|declin|unable|instead|almost|too)"
)
_FUTURE = re.compile(r"\b(?:will|wo|shall|going to|gonna)\b|'ll\b")
_POSSIBLE = re.compile(r"\b(?:may|might|maybe|perhaps|possibly)\b")
_IRREALIS = re.compile(r"\b(?:if|unless|whether|would|could|should|must|please|to|let)\b|'d\b")


def score_from_profile(event: Event) -> float | None:
    """Roughly what the scored news corpora give an event with this profile."""
    if event.certainty is None or event.time is None or event.polarity is None:
        return None
    sign = {Polarity.POSITIVE: 1, Polarity.NEGATIVE: -1, Polarity.UNDERSPECIFIED: 0}[event.polarity]
    if event.certainty == Certainty.CERTAIN:
        return sign * (2.8 if event.time == Time.NON_FUTURE else 1.2)
    strength = {Certainty.PROBABLE: 1.4, Certainty.POSSIBLE: 0.7, Certainty.UNDERSPECIFIED: 0.0}[event.certainty]
    return sign * strength * (1.0 if event.time == Time.NON_FUTURE else 0.6)


def profile_from_score(event: Event, text: str, *, unrealised_is_negative: bool) -> Mask | None:
    """The profiles that a clear score allows, narrowed by the cues in the event's clause.

    UDS-IH2 asks "did it happen?", so a plan or a wish scores as low there as a denial: `unrealised_is_negative`.
    """
    if event.score is None:
        return None
    clause = _clause_before(event, text)
    if event.score >= 2.2:
        return profile_mask(Certainty.CERTAIN, Time.FUTURE, Polarity.POSITIVE) if _FUTURE.search(clause) else _FACTUAL
    if event.score > (-1.4 if unrealised_is_negative else 1.5):
        return None
    negated = _NEGATION.search(clause)
    if _FUTURE.search(clause) or _POSSIBLE.search(clause):
        certainty = Certainty.POSSIBLE if _POSSIBLE.search(clause) else None
        polarity = Polarity.NEGATIVE if negated else None
        return profile_mask(certainty, Time.FUTURE if _FUTURE.search(clause) else None, polarity)
    if unrealised_is_negative:
        if is_unrealised(event, text):
            return _NON_FACTUAL
        return _COUNTERFACTUAL if negated and not _IRREALIS.search(clause) and "?" not in text else ~_FACTUAL
    if event.score <= -2:
        return _COUNTERFACTUAL if event.score <= -2.4 else profile_mask(None, None, Polarity.NEGATIVE)
    if abs(event.score) <= 0.8:
        return _NON_FACTUAL
    return ~_FACTUAL if event.score < 0 else ~_COUNTERFACTUAL


def is_unrealised(event: Event, text: str) -> bool:
    """Whether a negative score has no denial to account for it, and so marks something planned, wished or asked."""
    context = text[max(0, event.start - 60) : event.end + 12].lower()
    return (event.score or 0) < 0 and not _NEGATION.search(context) and not _IMPLIED_NEGATION.search(context)


def in_paragraph(event: Event, text: str) -> tuple[Event, str]:
    before = text[: event.start].rpartition("\n\n")[2]
    paragraph = before + text[event.start :].partition("\n\n")[0]
    return replace(event, start=len(before), end=len(before) + event.end - event.start), paragraph


def _clause_before(event: Event, text: str) -> str:
    return " ".join(_CLAUSE_BREAK.split(text[: event.start].lower())[-1].split()[-6:])
