"""A document as a JSON record, in and out. `result.schema.json` gives the fields."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeVar

from factwhen.document import (
    Anchor,
    Block,
    BlockKind,
    Bound,
    BoundRelation,
    Certainty,
    Cue,
    DateOrder,
    DateSource,
    Document,
    Event,
    Participant,
    Polarity,
    Relation,
    Role,
    Source,
    Status,
    Time,
    Timex,
    TimexType,
    with_profile,
)
from factwhen.errors import FactwhenError, at
from factwhen.intake import admit, check_date
from factwhen.timex.values import UNRESOLVED

Record = dict[str, Any]
Choice = TypeVar("Choice", bound=StrEnum)

SCHEMA = 2
INPUT_KEYS = ("id", "text", "lang", "date", "events")
_STRUCTURE_KEYS = ("date_source", "date_order", "blocks", "unread")


def is_saved(record: Record) -> bool:
    """Whether it is a result, and not merely an input."""
    return type(record.get("schema")) is int and "timexes" in record


def is_analysed(record: Record) -> bool:
    """Whether it is a result whose events have been looked for."""
    return is_saved(record) and record.get("events") is not None


def is_judged(document: Document) -> bool:
    """Given events are read without their labels, so only a result's have any."""
    events = document.events
    return events is not None and (not events or any(e.status or e.score is not None or e.confidence for e in events))


def from_record(record: Record, *, labelled: bool) -> Document:
    if "text" not in record:
        raise FactwhenError(f"no 'text' among the keys {list(record)[:8]}")
    if not isinstance(text := record["text"], str):
        raise FactwhenError(f"'text' must be a string, not {_shown(text)}")
    is_result = is_saved(record)
    if is_result and record["schema"] > SCHEMA:
        raise FactwhenError(f"schema {record['schema']} is from a newer factwhen; this one reads {SCHEMA}")
    own_keys = (*INPUT_KEYS, "schema", "timexes", "meta") if is_result else INPUT_KEYS
    # In any other record these names are the user's own: a chat's export has "blocks" too.
    structure = {key: record.get(key) for key in _STRUCTURE_KEYS} if is_result and record["schema"] > 1 else {}
    meta = {key: value for key, value in record.items() if key not in own_keys and key not in structure}
    if is_result:
        meta = (field_in(record, "meta", dict) or {}) | meta

    timexes = tuple(_timex(item, text) for item in objects_in(record, "timexes")) if labelled else ()
    events = [Event(*span_of(item), field_in(item, "text", str) or "") for item in objects_in(record, "events")]
    if labelled:
        events = [_label(*pair, text, timexes) for pair in zip(events, objects_in(record, "events"), strict=True)]
    return Document(
        text,
        id=field_in(record, "id", str, int),
        lang=field_in(record, "lang", str) or None,
        date=field_in(record, "date", str) or None,
        events=None if record.get("events") is None else tuple(events),
        timexes=timexes,
        meta=meta,
        date_source=choice_in(structure, "date_source", DateSource),
        date_order=choice_in(structure, "date_order", DateOrder),
        blocks=tuple(_block(item, text) for item in objects_in(structure, "blocks")),
        unread=tuple(_span_in(text, item, "unread stretch") for item in objects_in(structure, "unread")),
    )


def checked_result(document: Document) -> Document:
    """It gets the checks of any input, but nothing is inferred that it was not saved with."""
    return replace(document, events=admit(document).events, date=document.date and check_date(document.date))


def _block(item: Record, text: str) -> Block:
    return Block(
        *_span_in(text, item, "block"),
        choice_in(item, "kind", BlockKind) or BlockKind.PARAGRAPH,
        quoted=bool(field_in(item, "quoted", bool)),
        date=field_in(item, "date", str),
        page=field_in(item, "page", int),
    )


