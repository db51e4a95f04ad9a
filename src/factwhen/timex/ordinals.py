"""An ordinal that stands alone is a day of the month, unless it shares a noun: "the 12th and 13th centuries"."""

import re
from collections.abc import Sequence

from factwhen.document import Timex
from factwhen.languages.language import Language
from factwhen.timex.lexer import lex

_MOST_IN_A_LIST = 4
_NOUNS = {"unit", "units", "weekday"}


def is_ordinal(words: str, language: Language) -> bool:
    symbols, _, has_unknown_word = lex(words, language)
    return len(symbols) == 1 and bool(symbols[0].keys() & {"ordinal", "roman"}) and not has_unknown_word


def in_full(text: str, language: Language, timexes: Sequence[Timex]) -> list[str]:
    """Each timex's words with any noun that it shares; or nothing, for the ordinal of "the 12th and 13th floors"."""
    return [
        _with_its_noun(text, language, timexes, i) if is_ordinal(timex.text, language) else timex.text
        for i, timex in enumerate(timexes)
    ]


def _with_its_noun(text: str, language: Language, timexes: Sequence[Timex], i: int) -> str:
    timex = timexes[i]
    joint = rf"(?:,|,?\s*(?:{language.lexicon.range}))\s*"
    another = re.compile(
        rf"-?{joint}(?:(?:{'|'.join(language.lexicon.empty_words)})[ -])?((?:twenty-|thirty-)?\w+°?)", re.IGNORECASE
    )
    end = timex.end
    for _ in range(_MOST_IN_A_LIST):
        if (found := another.match(text, end)) and is_ordinal(found[1], language):
            end = found.end()
    noun = re.compile(r"[\s-]+(\w+)").match(text, end)
    kinds = {kind for symbol in lex(noun[1], language).symbols[:1] for kind in symbol} if noun else set()
    if noun and kinds & _NOUNS:
        ends = (other.end for other in timexes[i + 1 : i + 1 + _MOST_IN_A_LIST] if other.start <= end < other.end)
        return timex.text + text[end : next(ends, noun.end())]
    if i and re.fullmatch(joint, text[timexes[i - 1].end : timex.start][:20]):  # "i secoli XII e XIII"
        opening, _, last = timexes[i - 1].text.rpartition(" ")
        if is_ordinal(last, language) and any(symbol.keys() & _NOUNS for symbol in lex(opening, language).symbols[-1:]):
            return f"{opening} {timex.text}"
    return "" if "month" not in kinds and re.compile(language.lexicon.ranked).match(text, end) else timex.text
