"""Running a model over documents: windows in, spans with their judgements out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, tee
from typing import NamedTuple, Protocol

import numpy as np
from tokenizers import Tokenizer

from factwhen.document import Document, Event, Span, Timex, factuality_of
from factwhen.languages.language import Language
from factwhen.model import labels
from factwhen.model.decoding import NO_PROFILE, decode_links, decode_profiles, decode_spans, value_chances, word_logits
from factwhen.model.folder import ModelConfig
from factwhen.model.labels import Layer
from factwhen.model.runtime import Encoding, Floats, Runtime
from factwhen.model.windows import Window, plan_windows, tokenise, window_at
from factwhen.timex.links import Link, Linked

WINDOWS_AT_ONCE = 256
TIMEX_CHANCE = 0.25
"""Under a half, since the grammar can drop a span that is no date, but cannot add one. Chosen on dev sets."""

_Job = tuple[Window, list[int]]
"""A window, with the given events that it answers for."""


class Outputs(NamedTuple):
    """The heads' raw outputs for one event."""

    scores: Floats
    profile: Floats


@dataclass(slots=True)
class Reading:
    """What the model makes of a document, before any calendar arithmetic."""

    events: list[Event] = field(default_factory=list)
    timexes: list[Timex] = field(default_factory=list)
    linked: dict[int, Linked] = field(default_factory=dict)
    unasked: list[Event] = field(default_factory=list)
    """Where events were given, the model's own around the dates. Links number them after `events`."""
    outputs: dict[int, Outputs] = field(default_factory=dict)
    """By the event's number."""

    def score(self, event: int, head: int) -> float:
        return round(min(3.0, max(-3.0, float(self.outputs[event].scores[head]))), 2) + 0.0


class Model(Protocol):
    @property
    def config(self) -> ModelConfig: ...

    def read(self, documents: Sequence[Document], head: str = labels.GENERAL) -> Iterator[Reading]:
        """Each document needs its `lang`. Given events come back in their given order."""

    def of(self, language: Language) -> "EncoderModel":
        """The part that reads this language."""


@dataclass(frozen=True)
class EncoderModel:
    """One encoder under its heads."""

    config: ModelConfig
    tokenizer: Tokenizer
    runtime: Runtime

    def of(self, language: Language) -> "EncoderModel":
        return self

    def read(self, documents: Sequence[Document], head: str = labels.GENERAL) -> Iterator[Reading]:
        passes = self._encode(job for document in documents for job in [*self._plan(document), None])
        for document in documents:
            reading = Reading(events=list(document.events or ()))
            for window, given, encoding in iter(passes.__next__, None):
                timexes = self._find_timexes(document.text, window, encoding, reading)
                finds = Layer.EVENTS in self.config.layers and (document.events is None or reading.timexes)
                events = given + _find_events(document, window, encoding, reading) if finds else given
                if events:
                    self._judge(window, encoding, reading, events, timexes, head)
            if document.events is not None:
                asked = len(document.events)
                reading.events, reading.unasked = reading.events[:asked], reading.events[asked:]
            yield reading

    def _encode(self, jobs: Iterator[_Job | None]) -> Iterator[tuple[Window, list[int], Encoding] | None]:
        """None ends a document. Jobs come and go one by one, so the Python around them runs while the encoder does."""
        for first in jobs:
            batch, ahead = tee(chain([first], islice(jobs, WINDOWS_AT_ONCE - 1)))
            encodings = iter(self.runtime.encode(job[0].ids for job in ahead if job))
            yield from (job and (*job, next(encodings)) for job in batch)

    def _plan(self, document: Document) -> Iterator[_Job]:
        spans = [(event.start, event.end) for event in document.events or ()]
        words = tokenise(document, self.tokenizer)
        windows = plan_windows(words, self.tokenizer, keep=spans)
        given: list[list[int]] = [[] for _ in windows]
        for i, (start, _) in enumerate(spans if windows else ()):
            given[window_at(windows, start)].append(i)
        return zip(windows, given, strict=True)

    def _find_timexes(self, text: str, window: Window, encoding: Encoding, reading: Reading) -> list[int]:
        if Layer.TIMEXES not in self.config.layers:
            return []
        logits = word_logits(window, encoding.tags)
        known = len(reading.timexes)
        for first, last in decode_spans(logits[:, labels.TIMEX_TAGS], window.words, TIMEX_CHANCE):
            start, end = window.words[first].start, window.words[last - 1].end
            kind = labels.TIMEX_TYPES[int(logits[first:last, labels.TYPE_TAGS].sum(axis=0).argmax())]
            reading.timexes.append(Timex(start, end, text[start:end], type=kind))
        return list(range(known, len(reading.timexes)))

    def _judge(
        self, window: Window, encoding: Encoding, reading: Reading, events: list[int], timexes: list[int], head: str
    ) -> None:
        mentions: list[Event | Timex] = [*(reading.events[i] for i in events), *(reading.timexes[i] for i in timexes)]
        ranges = [window.words_in(mention.start, mention.end) for mention in mentions]
        pairs = candidate_pairs(window, ranges, len(events))
        judgements = self.runtime.judge(
            encoding.states, window.bounds[np.array(ranges)], np.array(pairs, dtype=np.int64).reshape(-1, 3)
        )
        has_score, has_profile = Layer.SCORE in self.config.layers, Layer.PROFILE in self.config.layers
        chances = value_chances(judgements.profiles, self.config.temperature).tolist()
        profiles = decode_profiles(judgements.profiles, judgements.scores[:, 0] * has_score)
        for row, i in enumerate(events):
            reading.outputs[i] = Outputs(judgements.scores[row], judgements.profiles[row])
            certainty, time, polarity = profiles[row] if has_profile else NO_PROFILE
            confidence = chances[row][labels.VALUES.index(factuality_of(certainty, time, polarity))]
            event = reading.events[i]
            reading.events[i] = Event(
                event.start,
                event.end,
                event.text,
                score=reading.score(i, self.config.heads.index(head)) if has_score else None,
                certainty=certainty,
                time=time,
                polarity=polarity,
                confidence=round(confidence, 3) if has_profile else None,
            )
            reading.linked[i] = Linked(reading.events[i], window.words[ranges[row][0]].sentence)
        if Layer.ANCHORS in self.config.layers:
            for (row, timex, _), link in zip(pairs, decode_links(judgements.links), strict=True):
                reading.linked[events[row]].links.append(Link(reading.timexes[timexes[timex - len(events)]], *link))
            implied = iter(decode_links(judgements.implied.reshape(-1, len(labels.LINKS))))
            for i in events:
                reading.linked[i].links += [Link(target, *next(implied)) for target in labels.IMPLIED]


def _find_events(document: Document, window: Window, encoding: Encoding, reading: Reading) -> list[int]:
    known = len(reading.events)
    for first, last in decode_spans(word_logits(window, encoding.tags)[:, labels.EVENT_TAGS], window.words):
        start, end = window.words[first].start, window.words[last - 1].end
        if any(character.isalpha() for character in document.text[start:end]):
            reading.events.append(Event(start, end, document.text[start:end]))
    return list(range(known, len(reading.events)))


def candidate_pairs(window: Window, ranges: Sequence[Span], events: int) -> list[tuple[int, int, int]]:
    """Every event with every timex of its sentence. `ranges` holds that many events' words, then the timexes'."""
    sentences = [window.words[first].sentence for first, _ in ranges]
    return [
        (event, timex, labels.distance_bucket(ranges[event], ranges[timex]))
        for event in range(events)
        for timex in range(events, len(ranges))
        if sentences[event] == sentences[timex]
    ]
