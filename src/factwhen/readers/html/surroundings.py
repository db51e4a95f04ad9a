"""What surrounds a page's own text: menus, teasers, banners and readers' comments.

A part goes only for what its markup calls it, or for being nothing but links; never for being short.
"""

import re
from typing import Any

from factwhen.readers.html.visible import drop

_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "alertdialog"}
_NAMES = (
    "nav|navbar|navigation|menu|breadcrumbs?|pagination|toc|skip|sidebar|footer|masthead|comments?|commenti|disqus"
    "|related|correlati|recommended|trending|share|sharing|social|newsletter|cookies?|consent|promo|ads?|advert"
    "|advertisement|outbrain|taboola|editsection|headerlink|navbox|catlinks"
)
_BEFORE = "site|page|main|global|top|left|right|post|article|entry|story|user|reader|js|mw|jp|c|o|l"
_AFTER = (
    "area|articles?|banner|bar|block|body|box|buttons?|container|content|form|icons|items?|links?|list|menu|nav|news"
    "|notice|posts?|section|share|signup|slot|stories|thread|tools|widget|wrap|wrapper"
)
# A whole class or id, as "social-care" or "has-comments" says something else.
_NAMED = re.compile(rf"(?i)(?:(?:{_BEFORE})[-_]{{0,2}})?(?:{_NAMES})(?:[-_]{{0,2}}(?:{_AFTER})){{0,2}}")
_CONTENT = {"html", "body", "main", "table", "thead", "tbody", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"}
_MENU_LINKS, _MENU_LABEL = 3, 25
"""A menu has at least so many links, of at most so many characters on average."""


def drop_surroundings(tree: Any) -> None:
    sizes = _sizes(tree)
    headline = next((each for each in tree.xpath("//article//h1 | //main//h1") if sizes[each][0]), None)
    kept = set() if headline is None else {headline, *headline.iterancestors()}
    own = next((each for each in tree.iter("article") if each in kept), None)
    main = max(tree.xpath("//main | //*[@role='main']"), key=lambda each: sizes[each][0], default=None)
    has_article = next(tree.iter("article"), None) is not None

    def surrounds(element: Any, is_within: bool) -> bool:
        characters, linked, links = sizes[element]
        role, tag = element.get("role"), element.tag
        if element in kept or tag in _CONTENT or not characters:
            return False
        if tag in ("nav", "button") or role in _ROLES or element.get("itemprop") == "comment":
            return True
        if not is_within and (tag in ("aside", "footer") or role == "complementary"):
            return True
        if tag == "header" and not is_within and (has_article or links) and element.find(".//h1") is None:
            return True
        if tag == "article" and own is not None and not is_within and element.xpath("(.//h2 | .//h3)[1]//a[@href]"):
            return True
        is_all_links = links and linked >= 0.9 * characters
        if tag in ("aside", "footer") and linked >= characters / 2:
            return True
        if tag in ("ul", "div") and is_all_links and links >= _MENU_LINKS and linked <= _MENU_LABEL * links:
            return not re.search(r"\d{4}", "".join(element.itertext()))
        names = f"{element.get('class', '')} {element.get('id', '')}".split()
        # A wrapper may be named for what stands beside the text that it holds.
        is_most = characters > sizes[tree][0] / 2 and own is None and main is None
        return not is_most and not _is_section(element) and any(map(_NAMED.fullmatch, names))

    def visit(element: Any, is_within: bool) -> None:
        for child in element:
            if surrounds(child, is_within):
                drop(child)
            else:
                is_story = child.tag in ("article", "blockquote", "figure") or (child is main and not has_article)
                visit(child, is_within or is_story)

    if main is not None and sizes[main][0]:
        kept |= {main, *main.iterancestors()}
    visit(tree, False)


def _is_section(element: Any) -> bool:
    """Documentation tools make a section's id from its heading, which may well be "Navigation"."""
    return element.tag == "section" and not element.get("class") and not re.match("(?i)comment", element.get("id", ""))


def _sizes(tree: Any) -> dict[Any, tuple[int, int, int]]:
    """For each element: its characters, those of them in links, and its links."""
    sizes: dict[Any, tuple[int, int, int]] = {}
    for element in reversed(list(tree.iter())):
        characters, linked, links = len((element.text or "").strip()), 0, 0
        for child in element:
            size = sizes[child]
            characters += size[0] + len((child.tail or "").strip(" \t\r\n\xa0|·•"))
            linked, links = linked + size[1], links + size[2]
        is_link = element.tag == "a" and element.get("href") and characters
        sizes[element] = (characters, characters, 1) if is_link else (characters, linked, links)
    return sizes
