"""Applying the grammar's rules to an expression.

A pattern lists kinds of symbol. `a|b` takes either, `a?` is optional, `&a` must follow and `!a` must not (neither is
consumed); `&end` is the end of the expression. The rule's function gets the values in order. At each place the first
rule that matches and does not return None applies, so parsing is linear in the expression's length.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from factwhen.document import DateOrder, TimexType
from factwhen.languages.language import Language
from factwhen.timex.coherence import is_all_read
from factwhen.timex.grammar import Rule, rules_for
from factwhen.timex.lexer import Symbol, lex
from factwhen.timex.offsets import summed
from factwhen.timex.operations import Every, Length, Operation, PartOfDay, Vague, first_of

MAX_LENGTH = 120
"""Nothing longer is a time expression."""
_QUANTITIES = {
    "monthday",
    "year",
    "short_year",
    "early_year",
    "spelt",
    "clock",
    "month",
    "weekday",
    "unit",
    "units",
    "eve",
    "and_a_half",
}


class Parse(NamedTuple):
    operations: tuple[Operation, ...]
    used: int
    """How many words went into the operations."""
    is_whole: bool
    """Whether every word was understood."""
    is_sound: bool
    """Whether a value can be given: no word that could change it goes unread."""


def parse(text: str, language: Language, found_as: TimexType, order: DateOrder | None = None) -> list[Operation]:
    """The expression's operations; none if it is no time expression, or cannot all be read.

    `found_as` is the type that the model saw in context. It settles what words alone cannot: "at 8" or "the 8th".
    """
    found = attempt(text, language, found_as, guesses=True, order=order)
    return list(found.operations) if found.is_sound else []


@lru_cache(maxsize=4096)
def attempt(
    text: str, language: Language, found_as: TimexType, *, guesses: bool, order: DateOrder | None = None
) -> Parse:
    """Without `guesses`, a number or unit that stands alone is not understood."""
    symbols, sizes, has_unknown_word = lex(text if len(text) <= MAX_LENGTH else "", language, order)
    if any("code" in symbol for symbol in symbols):
        return Parse((), 0, is_whole=False, is_sound=False)
    operations: list[Operation] = []
    unread: list[Symbol] = []
    position = used = 0
    while position < len(symbols):
        for pattern, build in _rules(found_as, guesses and not has_unknown_word, frozenset(symbols[position])):
            if (match := _match(pattern, symbols, position)) and (built := build(*match[1])) is not None:
                operations += built
                used += sum(sizes[position : match[0]]) if built else 0
                position = match[0]
                break
        else:
            unread.append(symbols[position])
            position += 1
    # "The early hours of Sunday morning" names one part of the day twice.
    operations = summed(
        [op for i, op in enumerate(operations) if not (isinstance(op, PartOfDay) and op in operations[:i])]
    )
    is_whole = not (has_unknown_word or unread)
    # Other words cannot change a length, a set or a vague value: "three long days", "the foreseeable future".
    is_robust = first_of(operations, Every) or all(isinstance(op, Length | Vague) for op in operations)
    is_read = is_whole or bool(is_robust and not any(symbol.keys() & _QUANTITIES for symbol in unread))
    return Parse(tuple(operations), used, is_whole, is_read and is_all_read(operations))


@lru_cache(maxsize=4096)
def _rules(found_as: TimexType, guesses: bool, kinds: frozenset[str]) -> list[Rule]:
    """Those that can begin at a symbol of these kinds."""
    return [rule for rule in rules_for(found_as, guesses=guesses) if kinds & _first_kinds(rule[0])]


@cache
def _first_kinds(pattern: str) -> set[str]:
    kinds: set[str] = set()
    for mark, own in _elements(pattern):
        kinds.update(own)
        if not mark:
            break
    return kinds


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
