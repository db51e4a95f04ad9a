"""One row an event, as a pandas DataFrame."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING

from factwhen.document import Document
from factwhen.errors import needs_extra
from factwhen.writers.ids import watching_ids
from factwhen.writers.table import whole_table

if TYPE_CHECKING:
    import pandas


def to_dataframe(documents: Document | Iterable[Document], *, keep_empty: bool = False) -> "pandas.DataFrame":
    """One row for each event of the analysed documents, with the columns of the CSV output.

    With `keep_empty`, a document with no event has a row too.
    """
    with needs_extra("files", "a DataFrame"):
        import pandas

    with whole_table(_watched(documents), keep_empty=keep_empty) as table:
        frame = pandas.DataFrame(list(table.rows), columns=list(table.columns), dtype=object)
    types = {str: "string", float: "float64", int: "Int64", bool: "boolean", date: "datetime64[s]"}
    offsets = dict.fromkeys(() if keep_empty else ("start", "end"), "int64")
    return frame.astype({name: types[kind] for name, kind in table.columns.items()} | offsets)


def _watched(documents: Document | Iterable[Document]) -> Iterator[Document]:
    with watching_ids() as note:
        for document in [documents] if isinstance(documents, Document) else documents:
            note(getattr(document, "id", None))
            yield document
