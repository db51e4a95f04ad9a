"""One spelling for the encoder, whether a text is raw or was tokenised for a corpus.

The training corpora write ``do n't``, ``l' azienda`` and ``e'``; users write ``don’t``, ``l’azienda`` and ``è``.
Changing this module changes what every trained model sees, so it belongs to the model format's version.
"""

import re
import unicodedata

from factwhen.document import Span
from factwhen.languages.language import Spelling
from factwhen.segmentation import APOSTROPHES

_RESPELT = dict.fromkeys(["``", "''", "<<", ">>", "“", "”", "„", "«", "»"], '"') | dict.fromkeys("’‘`", "'")
_CLOSING = {",", ".", ";", ":", "!", "?", ")", "]", "%", "..."}
_OPENING = {"(", "[", "$"}
MAX_WORD = 40


def respell(text: str, words: list[Span], spelling: Spelling) -> tuple[str, list[int]]:
    """A sentence as the encoder reads it, and the offset in it at which each word ends."""
    forms = [_form(text[start : min(end, start + MAX_WORD)], spelling) for start, end in words]
    parts: list[str] = []
    ends: list[int] = []
    length = 0
    for i, form in enumerate(forms):
        previous = forms[i - 1] if i else ""
        following = forms[i + 1].lower() if i + 1 < len(forms) else ""
        spaced = i > 0 and words[i - 1][1] < words[i][0]
        if form.lower() in spelling.contractions:
            form, spaced = spelling.contractions[form.lower()], i > 0
        elif following in spelling.contractions:
            form = spelling.before_contraction.get(form.lower(), form)
        elif form in _CLOSING or previous in _OPENING or (form == "'" and following in spelling.clitics):
            spaced = False
        elif '"' in (form, previous):
            spaced = i > 0
        elif previous == "'" and i > 1 and forms[i - 2][-1] in spelling.elided_after:
            spaced = False
        parts.append(" " * spaced + form)
        length += len(parts[-1])
        ends.append(length)
    return "".join(parts), ends


def _form(word: str, spelling: Spelling) -> str:
    if word.isascii() and word.isalnum():
        return word
    word = unicodedata.normalize("NFC", word.replace("\xad", ""))
    if word.endswith(APOSTROPHES) and (stem := word[:-1])[-1:] in spelling.accented:
        if stem.lower() in spelling.truncated:
            return stem + "'"
        return stem[:-1] + ("é" if re.fullmatch(spelling.acute, stem) else spelling.accented[stem[-1]])
    return _RESPELT.get(word, word)
