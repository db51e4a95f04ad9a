"""CAT XML, the stand-off format of Fact-Ita Bank, EVENTI, WItaC and MEANTIME: tokens, markables and relations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from lxml import etree

from factwhen.document import Document, Event, Participant, Role, Span, Timex
from factwhen.errors import FactwhenError
from factwhen.formats.tokens import extent, join_tokens
from factwhen.formats.xml.attributes import ATTRIBUTES, Edition, write_profile
from factwhen.formats.xml.facta_anchors import facta_anchors
from factwhen.formats.xml.markup import (
    Mark,
    Markup,
    Target,
    TLink,
    by_id,
    creation_time,
    date_attributes,
    is_by_day,
    language_code,
    line_of,
    restates_creation_time,
    settle_creation_time,
    textless_date,
    textless_dates,
    timex_attributes,
)
from factwhen.formats.xml.tree import Element, add, fresh_ids, remove, storable
from factwhen.languages import language_of
from factwhen.segmentation import sentences_of, split_words

_EVENT_TAGS = ("EVENT", "EVENT_MENTION")
_QUOTED = "QUOTED_MESSAGE_DATE"
_DAY = "DAY_OF_TIME"
_SEM_ROLES = {Role.AGENT: "Arg0", Role.PATIENT: "Arg1", Role.PLACE: "Argm-LOC"}
"""As MEANTIME spells them. It links an event to entities only, and a clause is none."""
_DATE_PART = r"\b\d+(?:[.,:/-]\d+)+(?:T\d\d(?:[.:+-]\d+)+Z?)?|(?<!\w)['’]\d\d\b|\b[ad]\.C\b\.?"


@dataclass(frozen=True)
class _Dialect:
    """The names that differ between CAT files. The defaults are Ita-TimeBank's."""

    event: str = "EVENT"
    relation: str = "relType"
    token_id: str = "t_id"
    mark_id: str = "m_id"
    link_id: str = "r_id"


def _dialect(root: Element) -> _Dialect:
    """NewsReader's files mark an EVENT_MENTION, and keep EVENT for what several mentions refer to."""
    has_mentions = root.find(".//EVENT_MENTION") is not None
    link, token = root.find(".//TLINK"), root.find(".//token")
    is_lower = has_mentions if link is None else "reltype" in link.attrib
    ids = ("id",) * 3 if token is not None and "t_id" not in token.attrib and "id" in token.attrib else ()
    return _Dialect("EVENT_MENTION" if has_mentions else "EVENT", "reltype" if is_lower else "relType", *ids)


def read_cat(root: Element) -> Markup:
    dialect = _dialect(root)
    words = by_id(root.iter("token"), dialect.token_id)
    sentences = groupby(words, key=lambda key: words[key].get("sentence"))
    text, tokens = join_tokens([(key, _word(words[key])) for key in keys] for _, keys in sentences)
    if not text.strip():
        raise FactwhenError("this CAT document has no tokens")
    name = root.get("doc_name") or root.get("doc_id")
    markup = Markup(root=root, text=text, id=name, lang=language_code(root.get("lang")), tokens=tokens)

    created = creation_time(list(root.iter("TIMEX3")))
    for key, element in by_id(root.iter(*_EVENT_TAGS, "TIMEX3"), dialect.mark_id).items():
        spans = [span for span in _anchored(element, dialect, tokens) if span[0] < span[1]]
        mark = Mark(key, extent(spans or [(0, 0)]), element)
        if element is created:
            markup.created = mark
        if spans:
            (markup.timexes if element.tag == "TIMEX3" else markup.events).append(mark)
        elif element.tag == "TIMEX3" and element.get("TAG_DESCRIPTOR") == _QUOTED:
            markup.quoted_dates.append(mark)
        elif element.tag == "TIMEX3" and element.get("TAG_DESCRIPTOR") == _DAY:
            markup.days.append((mark, element.get("anchorTimeID", "")))
        elif element.tag == dialect.event:
            markup.notes.append(f"{line_of(element)}: the event {key} has no tokens, and is passed over")
    for marks in (markup.events, markup.timexes):
        marks.sort(key=lambda mark: mark.span)

    for link in root.iter("TLINK"):
        relation = link.get("reltype") or link.get("relType", "")
        sources, targets = ([end.get(dialect.mark_id, "") for end in link.iter(tag)] for tag in ("source", "target"))
        by_day = link.get("comment") == _DAY
        markup.links += [TLink(source, relation, target, by_day) for source in sources for target in targets]
    return markup


def _word(token: Element) -> str:
    return "".join(map(str, token.itertext())).strip()


def _anchored(markable: Element, dialect: _Dialect, tokens: dict[str, Span]) -> Iterator[Span]:
    for anchor in markable.iter("token_anchor"):
        if (key := anchor.get(dialect.token_id, "")) not in tokens:
            raise FactwhenError(f"{line_of(anchor)}: there is no token with the {dialect.token_id} {key!r}")
        yield tokens[key]


def new_cat(document: Document) -> Markup:
    """The document's tokens, with nothing marked yet."""
    text = storable(document.text)
    root = etree.Element("Document", {"doc_name": storable(str(document.id)), "lang": document.lang or ""})
    markup = Markup(root=root, text=text)
    for sentence, span in _tokenise(text, document):
        number = len(markup.tokens)
        token = add(root, "token", {"t_id": str(number + 1), "sentence": str(sentence), "number": str(number)})
        token.text = text[slice(*span)]
        markup.tokens[str(number + 1)] = span
    return markup


