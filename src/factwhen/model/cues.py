"""The words that drove a verdict, found by leaving out one word at a time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from factwhen.document import Cue, Document, Event, Span
from factwhen.languages import language_of
from factwhen.model.heads import profile, score
from factwhen.model.model import EncoderModel, Model
from factwhen.model.queries import Queries
from factwhen.model.runtime import Floats
from factwhen.model.windows import Window, plan_windows, tokenise, window_at

MOST = 3
WEAKEST = 0.2
"""The least weight of a cue. A weight of 1 is three points of score, or the whole of the value's chance."""
SHARE = 0.4
"""A further cue needs this share of the first one's weight."""
_ALIKE = 0.5


class _Verdicts(NamedTuple):
    scores: Floats
    chances: Floats
    """Of the value that the event was given."""

    def distance(self, other: "_Verdicts") -> Floats:
        return np.asarray(np.abs(self.scores - other.scores) / 3 + np.maximum(0, self.chances - other.chances))


def explain(model: Model, document: Document, wanted: Callable[[Event], bool] = lambda _: True) -> Document:
    """An analysed document with cues on the `wanted` events. It takes a pass of the encoder for each word tried."""
    model, events = model.of(language_of(document)), list(document.events or ())
    words = tokenise(document, model.tokenizer)
    windows = plan_windows(
        words, model.tokenizer, keep=[(e.start, e.end) for e in events], context=model.config.context
    )
    groups: dict[tuple[int, Span], list[int]] = defaultdict(list)
    for i, event in enumerate(events if windows else ()):
        if wanted(event):
            number = window_at(windows, event.start)
            groups[number, _sentence_of(windows[number], event)].append(i)
    for (number, sentence), members in groups.items():
        window = windows[number]
        whole = _judge(model, window, [events[i] for i in members], (0, len(window.words)), [None])[0]
        alone = _judge(model, window, [events[i] for i in members], sentence, [None])[0]
        # A sentence is far cheaper than its window, and serves where it gives the same verdict by itself.
        settled = whole.distance(alone) < _ALIKE
        for stretch, chosen in ((sentence, settled), ((0, len(window.words)), ~settled)):
            if own := [i for i, is_chosen in zip(members, chosen, strict=True) if is_chosen]:
                found = _cues(model, document.text, window, [events[i] for i in own], stretch)
                for i, cues in zip(own, found, strict=True):
                    events[i] = replace(events[i], cues=cues)
    return replace(document, events=tuple(events))


def _sentence_of(window: Window, event: Event) -> Span:
    first, last = window.words_in(event.start, event.end)
    sentences = range(window.words[first].sentence, window.words[last - 1].sentence + 1)
    inside = [i for i, word in enumerate(window.words) if word.sentence in sentences]
    return inside[0], inside[-1] + 1


def _cues(
    model: EncoderModel, text: str, window: Window, events: Sequence[Event], stretch: Span
) -> list[tuple[Cue, ...]]:
    words = window.words
    tried = [i for i in range(*stretch) if any(c.isalpha() or c == "?" for c in text[words[i].start : words[i].end])]
    full, *without = _judge(model, window, events, stretch, [None, *tried])
    weights = np.array([full.distance(verdicts) for verdicts in without]).reshape(len(tried), len(events))
    found = []
    for column, event in enumerate(events):
        first, last = window.words_in(event.start, event.end)
        rows = [row for row in np.argsort(-weights[:, column]) if last - first > 1 or tried[row] != first][:MOST]
        cues = []
        for row in rows:
            if weights[row, column] >= max(WEAKEST, SHARE * weights[rows[0], column]):
                word, effect = words[tried[row]], float(full.scores[column] - without[row].scores[column])
                cues.append(Cue(word.start, word.end, text[word.start : word.end], effect=round(effect, 2) + 0.0))
        found.append(tuple(cues))
    return found


def _judge(
    model: EncoderModel, window: Window, events: Sequence[Event], stretch: Span, left_out: Sequence[int | None]
) -> list[_Verdicts]:
    """The events as read in a stretch of the window's words, once without each of the words `left_out`."""
    keep = np.ones(len(window.ids), dtype=bool)
    if stretch != (0, len(window.words)):
        opening, closing = window.special
        keep[opening : window.bounds[stretch[0]]] = keep[window.bounds[stretch[1]] : len(keep) - closing] = False
    masks = np.tile(keep, (len(left_out), 1))
    for mask, word in zip(masks, left_out, strict=True):
        if word is not None:
            mask[window.bounds[word] : window.bounds[word + 1]] = False
    spans = window.bounds[np.array([window.words_in(event.start, event.end) for event in events])]
    values = [profile.VALUES.index(event.factuality) for event in events]
    verdicts = []
    for mask, encoding in zip(masks, model.runtime.encode([window.ids[mask] for mask in masks]), strict=True):
        outputs = model.runtime.judge(encoding.states, Queries(np.cumsum([0, *mask], dtype=np.int64)[spans]))
        scores = chances = np.zeros(len(events), dtype=np.float32)
        if score.LAYER in model.config.layers:
            scores = score.scores(outputs).clip(-3, 3)
        if profile.LAYER in model.config.layers:
            chances = profile.value_chances(outputs[profile.JUDGE.name])[range(len(events)), values]
        verdicts.append(_Verdicts(scores, chances))
    return verdicts
