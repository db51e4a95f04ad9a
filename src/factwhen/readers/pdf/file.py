"""A PDF with a text layer."""

import logging
import threading
from contextlib import closing, suppress
from itertools import groupby
from typing import IO, Any

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.intake import MAX_CHARACTERS
from factwhen.readers.passages import Reading, assemble
from factwhen.readers.pdf.layout import passages_of
from factwhen.readers.pdf.lines import Page
from factwhen.readers.stated_dates import stated_day
from factwhen.readers.streams import seekable

MAX_PAGES = 10_000
MAX_PAGE_BYTES = 20_000_000
"""Of one page's drawing instructions, unpacked."""

_PDFIUM = threading.Lock()
"""PDFium serves one thread at a time."""
_PUBLISHED = "//*[local-name()='publicationDate'] | //@*[local-name()='publicationDate']"


def read_pdf(file: IO[bytes], order: DateOrder | None) -> Reading:
    with needs_extra("files", "reading PDF"):
        import pypdf
        import pypdfium2

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with reading("PDF"):
        # PDFium says where each letter stands, but would unpack a page of any size.
        _check_limits(outline := pypdf.PdfReader(file := seekable(file)))
        published = stated_day(_published(outline), order)
        file.seek(0)
        with _PDFIUM, closing(pypdfium2.PdfDocument(file)) as pdf:
            pages = _pages(pdf)
    passages, pictures = passages_of(pages)
    if not passages or (len(pictures) == len(pages) and not any(len(each.text) > 40 for each in passages)):
        raise FactwhenError("the PDF has no text layer; a scan needs OCR first")
    which = f"pages {_ranges(pictures)} have" if len(pictures) > 1 else f"page {_ranges(pictures)} has"
    note = f"{which} no text layer, so what is there was not read; a scanned page needs OCR first"
    return Reading(assemble(passages, published=published), (note,) if pictures else ())


def _check_limits(pdf: Any) -> None:
    if pdf.is_encrypted and not pdf.decrypt(""):
        raise FactwhenError("the PDF is protected by a password")
    if len(pdf.pages) > MAX_PAGES:
        raise FactwhenError(f"the PDF has {len(pdf.pages):,} pages; the limit is {MAX_PAGES:,}")
    for page in pdf.pages:
        if (contents := page.get_contents()) is not None and len(contents.get_data()) > MAX_PAGE_BYTES:
            raise FactwhenError(f"a page unpacks to over {MAX_PAGE_BYTES:,} bytes, the limit")


def _published(pdf: Any) -> str:
    """PRISM's, which publishers write. When a file was made says nothing of when its text was."""
    from lxml import etree

    with suppress(KeyError, AttributeError, etree.XMLSyntaxError):
        xmp = etree.fromstring(pdf.root_object["/Metadata"].get_data(), etree.XMLParser(resolve_entities=False))
        return str(xmp.xpath(f"normalize-space({_PUBLISHED})"))
    return ""


def _pages(pdf: Any) -> list[Page]:
    from factwhen.readers.pdf.glyphs import read_page

    pages, characters = [], 0
    for number in range(1, len(pdf) + 1):
        with closing(pdf[number - 1]) as page:
            pages.append(read_page(page, number))
        if (characters := characters + sum(len(line.text) for line in pages[-1].lines)) > MAX_CHARACTERS:
            raise FactwhenError(f"its text is over the limit of {MAX_CHARACTERS:,} characters")
    return pages


def _ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs)
