"""One request runs at a time, a bounded number wait, and the rest are refused."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool

Result = TypeVar("Result")


class Queue:
    def __init__(self, most_waiting: int) -> None:
        self._room, self._turn = most_waiting + 1, asyncio.Lock()
        self.size = 0
        """Requests that are running or waiting."""

    async def run(self, request: Request, work: Callable[[], Result]) -> Result:
        if self.size >= self._room:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        self.size += 1
        try:
            async with self._turn:
                if await request.is_disconnected():
                    raise HTTPException(408, "the client left while it waited")
                return await run_in_threadpool(work)
        finally:
            self.size -= 1
