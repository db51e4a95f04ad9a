"""What an event's labels say of each party to it. The encoder and the role labeller both learn from this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from factwhen.document import Event, Participant, Role, Source
from factwhen.model.heads.head import Teaching
from factwhen.model.role_layers import PARTICIPANTS, SOURCE
from factwhen.roles.features import Slot

_COMPLETE = (Role.AGENT, Role.PATIENT, Role.PLACE)


class Filled(NamedTuple):
    slot: Slot
    parties: Sequence[Participant | Source]
    """None at all, where the event is known to have none."""
    weight: float


def slots_of(event: Event, teaching: Teaching) -> Iterator[Filled]:
    """Those that the labels speak of."""
    if weight := teaching.learn.get(PARTICIPANTS):
        complete = _COMPLETE if teaching.complete is None else teaching.complete
        has_patient = any(own.role == Role.PATIENT for own in event.participants)
        for role in Role:
            parties = [own for own in event.participants if own.role == role]
            if parties or role in complete or (role == Role.CONTENT and has_patient):
                yield Filled(Slot[role.name], parties, weight)
    if weight := teaching.learn.get(SOURCE):
        yield Filled(Slot.SOURCE, [event.source] if event.source and not event.source.unnamed else [], weight)
