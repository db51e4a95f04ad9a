"""One row an event, as Parquet."""

from datetime import date
from itertools import islice
from typing import TextIO

from factwhen.errors import needs_extra
from factwhen.writers.table import Table

_ROW_GROUP = 10_000


def write_parquet(table: Table, out: TextIO) -> None:
    with needs_extra("files", "writing Parquet"):
        import pyarrow
        from pyarrow import parquet

    types = {str: "string", float: "float64", int: "int64", bool: "bool", date: "date32"}
    schema = pyarrow.schema({name: pyarrow.type_for_alias(types[kind]) for name, kind in table.columns.items()})
    with parquet.ParquetWriter(out.buffer, schema) as writer:
        while group := list(islice(table.rows, _ROW_GROUP)):
            writer.write_table(pyarrow.table(list(zip(*group, strict=True)), schema=schema))
