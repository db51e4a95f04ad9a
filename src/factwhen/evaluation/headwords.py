"""The head word of a phrase: by a corpus's trees, or by a rule where it has none."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from factwhen.document import Span

Tree = Sequence[tuple[int, int, int]]
"""Each token's start and end, and the index of its parent, or -1 for a sentence's root."""

_ENGLISH_WORD = re.compile(r"\w+(?:(?:[-.]|(?<=\d),(?=\d))\w+|['’]s\b)*|,")
_ITALIAN_WORD = re.compile(r"\w+(?:(?:[-.]|(?<=\d),(?=\d))\w+)*")
_PREPOSITION = re.compile(
    """about|above|across|after|against|along|among|around|as|at|before|behind|below|beneath|beside|between|beyond|by
    |despite|during|for|from|in|including|inside|into|like|near|of|off|on|onto|outside|over|per|since|through|throughout
    |to|towards?|under|until|up|upon|via|with|within|without""",
    re.VERBOSE,
)
_ITALIAN_DETERMINER = re.compile(
    r"""il|lo|la|l|i|gli|le|un|uno|una|del|dello|della|dell|dei|degli|delle
    | mi[oae]|miei|[ts]u[oae]|[ts]uoi|[nv]ostr[oaie]|loro|propri[oae]?
    | \d[\d.,]*
    | (?: uno?|due|tr[eé]|quattro|cinque|sei|sette|otto|nove|dieci|(?:un|do|tre|quattor|quin|se)dici
        | diciassette|diciotto|diciannove|venti|vent(?=un|otto)
        | (?:tren|quaran|cinquan|sessan|settan|ottan|novan)ta?|cento|mille|mila
      ){1,6}""",
    re.VERBOSE | re.IGNORECASE,
)


def by_rule(text: str, span: Span, lang: str | None) -> Span:
    """Italian: the first word that is no article, numeral or possessive.

    English: the last word before the first preposition or comma, those that open the phrase aside ("about 20 men").
    """
    if lang == "it":
        words = list(_ITALIAN_WORD.finditer(text, *span))
        heads = [word for word in words if not _ITALIAN_DETERMINER.fullmatch(word[0])] or words[-1:]
        return heads[0].span() if heads else span
    head = None
    for word in _ENGLISH_WORD.finditer(text, *span):
        if not (word[0] == "," or _PREPOSITION.fullmatch(word[0].lower())):
            head = word.start(), word.start() + len(word[0].removesuffix("'s").removesuffix("’s"))
        elif head:
            break
    return head or span


def by_tree(text: str, span: Span, tree: Tree, event: Span) -> Span | None:
    """The first of the span's words that are nearest to the root. None if the span leaves the event's sentence."""
    paths = [_to_the_root(token, tree) for token in _tokens_in(span, tree)]
    roots = {_to_the_root(token, tree)[-1] for token in _tokens_in(event, tree)}
    if not paths or any(path[-1] not in roots for path in paths):
        return None
    # Trees hang punctuation high, so a stray quotation mark would otherwise head a phrase.
    words = [path for path in paths if any(map(str.isalnum, text[slice(*tree[path[0]][:2])]))]
    start, end, _ = tree[min(words or paths, key=len)[0]]
    return start, end


def _tokens_in(span: Span, tree: Tree) -> range:
    first = bisect_right(tree, span[0], key=lambda token: token[1])
    return range(first, bisect_left(tree, span[1], key=lambda token: token[0]))


def _to_the_root(token: int, tree: Tree) -> list[int]:
    path = [token]
    while (parent := tree[path[-1]][2]) >= 0:
        path.append(parent)
    return path
