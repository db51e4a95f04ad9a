"""A web page: its own text, and its publication date."""

import re
from typing import IO

from factwhen.document import DateOrder, Document
from factwhen.errors import FactwhenError, reading
from factwhen.readers.passages import Passage, assemble
from factwhen.readers.remarks import remark
from factwhen.readers.streams import read_whole
from factwhen.readers.text import decode_as

MAX_BYTES = 20_000_000
_MUCH_HIDDEN = 1000
"""Characters. So many may be tabs or folded sections, which a script would have opened."""
_MUCH_AROUND = 3
"""Times the text that is read. In a forum or an issue tracker, the comments are what matters."""
_DECLARED = re.compile(rb"(?i)<(?:meta[^<>]*charset|\?xml[^<>]*encoding) ?= ?[\"']?([\w:.-]+)")


def read_html(file: IO[bytes], order: DateOrder | None) -> Document:
    from factwhen.readers.html.flow import passages_of
    from factwhen.readers.html.published import stated_in_article, stated_in_head
    from factwhen.readers.html.surroundings import drop_surroundings
    from factwhen.readers.html.visible import keep_visible, length, parse

    data = read_whole(file, MAX_BYTES)
    with reading("HTML"):
        declared = _DECLARED.search(data, 0, 4096)
        if (tree := parse(decode_as(data, declared[1].decode() if declared else None))) is None:
            raise FactwhenError("the input is empty")
        published = stated_in_head(tree, order)
        hidden = keep_visible(tree)
        around = drop_surroundings(tree)
        if not (passages := passages_of(tree)):
            raise FactwhenError("the page has no text; one that a script fills in must be saved from a browser")
        document = assemble(passages, published=published or stated_in_article(tree, order))
    if hidden > max(_MUCH_HIDDEN, length(tree)):
        remark("most of the page's text is hidden, and was not read")
    if around > _MUCH_AROUND * length(tree):
        remark("most of the page's text is marked as comments, banners or the like, and was not read")
    return document


def read_html_body(body: str) -> list[Passage]:
    """Of a mail, all of which is its own."""
    from factwhen.readers.html.flow import passages_of
    from factwhen.readers.html.visible import keep_visible, parse

    if len(body) > MAX_BYTES:
        raise FactwhenError(f"its HTML is over the limit of {MAX_BYTES:,} characters")
    with reading("HTML"):
        if (tree := parse(body)) is None:
            return []
        keep_visible(tree)
        return passages_of(tree, is_mail=True)
