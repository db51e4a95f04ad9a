"""How a mention is cited: by a title that no other document has, a page and a quotation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.references import Fingerprint, Reference, digests_of
from factwhen.chronology.spoken_dates import spoken
from factwhen.document import BlockKind

REACH = 500
"""Characters on each side of its event, of a sentence that is longer than twice this."""
_LONGEST_ID = 80


class Citation(NamedTuple):
    title: str
    page: int | None
    quote: str
    purpose: str = ""
    """What it shows, unless that is the statement."""

    @property
    def place(self) -> str:
        return self.title + f", p. {self.page}" * (self.page is not None)

    @property
    def lead_in(self) -> str:
        return f"{self.purpose} from {self.place}" if self.purpose else self.place

    def __str__(self) -> str:
        return f"{self.lead_in}: “{self.quote}”"


class Citer:
    """It is given all the documents, so that how one is cited does not depend on which entries are shown."""

    def __init__(self, works: Sequence[Work]) -> None:
        alike: dict[str, list[Work]] = defaultdict(list)
        for work in works:
            alike[work.title.casefold()].append(work)
        self.titles = {work: own for same in alike.values() for work, own in zip(same, _titles(same), strict=True)}
        self._digests = cache(digests_of)

    def cite(self, mention: Mention, purpose: str = "") -> Citation:
        return Citation(self.titles[mention.work], mention.page, excerpt(mention), purpose)

    def refer(self, mention: Mention) -> Reference:
        """What a correction would name it by."""
        work, event = mention.work, mention.event
        i = work.sentence_at(event.start)
        before, own, after = self._digests(work)[i : i + 3]
        mark = Fingerprint(before, own, after, event.start - work.sentences[i][0])
        words = mention.document.text[event.start : event.end]
        return Reference(work.name, event.start, event.end, words, excerpt(mention), mention.written, mark)


def excerpt(mention: Mention) -> str:
    """Each of its events repeats a sentence, so one without an end would make a timeline grow with its square."""
    if len(quote := mention.quote) <= 2 * REACH:
        return quote
    first, last = mention.sentence
    start, end = max(first, mention.event.start - REACH), min(last, mention.event.start + REACH)
    return "…" * (start > first) + " ".join(mention.document.text[start:end].split()) + "…" * (end < last)


def _titles(works: Sequence[Work]) -> list[str]:
    """For documents of one title. Mere opening words would not lead a reader to a document, so they get its id too."""
    if len(works) == 1:
        (work,) = works
        return [_marked(work, _tail(work, 1) if work.document.id is not None and _is_untitled(work) else "")]
    for marks in _distinctions(works):
        if len(set(titles := list(map(_marked, works, marks)))) == len(works):
            return titles
    return [_marked(work, f"{_tail(work, 1)}, no. {number}") for number, work in enumerate(works, 1)]


def _is_untitled(work: Work) -> bool:
    has_heading = any(block.kind == BlockKind.HEADING for block in work.document.blocks[:1])
    return not has_heading and work.quotes[0].startswith(work.title.removesuffix("…"))


def _distinctions(works: Sequence[Work]) -> Iterator[list[str]]:
    """The table is sent on, so it shows no more of a path than it must."""
    days = [spoken((work.document.date or "")[:10]) for work in works]
    yield [day.words if day else "undated" for day in days]
    for depth in range(1, 9):
        yield [_tail(work, depth) for work in works]


def _tail(work: Work, depth: int) -> str:
    parts = [part for part in re.split(r"[/\\]", " ".join(str(work.name).split())) if part]
    return "/".join(parts[-depth:])[-_LONGEST_ID * depth :]


def _marked(work: Work, mark: str) -> str:
    if not mark:
        return work.title
    return mark if f"/{mark}".endswith(f"/{work.title}") else f"{work.title} ({mark})"
