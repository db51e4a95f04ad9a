"""The inputs of a run: those that are kept, and those that are refused."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from factwhen.document import Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import INPUT_KEYS
from factwhen.readers.fields import BadRecord, Columns
from factwhen.readers.inputs import Input, try_inputs
from factwhen.writers.event_rows import Refusal
from factwhen.writers.ids import watching_ids


def complain(message: str) -> None:
    """On one line, and without the control codes by which a file's name or content could steer the terminal."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(message.split()))
    print(f"factwhen: {line}", file=sys.stderr)


@dataclass
class Tally:
    """Reads inputs, and names and counts the bad records that it skips. `keeps_refusals` is for `outcomes`."""

    keeps_refusals: bool = False
    kept: int = 0
    skipped: int = 0
    _refusals: deque[tuple[int, Refusal]] = field(default_factory=deque)
    """Each with the number of inputs that were kept before it."""

    def read(
        self,
        names: Iterable[str | Input],
        columns: Columns,
        check: Callable[[Input], Document],
        *,
        labelled: bool = False,
        keeps_results: bool = False,
    ) -> Iterator[Input]:
        read = partial(try_inputs, columns=columns, labelled=labelled, keeps_results=keeps_results)
        before = position = 0
        with watching_ids() as note:
            for name in names:
                for source in [name] if isinstance(name, Input) else read(name):
                    try:
                        if isinstance(source, FactwhenError):
                            raise source
                        with at(source.place):
                            document = check(source)
                    except FactwhenError as error:
                        complain(str(error))
                        self.skipped += 1
                        if self.keeps_refusals:
                            self._refusals.append((self.kept, refusal := _refusal(source, error)))
                            note(refusal.id)
                        continue
                    note(document.id)
                    self.kept, position = self.kept + 1, before + source.bytes_read
                    yield replace(source, document=document, bytes_read=position)
                before = position

    def outcomes(self, results: Iterable[Document]) -> Iterator[Document | Refusal]:
        """The results of what was read, with the refusals in their places."""
        for number, result in enumerate(results):
            while self._refusals and self._refusals[0][0] <= number:
                yield self._refusals.popleft()[1]
            yield result
        yield from (refusal for _, refusal in self._refusals)

    def finish(self) -> int:
        """The exit status."""
        if self.skipped and self.kept + self.skipped > 2:
            complain(f"{self.skipped:,} skipped, {self.kept:,} kept")
        return int(self.skipped > 0)


def _refusal(source: Input | FactwhenError, error: FactwhenError) -> Refusal:
    """An input whose id cannot be read goes by its place, which `at` put before the cause."""
    if isinstance(source, Input):
        return Refusal(source.document.id, str(error), source.document.meta)
    cause = error.__cause__
    place = str(error).removesuffix(f": {cause}") if isinstance(cause, FactwhenError) else str(error).split(": ")[0]
    record = cause.record if isinstance(cause, BadRecord) else {}
    id = record["id"] if type(record.get("id")) in (str, int) else place
    return Refusal(id, str(error), {key: value for key, value in record.items() if key not in INPUT_KEYS})
