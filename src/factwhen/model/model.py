"""Running a model over documents: windows in, mentions with their judgements out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, tee
from typing import NamedTuple, Protocol

from tokenizers import Tokenizer

from factwhen.document import Document, Event, Timex
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.model.classifier import Reads
from factwhen.model.config import GENERAL, ModelConfig
from factwhen.model.heads import anchors, heads_of, profile
from factwhen.model.heads.head import Head, Mention, Passage
from factwhen.model.queries import ask
from factwhen.model.riders import Labeller, Ranker
from factwhen.model.runtime import Encoding, Runtime
from factwhen.model.windows import Window, plan_windows, tokenise, window_at
from factwhen.model.words import Words

WINDOWS_AT_ONCE = 256


@dataclass(slots=True)
class Reading:
    """What the model makes of a document, before any calendar arithmetic."""

    mentions: list[Mention] = field(default_factory=list)
    """The given events in their given order, or else those found."""
    timexes: list[Timex] = field(default_factory=list)
    unasked: list[Mention] = field(default_factory=list)
    """Where events were given, those that the model finds by itself."""
    words: Words | None = None
    """For the ranker. None for a text without words or events, and for a model that anchors nothing."""
    role_words: Words | None = None
    """For the role labeller, which may read another encoder. None also for a model without profiles."""

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(mention.event for mention in self.mentions)


class Model(Protocol):
    @property
    def config(self) -> ModelConfig: ...

    def read(self, documents: Sequence[Document], head: str = GENERAL) -> Iterator[Reading]: ...

    def of(self, language: Language) -> "EncoderModel":
        """The part that reads this language."""


class _Job(NamedTuple):
    window: Window
    given: list[int]
    """The given events that it answers for."""


@dataclass(frozen=True)
class EncoderModel:
    """One encoder under its heads."""

    config: ModelConfig
    tokenizer: Tokenizer
    runtime: Runtime
    ranker: Ranker | None = None
    labeller: Labeller | None = None
    lender: "EncoderModel | None" = None
    """The model whose states a borrowed ranker or labeller reads."""

    def of(self, language: Language) -> "EncoderModel":
        return self

    def read(self, documents: Sequence[Document], head: str = GENERAL) -> Iterator[Reading]:
        passes = self._encode(job for document in documents for job in [*self._plan(document), None])
        for document in documents:
            reading = Reading([Mention(Event(event.start, event.end, event.text)) for event in document.events or ()])
            words = []
            for job, encoding in iter(passes.__next__, None):
                if self._has_riders:
                    words.append(Words.of(job.window, encoding.states))
                passage = Passage(self.config, head, document.text, language_of(document), job.window)
                for finder in self._finders:
                    finder.decode(passage, encoding.tags)
                reading.timexes += passage.timexes
                if document.events is None:
                    reading.mentions += passage.mentions
                else:
                    reading.unasked += passage.mentions
                    passage.mentions = [reading.mentions[i] for i in job.given] + passage.mentions
                if passage.mentions and self._judges:
                    self._judge(passage, encoding)
            if words and reading.mentions:
                self._share(Words.joined(words), document, reading)
            yield reading

    def _share(self, own: Words, document: Document, reading: Reading) -> None:
        lent = self.lender._words(document) if self.lender else None
        if anchors.LAYER in self.config.layers:
            reading.words = lent if self.ranker and self.ranker.is_borrowed else own
        if profile.LAYER in self.config.layers:
            reading.role_words = lent if self.labeller and self.labeller.is_borrowed else own

    def _words(self, document: Document) -> Words | None:
        passes = filter(None, self._encode(iter(self._plan(document))))
        words = [Words.of(job.window, encoding.states) for job, encoding in passes]
        return Words.joined(words) if words else None

    @cached_property
    def _has_riders(self) -> bool:
        return not {anchors.LAYER, profile.LAYER}.isdisjoint(self.config.layers)

    @cached_property
    def _finders(self) -> list[Head]:
        return [head for head in heads_of(self.config) if head.classifiers(self.config)[0].reads == Reads.TOKEN]

    @cached_property
    def _judges(self) -> list[Head]:
        return [head for head in heads_of(self.config) if head not in self._finders]

    def _encode(self, jobs: Iterator[_Job | None]) -> Iterator[tuple[_Job, Encoding] | None]:
        """None ends a document. Jobs come and go one by one, so the Python around them runs while the encoder does."""
        for first in jobs:
            batch, ahead = tee(chain([first], islice(jobs, WINDOWS_AT_ONCE - 1)))
            encodings = iter(self.runtime.encode(job.window.ids for job in ahead if job))
            yield from ((job, next(encodings)) if job else None for job in batch)

    def _plan(self, document: Document) -> list[_Job]:
        spans = [(event.start, event.end) for event in document.events or ()]
        words = tokenise(document, self.tokenizer)
        windows = plan_windows(words, self.tokenizer, keep=spans, context=self.config.context)
        jobs = [_Job(window, []) for window in windows]
        for i, (start, _) in enumerate(spans if windows else ()):
            jobs[window_at(windows, start)].given.append(i)
        return jobs

    def _judge(self, passage: Passage, encoding: Encoding) -> None:
        queries, passage.pairs = ask(passage.window, [mention.event for mention in passage.mentions], passage.timexes)
        outputs = self.runtime.judge(encoding.states, queries)
        for row, mention in enumerate(passage.mentions):
            mention.outputs, mention.row = outputs, row
            mention.sentence = passage.window.sentence_at(mention.event.start)
        for judge in self._judges:
            judge.decode(passage, outputs)
