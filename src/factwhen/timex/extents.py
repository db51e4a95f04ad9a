"""Mending the spans that the model finds. It knows where a date is; the grammar knows better where one ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factwhen.document import Timex, TimexType
from factwhen.languages.language import Language, follows
from factwhen.timex.coherence import is_one_time
from factwhen.timex.direction import tense_of
from factwhen.timex.lexer import is_known, lex
from factwhen.timex.operations import Beside, Clock, InMonth, Length, Numbered, Shift, first_of
from factwhen.timex.parser import MAX_LENGTH, attempt, parse

_REACH = 48
# Figures that a mark joins, as in 19/05/2019, are one word.
_WORD = re.compile(r"[ap]\.m\.|[ad]\.C\.|\w+(?:(?<=\d)(?:[/.:+-]|,(?=\d{3}\b))\d\w*)*[°*]?", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[^\S\n]*(?:[,'’+-]|\n)?[^\S\n]*")
_AFTER_ABBREVIATION = re.compile(r"\b(?!(?i:may|june|july))[^\W\d]{3,4}\. ?\d")
_RANGE_OF_FIGURES = re.compile(
    r"""(?<![\d/.:–-]) (?: \d{3,4} (?P<years>\ ?[-–]\ ?) (?:\d{3,4}|1[3-9]|[2-9]\d) (?![\d/–-])
                        | \d\d? (?P<days>\ ?[-–]\ ?) \d\d? (?=\ [^\W\d]|,\ \d{4}|\ ?[ap]\.?m)
                        | (?<=[^\W\d]\ ) \d\d? (?P<after_month>\ ?[-–]\ ?) \d\d? $ )""",
    re.VERBOSE,
)
_STRAY_START = re.compile(r"(?:\W(?<!['’])|['’](?!\d))*")
_STRAY_END = re.compile(r"(?:\s+\W+|[,;:!?)(\"”»–—-]+|(?<=\d)\.)$")


def mend_extents(text: str, language: Language, timexes: Sequence[Timex]) -> tuple[list[Timex], list[list[int]]]:
    """The mended timexes, and for each of the old ones the indexes of those that it became."""
    seeds = [_trimmed(timex) for timex in timexes]
    mended: list[Timex] = []
    became: list[list[int]] = []
    parts: list[int] = []
    reached = 0
    for i, seed in enumerate(seeds):
        if seed.end > reached:
            seed = _span(text, max(seed.start, reached), seed.end, seed.type)
            whole = _grown(text, language, _whole_words(text, seed, reached), reached, seeds[i + 1 : i + 6])
            whole = _without_lead(text, language, whole)
            whole = _as_length(text, language, _as_offset(text, language, whole, reached))
            ends = (
                []
                if _is_a_name(text, language, whole) or _is_a_homonym(text, language, whole)
                else _ends(text, language, whole)
            )
            if len(ends) == 2:  # "499-493 BC"
                whole = ends[1] = _grown(text, language, ends[1], ends[1].start, ())
            parts, reached = list(range(len(mended), len(mended) + len(ends))), whole.end
            mended += map(_trimmed, ends)
        became.append(parts)
    return mended, became


def _span(text: str, start: int, end: int, kind: TimexType) -> Timex:
    return Timex(start, end, text[start:end], type=kind)


def _whole_words(text: str, timex: Timex, floor: int) -> Timex:
    """A span that cuts a figure, such as the 10.12.20 of 10.12.20.15, takes all of it."""
    start, end = timex.start, timex.end
    for word in _WORD.finditer(text, max(floor, start - _REACH), end + _REACH):
        if word.start() < timex.end and timex.start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    return _span(text, start, end, timex.type)


def _grown(text: str, language: Language, seed: Timex, floor: int, following: Sequence[Timex]) -> Timex:
    """The widest stretch around the seed that the grammar understands whole, as one time."""
    best, most = seed, attempt(seed.text, language, seed.type, guesses=False).used
    for end in (seed.end, *_edges(text, language, seed.end, 1, following)):
        taken = [seed, *(other for other in following if other.start < end)]
        if taken[-1].end > end:
            continue
        kinds = {timex.type for timex in taken}
        kind = next(kind for kind in (TimexType.SET, TimexType.TIME, TimexType.DATE, seed.type) if kind in kinds)
        for start in (seed.start, *(edge for edge in _edges(text, language, seed.start, -1, ()) if edge >= floor)):
            wider = _span(text, start, end, kind)
            found = attempt(wider.text, language, kind, guesses=False)
            if (
                found.used > most
                and found.is_whole
                and is_one_time(found.operations)
                and _fits(text, language, wider, taken)
            ):
                best, most = wider, found.used
    return best


def _edges(text: str, language: Language, offset: int, step: int, seeds: Sequence[Timex]) -> Iterator[int]:
    """Where a span could end, going from the offset over words that the lexicon knows."""
    low, high = (offset, offset + _REACH) if step > 0 else (max(0, offset - _REACH), offset)
    words = list(_WORD.finditer(text, low, high))[::step]
    cut_short = high < len(text) if step > 0 else low > 0
    for word in words[: -1 if cut_short else None]:
        first, last = (offset, word.start()) if step > 0 else (word.end(), offset)
        is_abbreviated = text[first:last].strip() == "." and _AFTER_ABBREVIATION.search(text, first - 4, last + 1)
        if not (is_abbreviated or _BETWEEN_WORDS.fullmatch(text, first, last)) or not is_known(word[0], language):
            return
        offset = word.end() if step > 0 else word.start()
        if any(seed.start < word.end() <= seed.end for seed in seeds) or _is_sure(text, language, word, step):
            yield offset


def _is_sure(text: str, language: Language, word: re.Match[str], step: int) -> bool:
    """Whether a word that the model left out can be a span's first or last: "June 5 may fail", "on Monday 3 died"."""
    lexicon, lower, after = language.lexicon, word[0].lower(), text[word.end() : word.end() + 12]
    is_ambiguous = lower in lexicon.ambiguous
    if step < 0:  # Such a word leans on what follows it: "last Friday", but "Friday next to the gate".
        leans = (following := re.match(r"(?: |['’])(\w+)", after)) and following[1] not in lexicon.empty_words
        return not is_ambiguous or bool(lower in lexicon.openers and leans)
    is_number = any("num" in symbol and "year" not in symbol for symbol in lex(lower, language).symbols)
    goes_on = re.match(r" ?[%$€£]|(?:\s+|-)[^\W\d]", after)
    return lower not in lexicon.empty_words and not (goes_on and (is_ambiguous or is_number))


