"""A PDF with a text layer."""

import logging
import re
import unicodedata
from itertools import pairwise
from typing import IO

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.readers.streams import seekable

MAX_PAGES = 10_000
MAX_PAGE_BYTES = 20_000_000
"""Of one page's drawing instructions, unpacked."""
_SHORT = 0.7


def read_pdf(file: IO[bytes]) -> Document:
    with needs_extra("files", "reading PDF"):
        import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    texts = []
    with reading("PDF"):
        pdf = pypdf.PdfReader(seekable(file))
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise FactwhenError("the PDF is protected by a password")
        if len(pdf.pages) > MAX_PAGES:
            raise FactwhenError(f"the PDF has {len(pdf.pages):,} pages; the limit is {MAX_PAGES:,}")
        for page in pdf.pages:
            if (contents := page.get_contents()) is not None and len(contents.get_data()) > MAX_PAGE_BYTES:
                raise FactwhenError(f"a page unpacks to over {MAX_PAGE_BYTES:,} bytes, the limit")
            texts.append(page.extract_text())
    if not (text := reflow(texts)):
        raise FactwhenError("the PDF has no text layer; a scan needs OCR first")
    return Document(text)


def reflow(pages: list[str]) -> str:
    """A PDF has lines and no paragraphs. A short line ends one, if the next can open a sentence."""
    lines: list[str] = []
    for page in pages:
        own = [line.strip() for line in page.splitlines() if line.strip()]
        lines += [line for i, line in enumerate(own) if not (line.isdigit() and i in (0, len(own) - 1))]
    if not lines:
        return ""
    full = sorted(map(len, lines))[len(lines) * 9 // 10]
    parts = []
    for line, following in pairwise(lines):
        if re.search(r"[^\W\d_][-\xad]$", line) and following[0].islower():
            parts.append(line[:-1])
        else:
            parts.append(line + ("\n\n" if len(line) < _SHORT * full and not following[0].islower() else " "))
    return re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), "".join(parts) + lines[-1])
