"""For every event in English or Italian text: did it happen, and when?

The names listed here are the public API. Everything in the submodules is private.
"""

from factwhen import telemetry
from factwhen.analyzer import Analyzer, analyze, load, pipe
from factwhen.chronology.entries import Disagreement, Entry, Timeline
from factwhen.chronology.mentions import Mention
from factwhen.chronology.selection import select
from factwhen.document import (
    Anchor,
    Block,
    BlockKind,
    Bound,
    BoundRelation,
    Certainty,
    Cue,
    DateOrder,
    DateSource,
    Document,
    Event,
    Factuality,
    Participant,
    Polarity,
    Relation,
    Role,
    Source,
    Status,
    Time,
    Timex,
    TimexType,
)
from factwhen.errors import CorrectionWarning, DateOrderWarning, FactwhenError, UndatedWarning
from factwhen.integrations.ray import analyze_dataset, start_ray
from factwhen.readers.documents import read_documents, read_results
from factwhen.timelines import timeline
from factwhen.views import notebook
from factwhen.writers.dataframe import to_dataframe

Document._repr_html_ = notebook.draw  # type: ignore[attr-defined]
# None of the imports above loads a library that reports.
telemetry.switch_off()

__all__ = [
    "Analyzer",
    "Anchor",
    "Block",
    "BlockKind",
    "Bound",
    "BoundRelation",
    "Certainty",
    "CorrectionWarning",
    "Cue",
    "DateOrder",
    "DateOrderWarning",
    "DateSource",
    "Disagreement",
    "Document",
    "Entry",
    "Event",
    "Factuality",
    "FactwhenError",
    "Mention",
    "Participant",
    "Polarity",
    "Relation",
    "Role",
    "Source",
    "Status",
    "Time",
    "Timeline",
    "Timex",
    "TimexType",
    "UndatedWarning",
    "analyze",
    "analyze_dataset",
    "load",
    "pipe",
    "read_documents",
    "read_results",
    "select",
    "start_ray",
    "timeline",
    "to_dataframe",
]
