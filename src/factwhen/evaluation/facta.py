"""The FacTA scorer: section 5 of Minard et al. (2015), and the accuracy of the task's 2016 edition.

A gold event that the system lacks counts against recall, and an extra one against precision.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, TypeVar

from factwhen.document import Certainty, Event, Factuality, Polarity, Span, Time
from factwhen.errors import FactwhenError, at
from factwhen.evaluation.metrics import Counts
from factwhen.formats.xml.attributes import Edition
from factwhen.formats.xml.tree import storable
from factwhen.intake import check_span
from factwhen.readers.inputs import Input
from factwhen.writers.xml import edition_of_input

Item = TypeVar("Item")
Pair = tuple[Event | None, Event | None]

NO_FACTUALITY = "no factuality"


@dataclass(frozen=True)
class Measure:
    subtask: int
    name: str
    counts: Counts
    value: str | None = None
    """The one value that this row is about, within its measure."""


@dataclass(frozen=True)
class Unmatched:
    """A document that only one side has, with all its events; or the events that only one side of a document has."""

    kind: Literal["missing", "extra"]
    source: Input
    events: tuple[Event, ...]
    is_whole: bool


@dataclass(frozen=True)
class Scores:
    measures: list[Measure]
    """A subtask that the gold does not label has none."""
    five_values: Counts | None
    """The 2016 accuracy is its recall."""
    documents: Counts
    events: Counts
    unmatched: list[Unmatched]


def score(gold: Sequence[Input], system: Sequence[Input]) -> Scores:
    pairs: list[Pair] = []
    unmatched: list[Unmatched] = []
    anchors: Counter[str] = Counter()
    documents = _pair(gold, system, [lambda s: (_name(s), _letters(s)), _letters, _name])
    for expected, found in documents:
        if expected and found:
            _check_texts(expected, found)
        wanted, given = _events(expected), _events(found)
        events = _pair(wanted, given, [lambda placed: placed[0]])
        pairs += [(a[1] if a else None, b[1] if b else None) for a, b in events]
        missing, extra = tuple(a[1] for a, b in events if a and not b), tuple(b[1] for a, b in events if b and not a)
        if expected and (missing or not found):
            unmatched.append(Unmatched("missing", expected, missing, is_whole=not found))
        if found and (extra or not expected):
            unmatched.append(Unmatched("extra", found, extra, is_whole=not expected))
        right, offered = _anchors(wanted, expected, expected), _anchors(given, found, expected)
        anchors.update(correct=len(right & offered), system=len(offered), gold=len(right))

    # Plain TimeML has a polarity too, but that alone makes no factuality profile.
    has_profiles = any(a and (a.certainty or a.time) for a, _ in pairs)
    is_merged = any(edition_of_input(source) == Edition.TASK for source in (*gold, *system))
    measures = list(_profile_measures(pairs, is_merged)) if has_profiles else []
    if anchors["gold"]:
        measures.append(Measure(2, "anchors", Counts(anchors["correct"], anchors["system"], anchors["gold"])))
    return Scores(
        measures,
        _count(pairs, five_value) if has_profiles else None,
        _count(documents, lambda _: True),
        _count(pairs, lambda _: True),
        unmatched,
    )


def five_value(event: Event) -> str:
    """In 2016, only a future or non-certain event is non-factual. One that is neither is underspecified."""
    is_open = event.certainty in (Certainty.POSSIBLE, Certainty.PROBABLE) or event.time == Time.FUTURE
    if event.factuality == Factuality.NON_FACTUAL and not is_open:
        return "underspecified"
    return event.factuality or NO_FACTUALITY


def _profile_measures(pairs: Sequence[Pair], is_merged: bool) -> Iterator[Measure]:
    """With `is_merged`, a side has the 2016 labels, which do not tell possible from probable."""

    def certainty(event: Event) -> str | None:
        is_hedged = event.certainty in (Certainty.POSSIBLE, Certainty.PROBABLE)
        return "non_certain" if is_merged and is_hedged else event.certainty

    degrees = (Certainty.CERTAIN, "non_certain", Certainty.UNDERSPECIFIED) if is_merged else tuple(Certainty)
    labels: dict[str, tuple[Callable[[Event], Hashable], Sequence[str]]] = {
        "factuality value": (lambda event: event.factuality or NO_FACTUALITY, (*Factuality, NO_FACTUALITY)),
        "certainty": (certainty, degrees),
        "time": (lambda event: event.time, tuple(Time)),
        "polarity": (lambda event: event.polarity, tuple(Polarity)),
        "all three attributes": (lambda event: (certainty(event), event.time, event.polarity), ()),
    }
    for name, (label, values) in labels.items():
        yield Measure(1, name, _count(pairs, label))
        for value in values:
            yield Measure(1, name, _count(pairs, label, only=value), str(value))


def _count(
    pairs: Sequence[tuple[Item | None, Item | None]], label: Callable[[Item], Hashable], only: str | None = None
) -> Counts:
    """How many labels the sides agree on, and how many each gives. None is no label."""

    def counted(item: Item | None) -> Hashable:
        value = None if item is None else label(item)
        return value if only in (None, value) else None

    labels = [(counted(expected), counted(found)) for expected, found in pairs]
    return Counts(
        sum(a is not None and a == b for a, b in labels),
        sum(b is not None for _, b in labels),
        sum(a is not None for a, _ in labels),
    )


def _pair(
    gold: Sequence[Item], system: Sequence[Item], keys: Sequence[Callable[[Item], Hashable]]
) -> list[tuple[Item | None, Item | None]]:
    """One to one and in order, by each key in turn. None is no key, and stands for a partner that is not there."""
    partners: dict[int, Item] = {}
    left = dict(enumerate(system))
    for key in keys:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j, item in left.items():
            waiting[key(item)].append(j)
        waiting.pop(None, None)
        for i, item in enumerate(gold):
            if i not in partners and (same := waiting.get(key(item))):
                partners[i] = left.pop(same.popleft())
    return [*((item, partners.get(i)) for i, item in enumerate(gold)), *((None, item) for item in left.values())]


def _name(source: Input) -> str | None:
    return None if source.document.id is None else str(source.document.id)


def _letters(source: Input) -> str:
    """The text without its space, on which formats and tokenisers disagree."""
    return re.sub(r"\s+", "", storable(source.document.text))


def _check_texts(expected: Input, found: Input) -> None:
    """One text may be the other's opening: corpora label only an article's first sentences."""
    a, b = _letters(expected), _letters(found)
    if not (a.startswith(b) or b.startswith(a)):
        i = next(i for i, letter in enumerate(a) if letter != b[i])
        raise FactwhenError(
            f"{found.place}: the text differs from that of {expected.place}, so extents cannot be compared: "
            f"{b[max(0, i - 10) : i + 20]!r} stands for {a[max(0, i - 10) : i + 20]!r}"
        )


def _events(source: Input | None) -> list[tuple[Span, Event]]:
    """Each event with its extent, counted in characters other than space."""
    if not source:
        return []
    text = source.document.text
    with at(source.place):
        events = [check_span(event, text) for event in source.document.events or ()]
    before = [0, *accumulate(not character.isspace() for character in text)]
    return [((before[event.start], before[event.end]), event) for event in events]


def _anchors(events: Sequence[tuple[Span, Event]], source: Input | None, gold: Input | None) -> set[tuple[Span, str]]:
    """Section 5.2: a relation is its event's extent and its target's value, whichever of the two types it has."""
    if not source:
        return set()
    document, reference = source.document, gold or source
    date = reference.document.date or ""
    created = reference.markup.created if reference.markup else None
    written = created.element.get("value", "").strip() if created else date
    relations = set()
    for extent, anchor in ((extent, anchor) for extent, event in events for anchor in event.anchors):
        if anchor.timex is None:
            # The creation time is one target, whether a format gives its day or its whole timestamp.
            relations.add((extent, written if anchor.value[:10] in ("", date[:10]) else anchor.value))
        elif (timex := document.timexes[anchor.timex]).type.can_anchor:
            relations.add((extent, anchor.value or timex.value))
    return relations
