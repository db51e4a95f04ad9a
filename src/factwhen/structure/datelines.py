"""The date that a text gives as its own: in its front matter, or in a dateline."""

import re
from collections.abc import Collection, Iterator

from factwhen.document import Block, BlockKind, DateOrder, Document
from factwhen.structure import words
from factwhen.structure.nonprose import front_matter
from factwhen.structure.stamps import DATE, STAMP, value_of

_FIELD = re.compile(r"""^([\w-]++)[ \t]*+[:=][ \t]*+["']?([^"'#\n]*+)""", re.MULTILINE)
_LABEL = re.compile(rf"(?:.*[|·•–—-] )?(?:{words.WRITTEN_ON})(?: on| il| in data)? ?[:|]? ?", re.IGNORECASE)
_NAME = r"[A-ZÀ-Ý][\w.'’-]*+(?:,? (?:(?:di|del|sul|in|de|on|upon|and|e) )?[A-ZÀ-Ý][\w.'’-]*+){0,4}(?: \(\w{2,20}\))?"
_PLACE = re.compile(rf"(?:\(\w+\) ?[-–—]? ?)?{_NAME}(?:,|,? (?:l[iì]|addì),?) ")
_BYLINE = re.compile(rf"(?:By|[Dd]i) {_NAME}(?:,| [|·•–—-]| on| il) ")
_AFTER_PLACE = re.compile(r"\.? ?(?:\([\w ./]{2,30}\)|/\w+/)? ?(?:[–—]|--?) (?![^.]{0,40}(?:1\d|20)\d\d\b)\W?[A-ZÀ-Ý]")
"""The story follows, and not a second date, as in a life's "Ulm, 14 March 1879 – Princeton, 18 April 1955"."""
_SALUTATION = re.compile(rf"(?:{words.SALUTATION})\b", re.IGNORECASE)
_OPENING, _CLOSING = 14, 5
"""How many blocks at each end of a text may hold its dateline."""


def front_matter_date(text: str, order: DateOrder | None) -> str | None:
    top = front_matter(text)
    fields = {re.sub("[-_]", "", key.lower()): value for key, value in _FIELD.findall(top["fields"] if top else "")}
    dates = (DATE.fullmatch(" ".join(fields.get(key, "").split())) for key in words.FRONT_MATTER_DATES)
    return next((value_of(found, order) for found in dates if found), None)


def dateline(document: Document, order: DateOrder | None, titles: Collection[int]) -> str | None:
    """A date that stands apart from the story, at its top or with its signature. Two that differ give none.

    `document` holds plain words, and `titles` are the numbers of its blocks that are known to be headings.
    """
    lines = [_first_line(document.text, block) for block in document.blocks]
    labelled: list[str | None] = []
    unlabelled: list[str | None] = []
    for i, is_opening in _places(document, lines):
        if not (found := DATE.search(lines[i])):
            continue
        before, after = lines[i][: found.start()], lines[i][found.end() :]
        is_whole, is_signed = after in ("", "."), _BYLINE.fullmatch(before) and is_opening
        if (is_signed or _LABEL.fullmatch(before)) and (is_whole or re.match(r",? (?:[|·•]|by\b|da\b)", after)):
            labelled.append(value_of(found, order))
        elif i in titles or document.blocks[i].kind == BlockKind.TABLE_ROW:
            continue
        elif _PLACE.fullmatch(before) and before.split()[0].rstrip(",") not in words.OPENERS:
            unlabelled += [value_of(found, order)] * bool(is_whole or (is_opening and _AFTER_PLACE.match(after)))
        elif is_whole and is_opening and not before:
            # At the very top, a date may be the story's title or its first words.
            is_letter = any(_SALUTATION.match(line) for line in lines[i + 1 : i + 8])
            unlabelled += [value_of(found, order)] * (is_letter or (i > 0 and not _heads_a_log(lines, i)))
    dates = labelled or (unlabelled if unlabelled and not _is_diary(document, lines, order) else [])
    return max(filter(None, dates), key=len, default=None) if len({day and day[:10] for day in dates}) == 1 else None


def _first_line(text: str, block: Block) -> str:
    return " ".join(text[block.start : min(block.end, block.start + 200)].split())


def _places(document: Document, lines: list[str]) -> Iterator[tuple[int, bool]]:
    """The blocks down to the first of the story, and those after its last; each with whether it is of the former."""
    own = [i for i, block in enumerate(document.blocks) if not block.quoted and lines[i]]
    for is_opening, numbers in ((True, own[:_OPENING]), (False, own[: -_CLOSING - 1 : -1])):
        for i in numbers:
            yield i, is_opening
            if sum(word.isalpha() and word.islower() for word in lines[i].split()) > (12 if i < 2 else 8):
                break


def _heads_a_log(lines: list[str], i: int) -> bool:
    is_announced = re.search(r"(?i:timeline|chronology|cronologia|diary|diario)|:$", lines[i - 1])
    return bool(is_announced or any(STAMP.match(line) for line in lines[i + 1 : i + 2] if line != lines[i]))


def _is_diary(document: Document, lines: list[str], order: DateOrder | None) -> bool:
    """Whether several days head parts of the text."""
    days = set()
    for block, line in zip(document.blocks, lines, strict=True):
        found = DATE.search(line) if len(line) < 80 and not block.quoted else None
        if (
            found
            and line[found.end() :] in ("", ".", ":")
            and (not found.start() or _PLACE.fullmatch(line[: found.start()]))
        ):
            days.add((value_of(found, order) or found[0])[:10])
        elif (stamp := STAMP.fullmatch(line.rstrip(".:"))) and stamp["day"] and not block.quoted:
            days.add(stamp["day"])
    return len(days) > 1
