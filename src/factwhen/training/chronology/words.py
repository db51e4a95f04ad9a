"""The vectors of the commonest words, each as a sentence encoder reads it alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
import wordfreq
from torch import Tensor
from torch.nn.functional import normalize

from factwhen.chronology.vocabulary import WORD, root_of
from factwhen.model.hub import pretrained

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
COUNTS = {"en": 32_000, "it": 22_000}
WIDTH = 128
_BATCH = 256
_SHARED = 6000
"""So many English words align the two encoders."""
_USUAL = 0.25
"""A word is no name if this share of its uses is in lower case."""


def write_words(texts: Iterable[str], path: Path) -> None:
    """`texts` show which words are written in lower case.

    The English encoder knows rare English words far better, so its vectors are turned into the other's space.
    """
    listed = {lang: [own for own in wordfreq.top_n_list(lang, n) if own.isalpha()] for lang, n in COUNTS.items()}
    zipfs = {lang: {own: wordfreq.zipf_frequency(own, lang) for own in words} for lang, words in listed.items()}
    english = [own for own in listed["en"] if zipfs["en"][own] >= zipfs["it"].get(own, 0)]
    italian = [own for own in listed["it"] if zipfs["it"][own] > zipfs["en"].get(own, 0)]
    shared = english[:_SHARED]
    both, pieces = _encoded([*shared, *italian], MULTILINGUAL)
    own, own_pieces = _encoded(english, ENGLISH)
    left, _, right = torch.linalg.svd(own[: len(shared)].T @ both[: len(shared)])
    vectors = torch.cat(
        [
            _with_kin(english, own @ left @ right, own_pieces),
            _with_kin(italian, both[len(shared) :], pieces[len(shared) :]),
        ]
    )
    words = [*english, *italian]
    commonness = [max(each.get(word, 0) for each in zipfs.values()) for word in words]
    written = Counter(word for text in texts for word in WORD.findall(text))
    usual = [written[word] > _USUAL * (written[word] + written[word.capitalize()]) for word in words]
    np.savez_compressed(
        path,
        words=np.frombuffer("\n".join(["", *words]).encode(), dtype=np.uint8),
        vectors=np.vstack([np.zeros(WIDTH), 127 * vectors.numpy()]).round().astype(np.int8),
        zipfs=(10 * np.array([0, *commonness])).round().astype(np.int8),
        usual=np.array([False, *usual]),
    )


@torch.no_grad()
def _encoded(words: Sequence[str], name: str) -> tuple[Tensor, Tensor]:
    """With the number of each word's pieces."""
    encoder, tokenizer = pretrained(name)
    ids = tokenizer(list(words))["input_ids"]
    states = torch.zeros(len(words), encoder.config.hidden_size)
    for _, alike in groupby(sorted(range(len(ids)), key=lambda i: len(ids[i])), key=lambda i: len(ids[i])):
        for batch in torch.tensor(list(alike)).split(_BATCH):
            states[batch] = encoder.eval()(torch.tensor([ids[i] for i in batch])).last_hidden_state.mean(1)
    return _whitened(states), torch.tensor([len(own) - 2 for own in ids])


def _whitened(states: Tensor) -> Tensor:
    """Halfway, so that the few directions which all words share do not decide every likeness."""
    centred = normalize(states, dim=1)
    centred -= centred.mean(0)
    _, spreads, axes = torch.linalg.svd(centred, full_matrices=False)
    return normalize(centred @ axes[:WIDTH].T / spreads[:WIDTH].sqrt(), dim=1)


def _with_kin(words: Sequence[str], vectors: Tensor, pieces: Tensor) -> Tensor:
    """An encoder reads a word of many pieces by its spelling, so such a word leans on the others of its root."""
    kinds = torch.from_numpy(np.unique([root_of(word) for word in words], return_inverse=True)[1])
    weighted = vectors / pieces[:, None] ** 3
    return normalize(weighted + 0.5 * torch.zeros_like(weighted).index_add(0, kinds, weighted)[kinds], dim=1)