def _fits(text: str, language: Language, wider: Timex, taken: Sequence[Timex]) -> bool:
    operations = parse(wider.text, language, wider.type)
    before, after = text[max(0, wider.start - 6) : wider.start], text[wider.end : wider.end + 2]
    if wider.type == TimexType.DURATION and not first_of(operations, Length):
        # A length becomes an offset by "ago" or "tra", but "da due anni fa il medico" is none.
        return bool(first_of(operations, Shift)) and not re.search(r"\b(?:da|per|for)\s+$", before, re.IGNORECASE)
    if wider.end > taken[0].end and re.match(r"['’]s", after):  # "said on Tuesday next week's vote"
        return False
    if re.search(r"\d{4}\s?,\s+\D", wider.text) and not first_of(operations, Clock):  # "in 2019, March was dry"
        return False
    # "Monday, three days after Easter" and "1998, a year later" say one time twice.
    return "," not in wider.text or not (first_of(operations, Beside) or first_of(operations, Shift))


def _is_a_name(text: str, language: Language, timex: Timex) -> bool:
    """As in "room 2015", "Boeing 737", "via XX Settembre", "the Sunday Times" and "the fall of Rome"."""
    before = text[max(0, timex.start - 16) : timex.start]
    if re.fullmatch(r"\d{3}", timex.text) and re.search(r"\w [A-Z][a-z]+ $", before):
        return True
    labelled = re.search(rf"\b(?:{language.lexicon.labels})\.? +$", before, re.IGNORECASE)
    if labelled and re.fullmatch(r"[\d/.–-]+|(?:\w+ )?[A-Z]\w+", timex.text):
        return True
    return timex.text[-1:].isalpha() and bool(re.compile(rf" (?:{language.lexicon.names})\b").match(text, timex.end))


