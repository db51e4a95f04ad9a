"""Noticing ids that a join on them would confuse."""

import sqlite3
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager


@contextmanager
def watching_ids() -> Iterator[Callable[[object], None]]:
    """A function to call with each id. At the end, one warning names the first that came twice."""
    count, example = 0, ""
    # A temporary database spills to the disk, so that memory does not grow with the number of documents.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE ids (id BLOB PRIMARY KEY) WITHOUT ROWID")

        def note(id: object) -> None:
            nonlocal count, example
            key = str(id).encode(errors="surrogatepass")
            if id is not None and not seen.execute("INSERT OR IGNORE INTO ids VALUES (?)", [key]).rowcount:
                count, example = count + 1, example or str(id)

        yield note
    if count:
        others = f" (in all, {count:,} repeat an earlier one)" * (count > 1)
        message = f"the id {example[:60]!r} is not unique{others}, so a join on it would mix documents up"
        warnings.warn(message, stacklevel=2)
