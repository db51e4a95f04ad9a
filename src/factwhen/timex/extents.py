"""Mending the spans that the model finds. It knows where a date is; the grammar knows better where one ends."""

import re
from collections.abc import Container, Iterator, Sequence

from factwhen.document import Timex, TimexType
from factwhen.languages.language import Language, follows
from factwhen.timex.coherence import is_all_read, is_one_time
from factwhen.timex.direction import tense_of
from factwhen.timex.lexer import Symbol, is_known, lex
from factwhen.timex.lookalikes import is_no_date
from factwhen.timex.operations import NEXT_DAY, Beside, Clock, InWeek, InYear, Length, Operation, Shift, first_of
from factwhen.timex.parser import attempt, parse
from factwhen.timex.pieces import pieces_of
from factwhen.timex.ranges import is_range
from factwhen.timex.spans import WORD, span, trimmed

_REACH = 48
_BETWEEN_WORDS = re.compile(r"[^\S\n]*(?:[,'’+-]|\r?\n)?[^\S\n]*")
_AFTER_ABBREVIATION = re.compile(
    r"\b(?!(?i:may|june|july))[^\W\d]{3,4} ?\. ?\d|\bSt\. [A-Z]|\b(?:[Oo]n|the) \d\d?\. [A-Z]"
)


def mend_extents(
    text: str, language: Language, timexes: Sequence[Timex], events: Container[int] = ()
) -> tuple[list[Timex], list[list[int]]]:
    """The mended timexes, and for each of the old ones the indexes of those that it became. `events` are starts."""
    seeds = [trimmed(timex) for timex in timexes]
    mended: list[Timex] = []
    became: list[list[int]] = []
    parts: list[int] = []
    reached = 0
    for i, seed in enumerate(seeds):
        if seed.end > reached:
            seed = _whole_words(text, language, span(text, max(seed.start, reached), seed.end, seed.type), reached)
            pieces, reached = _mended(text, language, seed, reached, seeds[i + 1 : i + 6], events)
            beside = [*mended[-1:], *pieces, *seeds[i + 1 : i + 2]]
            pieces = [
                piece
                for piece in pieces
                if not is_no_date(text, language, piece, _is_an_end(text, language, piece, beside))
            ]
            parts = list(range(len(mended), len(mended) + len(pieces)))
            mended += pieces
        became.append(parts)
    return mended, became


def _mended(
    text: str, language: Language, seed: Timex, floor: int, following: Sequence[Timex], events: Container[int]
) -> tuple[list[Timex], int]:
    """The expressions that a seed stands for, and where the text that they took ends."""
    whole = _without_lead(text, language, _grown(text, language, seed, floor, following))
    whole = _as_length(text, language, _as_offset(text, language, whole, floor), events)
    if not (pieces := pieces_of(text, language, whole)):
        return [], whole.end
    if pieces != [whole]:  # "499-493 BC"
        pieces[-1] = _grown(text, language, pieces[-1], pieces[-1].start, following)
        pieces[-1] = _as_length(text, language, pieces[-1], events)
    return [piece for piece in map(trimmed, pieces) if piece.text], max(whole.end, pieces[-1].end)


def _is_an_end(text: str, language: Language, timex: Timex, others: Sequence[Timex]) -> bool:
    pairs = ((timex, other) if timex.start < other.start else (other, timex) for other in others)
    return any(first.end <= second.start and is_range(text, language, first, second) for first, second in pairs)


def _whole_words(text: str, language: Language, timex: Timex, floor: int) -> Timex:
    """A span that cuts a figure, such as the 10.12.20 of 10.12.20.15, takes all of it. So it does a spelt number."""
    words = list(WORD.finditer(text, max(floor, timex.start - _REACH), timex.end + _REACH))
    own = [i for i, word in enumerate(words) if word.start() < timex.end and timex.start < word.end()]
    if not own:
        return timex

    def is_one_number(first: int, last: int) -> bool:
        if first < 0 or last >= len(words) or not (words[first][0] + words[last][0]).isalpha():
            return False
        stretch = text[words[first].start() : words[last].end()]
        numerals = language.numerals
        return (
            words[first][0].lower() in numerals.cardinals
            and (words[last][0].lower() in numerals.cardinals or words[last][0].lower() in numerals.ordinals)
            and bool(re.fullmatch(r"\w+[ -]\w+", stretch))
            and len(lex(stretch, language).symbols) == 1
        )

    first, last = own[0], own[-1]
    while is_one_number(first - 1, first):
        first -= 1
    while is_one_number(last, last + 1):
        last += 1
    return span(text, min(timex.start, words[first].start()), max(timex.end, words[last].end()), timex.type)