def _label(event: Event, item: Record, text: str, timexes: Sequence[Timex]) -> Event:
    score = field_in(item, "score", float, int)
    if score is not None and not -3 <= score <= 3:
        raise FactwhenError(f"the score {score} is outside -3..3")
    denial = field_in(item, "denial_time", dict)
    with at(f"the event at {event.start}..{event.end}"):
        anchors = tuple(_anchor(anchor, timexes) for anchor in objects_in(item, "anchors"))
        denial_time = None if denial is None else _anchor(denial, timexes)
        bounds = tuple(_bound(bound, text, timexes) for bound in objects_in(item, "bounds"))
        given = field_in(item, "source", dict)
        source = None if given is None else _source(given, text)
        participants = tuple(_participant(party, text) for party in objects_in(item, "participants"))
        status, statement = choice_in(item, "status", Status), field_in(item, "statement", str)
    cues = (
        Cue(*span_of(cue), field_in(cue, "text", str) or "", effect=field_in(cue, "effect", float, int) or 0.0)
        for cue in objects_in(item, "cues")
    )
    event = with_profile(
        event,
        choice_in(item, "certainty", Certainty),
        choice_in(item, "time", Time),
        choice_in(item, "polarity", Polarity),
    )
    return replace(
        event,
        confidence=field_in(item, "confidence", float, int),
        cues=None if item.get("cues") is None else tuple(cues),
        score=None if score is None else float(score),
        anchors=anchors,
        denial_time=denial_time,
        bounds=bounds,
        # A null says that the mention refers to no situation, whatever its profile.
        status=status if "status" in item else event.status,
        source=source,
        participants=participants,
        statement=statement or None,
    )


def _source(item: Record, text: str) -> Source:
    name, unnamed = field_in(item, "name", str) or None, bool(field_in(item, "unnamed", bool))
    if name and unnamed:
        raise FactwhenError("a source cannot both have a 'name' and be 'unnamed'")
    return Source(*_words(item, text, "source"), name=name, unnamed=unnamed)


def _participant(item: Record, text: str) -> Participant:
    if not (role := choice_in(item, "role", Role)):
        raise FactwhenError(f"a participant needs a 'role', one of {', '.join(Role)}")
    return Participant(role, *_words(item, text, role), name=field_in(item, "name", str) or None)


def _words(item: Record, text: str, name: str) -> tuple[int, int, str]:
    start, end = _span_in(text, item, name)
    words, place = text[start:end], f"the {name} at {start}..{end}"
    if not words.strip():
        raise FactwhenError(f"{place} holds no word")
    if (given := field_in(item, "text", str)) and given != words:
        raise FactwhenError(f"{place} is {words[:40]!r}, not {given[:40]!r}; offsets count code points")
    return start, end, words


def _anchor(item: Record, timexes: Sequence[Timex]) -> Anchor:
    relation = choice_in(item, "relation", Relation) or Relation.IS_INCLUDED
    return Anchor(relation=relation, stated=field_in(item, "stated", bool), **_date(item, timexes, "an anchor"))


def _bound(item: Record, text: str, timexes: Sequence[Timex]) -> Bound:
    if not (relation := choice_in(item, "relation", BoundRelation)):
        raise FactwhenError(f"a bound needs a 'relation', one of {', '.join(BoundRelation)}")
    other = field_in(item, "event", dict)
    span = None if other is None else _span_in(text, other, "bound's event")
    return Bound(relation, event=span, **_date(item, timexes, "a bound"))


def _date(item: Record, timexes: Sequence[Timex], name: str) -> Record:
    """What an anchor and a bound have in common. A label may give only its timex, and then has that one's value."""
    index, confidence = field_in(item, "timex", int), field_in(item, "confidence", float, int)
    if index is not None and not 0 <= index < len(timexes):
        raise FactwhenError(f"{name} names a timex that is not there")
    if confidence is not None and not 0 <= confidence <= 1:
        raise FactwhenError(f"{name} has the confidence {confidence}, which is outside 0..1")
    date = {"value": field_in(item, "value", str) or "", **_instants(item)}
    if index is not None and not date["value"] and (timex := timexes[index]).value != UNRESOLVED:
        date = {"value": timex.value, "earliest": timex.earliest, "latest": timex.latest}
    return date | {"timex": index, "confidence": confidence}


def _timex(item: Record, text: str) -> Timex:
    start, end = span_of(item)
    if not 0 <= start < end <= len(text):
        raise FactwhenError(f"the timex at {start}..{end} lies outside its text of {len(text)} characters")
    timex = Timex(start, end, text[start:end], type=choice_in(item, "type", TimexType) or TimexType.DATE)
    return replace(timex, value=field_in(item, "value", str) or timex.value, **_instants(item))


def _instants(item: Record) -> Record:
    written = {key: field_in(item, key, str) for key in ("earliest", "latest")}
    try:
        return {key: datetime.fromisoformat(value) for key, value in written.items() if value}
    except ValueError as error:
        raise FactwhenError(f"'earliest' and 'latest' must be ISO 8601 timestamps: {_shown(written)}") from error


