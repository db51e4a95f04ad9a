"""Show a document to be labelled, and turn its sheet of labels into stand-off rows. See `documents.md`.

python data/labelling.py show KEY...
python data/labelling.py save [--second] SHEET...
python data/labelling.py events KEY...
python data/labelling.py statements SHEET...
"""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from factwhen.corpora.documents import FIRST, SECOND, SHEETS, Row, index, read_labels, span_of, text_of, write_labels
from factwhen.document import BlockKind, Document, Span
from factwhen.intake import admit, check_date
from factwhen.segmentation import sentences_of
from factwhen.structure.plain import plain_words

ROLES = {"s": "source", "a": "agent", "p": "patient", "l": "place"}
KINDS = {BlockKind.HEADING: "[H]", BlockKind.LIST_ITEM: "[L]", BlockKind.TABLE_ROW: "[R]", BlockKind.PARAGRAPH: "[P]"}
TIMEX = re.compile(r"(T\d+) \{(.+)\}(?:/(\d+))? (\S+)( set)?")
EVENT = re.compile(r"(\S+?)(?:/(\d+))? (?:([crsu][nfu][-+u]) ([hcdpu])|none)((?: .*)?)")
MARK = re.compile(r"([sapl])\{(.+?)\}(?= |$)|\S+")
VALUE = re.compile(
    r"P(AST|RESENT)_REF|FUTURE_REF|P[\dXT][\dA-Z.]*|(BC)?[\dX]{2,4}(-[\dXWQHSFU][\dXA-Z]{1,2}){0,2}"
    r"(T([\dX]{2}:[\dX]{2}(:\d\d)?(Z|[-+]\d\d:\d\d)?|MO|MI|AF|EV|NI|DT))?"
)


class Page:
    """A document's plain words, in numbered sentences."""

    def __init__(self, key: str) -> None:
        entry = {entry["key"]: entry for entry in index()}[key]
        self.key, self.text, self.date = key, text_of(entry, Path(os.environ.get("FACTWHEN_DATA", ""))), entry["date"]
        if not self.date and (SHEETS / f"{key}{FIRST}").exists():
            self.date = read_labels(key).date
        self.plain, self.offsets = plain_words(admit(Document(self.text, lang=key[:2], date=self.date or None)))
        self.sentences = sentences_of(self.plain)

    def lines(self) -> Iterator[str]:
        yield f"doc {self.key}   (written: {self.plain.date or 'unknown'})"
        blocks = list(self.plain.blocks)
        for number, (start, end) in enumerate(self.sentences, 1):
            mark = ""
            while blocks and blocks[0].start < end:
                block = blocks.pop(0)
                mark = KINDS[block.kind] + (f"[quoted, written: {block.date or 'unknown'}]" if block.quoted else "")
            yield " ".join(f"s{number} {mark} {self.plain.text[start:end]}".split())

    def find(self, words: str, within: Span) -> list[Span]:
        parts = [r"\s*".join(map(re.escape, re.findall(r"\w+|\S", part))) for part in words.split(" .. ")]
        pattern = ".+?".join(re.sub("['’]", "['’]", part) for part in parts)
        opening, closing = (r"(?<![^\W_])" * words[0].isalnum(), r"(?:(?![^\W_])|(?=n['’]t))" * words[-1].isalnum())
        return [m.span() for m in re.compile(opening + pattern + closing, re.DOTALL).finditer(self.plain.text, *within)]

    def nearest(self, words: str, sentence: Span, event: Span) -> Span:
        """In the event's sentence, or else the last before it, or else the first after it."""
        if own := self.find(words, sentence):
            return min(own, key=lambda span: max(span[0] - event[1], event[0] - span[1]))
        found = self.find(words, (0, sentence[1]))[-1:] or self.find(words, (sentence[0], len(self.plain.text)))
        if not found:
            raise ValueError(f"the text does not hold {words!r}")
        return found[0]

    def written(self, span: Span) -> str:
        return "{}-{}".format(*self.offsets.back(*span))


