"""What a reviewer says of an entry, and the entry as it then reads."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from factwhen.chronology.entries import Amendment, Entry
from factwhen.chronology.mentions import Mention
from factwhen.chronology.references import Reference
from factwhen.chronology.wording import UNNAMED, source_in_words
from factwhen.document import Anchor, Status
from factwhen.timex.instants import bounds

Values = Mapping[Amendment, str | None]
"""Some of an entry's date, status and statement."""


@dataclass(frozen=True)
class Correction:
    """`mentions` name its entry, the cited one first. `seen` is how that read when it was reviewed."""

    mentions: tuple[Reference, ...]
    _: KW_ONLY
    changes: Values = field(default_factory=dict)
    seen: Values = field(default_factory=dict)
    confirm: bool = False
    drop: bool = False
    split: bool = False

    @property
    def amendments(self) -> tuple[Amendment, ...]:
        done = {Amendment.CONFIRMED: self.confirm, Amendment.SPLIT: self.split}
        return tuple(own for own in Amendment if own in self.changes or done.get(own))

    @property
    def settles_date(self) -> bool:
        return self.confirm or Amendment.DATE in self.changes

    def then(self, later: "Correction") -> "Correction":
        """Two of one entry as one. The later has the last word."""
        return replace(
            later,
            changes={**self.changes, **later.changes},
            seen={**self.seen, **later.seen} if later.confirm or not self.confirm else self.seen,
            confirm=self.confirm or later.confirm,
            split=self.split or later.split,
        )


def corrected(entry: Entry, correction: Correction, named: Sequence[Mention]) -> Entry:
    """`named` are those of the entry's mentions that the correction names.

    A confirmed entry reads as it did then, whatever a newer model says: nobody confirmed that. So does one in which
    the model no longer sees an event.
    """
    values = {**(correction.seen if correction.confirm or not entry.status else {}), **correction.changes}
    entry = replace(entry, is_key=True, corrected=correction.amendments, reviewed=tuple(named))
    if statement := values.get(Amendment.STATEMENT):
        others = (own for own in entry.mentions if own is not named[0])
        entry = replace(entry, statement=statement, mentions=(named[0], *others))
    if (status := values.get(Amendment.STATUS)) and status != entry.status:
        entry = replace(entry, status=Status(status), sources=sources_as(entry, Status(status)))
    if Amendment.DATE in values:
        entry = _dated(entry, values[Amendment.DATE])
    return entry


def sources_as(entry: Entry, status: Status) -> tuple[str, ...]:
    """Whoever affirmed it must not seem to deny it, nor the reverse."""
    backing = [own for own in entry.mentions if own.event.status == status] or [
        own for own in entry.mentions if (own.event.status == Status.DENIED) == (status == Status.DENIED)
    ]
    names = list(dict.fromkeys(filter(None, (source_in_words(own.document, own.event) for own in backing))))
    named = tuple(name for name in names if not name.startswith(UNNAMED))
    return named or (*names, UNNAMED)[: status == Status.CLAIMED]


def _dated(entry: Entry, value: str | None) -> Entry:
    """A mention that gives the reviewer's date is cited for it."""
    lead = entry.mentions[0]
    if value is None:
        return replace(entry, anchor=None, document=lead.document, event=lead.event)
    for own in sorted(entry.mentions, key=lambda own: own.event is not entry.event):
        if (anchor := own.event.when) and anchor.value == value:
            stated = (anchor.stated or None) if Amendment.DATE in entry.corrected else anchor.stated
            anchor = replace(anchor, confidence=1.0, stated=stated)
            return replace(entry, anchor=anchor, document=own.document, event=own.event)
    earliest, latest = bounds(value, lead.document.date)
    anchor = Anchor(value, earliest=earliest, latest=latest, confidence=1.0)
    return replace(entry, anchor=anchor, document=lead.document, event=lead.event)
