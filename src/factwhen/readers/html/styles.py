"""How an element is shown, as far as the file's own styles say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cssselect2
import tinycss2

from factwhen.errors import FactwhenError

MAX_WORK = 20_000_000
"""Tests of a selector against an element."""

Style = dict[str, str]

_PROPERTIES = re.compile(
    "display|visibility|opacity|font-size|text-decoration(-line)?|white-space|(max-)?height|overflow(-y)?|clip"
    "|left|top|text-indent|color|background(-color)?|transition|animation(-name)?"
)
_ZERO = re.compile(r"(0+\.?0*|\.0+)[a-z%]*")
_FAR_OUTSIDE = re.compile(r"-\d{4,}(px|pt)|-\d{3,}r?em")
_DESKTOP = re.compile(r"(only )?(screen|all|\( ?min-width[^)]*\))( and (screen|\( ?min-width[^)]*\)))*|")


@dataclass(frozen=True, slots=True)
class Look:
    """What an element passes on to those within it, which may set it otherwise."""

    is_invisible: bool = False
    has_no_size: bool = False
    keeps_lines: bool = False

    @property
    def is_shown(self) -> bool:
        return not (self.is_invisible or self.has_no_size)

    def under(self, style: Style) -> "Look":
        if not style:
            return self
        visibility, size, space = (style.get(name, "inherit") for name in ("visibility", "font-size", "white-space"))
        is_relative = size == "inherit" or re.search(r"\d(em|%)$", size)
        return Look(
            self.is_invisible if visibility == "inherit" else visibility in ("hidden", "collapse"),
            bool(_ZERO.fullmatch(size) or (is_relative and self.has_no_size)),
            self.keeps_lines if space == "inherit" else space.startswith(("pre", "break")),
        )


def is_struck(style: Style) -> bool:
    return "line-through" in style.get("text-decoration-line", style.get("text-decoration", ""))


def is_hidden(style: Style) -> bool:
    def is_zero(name: str) -> bool:
        return bool(_ZERO.fullmatch(style.get(name, "")))

    fades_in = not style.keys().isdisjoint(("transition", "animation", "animation-name"))
    is_clipped = "hidden" in (style.get("overflow"), style.get("overflow-y"))
    return (
        style.get("display") == "none"
        or (is_zero("opacity") and not fades_in)
        or (is_clipped and (is_zero("height") or is_zero("max-height")))
        or bool(re.fullmatch(r"rect\(([ ,]*[01](px)?){4} ?\)", style.get("clip", "")))
        or any(_FAR_OUTSIDE.fullmatch(style.get(name, "")) for name in ("left", "top", "text-indent"))
        or _is_its_background(style)
    )


def _is_its_background(style: Style) -> bool:
    from tinycss2.color3 import parse_color

    if "color" not in style or not isinstance(colour := parse_color(style["color"]), tuple):
        return False
    background = style.get("background-color", style.get("background"))
    return bool(colour[3] == 0 if background is None else colour == parse_color(background))


def styles_of(tree: Any) -> dict[Any, Style]:
    """For each element that has any, the properties that bear on its text, after the cascade."""
    matcher, work = cssselect2.Matcher(), _Work()
    for sheet in tree.iter("style"):
        if _is_for_desktop(sheet.get("media", "")) and next(sheet.iterancestors("noscript", "template"), None) is None:
            for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet.text or "", True, True)):
                selector.test = work.counting(selector.test)
                matcher.add_selector(selector, declarations)
    if matcher.order:
        wrappers = cssselect2.ElementWrapper.from_html_root(tree).iter_subtree()
        matched = {each.etree_element: [rule[3] for rule in matcher.match(each)] for each in wrappers}
    else:
        matched = {element: [] for element in tree.xpath("//*[@style]")}
    styles = {}
    for element, rules in matched.items():
        declarations = [each for rule in (*rules, _declarations(element.get("style", ""))) for each in rule]
        if declarations:
            styles[element] = {name: value for _, name, value in sorted(declarations, key=lambda each: each[0])}
    return styles


class _Work:
    """Rules times elements would grow with the square of a file's size."""

    def __init__(self) -> None:
        self._tests = 0

    def counting(self, test: Any) -> Any:
        def counted(element: Any) -> Any:
            self._tests += 1
            if self._tests > MAX_WORK:
                raise FactwhenError(f"its styles take over {MAX_WORK:,} comparisons to apply, the limit")
            return test(element)

        return counted


def _is_for_desktop(media: str) -> bool:
    return any(_DESKTOP.fullmatch(" ".join(query.lower().split())) for query in media.split(","))


def _rules(rules: list[Any]) -> Iterator[tuple[Any, list[tuple[bool, str, str]]]]:
    for rule in rules:
        if rule.type == "at-rule" and rule.content:
            name = rule.lower_at_keyword
            if name == "layer" or (name == "media" and _is_for_desktop(tinycss2.serialize(rule.prelude))):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))
        elif rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:  # a browser too drops a rule that it cannot read
                continue
            yield from ((selector, declarations) for selector in selectors if not selector.pseudo_element)


def _declarations(source: Any) -> list[tuple[bool, str, str]]:
    """For each, whether it is important, its property and its value."""
    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in (tinycss2.parse_blocks_contents(source, True, True) if source else ())
        if each.type == "declaration" and _PROPERTIES.fullmatch(each.lower_name)
    ]
