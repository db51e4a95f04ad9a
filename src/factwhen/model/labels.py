"""The meaning of each column that the heads put out. Part of the model format."""

from enum import StrEnum
from itertools import product

import numpy as np

from factwhen.document import Certainty, Factuality, Polarity, Relation, Time, TimexType, factuality_of
from factwhen.timex.links import Implied


class Layer(StrEnum):
    """What a corpus can label and a model can learn."""

    EVENTS = "events"
    TIMEXES = "timexes"
    SCORE = "score"
    PROFILE = "profile"
    ANCHORS = "anchors"


GENERAL = "general"

# The tagger: for each token, a place in an event, a place in a timex, and that timex's type.
OUTSIDE, BEGIN, INSIDE = range(3)
EVENT_TAGS, TIMEX_TAGS, TYPE_TAGS = slice(0, 3), slice(3, 6), slice(6, 10)
TAG_COLUMNS = 10
TIMEX_TYPES = tuple(TimexType)

# The profile head: the three attributes, then the logit that FacTA assigns no factuality.
CERTAINTY, TIME, POLARITY, UNASSIGNED = slice(0, 4), slice(4, 7), slice(7, 10), 10
PROFILE_COLUMNS = 11
PROFILES = tuple(product(Certainty, Time, Polarity))
HAS_VALUE = {value: np.array([factuality_of(*profile) == value for profile in PROFILES]) for value in Factuality}
VALUES = (*Factuality, None)

# The link head, for an event and a date of one sentence.
LINKS = (None, *Relation)
_DISTANCES = np.array([-24, -16, -11, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 17, 25])
DISTANCE_BUCKETS = len(_DISTANCES) + 1

# The implied head: for an event, a link's logits for each date that its sentence need not name.
IMPLIED = tuple(Implied)


def distance_bucket(event: tuple[int, int], timex: tuple[int, int]) -> int:
    """How far a timex stands after (or before) an event, given both as ranges of words."""
    words = timex[0] - event[1] + 1 if timex[0] >= event[0] else timex[1] - event[0] - 1
    return int(np.searchsorted(_DISTANCES, words, side="right"))
