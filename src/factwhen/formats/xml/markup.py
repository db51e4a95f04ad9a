"""What CAT XML and TimeML have in common: marked events and timexes, a creation time, and TLINKs between them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from factwhen.document import Anchor, Bound, BoundRelation, Document, Event, Span, Timex, TimexType, with_profile
from factwhen.errors import FactwhenError, at
from factwhen.formats.xml.attributes import ATTRIBUTES, anchor_relation, read_profile
from factwhen.formats.xml.tree import Element
from factwhen.intake import check_date
from factwhen.languages import LANGUAGES
from factwhen.timex.instants import bounds as instants

TIMEX_REFERENCES = ("anchorTimeID", "beginPoint", "endPoint")
NO_DATE = "XXXX-XX-XX"
BOUND_LINKS = {
    BoundRelation.BEFORE: "BEFORE",
    BoundRelation.AFTER: "AFTER",
    BoundRelation.BEGINS: "BEGUN_BY",
    BoundRelation.ENDS: "ENDED_BY",
}

Target = tuple[str, int | None]
"""A date's value, and its place among the document's timexes."""


@dataclass(frozen=True, slots=True)
class Mark:
    """An event or a timex. `key` is its id; `instances` and `profile` are a TimeML event's elements."""

    key: str
    span: Span
    element: Element
    instances: tuple[Element, ...] = ()
    profile: Element | None = None


@dataclass(frozen=True, slots=True)
class TLink:
    """One that is `by_day` means only the day of its target."""

    source: str
    relation: str
    target: str
    by_day: bool = False


@dataclass(kw_only=True)
class Markup:
    """An XML file with its marks laid over its text. It keeps the tree, so that results can be written back into it."""

    root: Element
    text: str
    id: str | None = None
    lang: str | None = None
    events: list[Mark] = field(default_factory=list)
    timexes: list[Mark] = field(default_factory=list)
    created: Mark | None = None
    quoted_dates: list[Mark] = field(default_factory=list)
    """When quoted messages were written. Like the creation time, they anchor events and have no text."""
    days: list[tuple[Mark, str]] = field(default_factory=list)
    """Dates without text that are the day of a time, each with that time's id."""
    links: list[TLink] = field(default_factory=list)
    tokens: dict[str, Span] = field(default_factory=dict)
    """A CAT file's tokens, by id and in order."""
    notes: list[str] = field(default_factory=list)
    """What was passed over, for a warning."""


def line_of(element: Element) -> str:
    return f"line {element.sourceline}"


def by_id(elements: Iterable[Element], name: str) -> dict[str, Element]:
    """The elements by the attribute that identifies them."""
    found: dict[str, Element] = {}
    for element in elements:
        if not (key := element.get(name)):
            raise FactwhenError(f"{line_of(element)}: this {element.tag} has no {name}")
        if key in found:
            raise FactwhenError(f"{line_of(element)}: the {name} {key!r} is already used on {line_of(found[key])}")
        found[key] = element
    return found


def creation_time(timexes: Sequence[Element]) -> Element | None:
    roles = ("CREATION_TIME", "PUBLICATION_TIME")
    return next((timex for role in roles for timex in timexes if timex.get("functionInDocument") == role), None)


def language_code(written: str | None) -> str | None:
    """Files also say "ita" or "English"."""
    code = (written or "").strip().lower()
    return code[:2] if code[:2] in LANGUAGES else code or None


def to_document(markup: Markup, *, labelled: bool) -> Document:
    """Without `labelled`, only what a task gives its systems: the text, its date and the events' extents."""
    timexes = tuple(_timex(mark, markup.text) for mark in markup.timexes) if labelled else ()
    events = [Event(*mark.span, markup.text[slice(*mark.span)]) for mark in markup.events]
    date = _date(markup)
    if labelled:
        targets = _targets(markup, timexes)
        anchors = _anchors(markup, targets, date)
        bounds = _bounds(markup, targets, anchors, date)
        events = [
            replace(_label(event, mark, anchors[mark.key]), bounds=tuple(bounds[mark.key]))
            for event, mark in zip(events, markup.events, strict=True)
        ]
    return Document(
        markup.text,
        id=markup.id,
        lang=markup.lang,
        date=date,
        events=tuple(events) if events or labelled else None,
        timexes=timexes,
    )


def _date(markup: Markup) -> str | None:
    if not markup.created or (value := markup.created.element.get("value", "").strip()) in ("", NO_DATE):
        return None
    # A TIMEX3 may give a part of the day where a timestamp has the clock time: 2015-07-29TMO.
    for written in (value, value.partition("T")[0]) if re.match(r"\d", value) else ():
        with suppress(FactwhenError):
            return check_date(written)
    place = line_of(markup.created.element)
    markup.notes.append(f"{place}: the document's date {value[:40]!r} is not a day written YYYY-MM-DD, and is not used")
    return None


