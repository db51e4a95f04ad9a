"""The formats that are read, by suffix and by their first characters."""

from collections.abc import Callable
from io import BufferedReader
from typing import IO

from factwhen.document import DateOrder
from factwhen.readers.csv import read_csv
from factwhen.readers.docx.file import read_docx
from factwhen.readers.fields import Columns, Records
from factwhen.readers.html.page import read_html
from factwhen.readers.json import read_json, read_jsonl
from factwhen.readers.mail.mbox import SEPARATOR
from factwhen.readers.parquet import read_parquet
from factwhen.readers.passages import Reading
from factwhen.readers.pdf.file import read_pdf
from factwhen.readers.text import read_text
from factwhen.readers.xlsx import read_xlsx

ONE_DOCUMENT: dict[str, Callable[[IO[bytes], DateOrder | None], Reading]] = {
    **dict.fromkeys((".txt", ".md"), lambda file, _: Reading(read_text(file))),
    ".html": read_html,
    ".htm": read_html,
    ".xhtml": read_html,
    ".docx": read_docx,
    ".pdf": read_pdf,
}
MANY_DOCUMENTS: dict[str, Callable[[BufferedReader, Columns], Records]] = {
    ".jsonl": read_jsonl,
    ".ndjson": read_jsonl,
    ".json": read_json,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".xlsx": read_xlsx,
    ".parquet": read_parquet,
}
MAIL = (".eml", ".mbox")
XML = (".xml", ".tml")
JSON = (".jsonl", ".ndjson", ".json")
SUFFIXES = (*ONE_DOCUMENT, *MAIL, *MANY_DOCUMENTS, *XML)

SIGNATURES = {
    ".json": rb'\{\s*"|\[\s*\{\s*"',
    ".html": rb"(?i:(?:<\?xml[^>]*>\s*)?<(?:!doctype )?html[\s>])",
    ".xml": rb"<(?:\?xml|(?:!DOCTYPE )?(?:Document|TimeML))[\s>]",
    ".pdf": rb"%PDF-",
    ".parquet": rb"PAR1\x15",
    ".mbox": SEPARATOR,
    # Headers that only a mail program writes. A pasted message, or a memo, is text.
    ".eml": rb"(?i:(?:(?:[\w-]+:|[ \t]).*\n)*?(?:Received: (?:from|by) |(?:Return-Path|Message-ID):\s+<|MIME-Version: 1))",
}