def _grown(text: str, language: Language, seed: Timex, floor: int, following: Sequence[Timex]) -> Timex:
    """The widest stretch around the seed that the grammar understands whole, as one time."""
    found = attempt(seed.text, language, seed.type, guesses=False)
    # "The third month" has no value without "of the year", which alone would be a guess.
    guesses = not parse(seed.text, language, seed.type) and len(seed.text.split()) > 1
    best, most = seed, found.used if found.is_sound else 0
    starts = [seed.start, *(edge for edge in _edges(text, language, seed, -1, ()) if edge >= floor)]
    for end in (seed.end, *_edges(text, language, seed, 1, following)):
        taken = [seed, *(other for other in following if other.start < end)]
        if taken[-1].end > end:
            continue
        kinds = {timex.type for timex in taken}
        kind = next(kind for kind in (TimexType.SET, TimexType.TIME, TimexType.DATE, seed.type) if kind in kinds)
        for start in starts:
            wider = span(text, start, end, kind)
            found = attempt(wider.text, language, kind, guesses=guesses and start == seed.start)
            if found.used > most and found.is_whole and _fits(text, language, wider, found.operations, taken):
                best, most = wider, found.used
    return best


def _edges(text: str, language: Language, seed: Timex, step: int, seeds: Sequence[Timex]) -> Iterator[int]:
    """Where a span could end, going from the seed over words that the lexicon knows."""
    offset = seed.end if step > 0 else seed.start
    low, high = (offset, offset + _REACH) if step > 0 else (max(0, offset - _REACH), offset)
    words = list(WORD.finditer(text, low, high))[::step]
    cut_short = high < len(text) if step > 0 else low > 0
    for word in words[: -1 if cut_short else None]:
        first, last = (offset, word.start()) if step > 0 else (word.end(), offset)
        is_abbreviated = text[first:last].strip() == "." and _AFTER_ABBREVIATION.search(text, first - 6, last + 1)
        if not (is_abbreviated or _BETWEEN_WORDS.fullmatch(text, first, last)) or not is_known(word[0], language):
            return
        offset = word.end() if step > 0 else word.start()
        is_sure = _may_end(text, language, seed, word) if step > 0 else _may_start(text, language, word)
        if is_sure or any(other.start < word.end() <= other.end for other in seeds):
            yield offset


def _may_start(text: str, language: Language, word: re.Match[str]) -> bool:
    """An ambiguous word must lean on what follows it: "last Friday", but "Friday next to the gate"."""
    lexicon, lower = language.lexicon, word[0].lower()
    following = re.match(r"(?:\.? |['’])(\w+)", text[word.end() : word.end() + 12])
    leans = following and (following[1] not in lexicon.empty_words or lower in ("eve", "festa"))
    return lower not in lexicon.ambiguous or bool(lower in lexicon.openers and leans)


def _may_end(text: str, language: Language, seed: Timex, word: re.Match[str]) -> bool:
    """Whether a word that the model left out can be a span's last: "June 5 may fail", "on Monday 3 died"."""
    lexicon, lower = language.lexicon, word[0].lower()
    symbols: list[Symbol] = [{}, {}, *lex(text[seed.start : word.end()], language).symbols]
    before, last = symbols[-2:]
    is_number = bool(last.keys() & {"num", "ordinal"}) and "year" not in last
    if is_number and "plus" in before:  # "alle otto e venti è partito"
        return not re.compile(lexicon.counted).match(text, word.end())
    if "month" in before and text[word.start() - 2 : word.start()] == ". ":  # "Feb. 1 on Route 94"
        return True
    goes_on = re.match(r" ?[%$€£]|(?:\s+|-)[^\W\d]", text[word.end() : word.end() + 12])
    return lower not in lexicon.empty_words and not (goes_on and (lower in lexicon.ambiguous or is_number))


