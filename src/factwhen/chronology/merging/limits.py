"""What keeps two mentions apart, however alike their words. No labelled pairs teach this, so it is by rule."""

from datetime import date as Date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.chronology.disagreements import FACTS, is_plan
from factwhen.chronology.mentions import Mention
from factwhen.chronology.network import chances
from factwhen.chronology.periods import DAY, place_of
from factwhen.document import Anchor, Status
from factwhen.model.runtime import Floats

BARRED = -3.0
"""In the place of a chance. It sinks the mean of two small groups, but one wrong label splits no large one."""
_SURE = 0.8
_SLACK = 2
"""Days by which two inferred dates of one event may well differ."""
_STALE = 0.8
"""What the log odds lose each time that the days between two documents, from the fourth on, grow e-fold."""
_AT_ODDS, _ON_ONE_DAY = 1.5, 1.0
"""The same for two documents' inferred dates that differ; and what they gain if both are sure of one day."""


class Circumstances(NamedTuple):
    """An item for each mention. Days count from the year 1, and are NaN where they are unknown."""

    work: NDArray[np.int64]
    voice: NDArray[np.int64]
    """The same for mentions with one source."""
    stance: NDArray[np.int8]
    """1 for what is affirmed, -1 for what is denied."""
    is_plan: NDArray[np.bool_]
    written: NDArray[np.float64]
    first: NDArray[np.float64]
    last: NDArray[np.float64]
    is_stated: NDArray[np.bool_]
    is_sure: NDArray[np.bool_]
    start: NDArray[np.float64]
    """This and `end` are in seconds."""
    end: NDArray[np.float64]

    def of(self, chosen: NDArray[np.int32]) -> "Circumstances":
        columns: list[Any] = [column[chosen] for column in self]
        return Circumstances(*columns)


def circumstances_of(mentions: list[Mention]) -> Circumstances:
    numbers: dict[object, int] = {}
    table = np.empty((len(mentions), len(Circumstances._fields)))
    for row, mention in zip(table, mentions, strict=True):
        event, date = mention.event, mention.event.when
        day = date and place_of(Anchor(date.value.partition("T")[0]), None)
        is_stated = bool(day and date and date.stated is not False)
        row[:] = (
            numbers.setdefault(mention.work, len(numbers)),
            numbers.setdefault(event.source and (event.source.name or event.source.text).casefold(), len(numbers)),
            (event.status in FACTS) - (event.status == Status.DENIED),
            is_plan(mention),
            _day_of(mention.written),
            *((day.first // DAY, day.last // DAY) if day else (np.nan, np.nan)),
            is_stated,
            is_stated or bool(day and date and (date.confidence or 0) >= _SURE),
            *((date and place_of(date, mention.document.date)) or (np.nan, np.nan)),
        )
    kinds = (np.int64, np.int64, np.int8, bool, float, float, float, bool, bool, float, float)
    return Circumstances(*(column.astype(kind) for column, kind in zip(table.T, kinds, strict=True)))


def _day_of(written: str) -> float:
    try:
        return Date.fromisoformat(written).toordinal() - 1
    except ValueError:
        return np.nan


def limited(logits: Floats, one: Circumstances, other: Circumstances) -> Floats:
    """The chances of pairs, given their circumstances.

    Two stated days of different documents are left to `clusters`, which notes where only they keep a pair apart.
    """
    is_near, has_plan = one.work == other.work, one.is_plan | other.is_plan
    gap = np.maximum(one.first - other.last, other.first - one.last)
    are_stated = one.is_stated & other.is_stated
    agree = (gap <= 0) & (np.maximum(one.last - one.first, other.last - other.first) <= 31)
    age = np.log(np.nan_to_num(np.abs(one.written - other.written) / 3).clip(min=1))
    is_loose = ~is_near & ~has_plan
    doubt = _STALE * age * (is_loose & ~agree & ~(are_stated & (gap <= 31))) + _AT_ODDS * (
        is_loose & ~are_stated & (gap > _SLACK)
    )
    is_one_day = (one.first == other.last) & (one.last == other.first)
    doubt -= _ON_ONE_DAY * (~is_near & one.is_sure & other.is_sure & is_one_day)
    is_barred = (
        (is_near & are_stated & ((one.start > other.end) | (other.start > one.end)))
        | (is_near & (one.voice == other.voice) & (one.stance * other.stance < 0))
        | (~has_plan & ~are_stated & one.is_sure & other.is_sure & (gap > _SLACK))
        | _is_told_before(one, other)
        | _is_told_before(other, one)
    )
    return np.where(is_barred, BARRED, chances(logits - doubt)).astype(np.float32)


def _is_told_before(one: Circumstances, other: Circumstances) -> NDArray[np.bool_]:
    """Whether the one was reported as past before the other took place."""
    return np.asarray(
        (one.work != other.work) & (one.stance > 0) & (other.stance > 0) & other.is_stated & (other.first > one.written)
    )
