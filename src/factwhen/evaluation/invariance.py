"""Whether a plain sentence's verdicts hold still when what should not matter changes: neighbours, capitals, markup."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, groupby, pairwise

from factwhen.document import BlockKind, Document, Event, Span, status_of
from factwhen.evaluation.measures import Measured, of_shares
from factwhen.evaluation.metrics import Documents, Share, paired_events, share_of
from factwhen.evaluation.neighbours import HEADLINES, SENTENCES
from factwhen.intake import admit
from factwhen.languages import language_of
from factwhen.segmentation import split_sentences
from factwhen.structure.plain import plain_words

NAME = "invariance"
SAMPLE = 230
"""Sentences a language. Their seven readings come to under 50,000 tokens."""
VERDICTS = ("factuality", "status")
OVERALL = "overall"
_WORDS = range(5, 26)
_STOP = re.compile(r"""[.!?]["'’”»)]*\Z""")
_WHOLE_WORD = re.compile(r"(?<!\S)[^\W_]+(?=[.,;:!?]?(?!\S))")
_MARKDOWN = (("*", "*"), ("**", "**"), ("_", "_"))
_HTML = tuple((f"<{tag}>", f"</{tag}>") for tag in ("b", "i", "em", "strong"))

Change = Callable[[Document, random.Random], Document]


def measure(analyse: Callable[[Documents], Documents], gold: Documents) -> Measured:
    """The share of verdicts that change, by kind of change and overall."""
    sentences = sample(gold)
    if sentences:
        changed = {kind: analyse(variants(sentences, kind)) for kind in KINDS}
        yield from compare(analyse(sentences), changed)


def sample(gold: Documents, size: int = SAMPLE) -> list[Document]:
    """Each sentence as a document of its own, with its events unlabelled and the id of the document that it is from."""
    plain = [sentence for document in gold for sentence in _plain_sentences(document)]
    return [plain[i] for i in sorted(random.Random(0).sample(range(len(plain)), min(size, len(plain))))]


def variants(sentences: Documents, kind: str) -> list[Document]:
    generator = random.Random(kind)
    return [KINDS[kind](sentence, generator) for sentence in sentences]


def compare(alone: Documents, changed: dict[str, Documents]) -> Measured:
    """The sentences of one document are drawn together for the intervals."""
    groups = [list(own) for _, own in groupby(range(len(alone)), key=lambda i: alone[i].id)]

    def shares(verdict: str, results: Sequence[Documents]) -> Iterator[Share]:
        for own in groups:
            pairs = (pair for result in results for i in own for pair in paired_events([alone[i]], [result[i]]))
            yield share_of(getattr(a, verdict) != getattr(b, verdict) for a, b in pairs)

    rows = {OVERALL: list(changed.values())} | {kind: [result] for kind, result in changed.items()}
    for verdict in VERDICTS:
        for kind, results in rows.items():
            yield from of_shares(f"{verdict} changed, {kind}", list(shares(verdict, results)))


def _plain_sentences(document: Document) -> Iterator[Document]:
    """Those of a middling length whose events are all the writer's own, with the status that their profile gives."""
    plain, _ = plain_words(admit(document))
    for block in plain.blocks:
        if block.kind in (BlockKind.HEADING, BlockKind.TABLE_ROW):
            continue
        for first, last in split_sentences(plain.text[block.start : block.end], language_of(plain)):
            start, end = block.start + first, block.start + last
            text = re.sub(r"\s", " ", plain.text[start:end])
            events = [event for event in plain.events or () if start <= event.start and event.end <= end]
            if events and all(map(_is_plain, events)) and len(text.split()) in _WORDS and _STOP.search(text):
                spans = tuple(Event(event.start - start, event.end - start) for event in events)
                yield Document(text, id=plain.id, lang=plain.lang, date=plain.date_at(start), events=spans)


def _is_plain(event: Event) -> bool:
    return event.source is None and event.status == status_of(event.certainty, event.time, event.polarity)


def _after(bank: Mapping[str, Sequence[str]], gap: str, sentence: Document, generator: random.Random) -> Document:
    lead = generator.choice(bank[language_of(sentence).code]) + gap
    events = tuple(Event(event.start + len(lead), event.end + len(lead)) for event in sentence.events or ())
    return replace(sentence, text=lead + sentence.text, events=events)


def _before(sentence: Document, generator: random.Random) -> Document:
    return replace(sentence, text=f"{sentence.text} {generator.choice(SENTENCES[language_of(sentence).code])}")


def _in_capitals(sentence: Document, _: random.Random) -> Document:
    return _respelled(sentence, [character.upper() for character in sentence.text], {}, {})


def _emphasised(marks: Sequence[tuple[str, str]], sentence: Document, generator: random.Random) -> Document:
    """Around the first word of one event, and around one other word. Markdown cannot always mark part of a word."""
    starts = {event.start for event in sentence.events or ()}
    words = [word.span() for word in _WHOLE_WORD.finditer(sentence.text)]
    kinds: list[list[Span]] = [[w for w in words if (w[0] in starts) == is_event] for is_event in (True, False)]
    opening, closing = {}, {}
    for start, end in (generator.choice(own) for own in kinds if own):
        opening[start], closing[end] = generator.choice(marks)
    return _respelled(sentence, list(sentence.text), opening, closing)


def _respelled(sentence: Document, letters: list[str], opening: dict[int, str], closing: dict[int, str]) -> Document:
    """With each character written as `letters` has it, and marks at these offsets. Events keep the marks outside."""
    pieces = [opening.get(i, "") + letter + closing.get(i + 1, "") for i, letter in enumerate(letters)]
    places = list(pairwise(accumulate(map(len, pieces), initial=0)))
    events = tuple(
        Event(places[e.start][0] + len(opening.get(e.start, "")), places[e.end - 1][1] - len(closing.get(e.end, "")))
        for e in sentence.events or ()
    )
    return replace(sentence, text="".join(pieces), events=events)


KINDS: dict[str, Change] = {
    "after a headline": partial(_after, HEADLINES, "\n\n"),
    "after a sentence": partial(_after, SENTENCES, " "),
    "before a sentence": _before,
    "in capitals": _in_capitals,
    "with Markdown": partial(_emphasised, _MARKDOWN),
    "with HTML": partial(_emphasised, _HTML),
}
