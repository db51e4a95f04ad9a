"""The paper's splits, and a user's MultiNLI."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from factwhen.corpora.factbank import read_factbank
from factwhen.corpora.overlap import HeldOut
from factwhen.corpora.scored import FOLDERS
from factwhen.document import Document, Span
from factwhen.errors import FactwhenError
from factwhen.formats.tokens import extent, join_tokens

CORPORA = (*FOLDERS, "factbank")
GENERAL = ("factbank", "meantime", "uw", "uds-ih2")
TABLE_5 = ("megaveridicality", "cb")
SPLITS = (1, 2, 3)
NLI_LABELS = ("entailment", "neutral", "contradiction")

Item = TypeVar("Item")


@dataclass(frozen=True)
class Text:
    """One line of a split."""

    text: str
    spans: tuple[Span, ...]
    scores: tuple[float, ...]


@dataclass(frozen=True)
class Pair:
    premise: str
    hypothesis: str
    label: int


def has_split(corpus: str, split: int) -> bool:
    """The general corpora come in one standard split."""
    return split == 1 or corpus not in GENERAL


def read_part(root: Path, corpus: str, split: int, part: str) -> list[Text]:
    if corpus == "factbank":
        return [_text(document) for document in read_factbank(root, part)]
    suffix = f"___split{split}" if split > 1 and has_split(corpus, split) else ""
    return _read_texts(root / "jiang2021" / f"{FOLDERS[corpus]}{suffix}" / f"{part}.jsonl")


def read_whole(root: Path, corpus: str) -> list[Text]:
    """Train, dev and test together, on which Table 5 measures."""
    return _read_texts(root / "jiang2021" / f"{FOLDERS[corpus]}-all" / "test.jsonl")


def unseen(texts: Sequence[Text], held_out: Sequence[Text]) -> list[Text]:
    """The texts that neither are a held-out sentence nor hold one."""
    index = HeldOut(Document(text.text, lang="en") for text in held_out)
    return [text for text in texts if text.text not in index]


def at_most(count: int | None, items: Sequence[Item]) -> list[Item]:
    """A random sample that is the same for every seed and regime."""
    return list(items) if count is None or count >= len(items) else random.Random(0).sample(items, count)


def read_nli(path: Path) -> list[Pair]:
    """JSON lines as MultiNLI's release has them, or as the `datasets` library writes them."""
    pairs = []
    for place, record in _records(path):
        match record:
            case {"gold_label": "-"} | {"label": -1}:  # the annotators did not agree
                continue
            case {"sentence1": str(premise), "sentence2": str(hypothesis), "gold_label": label} if label in NLI_LABELS:
                pairs.append(Pair(premise, hypothesis, NLI_LABELS.index(label)))
            case {"premise": str(premise), "hypothesis": str(hypothesis), "label": int(label)} if 0 <= label <= 2:
                pairs.append(Pair(premise, hypothesis, label))
            case _:
                raise FactwhenError(f"{place}: expected sentence1, sentence2 and a gold_label: {', '.join(NLI_LABELS)}")
    if not pairs:
        raise FactwhenError(f"{path}: no labelled pairs")
    return pairs


def _text(document: Document) -> Text:
    scored = [((event.start, event.end), event.score) for event in document.events or () if event.score is not None]
    return Text(document.text, tuple(span for span, _ in scored), tuple(score for _, score in scored))


def _read_texts(path: Path) -> list[Text]:
    texts = []
    for place, record in _records(path):
        try:
            text, words = join_tokens([enumerate(record["text"].split())])
            spans = tuple(extent(words[i] for i in range(*target["span1"])) for target in record["targets"])
            texts.append(Text(text, spans, tuple(float(target["label"]) for target in record["targets"])))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise FactwhenError(f"{place}: expected a text, and targets with a label and a span1 inside it") from error
    if not any(text.spans for text in texts):
        raise FactwhenError(f"{path}: no targets")
    return texts


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                try:
                    yield f"{path}:{number}", json.loads(line.decode("utf-8-sig"))
                except ValueError as error:
                    raise FactwhenError(f"{path}:{number}: not a line of JSON in UTF-8: {error}") from error
