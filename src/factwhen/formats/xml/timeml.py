"""TimeML, the inline format of TimeBank and TempEval-3.

TempEval-3's schema fixes the attributes of TimeML's own tags and lets none nest, but allows further elements. Three
hold what those tags cannot, and the task's scorer passes over them:

- PROFILE has an event's certainty, time and polarity, and `dayOf` if its link to a time means only that time's day;
- MENTION has the offsets of an event or a timex whose tag holds only part of it, or that has no tag; without
  offsets, it is a date that has no text;
- ANCHOR is a TLINK to or from one that the schema or the scorer would not find.
"""

from collections import defaultdict
from dataclasses import replace

from factwhen.document import Span
from factwhen.errors import FactwhenError
from factwhen.formats.xml.inline import lay_out
from factwhen.formats.xml.markup import Mark, Markup, TLink, by_id, creation_time, language_code, line_of
from factwhen.formats.xml.tree import Element
from factwhen.structure.edits import trimmed

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SOURCES = ("eventInstanceID", "eventID", "timeID")
_TARGETS = ("relatedToEventInstance", "relatedToEvent", "relatedToTime")


def body_of(root: Element) -> Element:
    """TEXT, unless there are several or events stand outside it, as in a headline: then the whole file is the text."""
    texts = list(root.iter("TEXT"))
    is_enough = len(texts) == 1 and len(texts[0].findall(".//EVENT")) == len(root.findall(".//EVENT"))
    return texts[0] if is_enough else root


def read_timeml(root: Element) -> Markup:
    text, top = lay_out(body_of(root))
    if not text.strip():
        raise FactwhenError("this TimeML document has no text")
    name = (root.findtext(".//DOCID") or root.findtext(".//DOCNO") or "").strip()
    markup = Markup(root=root, text=text, id=name or None, lang=language_code(root.get(LANG)))
    spans = {node.element: trimmed(text, node.start, node.end) for node in top.walk()}

    instances: dict[str, list[Element]] = defaultdict(list)
    for instance in root.iter("MAKEINSTANCE"):
        instances[instance.get("eventID", "")].append(instance)
    profiles = by_id(root.iterfind("PROFILE[@eventID]"), "eventID")
    event_of: dict[str, str] = {}
    for mark in _marks(markup, spans, "EVENT", "eid"):
        own = tuple(instances[mark.key])
        event_of |= {eiid: mark.key for carrier in (mark.element, *own) if (eiid := carrier.get("eiid"))}
        if text[slice(*mark.span)]:
            markup.events.append(replace(mark, instances=own, profile=profiles.get(mark.key)))
        else:
            markup.notes.append(f"{line_of(mark.element)}: the event {mark.key} has no text, and is passed over")

    created = next(root.iterfind("DCT/TIMEX3"), creation_time(list(root.iter("TIMEX3"))))
    for mark in _marks(markup, spans, "TIMEX3", "tid"):
        if mark.element is created:
            markup.created = mark
        if text[slice(*mark.span)]:
            markup.timexes.append(mark)
        elif mark.element.tag == "MENTION" and (time := mark.element.get("dayOf")):
            markup.days.append((mark, time))
        elif mark.element.tag == "MENTION":
            markup.quoted_dates.append(mark)

    for link in root.iter("TLINK", "ANCHOR"):
        source, target = (next(filter(None, map(link.get, names)), "") for names in (_SOURCES, _TARGETS))
        source, target = event_of.get(source, source), event_of.get(target, target)
        by_day = source in profiles and profiles[source].get("dayOf") == target
        markup.links.append(TLink(source, link.get("relType", ""), target, by_day))
    return markup


def _marks(markup: Markup, spans: dict[Element, Span], tag: str, name: str) -> list[Mark]:
    """The events or the timexes, in the order of the text, and those with one extent in that of their ids."""
    tags = by_id(markup.root.iter(tag), name)
    marks = {key: Mark(key, spans.get(element, (0, 0)), element) for key, element in tags.items()}
    for key, mention in by_id(markup.root.iterfind(f"MENTION[@{name}]"), name).items():
        marks[key] = Mark(key, _extent(mention, markup.text, marks.get(key)), tags.get(key, mention))
    return sorted(marks.values(), key=lambda mark: (mark.span[0], -mark.span[1], len(mark.key), mark.key))


def _extent(mention: Element, text: str, tagged: Mark | None) -> Span:
    written = [mention.get(name, "0") for name in ("start", "end")]
    if all(number.isdecimal() and len(number) < 20 for number in written):
        start, end = map(int, written)
        first, last = tagged.span if tagged else (start, end)
        if start <= first <= last <= end <= len(text):
            return start, end
    raise FactwhenError(f"{line_of(mention)}: this MENTION's start and end do not fit the text; was the text edited?")
