"""A Parquet table of documents."""

from io import BufferedReader

from factwhen.errors import needs_extra, reading
from factwhen.readers.fields import Columns, Records
from factwhen.readers.headers import plain, record_of
from factwhen.readers.streams import seekable


def read_parquet(file: BufferedReader, columns: Columns) -> Records:
    with needs_extra("files", "reading Parquet"):
        from pyarrow import parquet

    with reading("Parquet"):
        table = parquet.ParquetFile(seekable(file), buffer_size=1 << 20, pre_buffer=False)
        found = columns.in_table(table.schema_arrow.names)
        rows = (row for batch in table.iter_batches(64, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(map(plain, rows), 1):
            if any(cell not in (None, "") for cell in row.values()):
                yield str(number), record_of(row, found, columns)
