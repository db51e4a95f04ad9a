"""Giving each of a document's time expressions its value, in the light of its event and of the dates before it."""

import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from factwhen.document import Document, Timex
from factwhen.errors import DateOrderWarning
from factwhen.segmentation import sentences_of
from factwhen.timex.candidates import Candidate, candidates_for
from factwhen.timex.chooser import likeliest
from factwhen.timex.date_order import agreed, orders_of
from factwhen.timex.expressions import Expression, expressions_of
from factwhen.timex.links import Governor
from factwhen.timex.periods import Period
from factwhen.timex.resolution import Resolved
from factwhen.timex.story import Story

Choose = Callable[[Story, int, Sequence[Candidate]], Candidate]
"""It picks a reading of the story's expression of this index."""


def resolve_all(
    document: Document, governors: Sequence[Sequence[Governor]], choose: Choose = likeliest, known: Sequence[Timex] = ()
) -> Iterator[Resolved | None]:
    """One result for each timex. `governors` has, for each, the events that may govern it.

    Those of `known` have their values already. Where nothing shows whether 03/04/2024 has its day first, a value keeps
    only what both readings agree on.
    """
    starts = [start for start, _ in sentences_of(document)] if document.timexes else []
    settled = {t.start: Resolved(t.type, t.value, Period.of(t.value.partition("T")[0])) for t in known}
    readings = []
    for order in orders_of(document):
        found: dict[int, Resolved | None] = {}
        for message in _messages(document):
            own = replace(document, timexes=tuple(document.timexes[i] for i in message))
            expressions = expressions_of(own, [governors[i] for i in message], starts, order)
            written = document.date_at(own.timexes[0].start)
            found.update(zip(message, _resolve_message(expressions, written, choose, settled), strict=True))
        readings.append([found[i] for i in sorted(found)])
    if readings[0] != readings[-1]:
        warnings.warn(DateOrderWarning(), stacklevel=1)
    return map(agreed, readings[0], readings[-1])


def _messages(document: Document) -> Iterable[list[int]]:
    """The timexes of the document's own words, and those of each message that it quotes."""
    runs = groupby(document.blocks, lambda block: (block.quoted, block.date))
    opening = [next(blocks) for _, blocks in runs]
    messages: dict[int | str | None, list[int]] = defaultdict(list)
    for i, timex in enumerate(document.timexes):
        run = bisect_right(opening, timex.start, key=lambda block: block.start)
        messages[opening[run - 1].date or run if run and opening[run - 1].quoted else None].append(i)
    return messages.values()


def _resolve_message(
    expressions: Sequence[Expression], written: str | None, choose: Choose, settled: Mapping[int, Resolved]
) -> list[Resolved | None]:
    """In text order, as each may be read from those before it. The two ends of a range are read together."""
    story = Story(expressions, written)
    results: list[Resolved | None] = []
    while (i := len(results)) < len(expressions):
        candidates = candidates_for(story, i)
        is_settled = len({candidate.values for candidate in candidates}) == 1
        for resolved in (candidates[0] if is_settled else choose(story, i, candidates)).ends:
            resolved = settled.get(expressions[len(results)].timex.start, resolved)
            story.reach(len(results), resolved)
            results.append(resolved)
    return results
