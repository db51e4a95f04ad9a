"""From the role labeller's outputs to each event's status, source, participants and statement."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from factwhen.document import Document, Event, Factuality, Participant, Role, Source, Span, Status
from factwhen.languages import language_of
from factwhen.languages.language import Wording, is_one_of
from factwhen.model.heads.profile import STATUSES
from factwhen.model.model import Reading
from factwhen.model.riders import Labeller
from factwhen.model.role_layers import PARTICIPANTS, SOURCE, STATEMENT, STATUS
from factwhen.model.runtime import Outputs
from factwhen.roles.features import NAMED, RUN, Section, Slot, sections_of
from factwhen.roles.statements import statement_of

LEAST = 0.45
"""The least chance that a slot is filled at all."""
LEAST_FOR_A_CLAIM = 0.2
"""The same, for the source of what is found to be a claim."""
LEAST_NAME = 0.85
LEAST_FOR_NO_STATUS = 0.7
LEAST_FACT = 0.7
"""A non-fact shown as a fact costs more than the reverse. These five were chosen on the dev documents."""
_SLOTS = tuple((role, Slot[role.name]) for role in Role)
_RIVALS = {Role.PATIENT: Role.CONTENT, Role.CONTENT: Role.PATIENT}

Quote = Callable[[Span], str]
"""Gives a stretch of the plain words as a user should see it."""


def with_roles(document: Document, reading: Reading, labeller: Labeller | None, quote: Quote) -> Document:
    """`document` has the reading's events, in their order."""
    if not labeller or reading.role_words is None:
        return document
    events = list(document.events or ())
    for section in sections_of(document, reading.role_words, reading.mentions):
        outputs = labeller.run(section.features._asdict())
        for row, i in enumerate(section.events):
            events[i] = labelled(events[i], Answer(document, section, outputs, row, quote), labeller.layers)
    return replace(document, events=tuple(events))


@dataclass(frozen=True)
class Answer:
    """What the labeller says of one event."""

    document: Document
    section: Section
    outputs: Outputs
    row: int
    quote: Quote

    @property
    def wording(self) -> Wording:
        return language_of(self.document).wording

    @property
    def sentence(self) -> Span:
        numbers = self.section.words.sentences
        own = numbers[self.section.features.events[self.row]]
        return self.section.span(int(np.searchsorted(numbers, own)), int(np.searchsorted(numbers, own, "right")) - 1)

    def chance(self, slot: Slot) -> float:
        return float(self.outputs["filled"][self.row, slot])

    def phrase(self, slot: int) -> Span:
        return self.section.span(*self.outputs["phrases"][self.row, slot])

    def party(self, slot: Slot, event: Event, least: float = LEAST) -> tuple[int, int, str] | None:
        """A phrase that runs over its own event keeps the side on which its head is."""
        if self.chance(slot) < least:
            return None
        start, end = self.phrase(slot)
        if start < event.end and event.start < end:
            is_before = self.section.words.starts[int(self.outputs["heads"][self.row, slot])] < event.start
            start, end = (start, event.start) if is_before else (event.end, end)
        found = re.search(r"(?s)[^\s,;:.()–—-](?:.*[^\s,;:(–—-])?", self.document.text[start:end])
        return (
            (start + found.start(), start + found.end(), found[0]) if found and re.search(r"[\w§]", found[0]) else None
        )

    def name(self, slot: Slot, mention: str) -> str | None:
        """Every mention of the same words counts towards a name's chance."""
        if slot >= NAMED or self.outputs["naming"][self.row, slot].sum() < LEAST_NAME:
            return None
        if not is_one_of(mention, f"{self.wording.pronouns}|{self.wording.bare}"):
            return None
        first, last = map(int, self.outputs["names"][self.row, slot])
        forms = self.section.features.word_places[:, 2]
        runs = np.lib.stride_tricks.sliding_window_view(forms, last + 1 - first)
        starts = np.flatnonzero((runs == forms[first : last + 1]).all(axis=1))
        alike = np.unique(starts[:, None] + np.arange(last + 1 - first))
        if self.outputs["naming"][self.row, slot, alike].sum() < LEAST_NAME:
            return None
        name = self.quote(self.section.span(first, last)).strip(" ,;:")
        is_fuller = not set(re.findall(r"\w+", name.lower())) <= set(re.findall(r"\w+", mention.lower()))
        return name if is_fuller and not is_one_of(name, self.wording.pronouns) else None


