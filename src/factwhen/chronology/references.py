"""Finding a mention's words again, in documents that may have been renamed, edited or joined by others."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from factwhen.chronology.mentions import Work
from factwhen.document import Span

_TELLING = 10
"""Words. Unrelated documents often share a shorter sentence, such as "Nobody was hurt"."""
_POSITIONAL = re.compile(r"(^#|:(item )?|!)\d+$")
"""An id that factwhen gave by a record's place, which another record may have taken since."""


class Fingerprint(NamedTuple):
    """Digests of a mention's sentence and of its neighbours, and the mention's offset in that sentence."""

    before: str
    own: str
    after: str
    offset: int


class Reference(NamedTuple):
    document: str | int
    start: int
    end: int
    text: str
    quote: str
    written: str = ""
    fingerprint: Fingerprint | None = None


class Spot(NamedTuple):
    work: Work
    span: Span
    likeness: tuple[int, ...]


def digests_of(work: Work) -> tuple[str, ...]:
    """Of its sentences, between two empty ones that stand for no neighbour."""
    return ("", *map(_digest, work.quotes), "")


def _digest(sentence: str) -> str:
    """Another reader of the same file may give other spaces, quotation marks and ligatures."""
    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", sentence).casefold())
    return hashlib.blake2b(letters.encode(), digest_size=6).hexdigest()


def spots_of(references: Collection[Reference], works: Sequence[Work]) -> dict[Reference, list[Spot]]:
    """For each, where its words now are: nowhere if that is in doubt, and in several places only in copies."""
    wanted = {own: own.fingerprint.own if own.fingerprint else _digest(own.quote) for own in references}
    sentences: dict[str, list[tuple[Work, int, tuple[str, str]]]] = {digest: [] for digest in wanted.values()}
    named: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        named[str(work.name)].append(work)
        digests = digests_of(work)
        for i, digest in enumerate(digests[1:-1]):
            if digest in sentences:
                sentences[digest].append((work, i, (digests[i], digests[i + 2])))
    return {
        own: _best(filter(None, (_spot(own, *place) for place in sentences[digest])))
        or _best(_cut_otherwise(own, named[str(own.document)]))
        for own, digest in wanted.items()
    }


def _spot(reference: Reference, work: Work, sentence: int, neighbours: tuple[str, str]) -> Spot | None:
    """The same sentence is not enough: another document may say it of another event."""
    if not (span := _span_in(reference, work, sentence)):
        return None
    mark, written = reference.fingerprint, (work.document.date_at(span[0]) or "")[:10]
    pairs = [
        pair for pair in zip((mark.before, mark.after) if mark else ("", ""), neighbours, strict=True) if all(pair)
    ]
    agrees, differs = sum(one == other for one, other in pairs), any(one != other for one, other in pairs)
    is_other_day = bool(written and reference.written and written != reference.written)
    is_named, is_in_place = str(work.name) == str(reference.document), span[0] == reference.start
    is_telling = len(reference.quote.split()) >= _TELLING
    has_support = bool(agrees) or is_telling or is_in_place
    if is_named and not _POSITIONAL.search(str(work.name)):
        fits = not differs or (has_support and not is_other_day)
    elif differs:
        fits = bool(agrees) and is_telling and not is_other_day
    else:
        fits = (is_named and is_in_place) or (has_support and not is_other_day)
    return Spot(work, span, (not is_other_day, not differs, is_named, agrees, is_in_place)) if fits else None


def _span_in(reference: Reference, work: Work, sentence: int) -> Span | None:
    """A sentence may have the same word twice."""
    first, last = work.sentences[sentence]
    words = re.compile(r"[\W_]*".join(re.findall(r"[^\W_]+", reference.text)) or re.escape(reference.text), re.I)
    spans = [found.span() for found in words.finditer(work.document.text, first, last + len(reference.text))]
    spans = [span for span in spans if span[0] < last]
    if mark := reference.fingerprint:
        return min(spans, key=lambda span: abs(span[0] - first - mark.offset), default=None)
    whole = [
        (i, j) for i, j in spans if not re.search(r"\w", work.document.text[i - 1 : i] + work.document.text[j : j + 1])
    ]
    return whole[0] if len(whole) == 1 else next((span for span in spans if span[0] == reference.start), None)


def _cut_otherwise(reference: Reference, works: Sequence[Work]) -> Iterator[Spot]:
    """The text is as it was, but a newer factwhen ends its sentence elsewhere."""
    for work in works:
        quote = work.quotes[work.sentence_at(reference.start)]
        is_recut = quote != reference.quote and (quote in reference.quote or reference.quote in quote)
        if is_recut and work.document.text[reference.start : reference.end] == reference.text:
            yield Spot(work, (reference.start, reference.end), ())


def _best(spots: Iterable[Spot]) -> list[Spot]:
    found = list(spots)
    most = max((spot.likeness for spot in found), default=())
    best = [spot for spot in found if spot.likeness == most]
    return best if len({(spot.work.document.text, spot.span) for spot in best}) == 1 else []
