"""What the model says of events and dates before any value is known."""

from dataclasses import dataclass
from enum import Enum, auto

from factwhen.document import Relation

LIKELY = 0.5
STORY_REACH = 3
"""How many sentences after its last use a date is still the story's."""


class Implied(Enum):
    """A date that an event can take although its sentence does not name it."""

    DOCUMENT_DATE = auto()
    STORY_DATE = auto()
    """The date of the events that the sentences before it told of."""


@dataclass(frozen=True, slots=True)
class Link:
    """The chance that a date anchors an event. `target` is the index of a timex of the event's sentence, or implied."""

    event: int
    target: int | Implied
    chance: float
    relation: Relation
    sentence: int = 0
