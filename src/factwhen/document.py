"""What factwhen reads and writes. Gold data and predictions are the same `Document`."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeVar, cast

Span = tuple[int, int]


class Certainty(StrEnum):
    CERTAIN = "certain"
    PROBABLE = "probable"
    POSSIBLE = "possible"
    UNDERSPECIFIED = "underspecified"


class Time(StrEnum):
    NON_FUTURE = "non_future"
    FUTURE = "future"
    UNDERSPECIFIED = "underspecified"


class Polarity(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    UNDERSPECIFIED = "underspecified"


class Factuality(StrEnum):
    FACTUAL = "factual"
    COUNTERFACTUAL = "counterfactual"
    NON_FACTUAL = "non_factual"


class Status(StrEnum):
    """What the document tells its reader of an event."""

    HAPPENED = "happened"
    CLAIMED = "claimed"
    """A party asserts it, and the writer does not vouch for it."""
    PLANNED = "planned"
    """Certain, and still to come."""
    UNCERTAIN = "uncertain"
    """Probable, possible or merely supposed, at any time."""
    DENIED = "denied"
    """Said not to have happened, or not to be going to."""


class Role(StrEnum):
    AGENT = "agent"
    PATIENT = "patient"
    PLACE = "place"
    CONTENT = "content"
    """A clause in the patient's place: what is said, decided or caused. PropBank's Arg1 is either."""


class Relation(StrEnum):
    IS_INCLUDED = "is_included"
    SIMULTANEOUS = "simultaneous"


class BoundRelation(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    BEGINS = "begins"
    ENDS = "ends"


class TimexType(StrEnum):
    DATE = "DATE"
    TIME = "TIME"
    DURATION = "DURATION"
    SET = "SET"

    @property
    def can_anchor(self) -> bool:
        """FacTA anchors events to dates and times only."""
        return self in (TimexType.DATE, TimexType.TIME)


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class DateSource(StrEnum):
    """Where a document's date came from. Where there are several, the first of these wins."""

    RECORD = "record"
    MAIL_HEADER = "mail_header"
    OPTION = "option"
    FRONT_MATTER = "front_matter"
    METADATA = "metadata"
    DATELINE = "dateline"
    FILE_NAME = "file_name"


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    TABLE_ROW = "table_row"


def factuality_of(certainty: Certainty | None, time: Time | None, polarity: Polarity | None) -> Factuality | None:
    """The FacTA value of a profile (Minard et al. 2015, section 3.1); None where no attribute is assigned."""
    if certainty is None and time is None and polarity is None:
        return None
    if certainty == Certainty.CERTAIN and time == Time.NON_FUTURE:
        if polarity == Polarity.POSITIVE:
            return Factuality.FACTUAL
        if polarity == Polarity.NEGATIVE:
            return Factuality.COUNTERFACTUAL
    return Factuality.NON_FACTUAL


def status_of(certainty: Certainty | None, time: Time | None, polarity: Polarity | None) -> Status | None:
    """The status that a profile gives by itself. That is the source's view, so it is never `claimed`."""
    if factuality_of(certainty, time, polarity) is None:
        return None
    if polarity == Polarity.NEGATIVE and certainty in (Certainty.CERTAIN, Certainty.PROBABLE):
        return Status.DENIED
    if certainty == Certainty.CERTAIN and polarity == Polarity.POSITIVE and time in (Time.NON_FUTURE, Time.FUTURE):
        return Status.PLANNED if time == Time.FUTURE else Status.HAPPENED
    return Status.UNCERTAIN


@dataclass(frozen=True, slots=True)
class Anchor:
    """When an event takes place. `timex` indexes the document's `timexes`, or is None for the document's date.

    `value` is that timex's, or only its day. `confidence` is the chance that it is right. It is `stated` if the
    event's own clause, list item or table row gives it, and otherwise inferred.
    """

    value: str
    relation: Relation = Relation.IS_INCLUDED
    timex: int | None = None
    _: KW_ONLY
    earliest: datetime | None = field(default=None, compare=False)
    latest: datetime | None = field(default=None, compare=False)
    confidence: float | None = field(default=None, compare=False)
    stated: bool | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Bound:
    """A limit on an event's time: it is before or after this date, or begins or ends in it.

    The date itself is not ruled out: "by Friday" may be on Friday. In "after the vote", `event` is the vote's span,
    and the date is the vote's.
    """

    relation: BoundRelation
    value: str
    timex: int | None = None
    _: KW_ONLY
    event: Span | None = None
    earliest: datetime | None = field(default=None, compare=False)
    latest: datetime | None = field(default=None, compare=False)
    confidence: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Cue:
    """A word at `text[start:end]` that drove a verdict. `effect` is the score with the word less the score without."""

    start: int
    end: int
    text: str = ""
    _: KW_ONLY
    effect: float = 0.0


