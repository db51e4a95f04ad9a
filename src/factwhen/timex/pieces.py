"""Cutting a span that is not one expression: a range, two dates, or a date with other words."""

import re

from factwhen.document import Timex, TimexType
from factwhen.languages.language import Language, follows
from factwhen.timex.lexer import lex
from factwhen.timex.operations import Clock, Every, InMonth, InYear, Length, Numbered, Shift, Vague, first_of
from factwhen.timex.ordinals import is_ordinal
from factwhen.timex.parser import MAX_LENGTH, attempt, parse
from factwhen.timex.periods import Unit
from factwhen.timex.spans import WORD, span

_RANGE_OF_FIGURES = re.compile(
    r"""(?<![\d/.:–-]) (?: \d{3,4} (?P<years>\ ?[-–]\ ?) (?:\d{3,4}|1[3-9]|[2-9]\d) (?![\d/–-])
                        | \d\d? (?P<days>\ ?[-–]\ ?) \d\d? (?=\ [^\W\d]|,\ \d{4}|\ ?[ap]\.?m)
                        | (?<=[^\W\d]\ ) \d\d? (?P<after_month>\ ?[-–]\ ?|,\ ) \d\d? $ )""",
    re.VERBOSE,
)
_CHANGES_A_DATE = {"away", "skipping", "eve", "minutes", "meridiem", "era", "unit", "units", "every", "and_a_half"}
_ASIDE = re.compile(r"(?<=\S)(?: — (?=[^\W\d])| \(|(?: {3}|\t)\s*)")
_NAMED_DAY = re.compile(r"[A-Z][a-z]+(?:['’]s?)? (?:[A-Z][a-z]+day|Day|Night|Eve|Week)\b")


def pieces_of(text: str, language: Language, timex: Timex) -> list[Timex]:
    """The expressions in the span; none if a word that is left over could change their values."""
    if len(timex.text) > MAX_LENGTH:
        return []
    if loose := re.search(rf"(?:{language.lexicon.loose_end})$", timex.text):
        timex = span(text, timex.start, timex.start + loose.start(), timex.type)
    opening, comma, rest = timex.text.partition(", ")
    if comma and is_ordinal(opening, language) and is_ordinal(rest.partition(" ")[0], language):  # "9th, 10th and 11th"
        others = pieces_of(text, language, span(text, timex.end - len(rest), timex.end, timex.type))
        return [span(text, timex.start, timex.start + len(opening), timex.type), *others]
    if ends := _ends(text, language, timex):
        return ends
    if parse(timex.text, language, timex.type) or _is_an_end(timex, language):
        return [timex]
    if dash := _ASIDE.search(text, timex.start, timex.end):  # "28 May (11:30)", or two columns
        halves = (span(text, timex.start, dash.start(), timex.type), span(text, dash.end(), timex.end, timex.type))
        return [piece for half in halves for piece in pieces_of(text, language, half)]
    return [end for piece in _readable(text, language, timex) for end in _ends(text, language, piece) or [piece]]


def _ends(text: str, language: Language, timex: Timex) -> list[Timex]:
    """A range that was found as one span, such as "3-7 June" or "1914-18", as its two ends."""
    if not timex.type.can_anchor:
        return []
    found = attempt(timex.text, language, timex.type, guesses=False)
    if (part := first_of(found.operations, InYear)) and part.unit == Unit.SEASON and found.is_sound:
        return []  # "the winter of 2012-13"
    joint = rf"\s(?:{language.lexicon.range})(?:\s|(?<=['’]))"
    if figures := _RANGE_OF_FIGURES.search(timex.text):
        cuts = [figures.span(figures.lastgroup or 0)]
    elif not (found.is_whole and found.is_sound):
        cuts = [cut.span() for cut in re.finditer(rf"{joint}|[–—-]|(?<=\D)/", timex.text, re.IGNORECASE)]
    elif follows(text, timex, language.lexicon.from_hour):
        cuts = [cut.span() for cut in re.finditer(joint, timex.text, re.IGNORECASE)]
    else:
        cuts = []
    has_clock = first_of(found.operations, Clock)
    for last, first in cuts:
        ends = [
            span(text, timex.start, timex.start + last, timex.type),
            span(text, timex.start + first, timex.end, TimexType.TIME if has_clock else timex.type),
        ]
        if all(_is_an_end(end, language) for end in ends):
            return ends
    return []


def _is_an_end(end: Timex, language: Language) -> bool:
    found = attempt(end.text, language, end.type, guesses=True)
    lacks_its_month = [type(operation) for operation in found.operations] == [InMonth, Numbered]  # "June 3-7, 2020"
    is_a_date = found.is_whole and not first_of(found.operations, Length) and (found.is_sound or lacks_its_month)
    return is_a_date or is_ordinal(end.text, language)


def _readable(text: str, language: Language, timex: Timex) -> list[Timex]:
    """The longest runs of words that are read whole, from the left: "over a decade on Monday" has two."""
    words = list(WORD.finditer(text, timex.start, timex.end))
    pieces: list[Timex] = []
    i = 0
    while i < len(words):
        kind = TimexType.DATE if pieces and timex.type == TimexType.DURATION else timex.type  # "three days last week"
        runs = (span(text, words[i].start(), word.end(), kind) for word in reversed(words[i:]))
        if piece := next((run for run in runs if _stands_alone(run, language)), None):
            pieces.append(piece)
            i = sum(word.end() <= piece.end for word in words)
        elif (named := _NAMED_DAY.match(text, words[i].start(), timex.end)) and lex(
            words[i][0], language
        ).has_unknown_word:
            i = sum(word.end() <= named.end() for word in words)
        else:
            i += 1
    edges = [timex.start, *(edge for piece in pieces for edge in (piece.start, piece.end)), timex.end]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    operations = [operation for piece in pieces for operation in parse(piece.text, language, piece.type)]
    if first_of(operations, Vague) and len(pieces) > 1:
        return []
    # "20 minutes shy of noon"
    if first_of(operations, Length) and any(lex(gap, language).has_unknown_word for gap in gaps[1:-1]):
        return []
    takes_numbers = not all(isinstance(operation, Shift) and abs(operation.count) <= 1 for operation in operations)
    left_over = (gap for gap in gaps if not _NAMED_DAY.search(gap))
    return [] if any(_may_belong(gap, language, takes_numbers) for gap in left_over) else pieces


def _stands_alone(run: Timex, language: Language) -> bool:
    words = run.text.lower().split()
    if words[0] in language.lexicon.of or words[0] == "on" or words[-1] in language.lexicon.empty_words:
        return False
    found = attempt(run.text, language, run.type, guesses=False)
    if found.operations[-1:] == (Every(),):
        return False
    return found.is_whole and found.is_sound and not re.search(rf"(?:{language.lexicon.loose_end})$", run.text)


def _may_belong(gap: str, language: Language, takes_numbers: bool) -> bool:
    """Whether words that no piece took may be part of a date. Beside an unknown word, a number is not."""
    symbols, _, has_unknown_word = lex(gap, language)
    kinds = {kind for symbol in symbols if not symbol.keys() & {"article", "time"} for kind in symbol}
    has_number = takes_numbers and kinds & {"monthday", "hour", "minute", "ordinal", "roman"} and not has_unknown_word
    return bool(kinds & _CHANGES_A_DATE or has_number)
