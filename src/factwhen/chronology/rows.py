"""What a timeline says, in words. Every view and export shows these cells, and words none itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date as Date
from enum import StrEnum

from factwhen.chronology.citations import REACH, Citation, Citer, excerpt
from factwhen.chronology.entries import Amendment, Difference, Disagreement, Entry, Timeline
from factwhen.chronology.mentions import Mention
from factwhen.chronology.spoken_dates import Spoken, spoken_date
from factwhen.chronology.wording import UNNAMED, is_denied, source_in_words, worded_bounds
from factwhen.document import Event, Status

_MOST_SOURCES = 5
_CORRECTED = {Amendment.DATE: "date", Amendment.STATUS: "status", Amendment.STATEMENT: "wording"}


class Section(StrEnum):
    DATED = "Dated"
    UNDATED = "Undated"
    NO_STATUS = "Mentions of no situation"


@dataclass(frozen=True, slots=True)
class Row:
    """`inferred` is None if there is no date, or nothing says where it is from. `citations[0]` is the statement's."""

    entry: Entry
    section: Section
    date: str
    inferred: bool | None
    statement: str
    source: str
    disagreements: tuple[str, ...]
    corrected: str
    citations: tuple[Citation, ...]
    also: str
    """How many more mentions there are."""
    citer: Citer = field(repr=False)

    @property
    def status(self) -> str:
        return self.entry.status or ""

    @property
    def when(self) -> str:
        """For a view that has no column for `inferred`."""
        return marked_if_inferred(self.date, self.inferred)

    @property
    def what(self) -> str:
        """Its statement. A whole sentence that stands in for one may hold several events, so its own is named."""
        lead = self.entry.mentions[0]
        if lead.event.statement or self.entry.statement != lead.quote:
            return self.statement
        return f"“{' '.join(lead.event.text[:REACH].split())}” in: {self.statement}"

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.disagreements, *[self.corrected] * bool(self.corrected))

    @property
    def days(self) -> tuple[Date | None, Date | None]:
        """The first and the last, to sort by."""
        periods = self.entry.periods
        return min((first for first, _ in periods), default=None), max((last for _, last in periods), default=None)


def title_of(timeline: Timeline) -> str:
    return f"Timeline: {' '.join(timeline.about.split())}" if timeline.about else "Timeline"


def scope_of(timeline: Timeline) -> str:
    """Whoever is sent a timeline should know what it was made from, and what was left out."""
    count = len(timeline.entries)
    entries = f"{count:,} {'key ' * bool(timeline.minor)}{'entry' if count == 1 else 'entries'}"
    filters = f" Filters: {timeline.filters}." * bool(timeline.filters)
    return f"{entries} from {_counted(len(timeline.works), 'document')}.{filters}"


def rows_of(timeline: Timeline) -> Iterator[Row]:
    citer = Citer(timeline.works)
    for number, entry in enumerate(timeline.entries):
        rest = Section.UNDATED if entry.status else Section.NO_STATUS
        yield row_of(entry, Section.DATED if number < len(timeline.in_order) else rest, citer)


def row_of(entry: Entry, section: Section, citer: Citer) -> Row:
    lead, date = entry.mentions[0], date_in_words(entry, is_negated=entry.status in negating_statuses(entry.event))
    cited = {(lead.work, lead.sentence): citer.cite(lead)}
    further = [(own, "Date") for own in entry.citations[1:] if date]
    further += ((own, "Account") for each in entry.disagreements for own in each.accounts)
    for own, purpose in further:
        cited.setdefault((own.work, own.sentence), citer.cite(own, purpose))
    is_endless = len(entry.statement) > 2 * REACH and entry.statement == lead.quote
    return Row(
        entry,
        section,
        date=date,
        inferred=None if not entry.anchor or entry.anchor.stated is None else not entry.anchor.stated,
        statement=excerpt(lead) if is_endless else " ".join(entry.statement.split()),
        source=sources_in_words(entry.sources, entry.status),
        disagreements=tuple(_disagreement(own, citer) for own in entry.disagreements),
        corrected=review_in_words(entry.corrected),
        citations=tuple(cited.values()),
        also=_also(entry),
        citer=citer,
    )


def negating_statuses(event: Event) -> tuple[Status | None, ...]:
    """Those under which an entry that this event dates gives the time of a denial."""
    return (Status.DENIED, event.status) if is_denied(event) else (Status.DENIED,)


def marked_if_inferred(date: str, inferred: bool | None) -> str:
    return f"{date} (inferred)".replace(") (inferred)", "; inferred)") if inferred else date


def date_in_words(entry: Entry, *, is_negated: bool) -> str:
    """Its date, and then its bounds. A denial's open with "not", lest they read as when it happened."""
    document, event = entry.document, entry.event
    # Beside a date of its own, "after the vote" only adds noise.
    bounds = [bound for bound in entry.bounds if not (entry.anchor and bound.event)]
    parts = worded_bounds(
        document, event, bounds, is_negated, lambda own: spoken_date(own, document, event.start).as_object
    )
    if entry.anchor:
        own = spoken_date(entry.anchor, document, event.start)
        parts.insert(0, f"not {own.as_phrase}" if is_negated else own.words)
    return "; ".join(parts).replace("; until ", " until ")


def sources_in_words(sources: Sequence[str], status: Status | None) -> str:
    names, more = sources[:_MOST_SOURCES], len(sources) - _MOST_SOURCES
    return "; ".join(names) + f"; and {more:,} more" * (more > 0) or UNNAMED * (status == Status.CLAIMED)


def _disagreement(disagreement: Disagreement, citer: Citer) -> str:
    def told(mention: Mention) -> str:
        source, page = source_in_words(mention.document, mention.event), mention.page
        by = f"by {source.replace(UNNAMED, 'an unnamed source', source.startswith(UNNAMED))} " if source else ""
        return f"{by}in “{citer.titles[mention.work]}”" + f", p. {page}" * (page is not None)

    def when(mention: Mention) -> Spoken | None:
        return spoken_date(mention.event.when, mention.document, mention.event.start) if mention.event.when else None

    first, second = disagreement.accounts[0], disagreement.accounts[-1]
    planned, done = when(first), when(second)
    plan = "Planned " + (f"for {planned.as_object} " if planned else "") + told(first)
    match disagreement.kind:
        case Difference.DISPUTED:
            return f"Affirmed {told(first)}, but denied {told(second)}."
        case Difference.DATE:
            sides = (
                f"{day.as_phrase if (day := when(own)) else 'on no day'} {told(own)}" for own in disagreement.accounts
            )
            return f"Placed {', but '.join(sides)}."
        case Difference.DONE:
            verb = "claimed" if second.event.status == Status.CLAIMED else "reported"
            return f"{plan}, and later {verb} {told(second)} as done" + (f" {done.as_phrase}." if done else ".")
    return f"{plan}, and later reported {told(second)} as cancelled."


def review_in_words(amendments: tuple[Amendment, ...]) -> str:
    changed = [_CORRECTED[own] for own in amendments if own in _CORRECTED]
    done = [
        *["split off"] * (Amendment.SPLIT in amendments),
        *[f"{_listed(changed)} corrected"] * bool(changed),
        *["confirmed"] * (Amendment.CONFIRMED in amendments),
    ]
    return f"Reviewed: {'; '.join(done)}." if done else ""


def _also(entry: Entry) -> str:
    if len(entry.mentions) == 1:
        return ""
    documents = len({own.work for own in entry.mentions})
    return f"{len(entry.mentions):,} mentions in {_counted(documents, 'document')}."


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