def span_of(item: Record) -> tuple[int, int]:
    # pandas writes 16 as 16.0 in a column that has gaps.
    if not all(type(item.get(key)) in (int, float) and item[key] % 1 == 0 for key in ("start", "end")):
        raise FactwhenError(f"a span needs whole numbers for 'start' and 'end': {_shown(item)}")
    return int(item["start"]), int(item["end"])


def _span_in(text: str, item: Record, name: str) -> tuple[int, int]:
    start, end = span_of(item)
    if not 0 <= start <= end <= len(text):
        raise FactwhenError(f"the {name} at {start}..{end} lies outside its text of {len(text)} characters")
    return start, end


def objects_in(record: Record, key: str) -> list[Record]:
    items: list[Record] = field_in(record, key, list) or []
    if not all(isinstance(item, dict) for item in items):
        raise FactwhenError(f"{key!r} must be a list of objects, not {_shown(items)}")
    return items


def field_in(record: Record, key: str, *kinds: type) -> Any:
    value = record.get(key)
    if value is not None and type(value) not in kinds:
        names = {str: "a string", int: "a whole number", float: "a number", list: "a list", dict: "an object"}
        names[bool] = "true or false"
        raise FactwhenError(f"{key!r} must be {names[kinds[0]]}, not {_shown(value)}")
    return value


def choice_in(record: Record, key: str, kind: type[Choice]) -> Choice | None:
    value = record.get(key)
    if value is not None and value not in tuple(kind):
        raise FactwhenError(f"{key!r} must be one of {', '.join(kind)}, not {_shown(value)}")
    return None if value is None else kind(value)


def _shown(value: object) -> str:
    return json.dumps(value)[:60]


def _instants_record(dated: Anchor | Bound | Timex) -> Record:
    return {
        "earliest": dated.earliest and dated.earliest.isoformat(),
        "latest": dated.latest and dated.latest.isoformat(),
    }


def anchor_record(anchor: Anchor) -> Record:
    record = {"value": anchor.value, "relation": anchor.relation, "timex": anchor.timex}
    return record | _instants_record(anchor) | {"confidence": anchor.confidence, "stated": anchor.stated}


def bound_record(bound: Bound) -> Record:
    other = bound.event and {"start": bound.event[0], "end": bound.event[1]}
    record = {"relation": bound.relation, "value": bound.value, "timex": bound.timex, "event": other}
    return record | _instants_record(bound) | {"confidence": bound.confidence}


def _party_record(party: Participant | Source) -> Record:
    record: Record = {"start": party.start, "end": party.end, "text": party.text}
    record |= {"name": party.name} if party.name else {}
    if isinstance(party, Participant):
        return {"role": party.role} | record
    return record | {"unnamed": True} if party.unnamed else record


def _event_record(event: Event) -> Record:
    record = {
        "start": event.start,
        "end": event.end,
        "text": event.text,
        "score": event.score,
        "certainty": event.certainty,
        "time": event.time,
        "polarity": event.polarity,
        "factuality": event.factuality,
        "confidence": event.confidence,
        "status": event.status,
        "source": event.source and _party_record(event.source),
        "participants": [_party_record(participant) for participant in event.participants],
        "statement": event.statement,
        "anchors": [anchor_record(anchor) for anchor in event.anchors],
        "denial_time": event.denial_time and anchor_record(event.denial_time),
        "bounds": [bound_record(bound) for bound in event.bounds],
    }
    return record if event.cues is None else record | {"cues": [asdict(cue) for cue in event.cues]}


def to_record(document: Document) -> Record:
    return {
        "schema": SCHEMA,
        "id": document.id,
        "text": document.text,
        "lang": document.lang,
        "date": document.date,
        "date_source": document.date_source,
        "date_order": document.date_order,
        "events": [_event_record(event) for event in document.events or ()],
        "timexes": [
            {"start": t.start, "end": t.end, "text": t.text, "type": t.type, "value": t.value} | _instants_record(t)
            for t in document.timexes
        ],
        "blocks": [
            {"start": b.start, "end": b.end, "kind": b.kind, "quoted": b.quoted, "date": b.date, "page": b.page}
            for b in document.blocks
        ],
        "unread": [{"start": start, "end": end} for start, end in document.unread],
        **({"meta": dict(document.meta)} if document.meta else {}),
    }


def to_line(document: Document) -> str:
    return json_line(to_record(document))


def json_line(record: Record) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Some readers, str.splitlines among them, take these for line ends.
    return line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"
