"""What a regime's heads learn from. As in the paper, the encoder reads each text whole, as its corpus spells it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from factwhen.errors import FactwhenError
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.heads import score
from factwhen.model.heads.head import CrossEntropy, Target
from factwhen.model.queries import Queries
from factwhen.paper.regimes.data import NLI_LABELS, Pair, Text
from factwhen.paper.regimes.recipe import Settings
from factwhen.training.batches import Example

NLI_HEAD = "nli"
MAX_TOKENS = 512
_POOL = 16
"""So many batches are drawn together and cut by length, which saves padding."""


@dataclass(frozen=True)
class Task:
    """What one head learns from."""

    train: Sequence[Example]
    dev: Sequence[Example]
    batch_size: int


def classifier(head: str, settings: Settings) -> Classifier:
    """Each head pools spans by weights of its own."""
    kind = Classifier(head, Reads.SPAN, {"label": len(NLI_LABELS)}) if head == NLI_HEAD else score.classifier(head)
    return replace(kind, name=head, pooling=head, width=settings.head_width, dropout=settings.head_dropout)


def scored(tokenizer: Any, head: str, texts: Sequence[Text]) -> list[Example]:
    examples = []
    for text in texts:
        encoded = tokenizer(text.text, return_offsets_mapping=True, return_token_type_ids=True)
        offsets = encoded["offset_mapping"]
        if len(offsets) > MAX_TOKENS:
            raise FactwhenError(f"the text {text.text[:40]!r}... has {len(offsets)} tokens, over {MAX_TOKENS}")
        spans = []
        for start, end in text.spans:
            inside = [i for i, (first, last) in enumerate(offsets) if first < end and start < last]
            if not inside:
                raise FactwhenError(f"the encoder has no token for {text.text[start:end]!r} in {text.text[:40]!r}")
            spans.append((inside[0], inside[-1] + 1))
        if spans:
            targets = [Target(head, score.loss, row, float(gold), 1.0) for row, gold in enumerate(text.scores)]
            examples.append(_example(encoded, spans, targets))
    return examples


def paired(tokenizer: Any, pairs: Sequence[Pair]) -> list[Example]:
    """The span is the first token, as in BERT's own classification of pairs."""
    return [
        _example(
            tokenizer(
                pair.premise, pair.hypothesis, truncation=True, max_length=MAX_TOKENS, return_token_type_ids=True
            ),
            [(0, 1)],
            [Target(NLI_HEAD, CrossEntropy("label"), 0, pair.label, 1.0)],
        )
        for pair in pairs
    ]


def _example(encoded: Any, spans: Sequence[tuple[int, int]], targets: Sequence[Target]) -> Example:
    ids, segments = (np.array(encoded[key], dtype=np.int64) for key in ("input_ids", "token_type_ids"))
    return Example(ids, Queries(np.array(spans, dtype=np.int64)), targets, segments)


def epoch_batches(tasks: Sequence[Task], generator: random.Random) -> list[list[Example]]:
    """Every example once, so that corpora come up in proportion to their size. A batch has one head."""
    batches = []
    for task in tasks:
        shuffled, size = generator.sample(task.train, len(task.train)), task.batch_size
        for first in range(0, len(shuffled), _POOL * size):
            pool = sorted(shuffled[first : first + _POOL * size], key=lambda example: len(example.ids))
            batches += [pool[i : i + size] for i in range(0, len(pool), size)]
    generator.shuffle(batches)
    return batches
