"""What CAT XML and TimeML have in common: marked events and timexes, a creation time, and TLINKs between them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from factwhen.document import Anchor, Document, Event, Span, Timex, TimexType
from factwhen.errors import FactwhenError, at
from factwhen.formats.xml.attributes import ATTRIBUTES, anchor_relation, read_profile
from factwhen.formats.xml.tree import Element
from factwhen.intake import check_date
from factwhen.languages import LANGUAGES

TIMEX_REFERENCES = ("anchorTimeID", "beginPoint", "endPoint")
NO_DATE = "XXXX-XX-XX"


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
    source: str
    relation: str
    target: str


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
    if labelled:
        anchors = _anchors(markup, timexes)
        events = [_label(event, mark, anchors[mark.key]) for event, mark in zip(events, markup.events, strict=True)]
    return Document(
        markup.text,
        id=markup.id,
        lang=markup.lang,
        date=_date(markup),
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
        return replace(event, anchors=tuple(dict.fromkeys(anchors)), **read_profile(*written))


def _anchors(markup: Markup, timexes: Sequence[Timex]) -> dict[str, list[Anchor]]:
    """Each event's anchors. FacTA's targets are the text's dates and times, and the creation time (section 3.2)."""
    targets: dict[str, tuple[str, int | None]] = {
        mark.key: (timex.value, i)
        for i, (mark, timex) in enumerate(zip(markup.timexes, timexes, strict=True))
        if timex.type.can_anchor
    }
    for mark in (*markup.quoted_dates, *filter(None, [markup.created])):
        targets[mark.key] = (mark.element.get("value", "").strip(), None)
    anchors: dict[str, list[Anchor]] = defaultdict(list)
    for link in markup.links:
        from_event = link.target in targets
        event, target = (link.source, link.target) if from_event else (link.target, link.source)
        if target in targets and (relation := anchor_relation(link.relation, from_event=from_event)):
            anchors[event].append(Anchor(targets[target][0], relation, targets[target][1]))
    return anchors


def restates_creation_time(timex: Timex, created: Mark | None) -> bool:
    """A dateline that the file already marks needs no second TIMEX3."""
    if not created or timex.value != created.element.get("value"):
        return False
    return timex.start < created.span[1] and created.span[0] < timex.end


def quoted_date(anchor: Anchor, result: Document) -> str | None:
    """The anchor's value, if that is neither a timex's nor the document's day: a quoted message has its own."""
    return anchor.value if anchor.timex is None and anchor.value[:10] != (result.date or "")[:10] else None


def quoted_dates(result: Document) -> list[str]:
    values = (quoted_date(anchor, result) for event in result.events or () for anchor in event.anchors)
    return list(dict.fromkeys(filter(None, values)))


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