def rows_of(page: Page, lines: list[str], faults: list[str]) -> list[Row]:
    """Timexes come first, so that an event names one by its row."""
    sentences: dict[int, list[str]] = {}
    for line in lines:
        if re.fullmatch(r"s\d+", line):
            own = sentences.setdefault(int(line[1:]), [])
        elif sentences:
            own.append(line)
        else:
            faults.append(f"{page.key}: {line}: no sentence was named")
    names = [found[1] for line in lines if (found := TIMEX.fullmatch(line))]
    faults += (f"{page.key}: {name} is named twice" for name, count in Counter(names).items() if count > 1)
    chains = list(dict.fromkeys(re.findall(r"(?<= )#[\w-]+(?= |$)", re.sub(r"\{.*?\}", "", " \n".join(lines)))))
    targets = {"D": "D"} | {name: str(i) for i, name in enumerate(names)} | {c: f"#{i}" for i, c in enumerate(chains)}
    timexes, events = [], []
    for number, own in sentences.items():
        found = [TIMEX.fullmatch(line) or EVENT.fullmatch(line) for line in own]
        words = [match and match[2 if match.re is TIMEX else 1] for match in found]
        for i, (line, match) in enumerate(zip(own, found, strict=True)):
            try:
                if not (match and 0 < number <= len(page.sentences)):
                    raise ValueError("not a label of a sentence")
                sentence = page.sentences[number - 1]
                spans, nth = page.find(words[i], sentence), match[3 if match.re is TIMEX else 2]
                if len(spans) < int(nth or 1) or not (nth or len(spans) == words.count(words[i])):
                    raise ValueError(f"the sentence holds {words[i]!r} {len(spans)} times")
                span = spans[int(nth) - 1 if nth else words[:i].count(words[i])]
                if match.re is EVENT:
                    events.append((span, _event(page, match, sentence, span, targets)))
                elif match[5] or VALUE.fullmatch(match[4]):
                    timexes.append({"span": page.written(span), "label": f"{_type(match[4], match[5])} {match[4]}"})
                else:
                    raise ValueError("not a TIMEX3 value")
            except ValueError as error:
                faults.append(f"{page.key} s{number}: {line[:60]}: {error}")
    twice = (span for span, count in Counter(span for span, _ in events).items() if count > 1)
    faults += (f"{page.key}: {page.plain.text[slice(*span)]!r} is labelled twice" for span in twice)
    return timexes + [row for _, row in sorted(events, key=lambda event: event[0])]


def _type(value: str, is_set: str | None) -> str:
    if is_set or value.endswith("_REF"):
        return "SET" if is_set else "DATE"
    return "DURATION" if value[0] == "P" else "TIME" if "T" in value else "DATE"


def _event(page: Page, match: re.Match[str], sentence: Span, span: Span, targets: dict[str, str]) -> Row:
    row = {"span": page.written(span), "label": match[3] or "none", "status": match[4] or ""}
    for mark in MARK.finditer(match[5]):
        link = re.fullmatch(r"([@~=<>\[\]])(D|T\d+|#[\w-]+)(d?)", mark[0])
        if mark[1]:
            column = ROLES[mark[1]]
            value = "=".join(page.written(page.nearest(words, sentence, span)) for words in mark[2].split(" = ", 1))
        elif link and link[2] in targets and (link[2][0] != "#" or link[1] in "<>[]"):
            column, value = "when" if link[1] in "@~=" else "bounds", link[1] + targets[link[2]] + link[3]
        elif mark[0] == "*" or (mark[0][0] == "#" and mark[0] in targets):
            column, value = ("key", "*") if mark[0] == "*" else ("chain", targets[mark[0]][1:])
        else:
            raise ValueError(f"{mark[0]!r} is no mark, or names nothing")
        if column in row and column in ("when", "chain", "source"):
            raise ValueError(f"it has more than one {column}")
        row[column] = f"{row.get(column, '')} {value}".strip()
    return row