@dataclass(frozen=True, slots=True)
class Participant:
    """Who or what takes part in an event, at `text[start:end]`. That may be in an earlier sentence.

    `name` is the fuller mention that a pronoun or a bare noun stands for, where that is sure.
    """

    role: Role
    start: int
    end: int
    text: str = ""
    _: KW_ONLY
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """Who asserts or denies an event, at `text[start:end]`. `name` is as a participant's.

    Where the text does not say who makes a claim, the source is `unnamed`, and its words are those that show the claim
    to be someone's: "allegedly", "accusato".
    """

    start: int
    end: int
    text: str = ""
    _: KW_ONLY
    name: str | None = None
    unnamed: bool = False


Party = TypeVar("Party", Participant, Source)
_OF_THE_PROFILE = cast(Any, object())


@dataclass(frozen=True, slots=True)
class Event:
    """An event mention at `text[start:end]` of its document, scored from -3 (did not happen) to +3 (did).

    `confidence` is the chance that `factuality` is right. `cues` is None unless the verdict was explained.
    What did not happen has no anchor, but may have a `denial_time`: the time that the denial is about.

    The profile is the view of the event's `source`, which is None for the writer. `status` is the reader's view, and
    None for a mention of no situation; if it is not given, it is the profile's. `statement` can be read alone.
    """

    start: int
    end: int
    text: str = ""
    _: KW_ONLY
    score: float | None = None
    certainty: Certainty | None = None
    time: Time | None = None
    polarity: Polarity | None = None
    anchors: tuple[Anchor, ...] = ()
    denial_time: Anchor | None = None
    bounds: tuple[Bound, ...] = ()
    confidence: float | None = None
    cues: tuple[Cue, ...] | None = None
    status: Status | None = _OF_THE_PROFILE
    source: Source | None = None
    participants: tuple[Participant, ...] = ()
    statement: str | None = None

    def __post_init__(self) -> None:
        if self.status is _OF_THE_PROFILE:
            object.__setattr__(self, "status", status_of(self.certainty, self.time, self.polarity))

    @property
    def factuality(self) -> Factuality | None:
        return factuality_of(self.certainty, self.time, self.polarity)

    @property
    def when(self) -> Anchor | None:
        """Where it stands on a timeline: its anchor, or the time that its denial is about."""
        return self.anchors[0] if self.anchors else self.denial_time


def with_profile(event: Event, certainty: Certainty | None, time: Time | None, polarity: Polarity | None) -> Event:
    """With the status that it gives, too."""
    status = status_of(certainty, time, polarity)
    return replace(event, certainty=certainty, time=time, polarity=polarity, status=status)


def with_links_moved(event: Event, move: Callable[[int, int], Span], text: str) -> Event:
    """With its source, its participants and the events that bound it at their places in another text."""

    def moved(party: Party) -> Party:
        start, end = move(party.start, party.end)
        return replace(party, start=start, end=end, text=text[start:end])

    return replace(
        event,
        bounds=tuple(replace(bound, event=move(*bound.event)) if bound.event else bound for bound in event.bounds),
        source=event.source and moved(event.source),
        participants=tuple(map(moved, event.participants)),
    )


@dataclass(frozen=True, slots=True)
class Timex:
    """A time expression at `text[start:end]` of its document, with its TIMEX3 value.

    `earliest` and `latest` are the value's first and last second, each with a zone, or None where it has no such bound.
    """

    start: int
    end: int
    text: str = ""
    _: KW_ONLY
    type: TimexType = TimexType.DATE
    value: str = "XXXX-XX-XX"
    earliest: datetime | None = field(default=None, compare=False)
    latest: datetime | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Block:
    """A part of a document's structure, at `text[start:end]`. No sentence runs past its end.

    A block of a quoted or forwarded message is `quoted`, and has that message's `date` if it is known. `page` is the
    one on which it starts, from 1.
    """

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH
    _: KW_ONLY
    quoted: bool = False
    date: str | None = None
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what is known of it.

    `date` is when it was written, in ISO 8601: a day, with a time and a zone if they are known. `events` is None until
    someone has looked for them: the analyser then finds them, and otherwise judges exactly those given.

    `blocks` are in order and do not overlap; the analyser infers those of any text that they leave uncovered. `unread`
    are the stretches that are no prose, such as code; it adds to these too. `date_order` says how 03/04/2024 is read.
    """

    text: str
    _: KW_ONLY
    id: str | int | None = None
    lang: str | None = None
    date: str | None = None
    events: tuple[Event, ...] | None = None
    timexes: tuple[Timex, ...] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
    date_source: DateSource | None = None
    date_order: DateOrder | None = None
    blocks: tuple[Block, ...] = ()
    unread: tuple[Span, ...] = ()

    def block_at(self, offset: int) -> Block | None:
        """The last that starts at or before this offset."""
        i = bisect_right(self.blocks, offset, key=lambda block: block.start)
        return self.blocks[i - 1] if i else None

    def date_at(self, offset: int) -> str | None:
        """When the words at this offset were written: a quoted message has a date of its own, or an unknown one."""
        block = self.block_at(offset)
        return block.date if block and block.quoted else self.date
