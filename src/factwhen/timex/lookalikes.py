"""Counts, names and greetings that look like dates: "tra le 10 e le 15 famiglie", "Jan Erik Holm", "good evening"."""

import re
from functools import cache

from factwhen.document import Timex, TimexType
from factwhen.languages.language import Language
from factwhen.timex.lexer import Symbol, lex

_REACH = 40
_LONGEST_ADDRESS = 300
_ADDRESS = re.compile(r"(?:https? : / /|www \.) (?:\w+ (?:[-./_?=&#%,+~] )+)*\Z")
"""The start of a URL, as a corpus's tokens."""
_PRICES = re.compile(r"\n(?:Euro|EUR|USD|GBP|Price|Cost|Amount|Prezzo|Importo|Costo)\b[^\n:]{0,20}: ")
_LIST = 2000
_LINKS = {"at", "also", "either", "ahead", "hence", "hedge"}


def is_no_date(text: str, language: Language, timex: Timex, is_in_range: bool) -> bool:
    if _ADDRESS.search(text, max(0, timex.start - _LONGEST_ADDRESS), timex.start):
        return True
    if _is_a_figure(text, timex):
        return True
    if _counts_from_an_event(text, language, timex):
        return False
    return _is_a_count(text, language, timex, is_in_range) or any(
        own.fullmatch(timex.text)
        and after.match(text, timex.end, timex.end + _REACH)
        and before.search(text, max(0, timex.start - _REACH), timex.start)
        for before, own, after in _lookalikes(language)
    )


def _is_a_figure(text: str, timex: Timex) -> bool:
    """Whether the 3.10 that opens a line comes after a section 3.9, or stands in a column of prices."""
    number = re.fullmatch(r"(\d\d?)\.\d\d", timex.text)
    if not number or text[max(0, timex.start - 1) : timex.start].strip("\n"):
        return False
    before = "\n" + text[max(0, timex.start - _LIST) : timex.start]
    is_price = text.startswith(": ", timex.end) and _PRICES.search(before)
    return bool(is_price or re.search(rf"\n{number[1]}\.9\.? ", before))


@cache
def _lookalikes(language: Language) -> list[tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]]:
    return [
        (re.compile(rf"(?:{before})\Z"), re.compile(own), re.compile(after))
        for before, own, after in language.lexicon.lookalikes
    ]


def _counts_from_an_event(text: str, language: Language, timex: Timex) -> bool:
    """As in "the day after the vote", and not in "day after day"."""
    link = re.compile(language.lexicon.to_an_event).match(text, timex.end)
    if not link or timex.type != TimexType.DURATION or text.startswith(timex.text.lower(), link.end()):
        return False
    return any("unit" in symbol for symbol in lex(timex.text, language).symbols)


def _is_a_count(text: str, language: Language, timex: Timex, is_in_range: bool) -> bool:
    """Whether a small number that stands alone counts something, itself or as one end of a range."""
    lexicon = language.lexicon
    numbers = [symbol for symbol in lex(timex.text, language).symbols if not symbol.keys() & _LINKS]
    if not (timex.type.can_anchor and numbers and all(map(_is_small, numbers))):
        return False
    if "clock" in numbers[0] and not text[max(0, timex.start - 1) : timex.start].strip("\n"):  # a log's entry
        return False
    if len(numbers) == 1 and "late_year" in numbers[0] and not is_in_range:
        return False
    other_end = re.compile(rf"\s*(?:{lexicon.range})\s*(\d[\d.,]*(?<=\d)|\w+)", re.IGNORECASE).match(text, timex.end)
    is_number = other_end and any("num" in symbol for symbol in lex(other_end[1], language).symbols)
    if re.compile(lexicon.counted).match(text, other_end.end() if other_end and is_number else timex.end):
        return True
    lead = re.compile(rf"\b(?:{lexicon.leads})\b(?:['’.]|\s+(?:about|around|circa)\b)?\s*(\w)", re.IGNORECASE)
    is_led = any(found.start(1) >= timex.start for found in lead.finditer(text, max(0, timex.start - 20), timex.end))
    return not (is_led or is_in_range or len(numbers) > 1 or "clock" in numbers[0])


def _is_small(symbol: Symbol) -> bool:
    return "num" in symbol and symbol["num"] < 100 and "elided" not in symbol