def _fits(text: str, language: Language, wider: Timex, operations: Sequence[Operation], taken: Sequence[Timex]) -> bool:
    is_a_length = all(isinstance(operation, Length) for operation in operations)
    if not (is_all_read(operations) if is_a_length else is_one_time(operations)):
        return False
    before, after = text[max(0, wider.start - 6) : wider.start], text[wider.end : wider.end + 2]
    if wider.type == TimexType.DURATION and not first_of(operations, Length):
        # A length becomes an offset by "ago" or "tra", but "da due anni fa il medico" is none.
        is_offset = first_of(operations, Shift) or first_of(operations, Beside)
        return bool(is_offset) and not re.search(r"\b(?:da|per|for)\s+$", before, re.IGNORECASE)
    if wider.end > taken[0].end and re.match(r"['’]s", after):  # "said on Tuesday next week's vote"
        return False
    if re.match(r"\d\d?-\d\d? ", wider.text) and first_of(operations, InWeek):  # "won 3-1 on Saturday"
        return False
    if re.search(r",\s+(?:in|a|ad) [^\d,]+$", wider.text) and first_of(operations, InYear):  # "two years ago, in May"
        return True
    if re.search(r"\d{4}\s?,\s+\D", wider.text) and not first_of(operations, Clock):  # "in 2019, March was dry"
        return False
    # "Monday, three days after Easter" and "1998, a year later" say one time twice, unlike "a year, two days ago".
    is_one_offset = len(operations) == 1 and "," not in wider.text[-8:]
    return "," not in wider.text or is_one_offset or not (first_of(operations, Beside) or first_of(operations, Shift))


def _without_lead(text: str, language: Language, timex: Timex) -> Timex:
    """Less the verb of "will start at 3 pm", and the result of "ran it in 2:15 on Sunday"."""
    lead = re.compile(language.lexicon.no_part).match(text, timex.start, timex.end)
    return span(text, lead.end(), timex.end, timex.type) if lead else timex


def _as_offset(text: str, language: Language, timex: Timex, floor: int) -> Timex:
    """The length in "will reopen in two weeks" counts from now."""
    if timex.type != TimexType.DURATION:
        return timex
    lexicon, low = language.lexicon, max(floor, timex.start - _REACH)
    opener = re.compile(rf"\b(?:{lexicon.from_now})\s+$", re.IGNORECASE).search(text, low, timex.start)
    if not opener or re.search(lexicon.record, text[low : timex.start]):
        return timex
    offset = span(text, opener.start(), timex.end, TimexType.DATE)
    is_ahead = tense_of(text, language, timex) > 0 or follows(text, timex, lexicon.ahead)
    shift = first_of(parse(offset.text, language, offset.type), Shift)
    return offset if is_ahead and shift else timex


def _as_length(text: str, language: Language, timex: Timex, events: Container[int]) -> Timex:
    """No date is known yet for "ten days before the vote", and "over the last year" is none."""
    reach = timex.start, timex.end + _REACH
    before_events = (
        tail for tail in re.compile(language.lexicon.before_a_noun).finditer(text, *reach) if tail.end(1) in events
    )
    for tail in (*re.compile(language.lexicon.of_an_event).finditer(text, *reach), *before_events):
        if timex.start < tail.start() <= timex.end:
            length = span(text, timex.start, tail.start(), TimexType.DURATION)
            operations = parse(length.text, language, length.type)
            has_length = first_of(operations, Length) is not None or operations == [NEXT_DAY]
            # "Two days after Easter" is a date as it stands.
            is_whole = timex.end > tail.end() and bool(parse(timex.text, language, timex.type))
            is_cut = re.match(r"\s+(\w+)", text[timex.end : timex.end + 8])  # "two days after the end" of the war
            is_whole = is_whole and not (is_cut and is_cut[1] in language.lexicon.of and timex.text[-1].islower())
            if (tail.start() < tail.end() == timex.end) or (has_length and not is_whole):
                return length
    stretch = re.compile(rf"\b(?:{language.lexicon.stretch})$", re.IGNORECASE)
    if stretch.search(text, max(0, timex.start - 16), timex.end) and not re.match(
        r" (?:of|d\w+)\b", text[timex.end : timex.end + 8]
    ):
        return span(text, timex.start, timex.end, TimexType.DURATION)
    return timex
