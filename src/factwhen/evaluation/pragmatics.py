"""The behavioural suite: model-labelled contrast sets. The shipped models' training text has its triggers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from factwhen.corpora.marked import read_marked
from factwhen.document import Document
from factwhen.evaluation import intervals
from factwhen.evaluation.report import Figure
from factwhen.languages import LANGUAGES
from factwhen.model.heads import score
from factwhen.model.model import Model

NAME = "pragmatics"
SUITE = Path(__file__).parent.parent / "corpora" / NAME
MARGIN = 1.0
"""An item is right if its score lies at least this far on the right side of zero."""


def read_suite(split: str, lang: str) -> list[Document]:
    """Each document has one event, its target."""
    documents = read_marked(SUITE / f"{lang}-{split}.txt", lang)
    return [replace(d, events=(d.events[i],)) for d in documents if d.events for i in d.meta["targets"]]


def evaluate_suite(model: Model, split: str) -> Iterator[Figure]:
    """The share of items that are right, in each language: of all, and by phenomenon."""
    for lang in LANGUAGES if score.LAYER in model.config.layers else ():
        gold = read_suite(split, lang)
        expected = np.array([event.score for document in gold for event in document.events or ()], dtype=float)
        scores = np.array([reading.events[0].score for reading in model.read(gold)], dtype=float)
        is_right = scores * np.sign(expected) >= MARGIN
        phenomena = np.array([document.meta["phenomenon"] for document in gold])
        for name in ("all", *dict.fromkeys(phenomena.tolist())):
            chosen = is_right if name == "all" else is_right[phenomena == name]
            share = intervals.ratio(chosen, np.ones(len(chosen)))
            yield Figure(f"{NAME}-{lang}", split, name, share, len(chosen), None, is_model_labelled=True)
