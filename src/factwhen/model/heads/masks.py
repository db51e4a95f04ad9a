"""A profile label, whether whole, partial or weak, is the set of profiles that it allows: a mask over `PROFILES`."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from factwhen.document import Certainty, Factuality, Polarity, Time, factuality_of

Mask = NDArray[np.bool_]

PROFILES = tuple(product(Certainty, Time, Polarity))
HAS_VALUE = {value: np.array([factuality_of(*profile) == value for profile in PROFILES]) for value in Factuality}


def profile_mask(certainty: Certainty | None, time: Time | None, polarity: Polarity | None) -> Mask:
    """The profiles that agree with every attribute given."""
    return np.array([certainty in (None, c) and time in (None, t) and polarity in (None, p) for c, t, p in PROFILES])
