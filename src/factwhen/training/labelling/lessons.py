"""A labelled document as the role labeller's inputs and their right answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from factwhen.document import Document, Event, Participant, Source, Span, Status
from factwhen.model.heads.events import LAYER as EVENTS
from factwhen.model.heads.head import Mention, Teaching
from factwhen.model.heads.profile import STATUSES
from factwhen.model.model import Reading
from factwhen.model.role_layers import STATEMENT, STATUS
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints
from factwhen.roles.features import NAMED, REACH, RUN, Features, Section, Slot, sections_of
from factwhen.training.parties import Filled, slots_of

NONE, ELSEWHERE = -1, -2
"""In the place of a phrase's words: the slot is empty; or at least nothing in the event's sentence fills it."""
_UNMARKED = 0.5
"""The weight of "no status", for what the model finds and labels that mark every event leave out."""


class Answers(NamedTuple):
    phrases: Ints
    """A row for each known slot: the event, the slot, the first word and the last."""
    weights: Floats
    names: Ints
    """For each of those rows: 1 if its name is known, even to be none."""
    name_runs: Ints
    """A row for each mention of a name: the row of its phrase, its first word and its last."""
    statuses: Ints
    status_weights: Floats


class Lesson(NamedTuple):
    features: Features
    answers: Answers


class Labelling(NamedTuple):
    teaching: Teaching
    has_names: bool
    marks_stretches: bool


def lessons_of(gold: Document, reading: Reading, labelling: Labelling) -> Iterator[Lesson]:
    """`reading` has the gold events as given; or, where the gold marks stretches, those that the model found."""
    if reading.role_words is None:
        return
    mentions: list[Mention] = list(reading.mentions)
    events: list[Event | None] = list(gold.events or ())
    if labelling.marks_stretches:
        events = [_in_a_stretch(mention.event, gold.events or ()) for mention in mentions]
    labelled = len(mentions)
    if STATUS in labelling.teaching.learn and EVENTS in labelling.teaching.learn:
        marked = {offset for event in gold.events or () for offset in range(event.start, event.end)}
        mentions += (own for own in reading.unasked if marked.isdisjoint(range(own.event.start, own.event.end)))
    for section in sections_of(gold, reading.role_words, mentions):
        own = [events[i] if i < labelled else None for i in section.events]
        weight = labelling.teaching.learn.get(STATUS, 0)
        statuses = np.array([STATUSES.index(event and event.status) for event in own], dtype=np.int64)
        status_weights = np.array([weight * (1 if event else _UNMARKED) for event in own], dtype=np.float32)
        yield Lesson(section.features, Answers(*_phrases(gold, section, own, labelling), statuses, status_weights))


def _in_a_stretch(found: Event, stretches: Sequence[Event]) -> Event | None:
    """With the source of the innermost report that holds it. Within a belief or a wish, its source is unknown."""
    around = (own for own in stretches if own.start <= found.start < own.end)
    inner = min(around, key=lambda own: own.end - own.start, default=None)
    return None if inner and inner.status != Status.CLAIMED else replace(found, source=inner.source if inner else None)


def _phrases(
    gold: Document, section: Section, events: Sequence[Event | None], labelling: Labelling
) -> tuple[Ints, Floats, Ints, Ints]:
    teaching, words = labelling.teaching, section.words
    rows: list[tuple[int, ...]] = []
    weights, names, name_runs = [], [], []

    def run_of(start: int, end: int) -> Span | None:
        if start < words.starts[0] - 2 or end > words.ends[-1] + 2:
            return None
        first, last = words.under([Source(start, end)])[0].tolist()
        return first, last

    for number, event in enumerate(events):
        if event is None:
            continue
        head = int(section.features.events[number])
        told = statement_spans(gold.text, event) if STATEMENT in teaching.learn else []
        slots = list(slots_of(event, teaching))
        if told:
            slots.append(Filled(Slot.SUBJECT, [Source(*span) for span in told[:-1]], teaching.learn[STATEMENT]))
        for slot, parties, weight in slots:
            party = min(parties, key=lambda own: abs(own.start - event.start), default=None)
            run = run_of(party.start, party.end) if party else (NONE if teaching.implied else ELSEWHERE,) * 2
            if run is None or run == (head, head):
                continue
            if party and not teaching.implied and words.sentences[run[0]] != words.sentences[head]:
                continue
            mentions = [run_of(*span) for span in _name_spans(gold.text, party, section)]
            is_named = bool(party and slot < NAMED and labelling.has_names and (mentions or not party.name))
            name_runs += [(len(rows), *own) for own in mentions if own and is_named]
            rows.append((number, slot, *run))
            weights.append(weight)
            names.append(is_named)
        if told and (run := run_of(*told[-1])):
            rows.append((number, RUN, max(run[0], head - REACH), min(run[1], head + REACH)))
            weights.append(teaching.learn[STATEMENT])
            names.append(False)
    return (
        np.array(rows, dtype=np.int64).reshape(-1, 4),
        np.array(weights, dtype=np.float32),
        np.array(names, dtype=np.int64),
        np.array(name_runs, dtype=np.int64).reshape(-1, 3),
    )


def _name_spans(text: str, party: Participant | Source | None, section: Section) -> list[Span]:
    if not (party and party.name):
        return []
    return [found.span() for found in _finder(party.name).finditer(text, *section.span(0, -1))]


def _finder(words: str) -> re.Pattern[str]:
    """Whatever space and markup stands between them, and in any case."""
    return re.compile(r"(?<!\w)" + r"\W+".join(re.findall(r"[^\W_]+", words) or ["(?!)"]) + r"(?!\w)", re.IGNORECASE)


def statement_spans(text: str, event: Event) -> list[Span]:
    """Its subject's span, if that stands apart, and its run's. None, if the text's words do not make it so."""
    words = re.findall(r"[^\W_]+", event.statement or "")
    near = max(0, event.start - 20 * len(words)), event.end + 20 * len(words)
    for cut in range(len(words)):
        runs = _finder(" ".join(words[cut:])).finditer(text, *near)
        if run := next((found.span() for found in runs if found.start() <= event.start < found.end()), None):
            subjects = [found.span() for found in _finder(" ".join(words[:cut])).finditer(text, 0, run[0])]
            return [*subjects[-1:], run] if subjects or not cut else []
    return []
