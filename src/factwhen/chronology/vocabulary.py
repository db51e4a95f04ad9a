"""What is known of a word out of context. Saved results hold no encoder states, so this stands in for them."""

import re
import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LEARNED = Path(__file__).parent / "learned"
WORDS = "words.npz"
WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_ENDING = re.compile(
    r"(?<=\w\w\w)(?:ments?|(?:at)?ions?|ings?|ed|es|s|(?:[ai]ment|[aiu]t|[ae]nd|[aei]r|[aei]v|a?zion|[aei]ron|[aei]van)?[aeiouàèéìòù]+)$"
)
_STEM = 6
_COMMONEST, _RANGE = 6.2, 3
"""On the Zipf scale: a word that is as common as this weighs nothing, and one that is so much rarer weighs 1."""


class Word(NamedTuple):
    stem: int
    row: int
    """Of its vector. Row 0 is for an unknown word, and is zero."""
    weight: float
    is_name: bool
    """A number, or a capitalised word that is not usual in lower case."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    rows: dict[str, int]
    kin: dict[str, int]
    """For a root, the row of its commonest word."""
    vectors: NDArray[np.float32]
    zipfs: NDArray[np.float32]
    is_usual: NDArray[np.bool_]


@cache
def vocabulary() -> Vocabulary:
    with np.load(LEARNED / WORDS) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        rows = {word: row for row, word in enumerate(words)}
        kin = {root_of(word): row for word, row in reversed(rows.items())}
        vectors, zipfs = stored["vectors"] / np.float32(127), stored["zipfs"] / np.float32(10)
        return Vocabulary(rows, kin, vectors, zipfs, stored["usual"])


def root_of(word: str) -> str:
    return _ENDING.sub("", word)


@lru_cache(100_000)
def word_of(written: str) -> Word:
    known, lower = vocabulary(), written.lower()
    row, is_number = known.rows.get(lower, 0), written[0].isdigit()
    stem = lower.replace(",", "").replace(".", "") if is_number else root_of(lower)[:_STEM]
    weight = 0.7 if is_number else min(1.0, max(0.0, (_COMMONEST - float(known.zipfs[row])) / _RANGE))
    is_name = is_number or (written[0].isupper() and not known.is_usual[row])
    return Word(zlib.crc32(stem.encode()), row or known.kin.get(root_of(lower), 0), weight, is_name)


def words_in(text: str) -> list[Word]:
    return [word_of(written) for written in WORD.findall(text)]
