"""One row an event, as a pandas DataFrame."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from factwhen.document import Document
from factwhen.errors import needs_extra
from factwhen.writers.event_rows import COLUMNS, rows_of

if TYPE_CHECKING:
    import pandas


def to_dataframe(documents: Document | Iterable[Document]) -> "pandas.DataFrame":
    """One row for each event of the analysed documents, with the columns of the CSV output."""
    with needs_extra("files", "a DataFrame"):
        import pandas

    types = {str: "string", float: "float64", int: "int64", date: "datetime64[s]"}
    rows = list(rows_of([documents] if isinstance(documents, Document) else documents))
    frame = pandas.DataFrame(rows, columns=list(COLUMNS), dtype=object)
    return frame.astype({name: types[kind] for name, kind in COLUMNS.items()})
