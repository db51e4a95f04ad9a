"""A Word document: the paragraphs of its body, those in tables too."""

from typing import IO

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra, reading
from factwhen.readers.streams import MAX_BYTES, check_zip, seekable

_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]//w:r[not(ancestor::w:txbxContent or ancestor::w:del)]"


def read_docx(file: IO[bytes]) -> Document:
    with needs_extra("files", "reading DOCX"):
        import docx

    check_zip(file := seekable(file), MAX_BYTES)
    with reading("DOCX"):
        # `Paragraph.text` leaves out tracked insertions and content controls, and a lost "not" is a wrong verdict.
        paragraphs = docx.Document(file).element.body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
        texts = ["".join(run.text for run in paragraph.xpath(_RUNS)).strip() for paragraph in paragraphs]
    if not any(texts):
        raise FactwhenError("the document has no text")
    return Document("\n\n".join(filter(None, texts)))
