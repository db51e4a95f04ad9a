"""From labelled documents to batches of windows with their targets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from tokenizers import Tokenizer

from factwhen.document import Document
from factwhen.model.config import ModelConfig
from factwhen.model.heads import heads_of
from factwhen.model.heads.head import Lesson
from factwhen.model.queries import ask
from factwhen.model.windows import plan_windows, tokenise, window_at
from factwhen.training.batches import Example, by_length
from factwhen.training.recipe import Recipe, Source

Item = TypeVar("Item")


def epoch_batches(
    recipe: Recipe, data: Sequence[Sequence[Document]], config: ModelConfig, tokenizer: Tokenizer, epoch: int
) -> list[list[Example]]:
    rng = random.Random(f"{recipe.seed}/{epoch}")
    examples = [
        example
        for source, documents in zip(recipe.data, data, strict=True)
        for document in _joined(share_of(documents, source, recipe.seed, epoch), source.join, rng)
        for example in make_examples(document, source, config, tokenizer)
    ]
    rng.shuffle(examples)
    examples.sort(key=lambda example: len(example.ids) // 4)
    batches = list(by_length(examples, recipe.batch_tokens))
    rng.shuffle(batches)
    return batches


def share_of(documents: Sequence[Item], source: Source, seed: int, epoch: int) -> list[Item]:
    """This epoch's stretch of an endless run through the documents, so that a share under 1 still sees them all."""
    count = max(1, round(source.share * len(documents)))
    first, last = epoch * count, (epoch + 1) * count
    chosen: list[Item] = []
    for lap in range(first // len(documents), (last - 1) // len(documents) + 1):
        order = random.Random(f"{seed}/{source.name}/{lap}").sample(documents, len(documents))
        chosen += order[max(0, first - lap * len(documents)) : last - lap * len(documents)]
    return chosen


def _joined(documents: list[Document], most: int, rng: random.Random) -> Iterator[Document]:
    """Runs of one-sentence documents as one text: in use, a sentence shares its window with others."""
    first = 0
    while first < len(documents):
        joined, *rest = documents[first : first + rng.choice((1, 1, rng.randint(1, most), most))]
        first += 1 + len(rest)
        for document in rest:
            joined = _append(joined, document)
        yield joined


def _append(document: Document, other: Document) -> Document:
    shift, known = len(document.text) + 2, len(document.timexes)
    events = tuple(
        replace(
            event,
            start=event.start + shift,
            end=event.end + shift,
            # The heads learn no more of an event's time than its anchors.
            denial_time=None,
            bounds=(),
            anchors=tuple(a if a.timex is None else replace(a, timex=a.timex + known) for a in event.anchors),
        )
        for event in other.events or ()
    )
    timexes = tuple(replace(timex, start=timex.start + shift, end=timex.end + shift) for timex in other.timexes)
    text = f"{document.text}\n\n{other.text}"
    return replace(document, text=text, events=(document.events or ()) + events, timexes=document.timexes + timexes)


def make_examples(document: Document, source: Source, config: ModelConfig, tokenizer: Tokenizer) -> Iterator[Example]:
    """Each window that teaches some head something."""
    words = tokenise(document, tokenizer)
    windows = plan_windows(words, tokenizer, keep=[(event.start, event.end) for event in document.events or ()])
    labelled_from = _after_headlines(document) if source.join == 1 and not source.teacher else 0
    for number, window in enumerate(windows):
        events = [event for event in document.events or () if window_at(windows, event.start) == number]
        timexes = [timex for timex in document.timexes if window_at(windows, timex.start) == number]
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
        if targets := [target for head in heads_of(config) for target in head.targets(lesson)]:
            yield Example(window.ids, queries, targets)


def _after_headlines(document: Document) -> int:
    """TimeML corpora leave the events of a headline unmarked. Learning that would cost users their headlines."""
    return max(0, document.text.rfind("\n\n", 0, min((event.start for event in document.events or ()), default=0)))
