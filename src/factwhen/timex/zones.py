"""The zone of a clock time that names none: the one that its text declares, or that the log's last entry had."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from factwhen.document import Document
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.timex.layout import Layout
from factwhen.timex.lexer import is_known, lex
from factwhen.timex.operations import Clock, Every, Operation, Zone, first_of

_LONGEST_NAME = 36


def with_zones(
    document: Document, parses: Sequence[list[Operation]], layouts: Sequence[Layout]
) -> list[list[Operation]]:
    """A declaration holds until the next one. The first also holds for what comes before it, such as a summary."""
    language = language_of(document)
    declared = list(_declarations(document, language)) if any(first_of(own, Clock) for own in parses) else []
    zoned = []
    of_the_log = None
    for timex, operations, layout in zip(document.timexes, parses, layouts, strict=True):
        if first_of(operations, Clock) and not first_of(operations, Every):
            if any("zone" in symbol for symbol in lex(timex.text, language).symbols):
                of_the_log = first_of(operations, Zone) if layout.is_stamp else of_the_log
            elif not first_of(operations, Zone):
                i = max(0, bisect_right(declared, timex.start, key=lambda found: found[0]) - 1)
                zone = declared[i][1] if declared else of_the_log if layout.is_stamp else None
                operations = [*operations, zone] if zone else operations
        zoned.append(operations)
    return zoned


def _declarations(document: Document, language: Language) -> Iterator[tuple[int, Zone | None]]:
    """The zone is None where its offset is unknown, as in "all times are local"."""
    text, timexes = document.text, document.timexes
    low, high = _message(document, timexes[0].start, -1), _message(document, timexes[-1].start, 1)
    for found in re.compile(language.lexicon.declares_a_zone, re.IGNORECASE).finditer(text, low, high):
        name = re.split(r"[.;\n]", text[found.end() : found.end() + _LONGEST_NAME])[0]
        zones = [symbol["zone"] for symbol in lex(name, language).symbols if "zone" in symbol]
        # The name comes at once, or in brackets after one that the lexicon lacks: "Zurich time (UTC+1)".
        if zones and (is_known(name.split()[0], language) or re.match(r"[A-Z][\w /]+\([A-Z]{3}", name)):
            has_offset = re.search(r"(?:UTC|GMT) ?[+−-]", name)  # It settles a name: "PST (UTC-7)".
            zone = next((zone for zone in (zones[::-1] if has_offset else zones) if zone is not True), None)
            yield found.start(), None if zone is None else Zone(zone)


def _message(document: Document, offset: int, step: int) -> int:
    """Where the message at this offset starts or ends."""
    blocks = document.blocks
    if not (i := bisect_right(blocks, offset, key=lambda block: block.start)):
        return 0 if step < 0 else len(document.text)
    i -= 1
    while 0 <= i + step < len(blocks) and (blocks[i + step].quoted, blocks[i + step].date) == (
        blocks[i].quoted,
        blocks[i].date,
    ):
        i += step
    return blocks[i].start if step < 0 else blocks[i].end
