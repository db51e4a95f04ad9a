"""The date that a text gives as its own: in its front matter, or in a dateline."""

import re
from collections.abc import Collection, Iterator, Sequence

from factwhen.document import Block, BlockKind, DateOrder, Document
from factwhen.structure import words
from factwhen.structure.edits import with_newlines
from factwhen.structure.nonprose import front_matter
from factwhen.structure.shapes import MARK
from factwhen.structure.stamps import DATE, STAMP, value_of

_FIELD = re.compile(r"""^([\w-]++)[ \t]*+[:=][ \t]*+["']?([^"'#\n]*+)""", re.MULTILINE)
_LABEL = re.compile(rf"(?:.*[|·•–—-] |[Bb]y .*: )?(?:{words.WRITTEN_ON})(?: on| il| in data)? ?[:|]? ?", re.IGNORECASE)
_FIELD_LABEL = re.compile(r"(?:date|data): ", re.IGNORECASE)
_NAMING_TAG = re.compile(r"<(?:h\d|li|title)\b[^<>]*+>(?:\s|<[^<>/]*+>)*+$", re.IGNORECASE)
_LINK = r"(?:di|del|sul|in|de|on|upon|and|e) |[dn]ell['’]|d['’]"
_NAME = rf"[A-ZÀ-Ý][\w.'’-]*+(?:,? (?:{_LINK})?[A-ZÀ-Ý][\w.'’-]*+){{0,4}}(?: \(\w{{2,20}}\))?"
_PLACE = re.compile(rf"(?:\(\w+\) ?[-–—]? ?)?{_NAME}(?:,|,? (?:l[iì]|addì),?|(?<=\)) (?:[–—]|--?)) ")
_BYLINE = re.compile(rf"(?:By|[Dd]i) {_NAME}(?:[,:]| [|·•–—-]| on| il) ")
_AFTER_PLACE = re.compile(r"\.? ?(?:\([\w ./]{2,30}\)|/\w+/)? ?(?:[–—]|--?) (?![^.]{0,40}(?:1\d|20)\d\d\b)\W?[A-ZÀ-Ý]")
"""The story follows, and not a second date, as in a life's "Ulm, 14 March 1879 – Princeton, 18 April 1955"."""
_AFTER_LABEL = re.compile(r": (?:by|di|da)\b|,? (?:[|·•]|by\b|da\b)", re.IGNORECASE)
_SALUTATION = re.compile(rf"(?:{words.SALUTATION})\b", re.IGNORECASE)
_OPENING, _CLOSING = 14, 5
"""How many blocks at each end of a text may hold its dateline."""


def front_matter_date(text: str, order: DateOrder | None) -> str | None:
    top = front_matter(with_newlines(text))
    fields = {re.sub("[-_]", "", key.lower()): value for key, value in _FIELD.findall(top["fields"] if top else "")}
    dates = (DATE.fullmatch(" ".join(fields.get(key, "").split())) for key in words.FRONT_MATTER_DATES)
    return next((value_of(found, order) for found in dates if found), None)


def marked_blocks(document: Document, given: Sequence[Block]) -> set[int]:
    """The numbers of the headings and list items that a reader or a mark names, and that are not merely short lines."""
    text, starts = document.text, {block.start for block in given}
    return {
        i
        for i, block in enumerate(document.blocks)
        if block.kind in (BlockKind.HEADING, BlockKind.LIST_ITEM)
        and (
            block.start in starts
            or MARK.match(text, block.start)
            or _NAMING_TAG.search(text, max(0, block.start - 200), block.start)
        )
    }


def dateline(document: Document, order: DateOrder | None, marked: Collection[int]) -> str | None:
    """A date that stands apart from the story, at its top or with its signature. Two that differ give none.

    `document` holds plain words, and `marked` are its `marked_blocks`: a date among those belongs to the story.
    """
    lines = [_first_line(document.text, block) for block in document.blocks]
    # Each date with whether it may be the dateline. One that may not can still contradict another.
    labelled: list[tuple[str | None, bool]] = []
    unlabelled: list[tuple[str | None, bool]] = []
    for i, is_opening in _places(document, lines):
        if not (found := DATE.search(lines[i])):
            continue
        before, after, day = lines[i][: found.start()], lines[i][found.end() :], value_of(found, order)
        is_whole, is_signed = after in ("", "."), is_opening and _BYLINE.fullmatch(before)
        is_free = i not in marked and document.blocks[i].kind != BlockKind.TABLE_ROW
        if (is_signed or _LABEL.fullmatch(before)) and (is_whole or _AFTER_LABEL.match(after)):
            labelled.append((day, i not in marked or bool(_FIELD_LABEL.fullmatch(before))))
        elif _PLACE.fullmatch(before) and before.split()[0].rstrip(",") not in words.OPENERS:
            unlabelled += [(day, is_free)] * bool(is_whole or (is_opening and _AFTER_PLACE.match(after)))
        elif is_whole and is_opening and not before:
            # At the very top, a date may be the story's title or its first words.
            is_letter = any(_SALUTATION.match(line) for line in lines[i + 1 : i + 8])
            unlabelled += [(day, is_free)] * (is_letter or (i > 0 and not _heads_a_log(lines, i)))
    dates = labelled or (unlabelled if unlabelled and not _is_diary(document, lines, order) else [])
    if len({day and day[:10] for day, _ in dates}) > 1:
        return None
    return max((day for day, may_be in dates if day and may_be), key=len, default=None)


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
