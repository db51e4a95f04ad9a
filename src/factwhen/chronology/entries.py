"""What a timeline is made of."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import date as Date
from enum import StrEnum

from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.periods import periods_in
from factwhen.document import Anchor, Bound, Document, Event, Status


class Difference(StrEnum):
    DISPUTED = "disputed"
    """One affirms it and another denies it."""
    DATE = "date"
    """Documents state different days."""
    DONE = "done"
    """A later document reports a plan as carried out."""
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Disagreement:
    """`accounts` has one mention for each side, the earlier or the affirming first. One may be another entry's."""

    kind: Difference
    accounts: tuple[Mention, ...]


class Amendment(StrEnum):
    """What a reviewer did to an entry."""

    CONFIRMED = "confirmed"
    DATE = "date"
    STATUS = "status"
    STATEMENT = "statement"
    SPLIT = "split"


@dataclass(frozen=True, slots=True)
class Entry:
    """One event, however often it is mentioned.

    `anchor` is its narrowest date: for a denial, the time that is denied. `document` and `event` are the mention that
    gives that date, or else the first of `mentions`, which gives the `statement`. `sources` are those who assert or
    deny it, in words, where that is not simply the writer. `status` is None only for a mention of no situation.
    """

    document: Document
    event: Event
    status: Status | None
    anchor: Anchor | None
    _: KW_ONLY
    statement: str = ""
    sources: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    is_key: bool = True
    corrected: tuple[Amendment, ...] = ()
    reviewed: tuple[Mention, ...] = ()
    """Those of its mentions that a correction names."""

    @property
    def bounds(self) -> tuple[Bound, ...]:
        """A reviewer's date takes their place too."""
        return () if Amendment.DATE in self.corrected else self.event.bounds

    @property
    def periods(self) -> list[tuple[Date, Date]]:
        """The first and last day of each period by which a range of dates finds it."""
        return periods_in([self.anchor], self.bounds)

    @property
    def citations(self) -> tuple[Mention, ...]:
        """The mention that gives its statement, and the one that gives its date if that is in another sentence."""
        lead = self.mentions[0]
        dating = next((own for own in self.mentions if own.event is self.event), lead)
        return (lead,) if (dating.work, dating.sentence) == (lead.work, lead.sentence) else (lead, dating)


@dataclass(frozen=True, slots=True)
class Timeline:
    """`entries` has every entry: those with a date in order of time, and then the rest in the order of their documents.

    `in_order` is its first part. Each entry that has a status is also in one of `dated`, `undated` and `denied`.
    """

    dated: tuple[Entry, ...]
    undated: tuple[Entry, ...]
    denied: tuple[Entry, ...]
    in_order: tuple[Entry, ...] = ()
    entries: tuple[Entry, ...] = ()
    _: KW_ONLY
    minor: int = 0
    """How many mentions `all` would add."""
    about: str | None = None
    filters: str = ""
    """In words."""
    works: tuple[Work, ...] = field(default=(), repr=False, compare=False)
    corrected: tuple[Entry, ...] = field(default=(), repr=False, compare=False)
    """Every corrected entry, even one that `about` or a filter leaves out."""
