"""Applying the grammar's rules to an expression.

A pattern lists kinds of symbol. `a|b` takes either, `a?` is optional, `&a` must follow and `!a` must not (neither is
consumed); `&end` is the end of the expression. The rule's function gets the values in order. At each place the first
rule that matches and does not return None applies, so parsing is linear in the expression's length.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from factwhen.document import TimexType
from factwhen.languages.language import Language
from factwhen.timex.grammar import rules_for
from factwhen.timex.lexer import Symbol, lex
from factwhen.timex.operations import Operation

MAX_LENGTH = 120
"""Nothing longer is a time expression."""
_MAY_BE_IDLE = {"at", "within", "filler"}


class Parse(NamedTuple):
    operations: tuple[Operation, ...]
    used: int
    """How many words went into the operations."""
    is_whole: bool
    """Whether every word was understood."""


def parse(text: str, language: Language, found_as: TimexType) -> list[Operation]:
    """The expression's operations; none if it is no time expression.

    `found_as` is the type that the model saw in context. It settles what words alone cannot: "at 8" or "the 8th".
    """
    return list(attempt(text, language, found_as, guesses=True).operations)


@lru_cache(maxsize=4096)
def attempt(text: str, language: Language, found_as: TimexType, *, guesses: bool) -> Parse:
    """Without `guesses`, a number or unit that stands alone is not understood."""
    symbols, sizes, has_unknown_word = lex(text if len(text) <= MAX_LENGTH else "", language)
    if any("code" in symbol for symbol in symbols):
        return Parse((), 0, is_whole=False)
    rules = rules_for(found_as, guesses=guesses and not has_unknown_word)
    operations: list[Operation] = []
    position, used, is_whole = 0, 0, not has_unknown_word
    while position < len(symbols):
        for pattern, build in rules:
            if (match := _match(pattern, symbols, position)) and (built := build(*match[1])) is not None:
                operations += built
                used += sum(sizes[position : match[0]]) if built else 0
                position = match[0]
                break
        else:
            is_whole &= bool(symbols[position].keys() & _MAY_BE_IDLE)
            position += 1
    return Parse(tuple(operations), used, is_whole)


@cache
def _elements(pattern: str) -> list[tuple[str, list[str]]]:
    """Each element's mark, if it has one, and its kinds."""
    return [
        (next((mark for mark in "?&!" if mark in element), ""), element.strip("?&!").split("|"))
        for element in pattern.split()
    ]


def _match(pattern: str, symbols: Sequence[Symbol], position: int) -> tuple[int, list[Any]] | None:
    values = []
    for mark, kinds in _elements(pattern):
        symbol = symbols[position] if position < len(symbols) else {"end": True}
        kind = next((kind for kind in kinds if kind in symbol), None)
        if mark in ("&", "!"):
            if (kind is None) == (mark == "&"):
                return None
        elif kind is not None:
            values.append(symbol[kind])
            position += 1
        elif mark == "?":
            values.append(None)
        else:
            return None
    return position, values
