"""An event in its document, with what it takes to cite it."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from factwhen.document import BlockKind, Document, Event, Span
from factwhen.errors import FactwhenError
from factwhen.languages import LANGUAGES
from factwhen.languages.language import Language
from factwhen.segmentation import split_sentences
from factwhen.structure.inference import infer
from factwhen.structure.plain import plain_words, quoted

_TITLE_KEYS = ("title", "headline", "subject", "titolo", "oggetto")
_LONGEST_TITLE = 160
_OPENING_WORDS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Work:
    """An analysed document, as something to cite."""

    document: Document
    name: str | int
    """Its id; or "#3" for the third, if it has none."""
    title: str
    sentences: tuple[Span, ...]
    quotes: tuple[str, ...]
    """Each sentence on one line, without its markup."""
    rank: tuple[str, str, str] = field(repr=False)
    """It orders documents by their dates, and in no way by the order in which they were given."""

    @property
    def language(self) -> Language:
        return LANGUAGES.get(self.document.lang or "", LANGUAGES["en"])

    def sentence_at(self, offset: int) -> int:
        return max(0, bisect_right(self.sentences, offset, key=lambda span: span[0]) - 1)


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """One event of one document. `weight` is the chance that it belongs on a chronology of that document."""

    work: Work = field(repr=False)
    event: Event
    weight: float = 1.0

    @property
    def document(self) -> Document:
        return self.work.document

    @property
    def title(self) -> str:
        return self.work.title

    @property
    def page(self) -> int | None:
        """The one on which its block starts."""
        block = self.document.block_at(self.event.start)
        return block.page if block else None

    @property
    def sentence(self) -> Span:
        return self.work.sentences[self.work.sentence_at(self.event.start)]

    @property
    def quote(self) -> str:
        return self.work.quotes[self.work.sentence_at(self.event.start)]

    @property
    def statement(self) -> str:
        """Its sentence stands in for one that results lack."""
        return self.event.statement or self.quote

    @property
    def written(self) -> str:
        """The day on which it was written, or nothing."""
        return (self.document.date_at(self.event.start) or "")[:10]

    @property
    def rank(self) -> tuple[tuple[str, str, str], int, int]:
        return self.work.rank, self.event.start, self.event.end


def works_of(documents: Document | Iterable[Document]) -> list[Work]:
    """In the order of their ranks."""
    given = [documents] if isinstance(documents, Document | str) else documents
    return sorted((_work(document, number) for number, document in enumerate(given, 1)), key=lambda work: work.rank)


def _work(document: Document, number: int) -> Work:
    if not isinstance(document, Document) or document.events is None:
        raise FactwhenError("a timeline needs analysed documents: call analyze or pipe first")
    plain, offsets = plain_words(infer(document).document)
    spans = split_sentences(plain.text, LANGUAGES.get(document.lang or "", LANGUAGES["en"]))
    sentences = tuple(offsets.back(*span) for span in spans) or ((0, len(document.text)),)
    quotes = [quoted(plain, offsets, document.text, span) for span in spans] or [" ".join(document.text.split())]
    # The plain words end a heading or an item with a stop that the text may lack.
    quotes = [
        quote if "." in document.text[max(start, end - 4) : end] else quote.removesuffix(".")
        for quote, (start, end) in zip(quotes, sentences, strict=True)
    ]
    name = f"#{number}" if document.id is None else document.id
    digest = hashlib.sha256(document.text.encode(errors="replace")).hexdigest()[:16]
    rank = document.date or "~", "" if document.id is None else str(document.id), digest
    work = Work(document, name, "", sentences, tuple(quotes), rank)
    first = plain.blocks[0] if plain.blocks else None
    heading = (
        first and first.kind == BlockKind.HEADING and quoted(plain, offsets, document.text, (first.start, first.end))
    )
    return replace(
        work, title=_shortened(_given_title(document) or (heading or "").removesuffix(".") or _stand_in(work))
    )


def _given_title(document: Document) -> str | None:
    fields = {str(key).strip().lower(): value for key, value in document.meta.items()}
    return next((own for key in _TITLE_KEYS if isinstance(own := fields.get(key), str) and own.strip()), None)


def _stand_in(work: Work) -> str:
    """A file's name, or else the text's first words."""
    if isinstance(work.document.id, str) and re.search(r"\.[A-Za-z]\w{1,4}$", work.document.id):
        return PurePath(work.document.id).name
    words = work.quotes[0].split()
    return " ".join(words[:_OPENING_WORDS]).rstrip(".,;:") + "…" * (len(words) > _OPENING_WORDS)


def _shortened(title: str) -> str:
    line = " ".join(title.split())
    return line if len(line) <= _LONGEST_TITLE else line[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