def _is_a_homonym(text: str, language: Language, timex: Timex) -> bool:
    """As in "the august body", but not "see you in august"."""
    return bool(re.fullmatch(language.lexicon.homonyms, timex.text)) and not follows(
        text, timex, language.lexicon.leads
    )


def _without_lead(text: str, language: Language, timex: Timex) -> Timex:
    """Less the verb of "will start at 3 pm", and the result of "ran it in 2:15 on Sunday"."""
    lead = re.compile(language.lexicon.no_part).match(text, timex.start, timex.end)
    return _span(text, lead.end(), timex.end, timex.type) if lead else timex


def _as_offset(text: str, language: Language, timex: Timex, floor: int) -> Timex:
    """The length in "will reopen in two weeks" counts from now."""
    if timex.type != TimexType.DURATION:
        return timex
    lexicon, low = language.lexicon, max(floor, timex.start - _REACH)
    opener = re.compile(rf"\b(?:{lexicon.from_now})\s+$", re.IGNORECASE).search(text, low, timex.start)
    if not opener or re.search(lexicon.record, text[low : timex.start]):
        return timex
    offset = _span(text, opener.start(), timex.end, TimexType.DATE)
    is_ahead = tense_of(text, language, timex) > 0 or follows(text, timex, lexicon.ahead)
    shift = first_of(parse(offset.text, language, offset.type), Shift)
    return offset if is_ahead and shift else timex


def _as_length(text: str, language: Language, timex: Timex) -> Timex:
    """No date is known for "ten days before the vote"."""
    for tail in re.compile(language.lexicon.of_an_event).finditer(text, timex.start, timex.end + _REACH):
        if tail.end() == timex.end:
            return _span(text, timex.start, tail.start(), TimexType.DURATION)
    return timex


def _ends(text: str, language: Language, timex: Timex) -> list[Timex]:
    """A range that was found as one span, such as "3-7 June" or "1914-18", as its two ends."""
    if not timex.type.can_anchor or len(timex.text) > MAX_LENGTH:
        return [timex]
    found = attempt(timex.text, language, timex.type, guesses=False)
    joint = rf"\s(?:{language.lexicon.range})(?:\s|(?<=['’]))"
    if figures := _RANGE_OF_FIGURES.search(timex.text):
        cuts = [figures.span(figures.lastgroup or 0)]
    elif not (found.is_whole and is_one_time(found.operations)):
        cuts = [cut.span() for cut in re.finditer(rf"{joint}|[–—-]", timex.text, re.IGNORECASE)]
    elif follows(text, timex, language.lexicon.from_hour):
        cuts = [cut.span() for cut in re.finditer(joint, timex.text, re.IGNORECASE)]
    else:
        cuts = []
    has_clock = first_of(found.operations, Clock)
    for last, first in cuts:
        ends = [
            _span(text, timex.start, timex.start + last, timex.type),
            _span(text, timex.start + first, timex.end, TimexType.TIME if has_clock else timex.type),
        ]
        parses = [parse(end.text, language, end.type) for end in ends]
        # In "June 3-7, 2020" the second end lacks its month.
        whole = (is_one_time(ops) or [type(op) for op in ops] == [InMonth, Numbered] for ops in parses)
        if all(whole) and not any(first_of(operations, Length) for operations in parses):
            return ends
    return [timex]


def _trimmed(timex: Timex) -> Timex:
    stray = _STRAY_START.match(timex.text)
    skipped = stray.end() if stray else 0
    words = _STRAY_END.sub("", timex.text[skipped:])
    return replace(timex, start=timex.start + skipped, end=timex.start + skipped + len(words), text=words)