def labelled(event: Event, answer: Answer, layers: frozenset[str]) -> Event:
    event = replace(
        event,
        participants=_participants(event, answer) if PARTICIPANTS in layers else event.participants,
        source=_source(event, answer, LEAST) if SOURCE in layers else event.source,
        status=_status(event, answer) if STATUS in layers else event.status,
    )
    if event.status == Status.CLAIMED and not event.source:
        source = (SOURCE in layers and _source(event, answer, LEAST_FOR_A_CLAIM)) or _unnamed(event, answer)
        event = replace(event, source=source, status=Status.CLAIMED if source else Status.UNCERTAIN)
    if event.status == Status.CLAIMED and _is_denied_by_its_source(event, answer):
        event = replace(event, status=Status.DENIED)
    if STATEMENT in layers and event.status:
        subject = answer.party(Slot.SUBJECT, event)
        line = statement_of(
            answer.document, event, answer.sentence, subject and subject[:2], answer.phrase(RUN), answer.quote
        )
        event = replace(event, statement=line)
    return event


def _participants(event: Event, answer: Answer) -> tuple[Participant, ...]:
    """One for each role at most. Of a patient and a clause, and of two roles for the same words, the likelier stays."""
    found: dict[Role, Participant] = {}
    filled = answer.outputs["filled"][answer.row].tolist()
    for role, slot in sorted((own for own in _SLOTS if filled[own[1]] >= LEAST), key=lambda own: -filled[own[1]]):
        rival = _RIVALS.get(role)
        own = answer.party(slot, event)
        if own and rival not in found and all((other.start, other.end) != own[:2] for other in found.values()):
            found[role] = Participant(role, *own, name=answer.name(slot, own[2]))
    return tuple(found[role] for role in Role if role in found)


def _source(event: Event, answer: Answer, least: float) -> Source | None:
    own = answer.party(Slot.SOURCE, event, least)
    return own and Source(*own, name=answer.name(Slot.SOURCE, own[2]))


def _status(event: Event, answer: Answer) -> Status | None:
    """Only what its own source holds to be a fact can have happened."""
    if is_one_of(event.text, answer.wording.helping):
        return None
    chances = dict(zip(STATUSES, answer.outputs["statuses"][answer.row].tolist(), strict=True))
    if chances.pop(None) >= LEAST_FOR_NO_STATUS:
        return None
    fact = chances.pop(Status.HAPPENED)
    if event.factuality == Factuality.FACTUAL and fact >= LEAST_FACT * (fact + sum(chances.values())):
        return Status.HAPPENED
    return max(chances, key=chances.__getitem__)


def _is_denied_by_its_source(event: Event, answer: Answer) -> bool:
    """Whoever denies a clause does not claim it, though a second word such as "without" can turn the profile."""
    if not event.source or not answer.sentence[0] <= event.source.end <= event.start:
        return False
    wording = answer.wording
    plain = rf"(?:(?!(?:{wording.negations}|{wording.turns}|and|e)\b)[\w'’]+\s+)"
    between = rf"\s+{plain}{{0,2}}{wording.denies}\s+(?:that|having|che|di)\s+{plain}{{0,10}}"
    return is_one_of(answer.document.text[event.source.end : event.start], between)


def _unnamed(event: Event, answer: Answer) -> Source | None:
    marks = re.compile(rf"\b{answer.wording.allegations}\b", re.IGNORECASE).finditer(
        answer.document.text, *answer.sentence
    )
    others = (mark for mark in marks if mark.start() != event.start)
    nearest = min(others, key=lambda mark: (mark.start() > event.start, abs(mark.start() - event.start)), default=None)
    return nearest and Source(*nearest.span(), nearest[0], unnamed=True)
