"""GUM: six genres of English, in CoNLL-U. Its TEI markup gives dates and times, chiefly those that are written out."""

import re
from collections.abc import Iterator
from pathlib import Path

from factwhen.document import Document, Timex, TimexType
from factwhen.formats.tokens import SENTENCE_BREAK
from factwhen.timex.periods import Period, Unit

_TAG = re.compile(r"<(/?)(?:date|time)\b([^>]*)>")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def read_gum(root: Path, split: str) -> list[Document]:
    sections = (root / "gum/splits.md").read_text(encoding="utf-8").split("\n## ")
    listed = next(section.split() for section in sections if section.split()[0] == split)
    return [_read(path) for path in sorted((root / "gum").glob("*.conllu")) if path.stem in listed]


def _read(path: Path) -> Document:
    content = path.read_text(encoding="utf-8")
    text = ""
    opened: list[tuple[int, str]] = []
    timexes = []
    for word, tags, gap in _words(content):
        start, text = len(text), text + word
        for closes, attributes in _TAG.findall(tags):
            if not closes:
                opened.append((start, attributes))
                continue
            first, attributes = opened.pop()
            if value := _value(dict(re.findall(r'(\w+):::"([^"]*)"', attributes))):
                kind = TimexType.TIME if "T" in value else TimexType.DATE
                timexes.append(Timex(first, len(text), text[first:], type=kind, value=value))
        text += gap
    # An encyclopaedia's article is written up to its last change.
    key = "dateModified" if "_bio_" in path.stem else "dateCreated"
    written = re.search(rf"# meta::{key} = ({_DAY.pattern})", content)
    return Document(
        text.rstrip(),
        id=path.stem,
        lang="en",
        date=written[1] if written else None,
        events=(),
        timexes=tuple(sorted(timexes, key=lambda timex: (timex.start, -timex.end))),
    )


def _words(content: str) -> Iterator[tuple[str, str, str]]:
    """Each word, its tags and the space after it. The parts of "didn't" are written together."""
    for sentence in content.split("\n\n"):
        joined, spaced = range(0), True
        for line in sentence.splitlines():
            if line.startswith("#"):
                continue
            number, word, *_, notes = line.split("\t")
            if "-" in number:
                first, last = map(int, number.split("-"))
                joined, spaced = range(first, last + 1), "SpaceAfter=No" not in notes
            elif number.isdigit():
                is_glued = int(number) in joined and (int(number) < joined[-1] or not spaced)
                yield word, notes.partition("XML=")[2], "" if is_glued or "SpaceAfter=No" in notes else " "
        yield "", "", SENTENCE_BREAK


def _value(attributes: dict[str, str]) -> str | None:
    """As TIMEX3 writes it. None where the label leaves out the year or the day, or gives only limits."""
    if when := attributes.get("when"):
        return re.sub(r"(T\d\d:\d\d):00$", r"\1", when) if re.match(r"\d{4}(?:-|$)", when) else None
    first = Period.of(attributes.get("from") or attributes.get("notBefore") or "")
    last = Period.of(attributes.get("to") or attributes.get("notAfter") or "")
    if not first or not last:
        return None
    periods = (Period.around(first.start, unit) for unit in Unit if unit.rank <= Unit.DAY.rank)
    return next((period.value for period in periods if (period.start, period.end) == (first.start, last.end)), None)
