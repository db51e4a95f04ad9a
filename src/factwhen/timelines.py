"""The timeline for Python callers, who name a file of corrections and give filters as the command takes them."""

import os
from collections.abc import Iterable
from datetime import date as Date
from pathlib import Path

from factwhen.chronology.entries import Timeline
from factwhen.chronology.selection import Selection
from factwhen.chronology.timeline import timeline as timeline_of
from factwhen.document import Document
from factwhen.formats.corrections import read_corrections


def timeline(
    documents: Document | Iterable[Document],
    *,
    about: str | None = None,
    all: bool = False,
    corrections: str | os.PathLike[str] | None = None,
    status: str | Iterable[str] | None = None,
    since: str | Date | None = None,
    until: str | Date | None = None,
    min_date_confidence: float | None = None,
) -> Timeline:
    """The chronology of analysed documents: its key entries, or with `all` every mention.

    `about` keeps the entries in which this person or thing takes part. `corrections` is a reviewer's file; each that
    no longer fits gives a `CorrectionWarning`. The filters are those of `select`, but act on whole entries.
    """
    selection = Selection.of(None, since, until, None, min_date_confidence, status)
    reviewed = () if corrections is None else read_corrections(Path(corrections))
    return timeline_of(documents, about=about, all=all, corrections=reviewed, selection=selection)