def _tokenise(text: str, document: Document) -> Iterator[tuple[int, Span]]:
    """Each token with its sentence's number. Every character but space is in one, and no mention ends inside one."""
    language = language_of(document)
    one_token = f"{_DATE_PART}|{language.spelling.one_token}"
    sentences = sentences_of(replace(document, text=text))
    cuts = {edge for sentence in sentences for word in split_words(text, sentence, language) for edge in word}
    cuts -= {i for whole in re.finditer(one_token, text) for i in range(whole.start() + 1, whole.end())}
    mentions: list[Event | Timex | Participant] = [*(document.events or ()), *document.timexes]
    mentions += [party for event in document.events or () for party in _entities(event)]
    cuts |= {edge for mention in mentions for edge in (mention.start, mention.end)}
    cuts |= {edge for run in re.finditer(r"\S+", text) for edge in run.span()}
    openings = [start for start, _ in sentences[1:]]
    for start, end in pairwise(sorted(cuts)):
        if not text[start].isspace():
            yield bisect_right(openings, start), (start, end)


def _entities(event: Event) -> list[Participant]:
    return [party for party in event.participants if party.role in _SEM_ROLES]


def annotate_cat(markup: Markup, result: Document, edition: Edition) -> None:
    """Put the result's profiles, timexes and anchors in place of the file's own.

    Only a file with nothing marked gets participants: a corpus's entities have ties that ours could not replace, and a
    submission holds no more than its task asks for.
    """
    root, dialect = markup.root, _dialect(markup.root)
    is_new = root.find("Markables") is None
    markables, relations = (_section(root, tag) for tag in ("Markables", "Relations"))
    mark_ids = fresh_ids(element.get(dialect.mark_id) for element in root.iter("*"))
    link_ids = fresh_ids(element.get(dialect.link_id) for element in root.iter("*"))
    keys, spans = list(markup.tokens), list(markup.tokens.values())

    def mark(tag: str, span: Span, attributes: dict[str, str], known: dict[Span, str]) -> Mark:
        first = bisect_right(spans, span[0], key=lambda token: token[1])
        last = bisect_left(spans, span[1], key=lambda token: token[0])
        whole = extent(spans[first:last] or [span])
        key = known.pop(whole, None) or next(mark_ids)
        element = add(markables, tag, {dialect.mark_id: key} | attributes)
        for token in keys[first:last]:
            add(element, "token_anchor", {dialect.token_id: token})
        return Mark(key, whole, element)

    found = facta_anchors(result).events or ()
    events = markup.events or [mark(dialect.event, (event.start, event.end), {}, {}) for event in found]
    for element in root.iter(*_EVENT_TAGS):
        write_profile(element, None, edition)
    for given, event in zip(events, found, strict=True):
        write_profile(given.element, event, edition, required=ATTRIBUTES)

    created = markup.created
    gold = [timex for timex in root.iter("TIMEX3") if not created or timex is not created.element]
    for element in (*gold, *root.iter("TLINK")):
        remove(element)
    if created:
        settle_creation_time(created, result.date)
    elif result.date:
        created = mark("TIMEX3", (0, 0), date_attributes(result.date) | {"TAG_DESCRIPTOR": "DCT"}, {})
    known = {timex.span: timex.key for timex in markup.timexes if timex is not created}
    targets: dict[int | Target | None, str] = {None: created.key} if created else {}
    for i, timex in enumerate(result.timexes):
        if restates_creation_time(timex, created):
            targets[i] = targets[None]
        else:
            targets[i] = mark("TIMEX3", (timex.start, timex.end), timex_attributes(timex), known).key
    for value, time in textless_dates((anchor for event in found for anchor in event.anchors), result):
        about = {"TAG_DESCRIPTOR": _QUOTED} if time is None else {"TAG_DESCRIPTOR": _DAY, "anchorTimeID": targets[time]}
        attributes = date_attributes(value) | {"functionInDocument": "NONE"} | about
        targets[value, time] = mark("TIMEX3", (0, 0), attributes, {}).key

    gone = {timex.get(dialect.mark_id) for timex in gold} - set(targets.values())
    for relation in list(relations.iterchildren("*")):
        if any(end.get(dialect.mark_id) in gone for end in relation.iter("source", "target")):
            remove(relation)
    for given, event in zip(events, found, strict=True):
        for anchor in event.anchors:
            link = add(relations, "TLINK", {dialect.link_id: next(link_ids), dialect.relation: anchor.relation.name})
            if is_by_day(anchor, created):
                link.set("comment", _DAY)
            add(link, "source", {dialect.mark_id: given.key})
            add(link, "target", {dialect.mark_id: targets[textless_date(anchor, result) or anchor.timex]})

    entities: dict[Span, str] = {}
    for given, event in zip(events, found, strict=True):
        for party in _entities(event) if is_new else ():
            if (span := (party.start, party.end)) not in entities:
                entities[span] = mark("ENTITY_MENTION", span, {}, {}).key
            role = {"sem_role": _SEM_ROLES[party.role], "sem_role_framework": "PROPBANK"}
            link = add(relations, "HAS_PARTICIPANT", {dialect.link_id: next(link_ids)} | role)
            add(link, "source", {dialect.mark_id: given.key})
            add(link, "target", {dialect.mark_id: entities[span]})


def _section(root: Element, tag: str) -> Element:
    section = root.find(tag)
    return add(root, tag) if section is None else section
