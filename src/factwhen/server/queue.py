"""A bounded number of requests share the model, the rest are refused, and those whose clients leave are dropped."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar

from fastapi import HTTPException, Request

from factwhen.server.turns import Rota, Turn

Result = TypeVar("Result")

SLICE_SECONDS = 0.025
LARGE = 32_768
"""Bytes. Work in progress takes some hundred times its body's size in memory, so only a few larger ones may begin."""


class Queue:
    def __init__(self, most_waiting: int) -> None:
        self._room = most_waiting + 1
        self._threads = ThreadPoolExecutor(self._room, "request")
        self._rota = Rota()
        self._lanes: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._timer: asyncio.TimerHandle | None = None
        self.size = 0
        """Requests that are running or waiting."""

    async def run(self, request: Request, size: int, work: Callable[[Turn], Result]) -> Result:
        """The result of some work on a body of this size, which has been read whole."""
        if self.size >= self._room:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        self.size += 1
        working = asyncio.create_task(self._work(size, work))
        leaving = asyncio.create_task(_departure(request))
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            if working.cancel():
                await asyncio.wait((working,))
            self.size -= 1
        if working.cancelled():
            raise HTTPException(408, "the client left")
        return working.result()

    async def _work(self, size: int, work: Callable[[Turn], Result]) -> Result:
        turn = Turn(size)

        def begin() -> Result:
            turn.wait()
            return work(turn)

        # A lane holds the bodies within a factor of two, so no request waits for the whole of a much larger one.
        async with self._lanes[size.bit_length()] if size >= LARGE else nullcontext():
            thread = asyncio.get_running_loop().run_in_executor(self._threads, begin)
            self._rota.join(turn)
            self._keep_time()
            try:
                return await asyncio.shield(thread)
            finally:
                self._rota.leave(turn)
                # Dropped work keeps its place until it has stopped, or clients that come and go could pile it up.
                await asyncio.gather(thread, return_exceptions=True)

    def _keep_time(self) -> None:
        if self._rota.turns and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(SLICE_SECONDS, self._end_slice)

    def _end_slice(self) -> None:
        self._timer = None
        self._rota.end_slice()
        self._keep_time()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
