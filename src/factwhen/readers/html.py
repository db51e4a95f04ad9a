"""A web page: its article, without menus and comments, and its publication date."""

import re
import warnings
from typing import IO, Any

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.readers.streams import decode, read_whole

MAX_BYTES = 20_000_000
MAX_DEPTH = 255
"""libxml2 drops whatever lies deeper."""
_DECLARES_UTF_8 = re.compile(rb"(?i)<meta[^>]*charset=[\"']?utf-8")
_PARAGRAPH = "␞"


def read_html(file: IO[bytes]) -> Document:
    # trafilatura warns as it is imported that it could not download through SOCKS. It downloads nothing here.
    with needs_extra("files", "reading HTML"), warnings.catch_warnings(action="ignore"):
        import htmldate
        import trafilatura

    data = read_whole(file, MAX_BYTES)
    with reading("HTML"):
        tree = _parse(data.decode(errors="replace") if _DECLARES_UTF_8.search(data, 0, 4096) else decode(data))
        # The extensive search would take any date in the text, or a copyright's year. Its own bounds read the clock.
        date = htmldate.find_date(
            tree, original_date=True, extensive_search=False, min_date="1600-01-01", max_date="2200-01-01"
        )
        text = trafilatura.extract(tree, include_comments=False, include_tables=True, favor_recall=True)
    if not text:
        raise FactwhenError("the page has no text; one that a script fills in must be saved from a browser")
    return Document(re.sub(rf"\s*[\n{_PARAGRAPH}][\s{_PARAGRAPH}]*", "\n\n", text).strip(), date=date)


def _parse(page: str) -> Any:
    """Without what surrounds the article, whose dates are not its own; and with no line break within a paragraph."""
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True)
    page = re.sub(r"(?i)(<br\b[^<>]*>\s*)+", lambda run: _PARAGRAPH if run[0].count("<") > 1 else " ", page)
    tree: Any = html.etree.fromstring(page.encode(), parser)
    if any("depth" in entry.message.lower() for entry in parser.error_log):
        raise FactwhenError(f"its elements are nested over {MAX_DEPTH} deep, the limit")
    if tree is None:
        raise FactwhenError("the input is empty")
    for element in tree.xpath("//aside | //nav | //footer[not(ancestor::article)]"):
        element.clear(keep_tail=True)
    for element in tree.iter():
        text = element.text and (re.sub(r"\n\s*\n", _PARAGRAPH, element.text) if element.tag == "pre" else element.text)
        element.text, element.tail = _on_one_line(text), _on_one_line(element.tail)
    return tree


def _on_one_line(text: str | None) -> str | None:
    return text and re.sub(r"[\s\x00-\x1f\ufffe\uffff]+", " ", text)
