"""Sentences and words, as code-point offsets."""

import re

import sentencex

from factwhen.document import Document, Span
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.structure.plain import Plain, plain_words

_LINE_BREAKS = re.compile(r"(?<!\s)\s*\n\s*")
_WORD = re.compile(
    r"""
      [^\W\d_]+(?=n['’]t\b) | n['’]t\b          # did|n't, as treebanks cut it
    | (?:[^\W_][\u0300-\u036f\xad]*)+           # decomposed accents and soft hyphens stay inside their word
    | `` | '' | << | >> | \.\.\. | [^\s\x00-\x1f\xad\u200b-\u200f\ufeff]
    """,
    re.VERBOSE | re.IGNORECASE,
)
APOSTROPHES = ("'", "’")
_LONGEST_ABBREVIATION = 20


def sentences_of(document: Document) -> list[Span]:
    """No sentence runs past its block, and none is made of markup or of what is unread."""
    if isinstance(document, Plain) or not (document.blocks or document.unread):
        return split_sentences(document.text, language_of(document))
    plain, offsets = plain_words(document)
    spans = (offsets.back(*span) for span in split_sentences(plain.text, language_of(document)))
    return [(start, end) for start, end in spans if start < end]


def split_sentences(text: str, language: Language) -> list[Span]:
    """The text's sentences, without surrounding space. A blank line ends a sentence; a single line break does not."""
    unwrapped = _LINE_BREAKS.sub(_unwrap, text)
    spans: list[Span] = []
    start = 0
    for paragraph in unwrapped.split("\n"):
        if paragraph.strip():
            for found in sentencex.get_sentence_boundaries(language.code, paragraph):
                sentence = paragraph[found["start_index"] : found["end_index"]]
                if stripped := sentence.strip():
                    first = start + found["start_index"] + len(sentence) - len(sentence.lstrip())
                    spans.append((first, first + len(stripped)))
        start += len(paragraph) + 1
    return _rejoined(text, spans, language)


def _unwrap(gap: re.Match[str]) -> str:
    return ("\n" if gap[0].count("\n") > 1 else " ") * len(gap[0])


def _rejoined(text: str, spans: list[Span], language: Language) -> list[Span]:
    """The splitter ends a sentence inside "3 p.m. Monday" and "753 a.C."."""
    patterns = [(re.compile(f"(?:{before})$"), re.compile(after)) for before, after in language.abbreviations]
    joined: list[Span] = []
    for start, end in spans:
        is_same_paragraph = joined and text.count("\n", joined[-1][1], start) < 2
        if is_same_paragraph and any(
            after.match(text, start) and before.search(text, joined[-1][1] - _LONGEST_ABBREVIATION, joined[-1][1])
            for before, after in patterns
        ):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def split_words(text: str, sentence: Span, language: Language) -> list[Span]:
    """Runs of letters and digits, and single symbols. An accent typed as an apostrophe stays in its word."""
    words: list[Span] = []
    in_quotes = False
    for match in _WORD.finditer(text, *sentence):
        start, end = match.span()
        if language.spelling.accented and match[0] in (*APOSTROPHES, "‘"):
            follows_word = bool(words) and words[-1][1] == start and text[start - 1].isalpha()
            precedes_word = text[end : end + 1].isalpha()
            if follows_word and not precedes_word and not in_quotes and text[start - 1] in language.spelling.accented:
                start = words.pop()[0]
            elif follows_word != precedes_word:
                in_quotes = precedes_word
        words.append((start, end))
    return words
