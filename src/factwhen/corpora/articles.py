"""A whole news article from the tokens of a CAT file."""

import re
from collections.abc import Iterable
from itertools import groupby

from factwhen.document import Block, BlockKind, Document, Span
from factwhen.formats.tokens import join_tokens
from factwhen.formats.xml.tree import Element

_UNSTOPPED = re.compile(r"[\w%][ \"'’”)\]]*$")


def article_of(tokens: Iterable[Element], name: str) -> tuple[Document, dict[str, Span]]:
    """With each token's span, by its id.

    Each sentence is a block. One without a stop is a heading, so that the model sees where it ends.
    """
    sentences = groupby(tokens, lambda token: token.get("sentence"))
    text, spans = join_tokens([(t.get("t_id", ""), (t.text or "").strip()) for t in own] for _, own in sentences)
    blocks = tuple(
        Block(*line.span(), BlockKind.HEADING if _UNSTOPPED.search(line[0]) else BlockKind.PARAGRAPH)
        for line in re.finditer(r"\S(?:.*\S)?", text)
    )
    return Document(text, id=name, lang="en", blocks=blocks), spans
