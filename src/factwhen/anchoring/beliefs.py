"""From the ranker's outputs for a section to each event's likeliest date, with the chance that it is right."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from factwhen.anchoring.features import Features
from factwhen.anchoring.grid import Flags
from factwhen.model.riders import Calibration
from factwhen.model.runtime import Floats
from factwhen.model.windows import Ints
from factwhen.timex.links import LIKELY


class Choices(NamedTuple):
    """A row for each event."""

    date: Ints
    is_loose: Flags
    """Whether it is only within the day of that time, or goes on through that day of writing."""
    confidence: Floats


def trust_in(features: Features, outputs: Mapping[str, Floats]) -> Floats:
    """For each date, the chance that its value was read rightly, and that its day was."""
    return np.where(_is_named(features)[:, None], (1 + np.tanh(outputs["trusted"] / 2)) / 2, 1)


def choose(features: Features, outputs: Mapping[str, Floats], trust: Floats, calibration: Calibration) -> Choices:
    """Dates of one value pool their belief, and a day has that of all its times. A time must be likely by itself."""
    is_named = _is_named(features)
    is_time = is_named & (features.allowed[0, :, 1] > 0)
    readings = np.exp(outputs["choices"][-1, :, :-1]).reshape(features.allowed.shape)
    exact, either = readings[..., 0] * trust[:, 0], readings.sum(axis=-1) * trust[:, 1]
    values = calibration(np.einsum("ed,dc->ec", exact, features.same_value))
    days = np.einsum("ed,dc->ec", either, features.same_day)
    rows, of_the_day = np.arange(len(days)), features.same_day[days.argmax(axis=1)] > 0
    day = np.where(of_the_day, either, -1).argmax(axis=1)
    of_the_time = features.same_value[np.where(of_the_day & is_time, values, -1).argmax(axis=1)] > 0
    time = np.where(of_the_time, exact, -1).argmax(axis=1)
    is_timed = (of_the_day & is_time)[rows, time] & (values[rows, time] >= LIKELY)
    goes_on = ~is_named[day] & (readings[rows, day, 1] > readings[rows, day, 0])
    return Choices(
        np.where(is_timed, time, day),
        ~is_timed & (is_time[day] | goes_on),
        np.where(is_timed, values[rows, time], calibration(days[rows, day])),
    )


def _is_named(features: Features) -> Flags:
    return np.asarray(features.date_traits[:, 0] == 0)
