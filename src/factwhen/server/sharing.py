"""One model for many requests. Each sees it through a wrapper that waits for its turn before every small step."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, cast

from factwhen.analyzer import Analyzer
from factwhen.languages import LANGUAGES
from factwhen.model.loading import ModelPair
from factwhen.model.model import EncoderModel, Model
from factwhen.server.turns import Turn

Spend = Callable[[int], None]
"""Is told how many tokens the encoder is about to read, and may refuse by raising."""


class _Cores:
    """Bounds the passes of the encoder under way, since one may outlast many slices.

    Short requests have places of their own, so that they never wait for a long one's pass to end.
    """

    def __init__(self, passes: int) -> None:
        self.passes = passes
        self._short, self._long = threading.Semaphore(passes), threading.Semaphore(passes)

    def run(self, turn: Turn, work: Callable[[], list[Any]]) -> list[Any]:
        while True:
            turn.wait()
            with self._long if turn.is_long else self._short:
                if turn.may_run.is_set() and not turn.is_over:
                    return work()


class SharedModel:
    def __init__(self, model: Model, head: str, threads: int) -> None:
        model.config.check_head(head)
        self._model, self._head = model, head
        self._for_windows, self._for_batches = _Cores(threads), _Cores(1)
        self._loading = {code: threading.Lock() for code in LANGUAGES}

    def analyzer(self, turn: Turn, spend: Spend = lambda _: None) -> Analyzer:
        """It gives the library's results, in this request's turns."""

        def in_turns(model: EncoderModel, spend: Spend = spend) -> EncoderModel:
            # A runtime that pads windows into batches spreads each batch over all the cores by itself.
            batch = getattr(model.runtime, "BATCH", 1)
            cores = self._for_batches if batch > 1 else self._for_windows
            runtime = _RuntimeInTurns(model.runtime, turn, spend, cores, batch)
            return replace(
                model,
                tokenizer=cast(Any, _InTurns(model.tokenizer, turn)),
                runtime=cast(Any, runtime),
                ranker=model.ranker and cast(Any, _InTurns(model.ranker, turn)),
                labeller=model.labeller and cast(Any, _InTurns(model.labeller, turn)),
                lender=model.lender and in_turns(model.lender, lambda _: None),
            )

        if isinstance(self._model, EncoderModel):
            return Analyzer(in_turns(self._model), self._head)
        return Analyzer(ModelPair(self._model.config, lambda code: in_turns(self._part(code))), self._head)

    def _part(self, code: str) -> EncoderModel:
        """A language's model is loaded at its first text, and two requests must not both load it."""
        with self._loading[code]:
            return self._model.of(LANGUAGES[code])


class _InTurns:
    def __init__(self, wrapped: Any, turn: Turn) -> None:
        self._wrapped, self._turn = wrapped, turn

    def __getattr__(self, name: str) -> Any:
        self._turn.wait()
        return getattr(self._wrapped, name)


class _RuntimeInTurns(_InTurns):
    """A runtime takes hundreds of windows at once, and cannot be stopped among them."""

    def __init__(self, wrapped: Any, turn: Turn, spend: Spend, cores: _Cores, batch: int) -> None:
        super().__init__(wrapped, turn)
        self._spend, self._cores, self._batch = spend, cores, batch

    def encode(self, windows: Iterable[Any]) -> Iterator[Any]:
        paid = self._paid(windows)
        return self._in_batches(list(paid)) if self._batch > 1 else self._one_by_one(paid)

    def _paid(self, windows: Iterable[Any]) -> Iterator[Any]:
        for window in windows:
            self._spend(len(window))
            yield window

    def _one_by_one(self, windows: Iterable[Any]) -> Iterator[Any]:
        pool = ThreadPoolExecutor(self._cores.passes)
        try:
            yield from pool.map(lambda window: self._step([window])[0], windows)
        finally:
            pool.shutdown(cancel_futures=True)

    def _in_batches(self, windows: list[Any]) -> Iterator[Any]:
        """Padding moves a result's last digits, so these are the very batches that the runtime would make."""
        by_length = sorted(range(len(windows)), key=lambda i: len(windows[i]))
        encodings: dict[int, Any] = {}
        for first in range(0, len(windows), self._batch):
            batch = by_length[first : first + self._batch]
            encodings.update(zip(batch, self._step([windows[i] for i in batch]), strict=True))
        return (encodings[i] for i in range(len(windows)))

    def _step(self, windows: list[Any]) -> list[Any]:
        return self._cores.run(self._turn, lambda: list(self._wrapped.encode(windows)))
