"""From the words of a time expression to symbols. A symbol holds every reading of its word, by kind."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from factwhen.document import DateOrder
from factwhen.languages.language import Language
from factwhen.timex.numerals import read_numeral

Symbol = dict[str, Any]

_TOKEN = re.compile(
    r"""
      (?P<offset> (?: (?<=gmt) | (?<=utc) ) \ ? [+-] \d\d? (?: :?\d\d )? (?!\d)
                | (?: (?<=:\d\d:\d\d) | (?<=t\d\d:\d\d) ) \ ? [+-] \d\d :?\d\d (?![\d:])
                | (?: (?<=:\d\d) | (?<=[\d ][ap]m) ) \ ? \+ \d\d (?: :?\d\d )? (?!\d)
                | (?: (?<=:\d\d) | (?<=[\d ][ap]m) ) (?: \ -0\d: | \ ?-(?:0\d|1[0-2]) ) (?:00|30)
                  (?![\d:]|\ ?[ap]\.?m) )
    | (?P<code> \d+ (?: \.\d+ ){3,} (?![\d:]) | [%$€£] )
    | (?P<date> \d{1,4} (?P<mark>[-/.]) \d{1,2} (?P=mark) \d{1,4} (?!\d) )
    | (?P<pair> \d{1,4} [/-] \d{1,4} (?![\d:]) )
    | (?P<clock> \d{1,2} [:h] \d\d (?: :\d\d (?: \.\d+ )? )? )
    | (?P<decimal> \d{1,3} (?: [.,] \d{1,3} )+ (?!\d) )
    | (?P<ordinal> \d{1,3} (?: (?:st|nd|rd|th|o|a)\b (?!\.?\ ?m\b) | [°*^] ) )
    | (?P<digits> '? \d+ )
    | (?P<word> [a-z]+ )
    """,
    re.VERBOSE | re.ASCII,
)
_ROMAN_DIGITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (n // 10) + _ROMAN_DIGITS[n % 10]: n for n in range(1, 23)}
_LONGEST_PHRASE = 6
_RESPELT = str.maketrans({"’": "'", "‘": "'", "−": "-", "\xad": None})
_SHORT_MERIDIEM = re.compile(r"(?<=:\d\d[ap])\b(?! ?\.? ?m\b)")
_AS_TOKENS = re.compile(r"(?<=\d) ([:/]) (?=\d)")
_COMMA_IN_A_CLOCK = re.compile(r"\b((?:ore|alle) \d\d?),(?=[0-5]\d\b)")
_AFFIXES = ("st", "nd", "rd", "th", "t")
_UNITS = {"unit", "units"}


class Lexed(NamedTuple):
    symbols: list[Symbol]
    sizes: list[int]
    """How many words each symbol stands for."""
    has_unknown_word: bool


@lru_cache(maxsize=4096)
def lex(text: str, language: Language, order: DateOrder | None = None) -> Lexed:
    """The first symbol also has the kind `start`; one after an empty word has the kind `of` or else `apart`."""
    tokens = list(_TOKEN.finditer(_plain(text)))
    words = [token[0] for token in tokens]
    lexicon = _lexicon(language)
    symbols: list[Symbol] = []
    sizes: list[int] = []
    has_unknown_word = False
    marks = {"start": True}
    i = 0
    while i < len(tokens):
        longest = min(_LONGEST_PHRASE, len(words) - i)
        size = next((n for n in range(longest, 0, -1) if tuple(words[i : i + n]) in lexicon), 0)
        spelt = _number_words(words[i : i + _LONGEST_PHRASE], language)
        following = lexicon.get(tuple(words[i + 1 : i + 2]), [{}])[0]
        if size >= spelt[0]:
            found = lexicon[tuple(words[i : i + size])]
        elif tokens[i].lastgroup == "word":
            size, found = spelt
            if words[i] in language.lexicon.empty_words and following.get("unit") != "century":
                found = []  # the article of "i primi di marzo" is no Roman numeral
            has_unknown_word |= not found and words[i] not in (*language.lexicon.empty_words, *_AFFIXES)
        else:
            found = _figures(tokens[i], order or language.lexicon.date_order, following)
        if found:
            symbols += [found[0] | marks, *found[1:]]
            marks = {}
        else:
            marks["of" if words[i] in language.lexicon.of else "apart"] = True
        i += max(size, 1)
        sizes += [max(size, 1), 0, 0, 0][: len(symbols) - len(sizes)]
    _join(symbols, sizes)
    return Lexed(symbols, sizes, has_unknown_word)


def _join(symbols: list[Symbol], sizes: list[int]) -> None:
    """Make one symbol of "nineteen seventy-two" and of "seven thirty", and drop the "and" between two lengths.

    It goes from the right, as a year follows its day in "May nineteen nineteen seventy-two".
    """
    for i in reversed(range(1, len(symbols))):
        first, second, third, fourth = [*symbols[i - 1 : i + 3], {}, {}][:4]
        joined = None
        if first.keys() & _UNITS and "also" in second and "num" in third and fourth.keys() & _UNITS:
            joined = first
        elif "oh" in first and 0 < second.get("spelt", 0) < 10:
            joined = {"two_digits": second["spelt"]}
        elif "spelt" in first and "two_digits" in second and "of" not in second and not third.keys() & _UNITS:
            joined = _spoken(first["spelt"], second["two_digits"])
        if joined:
            symbols[i - 1 : i + 1] = [joined | {mark: True for mark in ("start", "of") if mark in first}]
            sizes[i - 1 : i + 1] = [sizes[i - 1] + sizes[i]]


def _spoken(first: int, second: int) -> Symbol:
    symbol: Symbol = {"year": first * 100 + second} if 10 <= first <= 20 and (first > 12 or second > 59) else {}
    if first <= 24 and second < 60:
        symbol["military" if symbol else "clock"] = (first, second)
    return symbol


def is_known(word: str, language: Language) -> bool:
    """Whether the word can stand in a time expression."""
    return all(
        part in _words(language) or _number_words([part], language)[1] for part in re.findall("[a-z]+", _plain(word))
    )


def _plain(text: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    plain = _COMMA_IN_A_CLOCK.sub(r"\1:", _AS_TOKENS.sub(r"\1", plain.translate(_RESPELT)))
    return _SHORT_MERIDIEM.sub("m", plain)


@cache
def _words(language: Language) -> set[str]:
    return {word for phrase in _lexicon(language) for word in phrase} | {*language.lexicon.empty_words, *_AFFIXES}


@cache
def _lexicon(language: Language) -> dict[tuple[str, ...], list[Symbol]]:
    lexicon: dict[tuple[str, ...], list[Symbol]] = {}
    for meaning, phrases in language.lexicon.entries.items():
        symbols = [_symbol(*entry.partition("=")[::2]) for entry in meaning.split()]
        for phrase in phrases.split(","):
            words = tuple(phrase.split())
            lexicon[words] = [lexicon[words][0] | symbols[0]] if words in lexicon else symbols
    return lexicon


def _symbol(kind: str, value: str) -> Symbol:
    return {kind: int(value) if value.lstrip("-").isdigit() else value or True}


def _number_words(words: list[str], language: Language) -> tuple[int, list[Symbol]]:
    """The longest run of these words that spells one number."""
    if not (numeral := read_numeral(words, language)):
        return 1, [{"roman": _ROMAN[words[0]]}] if words[0] in _ROMAN else []
    if numeral.is_ordinal:
        return numeral.size, [_ordinal(numeral.value)]
    symbol = _cardinal(str(numeral.value)) | {"spelt": numeral.value}
    if 10 <= numeral.value < 100:
        symbol["two_digits"] = numeral.value
    if numeral.value in (5, 10, 20, 25):  # "Ten to six" is a time, and "10 to 6" a range.
        symbol["fraction"] = numeral.value
    return numeral.size, [symbol]


def _ordinal(n: int) -> Symbol:
    return {"ordinal": n} | ({"monthday": n} if 1 <= n <= 31 else {})


def _cardinal(digits: str) -> Symbol:
    if len(digits) > 6:
        return {"code": digits}
    n, size = int(digits), len(digits)
    readings = {
        "num": True,
        "monthday": 1 <= n <= 31 and size <= 2,
        "hour": n <= 24 and size <= 2,
        "minute": n < 60 and size <= 2,
        "week_number": 1 <= n <= 53 and size <= 2,
        "short_year": size == 2,
        "late_year": size == 2 and n > 31,
        "year": size == 4 and 1000 <= n <= 2200,
        "early_year": size == 3 and n >= 100,
    }
    symbol: Symbol = {kind: n for kind, holds in readings.items() if holds}
    if size in (3, 4) and n <= 2400 and n % 100 < 60:
        symbol["military" if size == 4 else "short_military"] = divmod(n, 100)
    return symbol


def _figures(token: re.Match[str], order: DateOrder | None, following: Symbol) -> list[Symbol]:
    fields = re.findall(r"\d+", token[0])
    numbers = [int(field) for field in fields]
    if token["code"]:
        return [{"code": token[0]}]
    if token["offset"]:
        digits = "".join(fields)
        hours, minutes = (int(digits[:-2]), int(digits[-2:])) if len(digits) > 2 else (int(digits), 0)
        offset = (hours * 60 + minutes) * (-1 if "-" in token[0] else 1)
        return [{"zone": offset} if hours < 15 and minutes < 60 else {"code": token[0]}]
    if token["clock"]:
        fields, numbers = fields[:3], numbers[:3]
    if token["digits"]:
        is_after_a_letter = token.string[token.start() - 1 : token.start()].isalpha()
        if (
            token[0].startswith("'") and len(fields[0]) == 2 and (numbers[0] > 31 or not is_after_a_letter)
        ):  # not "l'11"
            return [_cardinal(fields[0]) | {"late_year": numbers[0], "elided": numbers[0]}]
        if token[0].startswith("'") and fields[0][1:] == "00":
            return [{"hundreds": 1000 + numbers[0]}]
        return [_cardinal(fields[0])]
    if token["ordinal"]:
        return [_ordinal(numbers[0])]
    if token["pair"] and "-" in token[0] and following.keys() & {"units", "month"}:  # "2-3 weeks", "2-3 May"
        return [_cardinal(fields[0]), {"ahead": -1}, _cardinal(fields[1])]
    is_two_years = len(fields[0]) == 4 and numbers[-1] == (numbers[0] + 1) % 100
    if token["pair"] and (is_two_years or "meridiem" in following):  # "2011-12" and "9-11 am" stand for their start
        return [_cardinal(fields[0])]
    if token["date"] or token["pair"]:
        return _numeric_date(fields, day_first=order == DateOrder.DAY_FIRST if order else token["mark"] == ".")
    symbol: Symbol = {}
    if len(fields[1]) == 2 and numbers[0] <= 24 and max(numbers[1:]) < 60 and len(fields) <= 3:
        symbol["clock"] = tuple(numbers)
    if token["decimal"] and (len(fields) == 2 or all(len(field) == 3 for field in fields[1:])):
        in_thousands = numbers[0] > 0 and all(len(field) == 3 for field in fields[1:])
        symbol["num"] = int("".join(fields)) if in_thousands else float(".".join(fields[:2]))
    return [symbol or {"code": token[0]}]


def _numeric_date(fields: list[str], *, day_first: bool) -> list[Symbol]:
    year, code = "", [{"code": "".join(fields)}]
    if year_comes_first := len(fields[0]) == 4:
        year, fields, day_first = fields[0], fields[1:], False
    elif len(fields) == 3 or len(fields[1]) == 4:
        year, fields = fields[-1], fields[:-1]
    numbers = [int(field) for field in fields]
    if len(numbers) == 2 and (numbers[0] > 12 or (day_first and numbers[1] <= 12)):
        numbers.reverse()
    if not 1 <= numbers[0] <= 12 or len(year) in (1, 3):
        # "1990-1995" stands for its start, while "81/2008" and "2016/679" cite a law.
        return [_cardinal(year)] if year_comes_first and [*map(len, fields)] in ([2], [4]) else code
    symbols: list[Symbol] = [{"month": numbers[0]}, *({"monthday": day} for day in numbers[1:])]
    return symbols + ([{"year" if len(year) == 4 else "elided": int(year)}] if year else [])
