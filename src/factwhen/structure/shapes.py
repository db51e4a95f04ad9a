"""What one line shows by itself: its mark, its time, and how it opens and ends."""

import re
from dataclasses import dataclass

from factwhen.structure import words
from factwhen.structure.lines import Line
from factwhen.structure.stamps import STAMP

HEADING_MARK = r"\#{1,6}[ \t]+"
ITEM_MARK = r"""(?: (?: [-*+–] | \d{1,3}(?:\.\d\d?){0,4}[.)] | \(?(?:[a-z]|[ivx]{2,4})\) | \(\d\d?\) ) [ \t\xa0]+
                  | [•◦▪‣·●○■□➢►\uf0b7] [ \t\xa0]* | -(?=[^\W\d]{2}) ) (?: \[[ xX]\] [ \t]+ )?"""
WIDEST = 130
"""No line this long was wrapped."""
_MARK = re.compile(rf"{HEADING_MARK} | {ITEM_MARK}", re.VERBOSE)
_EMPHASIS = re.compile(r"\*+|~~|`|\b_+|(?<!_)_++\b")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?")
_COLUMNS = re.compile(r"\S(?:\t| {3}| \| )")
_STOP = re.compile(r"""[.!?…]["'’”»)\]]*$""")


@dataclass(frozen=True, slots=True)
class Shape:
    line: Line
    words: str
    """Without its mark and its emphasis."""
    mark: str
    stamp: re.Match[str] | None

    @classmethod
    def of(cls, line: Line) -> "Shape":
        mark = _MARK.match(line.text)
        text = _EMPHASIS.sub("", line.text[mark.end() if mark else 0 :]).strip() or line.text
        return cls(line, text, mark[0].strip() if mark else "", STAMP.match(text))

    @property
    def width(self) -> int:
        return len(self.line.text)

    @property
    def first_word(self) -> str:
        return re.split(r"[\s,]", self.words[:40].lstrip("\"'“‘«(["), maxsplit=1)[0]

    @property
    def last_word(self) -> str:
        return self.words[-40:].split()[-1]

    @property
    def has_stop(self) -> bool:
        return bool(_STOP.search(self.words[-8:]))

    @property
    def opens_sentence(self) -> bool:
        return self.first_word in words.OPENERS or bool(re.match(r"L['’]\w|A [a-z]|I [a-z]+i\b", self.words))

    @property
    def is_unfinished(self) -> bool:
        *before, last = self.words[-40:].split()
        if last in ("in", "on") and before and before[-1].lower() in words.PHRASAL:
            return False
        is_listed = (last.lower() if last in words.OPENERS and before else last) in words.UNFINISHED
        return is_listed or last[-1] in ",(-–—&" or last.endswith(("n't", "n’t", "l'", "l’"))

    @property
    def is_entry(self) -> bool:
        """Whether it opens as a log's line does, and not as a sentence that starts with a date."""
        if not self.stamp:
            return False
        rest = self.words[self.stamp.end() :]
        is_timed = self.stamp["clock"] or self.stamp["its_clock"] or self.stamp[0][-1] == "]"
        return self.is_set_off or bool(re.match(r" [A-ZÀ-Ý]", rest) or (is_timed and re.match(r" \S|$", rest)))

    @property
    def is_set_off(self) -> bool:
        """Whether a sign or a gap parts its time from its words."""
        return bool(self.stamp and re.match(r" ?[-–—:|]|\t|  ", self.words[self.stamp.end() :]))

    @property
    def is_labelled(self) -> bool:
        """As a speaker's turn or a form's field is."""
        return bool(re.match(r"[A-ZÀ-Ý][\w./]*+(?: [\w.]++){0,2}: ", self.words))

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.fullmatch(self.line.text)) and not self.has_stop

    @property
    def has_columns(self) -> bool:
        return bool(_COLUMNS.search(self.line.text, len(self.mark)))

    @property
    def is_alone(self) -> bool:
        """Whether no other line can share its block."""
        return self.mark.startswith("#") or self.line.text.startswith("|")
