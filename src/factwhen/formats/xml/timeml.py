"""TimeML, the inline format of TimeBank and TempEval-3. FacTA's three attributes stand on MAKEINSTANCE."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from factwhen.document import Document, Event
from factwhen.errors import FactwhenError
from factwhen.formats.xml.attributes import ATTRIBUTES, Edition, write_profile
from factwhen.formats.xml.inline import Node, lay_out, rebuild, trimmed, wrap
from factwhen.formats.xml.markup import (
    Mark,
    Markup,
    TLink,
    by_id,
    creation_time,
    date_attributes,
    language_code,
    line_of,
    restates_creation_time,
    settle_creation_time,
    timex_attributes,
)
from factwhen.formats.xml.tree import Element, add, fresh_ids, remove, storable

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SOURCES = ("eventInstanceID", "eventID", "timeID")
_TARGETS = ("relatedToEventInstance", "relatedToEvent", "relatedToTime")


def _body(root: Element) -> Element:
    """TEXT, unless there are several or events stand outside it, as in a headline: then the whole file is the text."""
    texts = list(root.iter("TEXT"))
    is_enough = len(texts) == 1 and len(texts[0].findall(".//EVENT")) == len(root.findall(".//EVENT"))
    return texts[0] if is_enough else root


def read_timeml(root: Element) -> Markup:
    text, top = lay_out(_body(root))
    if not text.strip():
        raise FactwhenError("this TimeML document has no text")
    name = (root.findtext(".//DOCID") or root.findtext(".//DOCNO") or "").strip()
    markup = Markup(root=root, text=text, id=name or None, lang=language_code(root.get(_LANG)))
    spans = {node.element: trimmed(text, node.start, node.end) for node in top.walk()}

    instances: dict[str, list[Element]] = defaultdict(list)
    for instance in root.iter("MAKEINSTANCE"):
        instances[instance.get("eventID", "")].append(instance)
    event_of: dict[str, str] = {}
    for key, element in by_id(root.iter("EVENT"), "eid").items():
        event_of |= {eiid: key for carrier in (element, *instances[key]) if (eiid := carrier.get("eiid"))}
        if text[slice(*spans[element])]:
            markup.events.append(Mark(key, spans[element], element, tuple(instances[key])))
        else:
            markup.notes.append(f"{line_of(element)}: the event {key} has no text, and is passed over")

    created = next(root.iterfind("DCT/TIMEX3"), creation_time(list(root.iter("TIMEX3"))))
    for key, element in by_id(root.iter("TIMEX3"), "tid").items():
        mark = Mark(key, spans.get(element, (0, 0)), element)
        if element is created:
            markup.created = mark
        if text[slice(*mark.span)]:
            markup.timexes.append(mark)

    for link in root.iter("TLINK"):
        source, target = (next(filter(None, map(link.get, names)), "") for names in (_SOURCES, _TARGETS))
        markup.links.append(TLink(event_of.get(source, source), link.get("relType", ""), event_of.get(target, target)))
    return markup


def new_timeml(document: Document) -> Markup:
    """The document's text, with nothing marked yet."""
    reach: list[Event] = []
    for event in sorted(document.events or (), key=lambda event: (event.start, -event.end)):
        while reach and reach[-1].end <= event.start:
            reach.pop()
        if reach and reach[-1].end < event.end:
            raise FactwhenError(
                f"the events at {reach[-1].start}..{reach[-1].end} and {event.start}..{event.end} cross, "
                "which TimeML cannot hold; use --format cat or jsonl"
            )
        reach.append(event)
    root = etree.Element("TimeML", {_LANG: document.lang or ""})
    add(root, "DOCID").text = storable(str(document.id))
    add(root, "TEXT").text = text = storable(document.text)
    return Markup(root=root, text=text)


def annotate_timeml(markup: Markup, result: Document, edition: Edition) -> None:
    """Put the result's profiles, timexes and anchors in place of the file's own."""
    root, body, created = markup.root, _body(markup.root), markup.created
    timex_ids = fresh_ids((timex.get("tid") for timex in root.iter("TIMEX3")), "t")
    link_ids = fresh_ids((link.get("lid") for link in root.iter("*")), "l")
    instance_ids = fresh_ids((carrier.get("eiid") for carrier in root.iter("*")), "ei")
    date_id = created.key if created else "t0" if root.find(".//TIMEX3[@tid='t0']") is None else next(timex_ids)
    for element in list(root.iter("TIMEX3")):
        if not created or element is not created.element:
            element.tag = "GOLD-TIMEX3"
    etree.strip_tags(root, "GOLD-TIMEX3")

    text, top = lay_out(body)
    found = result.events or ()
    events = markup.events or _wrap_events(top, text, found)
    known = {timex.span: timex.key for timex in markup.timexes if timex is not created}
    targets: dict[int | None, str] = {None: date_id}
    for i, timex in enumerate(result.timexes):
        if restates_creation_time(timex, created):
            targets[i] = targets[None]
        else:
            element = etree.Element("TIMEX3", {"tid": ""} | timex_attributes(timex))
            targets[i] = known.pop(wrap(top, text, (timex.start, timex.end), element), "") or next(timex_ids)
            element.set("tid", targets[i])
    rebuild(top, text)

    if created:
        settle_creation_time(created, result.date)
    elif result.date:
        _add_date(root, body, {"tid": date_id} | date_attributes(result.date))
    for element in list(root.iter("TLINK")):
        remove(element)
    for element in root.iter("EVENT", "MAKEINSTANCE"):
        write_profile(element, None, edition)
    sources = []
    for mark, event in zip(events, found, strict=True):
        if not mark.instances and "eiid" not in mark.element.attrib:
            mark = replace(mark, instances=(add(root, "MAKEINSTANCE", {"eventID": mark.key}),))
        write_profile(mark.element, event, edition)
        for carrier in (carriers := mark.instances or (mark.element,)):
            carrier.set("eiid", carrier.get("eiid") or next(instance_ids))
            write_profile(carrier, event, edition, required=ATTRIBUTES)
        sources.append(carriers[0].get("eiid", ""))
    for source, event in zip(sources, found, strict=True):
        for anchor in event.anchors:
            ends = {"eventInstanceID": source, "relatedToTime": targets[anchor.timex]}
            add(root, "TLINK", {"lid": next(link_ids), "relType": anchor.relation.name} | ends)


def _wrap_events(top: Node, text: str, events: Sequence[Event]) -> list[Mark]:
    ids = fresh_ids((element.get("eid") for element in top.element.iter("EVENT")), "e")
    marks = {}
    for i in sorted(range(len(events)), key=lambda i: (events[i].start, -events[i].end)):
        element = etree.Element("EVENT", {"eid": (key := next(ids))})
        marks[i] = Mark(key, wrap(top, text, (events[i].start, events[i].end), element), element)
    return [marks[i] for i in range(len(events))]


def _add_date(root: Element, body: Element, attributes: dict[str, str]) -> None:
    """The TIMEX3 holds no text, which would shift the offsets of a file that has no TEXT."""
    holder = add(root, "DCT")
    etree.SubElement(holder, "TIMEX3", attributes)
    if body is not root:
        body.addprevious(holder)
