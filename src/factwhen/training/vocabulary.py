"""Cutting a multilingual vocabulary down to English and Italian. Most of a small encoder's size is its vocabulary."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import wordfreq
from tokenizers import Tokenizer

from factwhen.errors import FactwhenError
from factwhen.languages import LANGUAGES
from factwhen.model.folder import plain_tokenizer

_WORDS = 150_000


def trim_vocabulary(tokenizer: Tokenizer, size: int, needed: Iterable[int]) -> tuple[Tokenizer, list[int]]:
    """A tokenizer of at most `size` pieces, or those `needed` if they are more; and each new id's old id.

    The rest are the pieces that the two languages' words use most. Every Latin letter and common symbol stays, so a
    rarer word is cut into shorter pieces and is never unknown.
    """
    spec = json.loads(tokenizer.to_str())
    if spec["model"]["type"] != "Unigram":
        raise FactwhenError(f"'vocabulary' trims Unigram tokenizers only, and this one is {spec['model']['type']}")
    pieces = spec["model"]["vocab"]
    kept = {*needed, *(token["id"] for token in spec["added_tokens"] if token["id"] < len(pieces))}
    kept |= {i for i, (piece, _) in enumerate(pieces) if _is_basic(piece.removeprefix("▁"))}
    use: dict[int, float] = defaultdict(float)
    for lang in LANGUAGES:
        frequencies = wordfreq.get_frequency_dict(lang)
        words = wordfreq.top_n_list(lang, _WORDS)
        for spell, weight in ((str.lower, 1.0), (str.capitalize, 0.3), (str.upper, 0.01)):
            encodings = tokenizer.encode_batch([spell(word) for word in words], add_special_tokens=False)
            for word, encoding in zip(words, encodings, strict=True):
                for token in encoding.ids:
                    use[token] += weight * frequencies[word]
    kept.update(sorted(use.keys() - kept, key=lambda token: (-use[token], token))[: max(0, size - len(kept))])

    old_ids = sorted(kept)
    new_id = {old: new for new, old in enumerate(old_ids)}
    spec["model"]["vocab"] = [pieces[old] for old in old_ids]
    spec["model"]["unk_id"] = new_id[spec["model"]["unk_id"]]
    spec["added_tokens"] = [t | {"id": new_id[t["id"]]} for t in spec["added_tokens"] if t["id"] in new_id]
    for token in spec["post_processor"]["special_tokens"].values():
        token["ids"] = [new_id[old] for old in token["ids"]]
    return plain_tokenizer(json.dumps(spec)), old_ids


def _is_basic(piece: str) -> bool:
    """A single Latin or Greek letter or symbol, or a short run of digits and punctuation."""
    if len(piece) == 1:
        return ord(piece) < 0x400 or unicodedata.category(piece)[0] in "PS"
    return len(piece) <= 4 and piece.isascii() and not any(character.isalpha() for character in piece)
