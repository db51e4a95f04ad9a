"""The inline markup of the project's own training sentences, which `data/README.md` describes."""

import re
from dataclasses import replace
from pathlib import Path

from factwhen.document import (
    Anchor,
    Certainty,
    Document,
    Event,
    Polarity,
    Relation,
    Time,
    Timex,
    TimexType,
    with_profile,
)
from factwhen.errors import FactwhenError

_MARK = re.compile(
    r"""\[ (?P<event>[^][{}|]+)
        (?: \| (?P<label>[crsu][nfu][-+u](?:\ (?:[-+][123]|0))?|none)? (?P<anchors>(?:\ ?@\d+=?)*) (?P<target>\ !)? )?
        \]
      | \{ (?P<timex>[^][{}|]+) \| (?P<type>DATE|TIME|DURATION|SET) \}""",
    re.VERBOSE,
)
_HEADING = re.compile(r"# (?P<phenomenon>[a-z-]+): (?P<trigger>[^][{}|]+)")
_CERTAINTY = dict(zip("crsu", Certainty, strict=True))
_TIME = dict(zip("nfu", Time, strict=True))
_POLARITY = dict(zip("+-u", Polarity, strict=True))


def read_marked(path: Path, lang: str | None) -> list[Document]:
    """One document a line. Under a heading, its `meta` has the heading's `phenomenon` and `trigger`."""
    try:
        lines = enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1)
    except UnicodeDecodeError as error:
        raise FactwhenError(f"{path}: not UTF-8 at byte {error.start + 1}") from error
    documents = []
    section: dict[str, str] = {}
    for number, line in lines:
        if heading := _HEADING.fullmatch(line.strip()):
            section = heading.groupdict()
        elif line.strip():
            document = parse_marked(line, lang, f"{path}:{number}")
            documents.append(replace(document, meta={**section, **document.meta}))
    return documents


def with_label(event: Event, label: str) -> Event:
    """The event with a profile's three characters and perhaps a score, as in "cn- -3"; or with "none"."""
    code, _, score = label.partition(" ")
    if code == "none":
        return replace(with_profile(event, None, None, None), score=None)
    profile = with_profile(event, _CERTAINTY[code[0]], _TIME[code[1]], _POLARITY[code[2]])
    return replace(profile, score=float(score) if score else None)


def parse_marked(line: str, lang: str | None, place: str) -> Document:
    """The numbers of the events marked "!", if there are any, are the document's `meta["targets"]`."""
    text, position = "", 0
    events: list[Event] = []
    timexes: list[Timex] = []
    targets: list[int] = []
    for mark in _MARK.finditer(line):
        text += line[position : mark.start()]
        words = mark["event"] or mark["timex"]
        start, end = len(text), len(text) + len(words)
        if mark["timex"]:
            timexes.append(Timex(start, end, words, type=TimexType(mark["type"])))
        else:
            anchors = tuple(
                Anchor(
                    "XXXX-XX-XX",
                    Relation.SIMULTANEOUS if equals else Relation.IS_INCLUDED,
                    int(number) - 1 if int(number) else None,
                )
                for number, equals in re.findall(r"(\d+)(=?)", mark["anchors"] or "")
            )
            if mark["target"]:
                targets.append(len(events))
            events.append(with_label(Event(start, end, words, anchors=anchors), mark["label"] or "none"))
        text, position = text + words, mark.end()
    text += line[position:]
    if stray := re.search(r"[][{}|]", text):
        raise FactwhenError(f"{place}: broken markup near {text[stray.start() : stray.start() + 30]!r}")
    if any(anchor.timex not in (None, *range(len(timexes))) for event in events for anchor in event.anchors):
        raise FactwhenError(f"{place}: an anchor names a time expression that the line does not have")
    meta = {"targets": targets} if targets else {}
    return Document(text, id=place, lang=lang, events=tuple(events), timexes=tuple(timexes), meta=meta)
