"""From labelled documents to batches of windows with their targets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from tokenizers import Tokenizer

from factwhen.document import Document, Event, Timex
from factwhen.model import labels
from factwhen.model.labels import Layer
from factwhen.model.model import candidate_pairs
from factwhen.model.windows import Ints, Window, plan_windows, tokenise, window_at
from factwhen.training.anchors import Use, implied_targets, link_target, uses_of_dates
from factwhen.training.hints import (
    Mask,
    is_unrealised,
    profile_from_score,
    profile_mask,
    score_from_profile,
)
from factwhen.training.recipe import Recipe, Source
from factwhen.training.teacher import Taught

IGNORED = -100


@dataclass(frozen=True, slots=True)
class Example:
    """One window. Targets name rows of `spans` and `pairs`, and end with their weight."""

    source: Source
    ids: Ints
    tags: Ints
    """For each token: its event tag, its timex tag and its timex's type, or `IGNORED`."""
    spans: Ints
    pairs: Ints
    scores: list[tuple[int, int, float, float]]
    """Span, head, score, weight."""
    profiles: list[tuple[int, Mask | None, float]]
    """Span, the profiles allowed (None for no factuality), weight."""
    links: list[tuple[int, float]]
    """For each pair: class, weight."""
    implied: list[tuple[int, int, int, float]]
    """Span, implied date, class, weight."""
    taught: list[tuple[int, tuple[float, ...], float]]
    """Span, a teacher's profile logits, weight."""


def epoch_batches(
    recipe: Recipe, data: Sequence[Sequence[Document]], tokenizer: Tokenizer, epoch: int
) -> list[list[Example]]:
    """An epoch's batches: the same for the same seed and epoch, which is what lets a run resume."""
    rng = random.Random(f"{recipe.seed}/{epoch}")
    examples = [
        example
        for source, documents in zip(recipe.data, data, strict=True)
        for document in _joined(_share(documents, source, recipe.seed, epoch), source.join, rng)
        for example in make_examples(document, source, recipe.heads, tokenizer)
    ]
    rng.shuffle(examples)
    examples.sort(key=lambda example: len(example.ids) // 4)
    batches: list[list[Example]] = []
    for example in examples:
        if not batches or (len(batches[-1]) + 1) * len(example.ids) > recipe.batch_tokens:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def _share(documents: Sequence[Document], source: Source, seed: int, epoch: int) -> list[Document]:
    """This epoch's stretch of an endless run through the documents, so that a share under 1 still sees them all."""
    count = max(1, round(source.share * len(documents)))
    first, last = epoch * count, (epoch + 1) * count
    chosen: list[Document] = []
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
            anchors=tuple(a if a.timex is None else replace(a, timex=a.timex + known) for a in event.anchors),
        )
        for event in other.events or ()
    )
    timexes = tuple(replace(timex, start=timex.start + shift, end=timex.end + shift) for timex in other.timexes)
    text = f"{document.text}\n\n{other.text}"
    return replace(document, text=text, events=(document.events or ()) + events, timexes=document.timexes + timexes)


def make_examples(document: Document, source: Source, heads: Sequence[str], tokenizer: Tokenizer) -> list[Example]:
    events = document.events or ()
    words = tokenise(document, tokenizer)
    windows = plan_windows(words, tokenizer, keep=[(event.start, event.end) for event in events])
    uses = uses_of_dates(document, words)
    examples = []
    for number, window in enumerate(windows):
        own = [event for event in events if window_at(windows, event.start) == number]
        timexes = {i: timex for i, timex in enumerate(document.timexes) if window_at(windows, timex.start) == number}
        if own or Layer.EVENTS in source.learn or Layer.TIMEXES in source.learn:
            examples.append(_example(document, source, heads, window, own, timexes, uses))
    return examples


