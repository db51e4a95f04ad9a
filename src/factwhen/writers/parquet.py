"""One row an event, as Parquet."""

from collections.abc import Iterable
from datetime import date
from itertools import islice
from typing import TextIO

from factwhen.document import Document
from factwhen.errors import needs_extra
from factwhen.writers.event_rows import COLUMNS, rows_of

_ROW_GROUP = 10_000


def write_parquet(documents: Iterable[Document], out: TextIO) -> None:
    with needs_extra("files", "writing Parquet"):
        import pyarrow
        from pyarrow import parquet

    types = {str: pyarrow.string(), float: pyarrow.float64(), int: pyarrow.int64(), date: pyarrow.date32()}
    schema = pyarrow.schema({name: types[kind] for name, kind in COLUMNS.items()})
    rows = rows_of(documents)
    with parquet.ParquetWriter(out.buffer, schema) as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
