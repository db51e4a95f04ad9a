"""Whose work runs now. Time is counted in slices, and nothing here reads a clock."""

import threading
from dataclasses import dataclass, field
from itertools import count

FIRST_SLICES = 4
"""A request keeps its place this long, so that short ones finish in the order of their coming."""
PATIENCE = 8
"""How many slices a long request lets others pass, for each long one that there is."""
BYTES_A_SLICE = 1024
"""A guess at what a body will cost, so that a long request gives way from its start."""


class Dropped(Exception):
    """Ends work whose answer nobody waits for."""


@dataclass(eq=False)
class Turn:
    """What a request's threads and the rota share."""

    size: int
    used: int = 0
    place: tuple[int, int] = (0, 0)
    """The slice at which it is due, then its order among those due together."""
    may_run: threading.Event = field(default_factory=threading.Event)
    is_over: bool = False

    @property
    def length(self) -> int:
        return max(self.used, self.size // BYTES_A_SLICE)

    @property
    def is_long(self) -> bool:
        return self.length >= FIRST_SLICES

    def wait(self) -> None:
        """The work calls this between its steps. It returns when the next may run."""
        self.may_run.wait()
        if self.is_over:
            raise Dropped


class Rota:
    """The request that is due first runs. The longer one is, the later it is due again, but its time always comes.

    Nobody waits for another to hand the turn back: that one stops at its next step, however far off that is.
    """

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self._now, self._order = 0, count()

    def join(self, turn: Turn) -> None:
        self.turns.append(turn)
        self._put_back(turn)

    def leave(self, turn: Turn) -> None:
        self.turns.remove(turn)
        turn.is_over = True
        turn.may_run.set()
        self._choose()

    def end_slice(self) -> None:
        self._now += 1
        if self.turns:
            running = self.turns[0]
            running.used += 1
            if running.is_long:
                self._put_back(running)

    def _put_back(self, turn: Turn) -> None:
        long = sum(other.is_long for other in self.turns)
        delay = min(turn.length, PATIENCE * long) if turn.is_long else 0
        turn.place = (self._now + delay, next(self._order))
        self._choose()

    def _choose(self) -> None:
        self.turns.sort(key=lambda turn: turn.place)
        for turn in self.turns[1:]:
            turn.may_run.clear()
        if self.turns:
            self.turns[0].may_run.set()
