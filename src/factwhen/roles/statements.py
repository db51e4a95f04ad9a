"""An event as one line of its document's own words.

The labeller proposes a run of the sentence, and perhaps a subject that stands apart. The rules here only ever widen
that, so that no error of the labeller's can drop a negation or a modal.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from factwhen.document import Document, Event, Factuality, Polarity, Span, Status
from factwhen.languages import language_of
from factwhen.languages.language import Wording, is_one_of

_PAUSE = r"[,;:()–—]|\s-+\s"
_PAIRS = tuple(zip('"“«([', '"”»)]', strict=True))


def statement_of(
    document: Document, event: Event, sentence: Span, subject: Span | None, run: Span, quote: Callable[[Span], str]
) -> str:
    text, wording = document.text, language_of(document).wording
    sentence = min(sentence[0], event.start), max(sentence[1], event.end)
    start, end = _whole_words(text, min(run[0], event.start), max(run[1], event.end))
    start, end = _guarded(text, event, sentence, (start, end), wording)
    if subject and (subject[0] >= start or (start < run[0] and subject[0] < sentence[0])):
        subject = None
    elif subject and (subject[1] >= start or _governs(text, max(subject[1], sentence[0]), start, wording)):
        start, subject = max(subject[0], sentence[0]), None
    pieces = [subject, (start, end)] if subject else [(start, end)]
    words = [quote(piece) for piece in pieces]
    first, last = pieces[0]
    for own in event.participants:
        if own.name and own.start == first and own.end <= last and is_one_of(own.text, wording.replaceable):
            rest = text[own.end : last]
            if not rest[:1].strip():
                words[0] = f"{own.name} {quote((own.end, last))}"
    return _tidied(" ".join(words))


@cache
def _finder(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(patterns)})(?![\w-])", re.IGNORECASE)


@cache
def _breaks(marks: str, *patterns: str) -> re.Pattern[str]:
    return re.compile(f"{marks}|{_finder(*patterns).pattern}", re.IGNORECASE)


def _guarded(text: str, event: Event, sentence: Span, run: Span, wording: Wording) -> Span:
    """The run with each negation and modal that may govern its event, and the words that lead up to it."""
    start, end = run
    guards, doubts = _finder(wording.negations, wording.modals), _finder(wording.doubts)
    is_fact = event.factuality == Factuality.FACTUAL and event.status in (Status.HAPPENED, Status.CLAIMED)

    def opening(offset: int, breaks: re.Pattern[str]) -> int:
        return max((found.end() for found in breaks.finditer(text, sentence[0], offset)), default=sentence[0])

    def has(cues: re.Pattern[str]) -> bool:
        return bool(cues.search(text, start, end))

    clauses, phrases = _breaks(_PAUSE, wording.turns, wording.joiners), _breaks(_PAUSE, wording.turns)
    reach = clauses if is_fact else phrases if has(guards) else _breaks(";", wording.turns)
    if found := guards.search(text, opening(start, reach), start):
        start = opening(found.start(), clauses)
    if is_fact:
        return start, end
    if not (has(guards) or has(doubts)) and (earlier := [*doubts.finditer(text, opening(start, reach), start)]):
        start = opening(earlier[-1].start(), phrases)
    closing = phrases.search(text, end, sentence[1])
    if guards.search(text, end, closing.start() if closing else sentence[1]) and not has(guards):
        end = closing.start() if closing else sentence[1]
    is_denied = event.status == Status.DENIED or event.polarity == Polarity.NEGATIVE
    if is_denied and not (has(_finder(wording.negations)) or has(doubts)):
        return sentence
    if is_denied and not has(_finder(wording.negations)) and _finder(wording.negations).search(text, end, sentence[1]):
        return start, sentence[1]
    return start, end


def _governs(text: str, start: int, end: int, wording: Wording) -> bool:
    """Whether a negation or a modal stands between a subject and its run, outside an aside and after any turn."""
    gap = re.sub(r"\([^()]*\)|^\s*,[^,]*,", " ", text[start:end])
    return bool(_finder(wording.negations, wording.modals).search(_finder(wording.turns).split(gap)[-1]))


def _whole_words(text: str, start: int, end: int) -> Span:
    """The model reads "did" and "n't" as two words."""
    while start and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    rest = re.compile(r"\w*(?:['’]t\b)?").match(text, end) if text[end - 1].isalnum() else None
    return start, rest.end() if rest else end


def _tidied(line: str) -> str:
    for mark in _unpaired(line):
        line = line.replace(mark, " ")
    line = " ".join(line.split()).strip(" ,;:–—-")
    return line if re.search(r"\.\w\.$", line) else line.rstrip(". ")


def _unpaired(line: str) -> Iterator[str]:
    for opening, closing in _PAIRS:
        if line.count(opening) % 2 if opening == closing else line.count(opening) != line.count(closing):
            yield from (opening, closing)
