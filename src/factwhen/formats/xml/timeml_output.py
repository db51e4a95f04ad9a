"""Results as TimeML that TempEval-3's schema and scorer accept. `timeml.py` names the elements that it adds."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lxml import etree

from factwhen.document import Anchor, Bound, Document, Event, Factuality, Polarity, Span
from factwhen.formats.xml.attributes import ATTRIBUTES, Edition, write_profile
from factwhen.formats.xml.inline import lay_out, wrap
from factwhen.formats.xml.markup import (
    BOUND_LINKS,
    NO_DATE,
    Mark,
    Markup,
    date_attributes,
    is_by_day,
    restates_creation_time,
    settle_creation_time,
    textless_date,
    textless_dates,
    timex_attributes,
)
from factwhen.formats.xml.timeml import LANG, body_of
from factwhen.formats.xml.tree import Element, add, fresh_ids, remove, storable
from factwhen.structure.edits import trimmed

_CLOSED = ("EVENT", "TIMEX3", "SIGNAL", "DCT")
"""The schema allows only text in the first three, and the scorer only one TIMEX3 in the last."""
_GENERAL_CLASS = "OCCURRENCE"
"""The schema demands a class, and factwhen predicts none."""
_SIGNS = {Polarity.POSITIVE: "POS", Polarity.NEGATIVE: "NEG"}


def new_timeml(document: Document) -> Markup:
    """The document's text, with nothing marked yet."""
    root = etree.Element("TimeML", {LANG: document.lang or ""})
    add(root, "DOCID").text = storable(str(document.id))
    add(root, "TEXT").text = text = storable(document.text)
    return Markup(root=root, text=text)


def annotate_timeml(markup: Markup, result: Document, edition: Edition) -> None:
    """Put the result's profiles, timexes, anchors and bounds in place of the file's own."""
    root, body, found = markup.root, body_of(markup.root), result.events or ()
    timex_ids, link_ids = _fresh(root, "tid", "t"), _fresh(root, "lid", "l")
    # The scorer refuses a file without a creation time, so an unknown one is written too.
    created = markup.created or _date("t0" if root.find(".//*[@tid='t0']") is None else next(timex_ids), NO_DATE)
    _clear(root, body, created)

    new_events = [] if markup.events else _new_events(markup, found)
    events, timexes = markup.events or new_events, _new_timexes(markup, result, timex_ids)
    new_timexes = [mark for mark in timexes if mark is not created]
    # Of events that nest, the inner is nearer to the one word that TimeML would mark.
    inner_first = sorted(new_events, key=lambda mark: mark.span[1] - mark.span[0])
    tagged = wrap(body, ((mark.element, mark.span) for mark in inner_first), _CLOSED)
    # The scorer stops at a word in which both an event and a timex begin.
    tagged |= wrap(body, ((mark.element, mark.span) for mark in new_timexes), _CLOSED, _by_word(body, "EVENT"))
    if not markup.created:
        _add_date(root, body, created.element)
    settle_creation_time(created, result.date)

    linkable = _linkable(markup, body)
    instances = _write_instances(root, events, found, linkable)
    links = list(_links(found))
    dates = textless_dates((date for _, _, date, other in links if other is None), result)
    textless = {date: _date(next(timex_ids), date[0]) for date in dates}
    for i, relation, date, other in links:
        if other is None:
            target = created if date.timex is None else timexes[date.timex]
            target = textless[key] if (key := textless_date(date, result)) else target
            end = {"relatedToTime": target.key}
            known_end = end if target.element in linkable else {}
        else:
            end = {"relatedToEvent": events[other].key}
            known_end = {"relatedToEventInstance": instances[other]} if instances[other] else {}
        if instances[i] and known_end:
            add(
                root, "TLINK", {"lid": next(link_ids), "eventInstanceID": instances[i], "relType": relation} | known_end
            )
        else:
            add(root, "ANCHOR", {"eventID": events[i].key, "relType": relation} | end)
    for mark, event in zip(events, found, strict=True):
        profile = add(root, "PROFILE", {"eventID": mark.key})
        write_profile(profile, event, edition, required=(*ATTRIBUTES, "factuality"))
        own: list[Anchor | Bound] = [*event.anchors, *event.bounds]
        if any(is_by_day(date, created) for date in own):
            profile.set("dayOf", created.key)
    for mark in (*new_events, *new_timexes):
        if tagged.get(mark.element) != mark.span:
            _add_mention(root, mark, is_tagged=mark.element in tagged)
    for (_, time), mark in textless.items():
        mention = _add_mention(root, mark, is_tagged=False)
        if time is not None:
            mention.set("dayOf", timexes[time].key)


def _links(events: Sequence[Event]) -> Iterator[tuple[int, str, Anchor | Bound, int | None]]:
    """Each link's event, type and date; and the event that it leads to instead, if that is there and has this date.

    A link says that its event takes place, so the bounds of one that did not are no links.
    """
    dated = {((event.start, event.end), event.anchors[0].value): i for i, event in enumerate(events) if event.anchors}
    for i, event in enumerate(events):
        for anchor in event.anchors:
            yield i, anchor.relation.name, anchor, None
        for bound in () if event.factuality == Factuality.COUNTERFACTUAL else event.bounds:
            other = dated.get((bound.event, bound.value)) if bound.event else None
            if bound.value or not bound.event:
                yield i, BOUND_LINKS[bound.relation], bound, other