def _example(
    document: Document,
    source: Source,
    heads: Sequence[str],
    window: Window,
    events: list[Event],
    timexes: dict[int, Timex],
    uses: Sequence[Use],
) -> Example:
    dates = {i: timex for i, timex in timexes.items() if timex.type.can_anchor and Layer.ANCHORS in source.learn}
    ranges = [window.words_in(event.start, event.end) for event in events]
    ranges += [window.words_in(timex.start, timex.end) for timex in dates.values()]
    pairs = candidate_pairs(window, ranges, len(events))
    links = [link_target(events[event], list(dates)[timex - len(events)], source) for event, timex, _ in pairs]
    implied = [
        (row, *target)
        for row, event in enumerate(events if Layer.ANCHORS in source.learn and source.implied else ())
        for target in implied_targets(event, window.words[ranges[row][0]].sentence, uses, source)
    ]

    scores: list[tuple[int, int, float, float]] = []
    profiles: list[tuple[int, Mask | None, float]] = []
    taught: list[tuple[int, tuple[float, ...], float]] = []
    for row, event in enumerate(events):
        if isinstance(event, Taught):
            if weight := source.learn.get(Layer.SCORE):
                shared = [(i, event.scores[head]) for i, head in enumerate(heads) if head in event.scores]
                scores += [(row, i, score, weight / (len(shared) - 1) if i else weight) for i, score in shared]
            if Layer.PROFILE in source.learn:
                taught.append((row, event.profile, source.learn[Layer.PROFILE]))
            continue
        if Layer.SCORE in source.learn and event.score is not None:
            local, paragraph = _in_paragraph(event, document.text)
            scale = source.unrealised_scale
            general = event.score * (scale if scale is not None and is_unrealised(local, paragraph) else 1)
            scores.append((row, 0, general, source.learn[Layer.SCORE]))
            if source.head:
                scores.append((row, heads.index(source.head), event.score, source.learn[Layer.SCORE] / 2))
            if source.hints and Layer.PROFILE not in source.learn:
                hint = profile_from_score(local, paragraph, unrealised_is_negative=scale is not None)
                profiles += [] if hint is None else [(row, hint, source.hints)]
        elif source.hints and (score := score_from_profile(event)) is not None:
            scores.append((row, 0, score, source.hints))
        if Layer.PROFILE in source.learn:
            mask = None if event.factuality is None else profile_mask(event.certainty, event.time, event.polarity)
            profiles.append((row, mask, source.learn[Layer.PROFILE]))

    spans = window.bounds[np.array(ranges, dtype=np.int64).reshape(-1, 2)]
    tags = _tags(document, source, window, events, list(timexes.values()))
    rows = np.array(pairs, np.int64).reshape(-1, 3)
    return Example(source, window.ids, tags, spans, rows, scores, profiles, links, implied, taught)


def _in_paragraph(event: Event, text: str) -> tuple[Event, str]:
    before = text[: event.start].rpartition("\n\n")[2]
    paragraph = before + text[event.start :].partition("\n\n")[0]
    return replace(event, start=len(before), end=len(before) + event.end - event.start), paragraph


def _tags(document: Document, source: Source, window: Window, events: list[Event], timexes: list[Timex]) -> Ints:
    tags = np.full((len(window.words), 3), IGNORED, dtype=np.int64)
    layers: list[tuple[Layer, Sequence[Event | Timex]]] = [(Layer.EVENTS, events), (Layer.TIMEXES, timexes)]
    for column, (layer, mentions) in enumerate(layers):
        if layer in source.learn:
            tags[:, column] = labels.OUTSIDE
            for mention in mentions:
                first, last = window.words_in(mention.start, mention.end)
                tags[first, column], tags[first + 1 : last, column] = labels.BEGIN, labels.INSIDE
                if isinstance(mention, Timex):
                    tags[first:last, 2] = labels.TIMEX_TYPES.index(mention.type)
    # TimeML corpora leave the events of a headline unmarked. Learning that would cost users their headlines.
    opening = document.text.rfind("\n\n", 0, min((event.start for event in document.events or ()), default=0))
    if opening > 0 and source.join == 1 and not source.teacher:
        tags[[word.end <= opening for word in window.words], 0] = IGNORED
    padded = np.full((len(window.ids), 3), IGNORED, dtype=np.int64)
    padded[window.bounds[0] : window.bounds[-1]] = np.repeat(tags, np.diff(window.bounds), axis=0)
    return padded
