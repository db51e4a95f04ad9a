"""How CAT XML and TimeML spell FacTA's labels, in the 2015 paper and in the task's 2016 edition."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from factwhen.document import Certainty, Event, Polarity, Relation, Time
from factwhen.errors import FactwhenError
from factwhen.formats.xml.tree import Element


class Edition(StrEnum):
    PAPER = "2015"
    TASK = "2016"


ATTRIBUTES = ("certainty", "time", "polarity")

_READ: dict[str, dict[str, StrEnum]] = {
    # The 2016 edition merged possible and probable. Either gives the same factuality value.
    "certainty": {value.name: value for value in Certainty} | {"NON_CERTAIN": Certainty.POSSIBLE},
    "time": {value.name: value for value in Time} | {"PAST/PRESENT": Time.NON_FUTURE},
    "polarity": {"POS": Polarity.POSITIVE, "NEG": Polarity.NEGATIVE} | {value.name: value for value in Polarity},
}
_ONLY_2016 = {"possible": "NON_CERTAIN", "probable": "NON_CERTAIN", "non_future": "PAST/PRESENT"}
_SIGNS = {"positive": "POS", "negative": "NEG"}


def _spelling(written: str) -> str:
    return re.sub(r"[\s-]+", "_", written.strip().upper())


def read_profile(certainty: str, time: str, polarity: str) -> dict[str, Any]:
    """The three attributes, as keywords of an `Event`. An empty one is None."""
    profile = {}
    for name, written in zip(ATTRIBUTES, (certainty, time, polarity), strict=True):
        if written.strip() and _spelling(written) not in _READ[name]:
            raise FactwhenError(f"{name} is {written[:40]!r}; it must be empty or one of {', '.join(_READ[name])}")
        profile[name] = _READ[name].get(_spelling(written))
    return profile


def edition_of(root: Element) -> Edition:
    written = {_spelling(element.get(name, "")) for element in root.iter("*") for name in ("certainty", "time")}
    return Edition.PAPER if written.isdisjoint(_ONLY_2016.values()) else Edition.TASK


def write_profile(element: Element, event: Event | None, edition: Edition, *, required: Iterable[str] = ()) -> None:
    """Overwrite each FacTA label that the element has, and add the `required` ones. Without an event they are empty."""
    spellings = _SIGNS | _ONLY_2016 if edition == Edition.TASK else _SIGNS
    for name in (*ATTRIBUTES, "factuality"):
        if name in element.attrib or name in required:
            value = getattr(event, name, None) or ""
            element.set(name, spellings.get(value, value.upper()))


def anchor_relation(relation: str, *, from_event: bool) -> Relation | None:
    """The anchor that a TimeML relation between an event and a timex stands for, if any."""
    if _spelling(relation) in ("SIMULTANEOUS", "IDENTITY"):
        return Relation.SIMULTANEOUS
    return Relation.IS_INCLUDED if _spelling(relation) == ("IS_INCLUDED" if from_event else "INCLUDES") else None
