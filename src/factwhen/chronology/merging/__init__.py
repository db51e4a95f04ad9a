"""Which mentions tell of one event."""

from collections.abc import Sequence
from typing import NamedTuple

from factwhen.chronology.entries import Disagreement
from factwhen.chronology.mentions import Mention, Work


class Group(NamedTuple):
    mentions: list[Mention]
    """In the order of their ranks."""
    elsewhere: list[Disagreement]
    is_key: bool


def groups_of(works: Sequence[Work]) -> list[Group]:
    found: dict[object, list[Mention]] = {}
    for work in works:
        for event in work.document.events or ():
            found.setdefault((event.text.lower(), event.status is None), []).append(Mention(work, event))
    return [Group(own, [], own[0].event.status is not None and own[0].event.text != "said") for own in found.values()]
