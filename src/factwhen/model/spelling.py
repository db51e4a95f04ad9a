"""One spelling for the encoder, whether a text is raw or was tokenised for a corpus.

The training corpora write ``do n't``, ``l' azienda`` and ``e'``; users write ``don’t``, ``l’azienda`` and ``è``.
Changing this module changes what every trained model sees, so it belongs to the model format's version.
"""

import re
import unicodedata
from collections.abc import Callable

from factwhen.document import Span
from factwhen.languages.language import Spelling
from factwhen.segmentation import APOSTROPHES

_RESPELT = dict.fromkeys(["``", "''", "<<", ">>", "“", "”", "„", "«", "»"], '"') | dict.fromkeys("’‘`", "'")
_CLOSING = {",", ".", ";", ":", "!", "?", ")", "]", "%", "..."}
_OPENING = {"(", "[", "$"}
MAX_WORD = 40


def respell(text: str, words: list[Span], spelling: Spelling, length_of: Callable[[str], int]) -> tuple[str, list[int]]:
    """A sentence as the encoder reads it, and the offset in it at which each word ends.

    `length_of` counts a word's tokens.
    """
    forms = [_form(text[start : min(end, start + MAX_WORD)], spelling) for start, end in words]
    forms = _out_of_capitals(forms, length_of)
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


def _out_of_capitals(forms: list[str], length_of: Callable[[str], int]) -> list[str]:
    """An encoder knows few words in capitals. Each takes the case in which it has the fewest tokens, as its commonest.

    Among words in lower case, a tie leaves it as it is: it may be an abbreviation, like "US".
    """
    capitals = [i for i, form in enumerate(forms) if form.isupper()]
    is_shouted = 2 * sum(len(forms[i]) > 1 for i in capitals) > max(2, sum(len(f) > 1 and f.isalpha() for f in forms))
    first = next((i for i, form in enumerate(forms) if form[:1].isalnum()), None)
    forms = list(forms)
    for i in capitals:
        written = forms[i]
        plain = [written.lower(), written.capitalize()][i == first :]
        if is_shouted and len(written) == 1:
            forms[i] = written if forms[i + 1 : i + 2] == ["."] else plain[0]
        elif len(written) > 1:
            forms[i] = min([*plain, written] if is_shouted else [written, *plain], key=length_of)
    return forms


def _form(word: str, spelling: Spelling) -> str:
    if word.isascii() and word.isalnum():
        return word
    word = unicodedata.normalize("NFC", word.replace("\xad", ""))
    if word.endswith(APOSTROPHES) and (stem := word[:-1])[-1:] in spelling.accented:
        if stem.lower() in spelling.truncated:
            return stem + "'"
        return stem[:-1] + ("é" if re.fullmatch(spelling.acute, stem) else spelling.accented[stem[-1]])
    return _RESPELT.get(word, word)
