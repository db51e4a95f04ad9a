"""HTML within a text, as table cells, feeds and Markdown hold it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from factwhen.document import BlockKind, Span
from factwhen.structure.edits import BARRIER, FILLER, Edit, edited, masked, merged

_KINDS = dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "title"), BlockKind.HEADING)
_KINDS |= {"li": BlockKind.LIST_ITEM, "dd": BlockKind.LIST_ITEM, "tr": BlockKind.TABLE_ROW}
BREAKING = frozenset(_KINDS) | frozenset(
    re.findall(
        r"\w+",
        """p div ul ol dl dt table thead tbody tfoot caption blockquote pre hr section article header footer main aside
        nav figure figcaption details summary address center html head body form""",
    )
)
CELLS = ("td", "th")
CODE = ("code", "kbd", "samp", "tt")
_HIDING = ("del", "s", "strike", "script", "style", "pre", "template", "noscript", "svg", "iframe")
_INLINE = """a abbr b bdi big br button cite col colgroup dfn em font i img input ins label link mark meta nobr o:p
    picture q small source span strong sub sup time u var video wbr"""
_NAMES = "|".join(sorted({*BREAKING, *CELLS, *CODE, *_HIDING, *_INLINE.split()}, key=len, reverse=True))
_VALUE = r"""(?: "[^"<]*+" | '[^'<]*+' | [^\s"'<>]++ )"""
# An attribute needs a value, or "a <b and c> d" would hold a tag.
TAG = rf"""<(?P<closes>/)? (?P<name>(?i:{_NAMES}))
    (?P<attributes> (?: \s++ (?: [\w:.-]++ \s*+ = \s*+ {_VALUE}
                               | (?i:hidden|open|checked|disabled|nowrap|controls|async|defer|allowfullscreen|download
                                    |itemscope|data-[\w-]++) ) )*+ ) \s*+ /?>"""
CODE_SPAN = r"""(?<![\w`\\]) (?P<ticks>`{1,3}+) (?P<code> [^\s`] (?:[^`\n]|\n(?!\s*\n)){0,400}+ ) (?<!\s) (?P=ticks)
    (?! ` | [^\W_]{4} )"""
"""Markdown's, but for the backticks that stand for opening quotes and for apostrophes."""
_MARKUP = re.compile(
    rf"{CODE_SPAN} | \\< | (?P<comment><!--) | (?P<doctype><!(?i:doctype)[^<>]*+>) | {TAG}", re.VERBOSE
)
_UNSEEN = re.compile(
    r"""display\s*+:\s*+none | visibility\s*+:\s*+hidden | line-through | mso-hide\s*+:\s*+all
      | (?<=\s)hidden(?=\s*+$|\s*+=|\s++[\w-]++\s*+=)""",
    re.VERBOSE | re.IGNORECASE,
)
_AROUND_CELLS = re.compile(r"(?<![ \t\r\n])[ \t\r\n]*+\x1e++[ \t\r\n]*+")


@dataclass(frozen=True, slots=True)
class Tags:
    text: str
    """At the same length, with a barrier for a tag that ends a block, and with other tags and `hidden` masked."""
    hidden: list[Span] = field(default_factory=list)
    kinds: list[tuple[int, BlockKind | None]] = field(default_factory=list)
    """From each offset on, the kind of block that a tag names."""
    depths: list[tuple[int, int]] = field(default_factory=list)
    """From each offset on, how many block quotes are open."""


def read_tags(text: str) -> Tags:
    if "<" not in text:
        return Tags(text)
    hidden = _hidden(text)
    text = masked(text, hidden)
    edits: list[Edit] = []
    kinds: list[tuple[int, BlockKind | None]] = [(0, None)]
    depths = [(0, 0)]
    position, in_row = 0, text.startswith("|")
    for tag in _MARKUP.finditer(text):
        if (line_end := text.rfind("\n", position, tag.start())) >= 0:
            in_row = text.startswith("|", line_end + 1)
        position, name = tag.start(), (tag["name"] or "").lower()
        if not name:
            continue
        opening = "" if in_row else 2 * BARRIER if name in BREAKING else "\n" * (name == "br")
        # Inline code keeps its tags, by which it is known later.
        if name not in CODE:
            edits.append(Edit(*tag.span(), opening.ljust(len(tag[0]), "\x1e" if name in CELLS else FILLER)))
        if name in _KINDS or name in ("ul", "ol", "table"):
            kinds.append((position, None if tag["closes"] else _KINDS.get(name)))
        elif name in ("p", "div") and kinds[-1][1] == BlockKind.TABLE_ROW:  # a table that only lays out a page
            kinds.append((position, None))
        elif name == "blockquote":
            depths.append((position, max(0, depths[-1][1] + (-1 if tag["closes"] else 1))))
    text = _AROUND_CELLS.sub(lambda gap: FILLER * len(gap[0]), edited(text, edits))
    return Tags(text, hidden, kinds, depths)


def _hidden(text: str) -> list[Span]:
    """Comments, and elements that are code, struck out or unseen. One that is never closed hides nothing."""
    hidden: list[Span] = []
    opened: dict[str, list[tuple[int, bool]]] = defaultdict(list)
    position, last_close = 0, text.rfind("-->")
    while tag := _MARKUP.search(text, position):
        position, name = tag.end(), (tag["name"] or "").lower()
        if tag["comment"] and position <= last_close:
            position = text.index("-->", position) + 3
            hidden.append((tag.start(), position))
        elif tag["doctype"]:
            hidden.append(tag.span())
        elif name and not tag["closes"]:
            opened[name].append((tag.start(), name in _HIDING or bool(_UNSEEN.search(tag["attributes"]))))
        elif opened[name]:
            start, hides = opened[name].pop()
            hidden += [(start, position)] * hides
    return merged(hidden)