def _timex(mark: Mark, text: str) -> Timex:
    kind = mark.element.get("type", "").strip().upper() or TimexType.DATE
    if kind not in tuple(TimexType):
        raise FactwhenError(f"{line_of(mark.element)}: type is {kind[:40]!r}; it must be one of {', '.join(TimexType)}")
    return Timex(*mark.span, text[slice(*mark.span)], type=TimexType(kind), value=mark.element.get("value", "").strip())


def _label(event: Event, mark: Mark, anchors: list[Anchor]) -> Event:
    carriers = (*mark.instances[:1], mark.element) if mark.profile is None else (mark.profile,)
    written = [next((value for carrier in carriers if (value := carrier.get(name))), "") for name in ATTRIBUTES]
    with at(line_of(carriers[0])):
        return with_profile(replace(event, anchors=tuple(dict.fromkeys(anchors))), **read_profile(*written))


def _targets(markup: Markup, timexes: Sequence[Timex]) -> dict[str, Target]:
    """FacTA's targets are the text's dates and times, and the creation time (section 3.2)."""
    targets: dict[str, Target] = {
        mark.key: (timex.value, i)
        for i, (mark, timex) in enumerate(zip(markup.timexes, timexes, strict=True))
        if timex.type.can_anchor
    }
    for mark in (*markup.quoted_dates, *filter(None, [markup.created])):
        targets[mark.key] = (mark.element.get("value", "").strip(), None)
    for mark, time in markup.days:
        targets[mark.key] = (mark.element.get("value", "").strip(), targets.get(time, ("", None))[1])
    return targets


def _anchors(markup: Markup, targets: dict[str, Target], date: str | None) -> dict[str, list[Anchor]]:
    anchors: dict[str, list[Anchor]] = defaultdict(list)
    for link in markup.links:
        from_event = link.target in targets
        event, target = (link.source, link.target) if from_event else (link.target, link.source)
        if target in targets and (relation := anchor_relation(link.relation, from_event=from_event)):
            value, timex = targets[target]
            value = value.partition("T")[0] if link.by_day else value
            first, last = instants(value, date)
            anchors[event].append(Anchor(value, relation, timex, earliest=first, latest=last))
    return anchors


def _bounds(
    markup: Markup, targets: dict[str, Target], anchors: dict[str, list[Anchor]], date: str | None
) -> dict[str, list[Bound]]:
    """Only of events with a PROFILE. In other files such links also order events by their tense, which is no bound."""
    spans = {mark.key: mark.span for mark in markup.events if mark.profile is not None}
    relations = {name: relation for relation, name in BOUND_LINKS.items()}
    dates = targets | {key: (anchors[key][0].value, anchors[key][0].timex) for key in spans if anchors[key]}
    bounds: dict[str, list[Bound]] = defaultdict(list)
    for link in markup.links:
        if link.source in spans and link.target in dates and (relation := relations.get(link.relation)):
            value, timex = dates[link.target]
            value = value.partition("T")[0] if link.by_day else value
            first, last = instants(value, date)
            bound = Bound(relation, value, timex, event=spans.get(link.target), earliest=first, latest=last)
            bounds[link.source].append(bound)
    return bounds


def restates_creation_time(timex: Timex, created: Mark | None) -> bool:
    """A dateline that the file already marks needs no second TIMEX3."""
    if not created or timex.value != created.element.get("value"):
        return False
    return timex.start < created.span[1] and created.span[0] < timex.end


def textless_date(date: Anchor | Bound, result: Document) -> Target | None:
    """The date, if no TIMEX3 has its value: it is only the day of a time, or it is a quoted message's date."""
    if date.timex is None:
        is_marked = date.value[:10] in ("", (result.date or "")[:10])
    else:
        is_marked = not result.timexes[date.timex].value.startswith(f"{date.value}T")
    return None if is_marked else (date.value, date.timex)


def textless_dates(dates: Iterable[Anchor | Bound], result: Document) -> list[Target]:
    return list(dict.fromkeys(filter(None, (textless_date(date, result) for date in dates))))


def is_by_day(date: Anchor | Bound, created: Mark | None) -> bool:
    """Whether it is only the day of a creation time that has a clock time. FacTA links it to that time all the same."""
    return bool(created and date.timex is None and created.element.get("value", "").startswith(f"{date.value}T"))


def timex_attributes(timex: Timex) -> dict[str, str]:
    return {"type": timex.type.value, "value": timex.value, "functionInDocument": "NONE"}


def date_attributes(date: str) -> dict[str, str]:
    return {"type": "TIME" if "T" in date else "DATE", "value": date, "functionInDocument": "CREATION_TIME"}


def settle_creation_time(created: Mark, date: str | None) -> None:
    """The creation time is given, and stays. What it says of other timexes is gold, and goes with them."""
    if date and created.element.get("value", "").strip() in ("", NO_DATE):
        created.element.set("type", date_attributes(date)["type"])
        created.element.set("value", date)
    for name in TIMEX_REFERENCES:
        if created.element.get(name) not in (None, "", created.key):
            del created.element.attrib[name]
