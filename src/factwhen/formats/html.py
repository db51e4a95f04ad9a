"""A web page: its article, without menus and comments, and its publication date."""

import re
from typing import IO

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra
from factwhen.formats.streams import decode, read_whole

MAX_BYTES = 20_000_000
MAX_DEPTH = 255
"""libxml2 drops whatever lies deeper."""


def read_html(file: IO[bytes]) -> Document:
    with needs_extra("files", "reading HTML"):
        import htmldate
        import trafilatura
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True)
    tree = html.etree.fromstring(decode(read_whole(file, MAX_BYTES)).encode(), parser)
    if any("depth" in entry.message.lower() for entry in parser.error_log):
        raise FactwhenError(f"its elements are nested over {MAX_DEPTH} deep, the limit")
    if tree is None:
        raise FactwhenError("the input is empty")
    # The extensive search would take any date in the text, or a copyright's year. The default bounds read the clock.
    date = htmldate.find_date(
        tree, original_date=True, extensive_search=False, min_date="1600-01-01", max_date="2200-01-01"
    )
    for element in tree.iter():  # in the extracted text, only a block may end a line
        element.text, element.tail = (words and re.sub(r"\s+", " ", words) for words in (element.text, element.tail))
    text = trafilatura.extract(tree, include_comments=False, include_tables=True, favor_recall=True)
    if not text:
        raise FactwhenError("the page has no text; one that a script fills in must be saved from a browser")
    return Document(re.sub(r"\s*\n\s*", "\n\n", text), date=date)