def _parts(sheet: Path) -> Iterator[list[str]]:
    """Each document's lines."""
    for part in re.split(r"^doc ", sheet.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        yield [" ".join(line.split()) for line in part.splitlines() if line.strip()]


def _told(page: Page, rows: list[Row]) -> Iterator[tuple[Row, Span, Span]]:
    """The events that have a status, each with its span and its sentence's."""
    for row in rows:
        span = page.offsets.forth(*span_of(row["span"]))
        if row["status"] and (own := [sentence for sentence in page.sentences if sentence[0] <= span[0] < sentence[1]]):
            yield row, span, own[0]


def numbered(key: str) -> Iterator[str]:
    page = Page(key)
    told = list(enumerate(_told(page, read_labels(key).events), 1))
    yield f"doc {key}"
    for start, end in page.sentences:
        line = page.plain.text[start:end]
        for number, (row, span, sentence) in reversed(told):
            if sentence == (start, end):
                line = f"{line[: span[1] - start]}<{number}{row['status'].strip('h')}>{line[span[1] - start :]}"
        yield " ".join(line.split())


def save_statements(sheet: Path) -> Iterator[str]:
    """The lines without a fault are saved."""
    for key, *lines in _parts(sheet):
        page, labels = Page(key), read_labels(key)
        told = {str(number): own for number, own in enumerate(_told(page, labels.events), 1)}
        for line in lines:
            number, _, words = line.partition(" ")
            try:
                row, event, sentence = told[number]
                row["statement"] = " ".join(map(page.written, _statement(page, words, event, sentence)))
            except (KeyError, ValueError, IndexError) as error:
                yield f"{key}: {line[:60]}: {error}"
        write_labels(key, FIRST, page.text, labels.date, labels.timexes + labels.events)


def _statement(page: Page, words: str, event: Span, sentence: Span) -> list[Span]:
    subject, _, run = words.rpartition(" | ")
    first, last = run.split(" .. ")[0], run.split(" .. ")[-1]
    starts = [
        span for span in page.find(first, sentence) if span[0] <= event[0] and (last != run or span[1] >= event[1])
    ]
    ends = [span for span in page.find(last, sentence) if span[1] >= event[1]]
    if not (starts and ends):
        raise ValueError("no such run holds the event")
    start, end = starts[-1] if last == run else (starts[-1][0], ends[0][1])
    if subject and not page.find(subject, (0, start)):
        raise ValueError("the subject does not stand before the run")
    return [*page.find(subject, (0, start))[-1:], (start, end)] if subject else [(start, end)]


def save(sheet: Path, labelling: str) -> Iterator[str]:
    """A document with a fault is not saved."""
    for opening, *lines in _parts(sheet):
        key, *day = opening.split()
        page, faults = Page(key), []
        rows = rows_of(page, lines, faults)
        yield from faults
        if not faults:
            write_labels(key, labelling, page.text, check_date(day[0]) if day else page.date, rows)
            print(f"saved {key}: {len(rows)} rows")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("show", "save", "events", "statements"))
    parser.add_argument("names", nargs="+")
    parser.add_argument("--second", action="store_true", help="save as the second labelling")
    arguments = parser.parse_intermixed_args()
    if arguments.action == "show":
        print("\n\n".join("\n".join(Page(key).lines()) for key in arguments.names))
    elif arguments.action == "events":
        print("\n\n".join("\n".join(numbered(key)) for key in arguments.names))
    elif arguments.action == "statements":
        sys.exit("\n".join(fault for name in arguments.names for fault in save_statements(Path(name))) or None)
    else:
        labelling = SECOND if arguments.second else FIRST
        sys.exit("\n".join(fault for name in arguments.names for fault in save(Path(name), labelling)) or None)


if __name__ == "__main__":
    main()