def _clear(root: Element, body: Element, created: Mark) -> None:
    """Take out the file's own timexes, links and profiles, and move no character of its text."""
    text, top = lay_out(body)
    end = len(text.rstrip())
    amid_text = {node.element for node in top.walk() if node.start < end}
    stale = [*root.iter("TLINK", "ANCHOR"), *root.findall("PROFILE[@eventID]"), *root.findall("MENTION[@tid]")]
    for element in (*stale, *root.iter("TIMEX3")):
        if element.tag != "TIMEX3" and element not in amid_text:
            remove(element)
        elif element is not created.element:
            element.tag = "STALE"
    etree.strip_tags(root, "STALE")


def _by_word(body: Element, tag: str) -> dict[Span, list[Element]]:
    """The tags that begin in each word. The scorer's words end at space, so "1990-1995" is one."""
    text, top = lay_out(body)
    words = [word.span() for word in re.finditer(r"\S+", text)]
    found = defaultdict(list)
    for node in top.walk():
        if node.element.tag == tag and text[node.start : node.end].strip():
            found[words[bisect_right(words, node.start, key=lambda word: word[1])]].append(node.element)
    return found


def _linkable(markup: Markup, body: Element) -> set[Element]:
    """The tags that a MAKEINSTANCE or a TLINK may name.

    The schema looks for ids no deeper than the root's grandchildren. The scorer knows only the last of the tags that
    begin in one word, and stops at a link to another.
    """
    tags = set(markup.root.iter("EVENT", "TIMEX3"))
    shallow = tags.intersection([*markup.root, *markup.root.iterfind("*/*")])
    # A file that already names tags further down, as in TimeBank's sentences, is outside the schema as it stands.
    is_deep = any(mark.instances and mark.element not in shallow for mark in markup.events)
    shared = (own for tag in ("EVENT", "TIMEX3") for own in _by_word(body, tag).values())
    return (tags if is_deep else shallow).difference(element for own in shared for element in own[:-1])


def _fresh(root: Element, name: str, prefix: str) -> Iterator[str]:
    return fresh_ids((element.get(name) for element in root.iter("*")), prefix)


def _date(key: str, value: str) -> Mark:
    return Mark(key, (0, 0), etree.Element("TIMEX3", {"tid": key} | date_attributes(value)))


def _add_date(root: Element, body: Element, timex: Element) -> None:
    """The TIMEX3 holds no text, which would shift the offsets of a file that has no TEXT."""
    if (holder := root.find("DCT")) is None:
        holder = add(root, "DCT")
        if body is not root:
            [body, *body.iterancestors()][-2].addprevious(holder)
    holder.append(timex)


def _new_events(markup: Markup, events: Sequence[Event]) -> list[Mark]:
    """In the events' order, with ids in the text's."""
    order = sorted(range(len(events)), key=lambda i: (events[i].start, -events[i].end))
    keys = dict(zip(order, _fresh(markup.root, "eid", "e"), strict=False))
    return [
        Mark(keys[i], trimmed(markup.text, event.start, event.end), etree.Element("EVENT", {"eid": keys[i]}))
        for i, event in enumerate(events)
    ]


def _new_timexes(markup: Markup, result: Document, ids: Iterator[str]) -> list[Mark]:
    known = {mark.span: mark.key for mark in markup.timexes if mark is not markup.created}
    marks = []
    for timex in result.timexes:
        if markup.created and restates_creation_time(timex, markup.created):
            marks.append(markup.created)
        else:
            span = trimmed(markup.text, timex.start, timex.end)
            key = known.pop(span, "") or next(ids)
            marks.append(Mark(key, span, etree.Element("TIMEX3", {"tid": key} | timex_attributes(timex))))
    return marks


def _write_instances(
    root: Element, marks: Sequence[Mark], events: Sequence[Event], linkable: set[Element]
) -> list[str]:
    """Leave TimeML's tags only the labels that the schema has. Returns each event's eiid, if it can have one."""
    ids = _fresh(root, "eiid", "ei")
    has_polarity = {element for element in root.iter("EVENT") if "polarity" in element.attrib}
    for element in root.iter("EVENT", "MAKEINSTANCE"):
        etree.strip_attributes(element, *ATTRIBUTES, "factuality")
        if element.tag == "EVENT" and not element.get("class"):
            element.set("class", _GENERAL_CLASS)
    sources = []
    for mark, event in zip(marks, events, strict=True):
        instances = list(mark.instances)
        if not instances and (mark.element in linkable or "eiid" in mark.element.attrib):
            # ISO-TimeML has no MAKEINSTANCE, and other links may name the eiid that it puts on the event.
            eiid = mark.element.get("eiid") or next(ids)
            etree.strip_attributes(mark.element, "eiid")
            instances = [add(root, "MAKEINSTANCE", {"eventID": mark.key, "eiid": eiid})]
        for instance in instances:
            instance.set("eiid", instance.get("eiid") or next(ids))
        if event.polarity in _SIGNS:
            for carrier in (*instances, *has_polarity.intersection([mark.element])):
                carrier.set("polarity", _SIGNS[event.polarity])
        sources.append(instances[0].get("eiid", "") if instances else "")
    return sources


def _add_mention(root: Element, mark: Mark, *, is_tagged: bool) -> Element:
    names = ["eid"] if mark.element.tag == "EVENT" else ["tid"] if is_tagged else ["tid", "type", "value"]
    offsets = {"start": str(mark.span[0]), "end": str(mark.span[1])} if mark.span != (0, 0) else {}
    return add(root, "MENTION", {name: mark.element.get(name, "") for name in names} | offsets)
