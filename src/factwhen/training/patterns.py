"""Short texts with known dates, drawn from patterns, for the kinds of reading that corpora seldom have.

A pattern is a line, with ¶ for a line break. `{words|2+1..6}` is a date one to six days after the line's second, and
the 0th is the day of writing; `{words|?}` cannot be known. The words may hold `$weekday`, `$day`, `$month` and `$year`,
or `$iso`. `# en` heads the lines of a language.
"""

import random
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from string import Template

from factwhen.document import Document, Timex
from factwhen.languages import LANGUAGES
from factwhen.languages.language import Language
from factwhen.timex.values import UNRESOLVED

_DRAWS = 6
_SLOT = re.compile(r"\{([^{}|]+)\|(\d+|\?)([+-]\d+)?(?:\.\.(-?\d+))?\}")


def drawn_from(path: Path, seed: int = 0) -> Iterator[Document]:
    language = LANGUAGES["en"]
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("# "):
            language = LANGUAGES[line[2:]]
        else:
            yield from (_drawn(line, language, random.Random(f"{seed} {i} {line}")) for i in range(_DRAWS))


def _drawn(line: str, language: Language, draw: random.Random) -> Document:
    days = [date(1995, 1, 1) + timedelta(days=draw.randrange(11_000))]
    text, position, timexes = "", 0, []
    for slot in _SLOT.finditer(line):
        least = int(slot[3] or 0)
        days.append(
            day := days[int(slot[2].replace("?", "0"))] + timedelta(days=draw.randint(least, int(slot[4] or least)))
        )
        weekday, month = language.weekdays[day.weekday()], language.months[day.month - 1]
        words = Template(slot[1]).substitute(weekday=weekday, day=day.day, month=month, year=day.year, iso=day)
        size = 10 if "$day" in slot[1] else 7 if "$month" in slot[1] else 4 if "$year" in slot[1] else 10
        text, position = text + line[position : slot.start()] + words, slot.end()
        timexes.append(
            Timex(
                len(text) - len(words), len(text), words, value=UNRESOLVED if slot[2] == "?" else day.isoformat()[:size]
            )
        )
    text = (text + line[position:]).replace("¶", "\n")
    return Document(text, lang=language.code, date=days[0].isoformat(), timexes=tuple(timexes))
