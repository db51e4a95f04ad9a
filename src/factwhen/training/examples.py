"""From labelled documents to batches of windows with their targets."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TypeVar

import numpy as np
from tokenizers import Tokenizer

from factwhen.document import Document, Event, Timex
from factwhen.model.classifier import Reads
from factwhen.model.config import ModelConfig
from factwhen.model.heads import classifiers_of, heads_of
from factwhen.model.heads.head import Lesson
from factwhen.model.queries import Queries, ask
from factwhen.model.windows import Window, plan_windows, tokenise, window_at
from factwhen.training.batches import Example, by_length
from factwhen.training.joining import joined
from factwhen.training.pointers import pointed_in
from factwhen.training.recipe import Recipe, Source

Item = TypeVar("Item")
Mention = TypeVar("Mention", Event, Timex)


def epoch_batches(
    recipe: Recipe, data: Sequence[Sequence[Document]], config: ModelConfig, tokenizer: Tokenizer, epoch: int
) -> list[list[Example]]:
    rng = random.Random(f"{recipe.seed}/{epoch}")
    by_source = [
        [
            example
            for document in joined(share_of(documents, source, recipe.seed, epoch), source.join, rng)
            for example in make_examples(document, source, config, tokenizer)
        ]
        for source, documents in zip(recipe.data, data, strict=True)
    ]
    examples = [*chain(*by_source)] if config.context else _shared(by_source, config)
    rng.shuffle(examples)
    examples.sort(key=lambda example: len(example.ids) // 4)
    batches = list(by_length(examples, recipe.batch_tokens))
    rng.shuffle(batches)
    return batches


def _shared(by_source: Sequence[Sequence[Example]], config: ModelConfig) -> list[Example]:
    """Sources that label the same sentence share its pass through the encoder. A source's own repeats stay apart."""
    reads = {classifier.name: classifier.reads for classifier in classifiers_of(config)}
    merged: dict[tuple[bytes, int], Example] = {}
    for examples in by_source:
        seen: Counter[bytes] = Counter()
        for example in examples:
            key = example.ids.tobytes(), seen[example.ids.tobytes()]
            seen[key[0]] += 1
            merged[key] = _merged(merged[key], example, reads) if key in merged else example
    return list(merged.values())


def _merged(one: Example, other: Example, reads: Mapping[str, Reads]) -> Example:
    spans, pairs = len(one.queries.spans), len(one.queries.distances)
    later = other.queries._replace(
        pair_events=other.queries.pair_events + spans, pair_timexes=other.queries.pair_timexes + spans
    )
    shifts = {Reads.TOKEN: 0, Reads.SPAN: spans, Reads.PAIR: pairs}
    targets = (target._replace(row=target.row + shifts[reads[target.classifier]]) for target in other.targets)
    queries = Queries(*map(np.concatenate, zip(one.queries, later, strict=True)))
    return replace(one, queries=queries, targets=[*one.targets, *targets], pointed=[*one.pointed, *other.pointed])


def share_of(documents: Sequence[Item], source: Source, seed: int, epoch: int) -> list[Item]:
    """This epoch's stretch of an endless run through the documents, so that a share under 1 still sees them all."""
    count = max(1, round(source.share * len(documents)))
    first, last = epoch * count, (epoch + 1) * count
    chosen: list[Item] = []
    for lap in range(first // len(documents), (last - 1) // len(documents) + 1):
        order = random.Random(f"{seed}/{source.name}/{lap}").sample(documents, len(documents))
        chosen += order[max(0, first - lap * len(documents)) : last - lap * len(documents)]
    return chosen


def make_examples(document: Document, source: Source, config: ModelConfig, tokenizer: Tokenizer) -> Iterator[Example]:
    """Each window that teaches some head something."""
    words = tokenise(document, tokenizer)
    windows = plan_windows(
        words, tokenizer, keep=[(e.start, e.end) for e in document.events or ()], context=config.context
    )
    labelled_from = _after_headlines(document) if source.join == 1 and not source.teacher else 0
    for window, events, timexes in zip(
        windows, _by_window(document.events or (), windows), _by_window(document.timexes, windows), strict=True
    ):
        queries, pairs = ask(window, events, timexes)
        lesson = Lesson(
            config=config,
            teaching=source,
            document=document,
            words=words,
            window=window,
            events=events,
            timexes=timexes,
            pairs=pairs,
            labelled_from=labelled_from,
        )
        targets = [target for head in heads_of(config) for target in head.targets(lesson)]
        if (pointed := list(pointed_in(lesson))) or targets:
            yield Example(window.ids, queries, targets, pointed=pointed)


def _by_window(mentions: Sequence[Mention], windows: Sequence[Window]) -> list[list[Mention]]:
    groups: list[list[Mention]] = [[] for _ in windows]
    for mention in mentions if windows else ():
        groups[window_at(windows, mention.start)].append(mention)
    return groups


def _after_headlines(document: Document) -> int:
    """TimeML corpora leave the events of a headline unmarked. Learning that would cost users their headlines."""
    return max(0, document.text.rfind("\n\n", 0, min((event.start for event in document.events or ()), default=0)))
