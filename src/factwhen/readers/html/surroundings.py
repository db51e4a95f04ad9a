"""What surrounds a page's own text: menus, teasers, banners and readers' comments.

A part goes only for what its markup or its label calls it, or for being nothing but links; never for being short.
"""

import re
from typing import Any

from factwhen.readers.html.visible import drop

_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog", "alertdialog"}
_NAMES = (
    "nav|navbar|navigation|menu|breadcrumbs?|pagination|toc|skip|sidebar|footer|masthead|comments?|commenti|disqus"
    "|related|correlati|recommended|trending|share|sharing|social|newsletter|cookies?|consent|promo|ads?|advert"
    "|advertisement|outbrain|taboola|editsection|headerlink|navbox|catlinks|sharedaddy|author[-_]?bio"
)
_BEFORE = "site|page|main|global|top|left|right|post|article|entry|story|user|reader|box|js|mw|jp|c|o|l"
_AFTER = (
    "area|articles?|banner|bar|block|body|box|buttons?|container|content|form|icons|items?|links?|list|menu|nav|news"
    "|law-info|notice|posts?|section|share|signup|slot|stories|thread|tools|widget|wrap|wrapper"
)
# A whole class or id, as "social-care" or "has-comments" says something else.
_NAMED = re.compile(rf"(?i)(?:(?:{_BEFORE})[-_]{{0,2}})?(?:{_NAMES})(?:[-_]{{0,2}}(?:{_AFTER})){{0,2}}")
_COMMENTS = re.compile(r"(?i)comment[si]([-_]\w+)?|comment[-_]?list")
_TOPIC = re.compile(r"(?i)navigation|menu|share|sharing|social|consent|related|recommended")
"""A report may have a section of such a name, which then has nothing to click."""
_LABEL = re.compile(
    r"(?i)(read (more|also|next)|also read|related( articles| stories)?|most (read|popular)|more on this story"
    r"|you (may|might) also like|leggi anche|potrebbe(ro)? interessarti( anche)?|articoli correlati|i più letti)\W*"
)
_PHRASES = {"a", "span", "button", "b", "i", "em", "strong", "abbr", "mark", "u", "font"}
_CONTENT = {"html", "body", "main", "table", "thead", "tbody", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINKED_TITLE = "(.//h2 | .//h3)[1]//a[@href and not(contains(@href, '#'))]"
"""A teaser's. That of a live blog's post links to its place in the page."""
_MENU_LINKS, _MENU_LABEL = 3, 25
"""A menu has at least so many links, of at most so many characters on average."""


def drop_surroundings(tree: Any) -> int:
    """Returns how many characters went that were no links."""
    sizes = _sizes(tree)
    headline = next((each for each in tree.xpath("//article//h1 | //main//h1") if sizes[each][0]), None)
    title: Any = next(tree.iter("h1"), None) if headline is None else headline
    is_logo = title is None or (title is not headline and sizes[title][1])
    kept = set() if is_logo else {title, *title.iterancestors()}
    own = next((each for each in tree.iter("article") if each in kept), None)
    main = max(tree.xpath("//main | //*[@role='main']"), key=lambda each: sizes[each][0], default=None)
    has_article = next(tree.iter("article"), None) is not None

    def surrounds(element: Any, is_within: bool) -> bool:
        characters, linked, links = sizes[element]
        role, tag = element.get("role"), element.tag
        if element in kept or tag in _CONTENT or not characters:
            return False
        if tag in _PHRASES and re.match(r"\s*\w", element.tail or ""):  # words of a sentence
            return False
        if tag == "button":  # unless it is the title of a section that folds
            return element.get("aria-expanded") is None and element.getparent().tag not in _CONTENT - {"body"}
        if tag == "nav" or role in _ROLES or element.get("itemprop") == "comment":
            return True
        is_aside = (tag == "aside" or role == "complementary") and (has_article or main is not None)
        if not is_within and (tag == "footer" or is_aside):
            return True
        if tag == "header" and not is_within and (has_article or links) and element.find(".//h1") is None:
            return True
        if tag == "article" and own is not None and not is_within and element.xpath(_LINKED_TITLE):
            return True
        if links and linked >= characters / 3 and _LABEL.fullmatch(_first_words(element)):
            return True
        is_all_links = links and linked >= 0.9 * characters
        is_outside = not is_within and headline is not None and tag in ("div", "ul", "ol", "section")
        if (tag in ("aside", "footer") or is_outside) and linked >= characters / 2:
            return True
        if tag in ("ul", "div") and is_all_links and links >= _MENU_LINKS and linked <= _MENU_LABEL * links:
            return not re.search(r"\d{4}", "".join(element.itertext()))
        names = f"{element.get('class', '')} {element.get('id', '')}".split()
        if not links and element.find(".//button") is None:
            names = [name for name in names if not _TOPIC.fullmatch(name)]
        if tag == "p" or element.getparent().tag == "td":  # a remark of the writer's own
            names = [name for name in names if name != "comment"]
        # A wrapper may be named for what stands beside the text that it holds.
        is_most = characters > sizes[tree][0] / 2 and own is None and main is None
        is_most = is_most and not (any(map(_COMMENTS.fullmatch, names)) and element.find(".//h1") is None)
        return not is_most and not _is_section(element) and any(map(_NAMED.fullmatch, names))

    def visit(element: Any, is_within: bool) -> int:
        gone = 0
        for child in element:
            if surrounds(child, is_within):
                gone += sizes[child][0] - sizes[child][1]
                drop(child)
            else:
                is_story = child.tag in ("article", "blockquote", "figure") or (child is main and not has_article)
                gone += visit(child, is_within or is_story)
        return gone

    if main is not None and sizes[main][0]:
        kept |= {main, *main.iterancestors()}
    return visit(tree, False)


def _first_words(element: Any) -> str:
    return next(filter(None, map(str.strip, element.itertext())), "")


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
