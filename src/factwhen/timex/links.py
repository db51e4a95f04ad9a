"""What the model says of events and dates before any value is known."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from factwhen.document import Event, Relation, Timex

LIKELY = 0.5


class Implied(Enum):
    """A date that an event can take although its sentence does not name it."""

    DOCUMENT_DATE = auto()
    STORY_DATE = auto()
    """The date of the events that the sentences before it told of."""


@dataclass(frozen=True, slots=True)
class Link:
    """The chance that a date anchors an event: a timex of its sentence, or an implied one."""

    target: Timex | Implied
    chance: float
    relation: Relation


@dataclass(slots=True, eq=False)
class Linked:
    """An event with the dates that it may take."""

    event: Event
    sentence: int = 0
    links: list[Link] = field(default_factory=list)


class Governor(NamedTuple):
    """An event whose time may show which way a date points, with the chance that the date is its own."""

    event: Event
    chance: float
