"""Which line breaks only wrap a sentence, and which end a block."""

import re
from collections.abc import Sequence
from itertools import pairwise

from factwhen.structure.shapes import WIDEST, Shape

_ABBREVIATION = re.compile(r"(?:\b[A-Z][a-z]{0,3}|\.\w{1,3}|\b[a-z]{1,3})\.$")
_INNER_STOP = re.compile(r"[.!?](?![\w/])")
_LOOKS = 3
"""How many lines on each side show the width of the page."""


def unwrap(run: Sequence[Shape], *, is_top: bool) -> list[list[Shape]]:
    """Lines with no blank one among them, grouped by block. `is_top` says that they open the text."""
    has_stops = any(_INNER_STOP.search(shape.words) for shape in run)
    signs = [_sign(run, i, has_stops=has_stops) for i in range(len(run) - 1)]
    parts = [[run[0]]]
    for i, shape in enumerate(run[1:]):
        if _goes_on(run, i, signs, parts[-1][0], is_title=is_top and i == 0):
            parts[-1].append(shape)
        else:
            parts.append([shape])
    return parts


def spans_gap(above: Shape, below: Shape) -> bool:
    """Whether a sentence goes on across a blank line, as it does in double spacing and over a page break."""
    if above.is_alone or below.is_alone or below.mark or above.line.depth != below.line.depth or above.line.kind:
        return False
    is_cut = above.last_word[-1].isalpha() and (above.is_unfinished or (50 < above.width < WIDEST and not above.mark))
    return is_cut and bool(re.match(r"[a-zà-ÿ'’]+[,.;]?(?: |$)", below.words)) and not below.has_columns


def _sign(run: Sequence[Shape], i: int, *, has_stops: bool) -> bool | None:
    """Whether the words beside the break after line i show a wrapped sentence, a new one, or neither."""
    above, below = run[i], run[i + 1]
    if below.mark or below.is_alone or above.is_alone:
        return None
    if above.is_unfinished:
        return not (below.opens_sentence and (above.last_word in ("in", "on") or above.words[-1] == ",")) or None
    if below.stamp or "://" in below.first_word:
        return None
    if not below.first_word[:1].islower():
        return False if below.opens_sentence and not above.has_stop else None
    # Notes are also typed without capitals, but then without stops too.
    is_one_clause = len(run) == 2 and not above.words[0].islower()
    is_long = above.width > 50 and _reach(above, below) > 0.85 * _width(run[max(0, i - _LOOKS) : i + _LOOKS + 2])
    return has_stops or is_one_clause or is_long or below.line.indent > above.line.indent or None


def _goes_on(run: Sequence[Shape], i: int, signs: list[bool | None], first: Shape, *, is_title: bool) -> bool:
    """Whether line i + 1 is of the same block as line i. `first` is that block's first line."""
    above, below = run[i], run[i + 1]
    if above.is_alone or below.is_alone or any(c in above.words and c in below.words for c in ("\t", " | ")):
        return False
    if above is first and above.stamp and above.stamp["clock"] == above.words.rstrip(":"):
        return not (below.mark or below.is_entry)
    near = slice(max(0, i - _LOOKS), i + _LOOKS + 1)
    is_wrapped = any(signs[near])
    reach, width = _reach(above, below), _width(run[near.start : near.stop + 1])
    # The next word would not have fitted. People and proportional fonts wrap loosely.
    could_be_wrapped = above.width < WIDEST and "://" not in above.words
    is_full = reach > 0.7 * min(width, 90) if is_wrapped else could_be_wrapped and reach > max(35, 0.9 * width)
    is_open = not above.has_stop and above.words[-1] not in ":;"
    if below.mark:
        # Wrapping can put a dash, or the number that ends a sentence, at the start of a line.
        is_lone = not first.mark and not any(shape.mark for shape in run[i + 2 : near.stop + 1])
        return is_lone and is_open and below.mark[0] not in "•*" and (is_full or above.is_unfinished)
    if below.is_entry and (first.is_entry or not is_open):
        return bool(signs[i]) and not below.is_set_off
    if signs[i]:
        return True
    if above is first and (above.is_bold or (above.stamp and above.stamp[0] == above.words)):
        return False
    if (first.is_labelled and below.is_labelled) or (above.has_columns and below.has_columns):
        return False
    if not is_open:
        return (is_full and above.width < WIDEST) or bool(_ABBREVIATION.search(above.words[-8:]))
    if signs[i] is False:  # a name may open with "The" too
        return is_wrapped and reach > width and above is not first
    if i == 0 and is_wrapped and not (first.mark or first.is_entry or _INNER_STOP.search(above.words)):
        return _is_no_heading(run, is_title=is_title)
    # With no sure sign of wrapping, lines are one sentence only if it comes to a stop.
    is_hanging = bool(first.mark or first.is_entry) and below.line.indent > first.line.indent
    stops = any(_INNER_STOP.search(shape.words) for shape in run[i + 1 : i + 3]) and False not in signs[near]
    return is_full and (is_wrapped or is_hanging or stops)


def _is_no_heading(run: Sequence[Shape], *, is_title: bool) -> bool:
    """Whether a first line is as wide as the wrapped lines under it. A title's width is seldom just theirs."""
    below = run[1 : 2 * _LOOKS + 1]
    width = _width(below)
    fullest = min((_reach(*pair) for pair in pairwise(below) if not pair[0].has_stop), default=width)
    if is_title and len(below) > 2 and fullest > width:  # a program wrapped them
        return _reach(run[0], run[1]) > width and run[0].width < fullest
    return _reach(run[0], run[1]) > 0.8 * min(width, 90)


def _reach(above: Shape, below: Shape) -> int:
    """How wide the line would be with the next one's first word."""
    return above.width + 1 + len(below.line.text.split(maxsplit=1)[0])


def _width(shapes: Sequence[Shape]) -> int:
    """An address cannot be wrapped, so its line shows nothing."""
    return max((shape.width for shape in shapes if "://" not in shape.line.text), default=0)
