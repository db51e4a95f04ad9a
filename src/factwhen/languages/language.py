"""All that factwhen knows of a language, apart from what its model learned."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from factwhen.document import DateOrder, Event, Timex


class Lookalike(NamedTuple):
    """Patterns for a span that is no date, and for the words on each side that show it."""

    before: str
    span: str
    after: str = ""


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    """The words of dates. Each plain string is a regular expression."""

    entries: Mapping[str, str]
    """For each meaning, its phrases: separated by commas, in lower case, without accents, apostrophes or full stops.

    A meaning is one or more symbols, each `kind=value`; `timex/grammar.py` shows what each kind does. A phrase under
    two one-symbol meanings is ambiguous, and the grammar chooses. A date with an unlisted word has no value; a `filler`
    means nothing, but keeps its neighbours apart.
    """
    date_order: DateOrder | None
    """How 03/04/2024 is read, if the language alone settles it."""
    empty_words: tuple[str, ...]
    """They change no value."""
    of: tuple[str, ...]
    """Those of them that put a part in a whole: "the third of the month" is not "the third month"."""
    ambiguous: tuple[str, ...]
    """They often mean something else, so a span does not grow to end on one."""
    openers: tuple[str, ...]
    """Those of them that a span may still grow to begin with."""
    sure: str
    """What is a date, or the core of one, even where the model saw none."""
    lookalikes: tuple[Lookalike, ...]
    leads: str
    """A small number that stands alone is a date only after one of them, or in a range."""
    counted: str
    """After a number, it makes it a count."""
    ranked: str
    """After an ordinal, it is what the ordinal counts, so that is no day of the month."""
    loose_end: str
    """What a span may end with that is no part of a date."""
    stretch: str
    """The words that make "the last year" a length."""
    from_now: str
    """It makes a length an offset in a clause about the future, as in "will open in two weeks"."""
    record: str
    """They keep it a length, as in "will be the hottest in ten years"."""
    since: str
    """Before a date, they point it back."""
    ahead: str
    """Before a date, they point it ahead."""
    deadline: str
    """Before a date, they make it a limit."""
    bound: str
    """Before a date, they keep it from being an anchor."""
    time_column: str
    """The heading of a table's column of clock times."""
    law: str
    """Before a year, they make it part of a law's name."""
    aside: str
    """Before a date that a story mentions without moving there."""
    noun: str
    """Before an event or a date, they show it to be, or to qualify, a noun."""
    of_an_event: str
    """The end of "ten days before the vote", from the word that leaves the length."""
    before_a_noun: str
    """The same word, where only an event straight after its match shows that it is no adverb."""
    to_an_event: str
    """What leads from such a length to its event. The group `before` matches if it counts back."""
    inexact: str
    """Before a length or inside it, they keep it from naming one date."""
    new_subject: str
    """From "after" to the end of an event, it shows that the event is of another clause."""
    no_part: str
    """What a span may open with that is no part of a date."""
    will: str
    """The future tense, which serves where a date has no event."""
    was: str
    """The past tense, likewise."""
    past: str
    """Weaker signs of it."""
    to_come: str
    """Words that leave room for a date to lie ahead, whatever its event's time seems to be."""
    infinitive: str
    """An infinitive, at the end of the words up to it."""
    declares: str
    """Before a date, they make it that of all that follows."""
    declares_a_zone: str
    """Before the name of a zone, they make it that of the text's clock times."""
    on_the_day: str
    """What stands between a clock time and its day, where they are not one expression."""
    from_hour: str
    """It makes "9 alle 13" or "five to six" a range, and not one time."""
    range: str
    """What stands between the two ends of a range."""


@dataclass(frozen=True, kw_only=True)
class Spelling:
    """What an apostrophe does. `model/spelling.py` applies this, so a change here changes what trained models see."""

    one_token: str
    """A pattern for what the language's corpora keep as one token, although it holds an apostrophe."""
    contractions: Mapping[str, str] = field(default_factory=dict)
    """Endings that are read as a word of their own, with that word."""
    before_contraction: Mapping[str, str] = field(default_factory=dict)
    """What is left of a word before one of them, with its full form."""
    clitics: frozenset[str] = frozenset()
    """After an apostrophe, they join it to the word before."""
    elided_after: str = ""
    """An apostrophe after one of these letters joins the next word."""
    accented: Mapping[str, str] = field(default_factory=dict)
    """The last letters whose accent is also typed as an apostrophe, with their accented forms."""
    acute: str = r"(?!)"
    """A pattern for the words in which that accent gives "é"."""
    truncated: frozenset[str] = frozenset()
    """Words whose last apostrophe is no accent."""


@dataclass(frozen=True, kw_only=True)
class Numerals:
    """The words that numbers are made of, written as a lexicon's are."""

    cardinals: Mapping[str, int]
    ordinals: Mapping[str, int]
    lone_ordinals: Mapping[str, int] = field(default_factory=dict)
    """Those that never end a longer number: "venti secondi" is not the twenty-second."""
    joiner: str = ""
    """It may follow the hundreds or the thousands."""
    compounds: bool = False
    """Whether a number is written as one word."""


@dataclass(frozen=True, kw_only=True)
class Wording:
    """The words that a status or a statement turns on. Each is a pattern for whole words, in any case."""

    helping: str
    """The forms of the modal verbs and the copula, which tell of no event of their own."""
    negations: str
    modals: str
    """Verbs, auxiliaries and adverbs that keep an event from being a plain fact."""
    doubts: str
    """Other words that may deny, doubt or plan the event that they govern."""
    denies: str
    """The verb by which a source denies what follows."""
    allegations: str
    """They show a claim to be someone's, without saying whose."""
    turns: str
    """A negation or a modal does not reach past them."""
    joiners: str
    """Conjunctions and relative words, which open a clause."""
    pronouns: str
    """They name nobody."""
    bare: str
    """Any other mention that may be given a name. A longer one describes someone by itself."""
    stand_ins: str
    """Pronouns, and bare nouns for an organisation, that mostly stand for the last subject."""
    replaceable: str
    """A subject that can give way to its name, and leave the sentence whole."""


class Abbreviation(NamedTuple):
    """No sentence ends between a match of the one pattern and a match of the other."""

    before: str
    after: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    code: str
    names: tuple[str, ...]
    """What else files and users call it, in lower case."""
    months: tuple[str, ...]
    weekdays: tuple[str, ...]
    """From Monday."""
    abbreviations: tuple[Abbreviation, ...]
    """Those that the sentence splitter does not know."""
    spelling: Spelling
    numerals: Numerals
    lexicon: Lexicon
    wording: Wording


def words(listed: str) -> tuple[str, ...]:
    return tuple(listed.split())


def any_of(listed: str) -> str:
    """A pattern for any of these patterns, in which a full stop stands for itself."""
    return f"(?:{'|'.join(listed.split())})".replace(".", r"\.")


def numbered(listed: str) -> dict[str, int]:
    """The words for 1 to 19, for the tens, for 100 and for 1000, in that order. A list may stop early."""
    return dict(zip(listed.split(), (*range(1, 20), *range(20, 101, 10), 1000), strict=False))


def is_one_of(word: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, word, re.IGNORECASE))


def follows(text: str, mention: Event | Timex, pattern: str) -> bool:
    """Whether the mention stands straight after a match of one of a lexicon's patterns."""
    return bool(re.search(rf"\b(?:{pattern})\W+$", text[max(0, mention.start - 40) : mention.start], re.IGNORECASE))
