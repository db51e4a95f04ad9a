"""Numbers in words, below a million: "twenty-first", "two thousand and five", "millenovecentosettantadue"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from factwhen.languages.language import Language

_LONGEST_WORD = 48


class Numeral(NamedTuple):
    value: int
    is_ordinal: bool
    size: int
    """How many words spell it."""


def read_numeral(words: Sequence[str], language: Language) -> Numeral | None:
    """The longest opening run of these words that spells one number."""
    numerals, found = language.numerals, None
    thousands, rest, room = 0, 0, 1000
    for size, word in enumerate(words, 1):
        if word == numerals.joiner and room >= 100 and found and found.size == size - 1:
            continue
        if size == 1 and word in numerals.lone_ordinals:
            return Numeral(numerals.lone_ordinals[word], True, 1)
        parts = _parts(word, language)
        if not parts:
            break
        for part in parts:
            value = numerals.ordinals.get(part) or numerals.cardinals[part]
            if value == 1000 and not thousands:
                thousands, rest, room = rest or 1, 0, 1000
            elif value == 100 and rest < (10 if thousands else 100):
                rest, room = (rest or 1) * 100, 100
            elif 0 < value < min(room, 100) or (value == 0 and size == len(parts) == 1):
                rest, room = rest + value, 10 if value >= 20 else 0
            else:
                return found
        found = Numeral(1000 * thousands + rest, parts[-1] in numerals.ordinals, size)
        if found.is_ordinal or not found.value:
            break
    return found


@lru_cache(maxsize=4096)
def _parts(word: str, language: Language) -> tuple[str, ...]:
    """The number words that a compound is made of, or none. Only the last can be an ordinal."""
    numerals = language.numerals
    if word in numerals.cardinals or word in numerals.ordinals:
        return (word,)
    for cut in range(len(word) - 1, 2, -1) if numerals.compounds and len(word) <= _LONGEST_WORD else ():
        if word[:cut] in numerals.cardinals and (rest := _parts(word[cut:], language)):
            return word[:cut], *rest
    return ()
