"""Distillation: a teacher's raw outputs on a text are the student's targets."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from factwhen.document import Document, Timex, TimexType
from factwhen.jobs.saving import replacing
from factwhen.model.classifier import Reads
from factwhen.model.folder import identity
from factwhen.model.heads import classifiers_of
from factwhen.model.heads.head import Taught
from factwhen.model.loading import model_folder, read_model
from factwhen.model.model import Model

LESSONS = "lessons"
FORMAT = 2
"""Part of a lesson's name, so that one of another format is asked of the teacher again."""
_AT_ONCE = 256
"""Documents in one saved lesson, which is the most that a kill loses."""


def teach(teacher: str, documents: Sequence[Document], out: Path) -> list[Document]:
    """The documents with the teacher's labels: on the events that they give, or else on those that it finds."""
    model: Model | None = None
    whose = identity(model_folder(teacher))
    taught = []
    for first in range(0, len(documents), _AT_ONCE):
        batch = documents[first : first + _AT_ONCE]
        asked = [(d.text, d.lang, d.events and [(e.start, e.end) for e in d.events]) for d in batch]
        path = out / LESSONS / f"{hashlib.sha256(whose + json.dumps([FORMAT, asked]).encode()).hexdigest()}.json"
        if not path.exists():
            model = model or read_model(teacher)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                json.dump(_lesson(model, batch), file)
        taught += [_learnt(*pair) for pair in zip(batch, json.loads(path.read_bytes()), strict=True)]
    return taught


def _lesson(model: Model, documents: Sequence[Document]) -> list[dict[str, Any]]:
    names = [classifier.name for classifier in classifiers_of(model.config) if classifier.reads == Reads.SPAN]
    return [
        {
            "events": [
                (m.event.start, m.event.end, {name: m.outputs[name][m.row].tolist() for name in names})
                for m in reading.mentions
                if m.outputs or not names
            ],
            "timexes": [(timex.start, timex.end, timex.type) for timex in reading.timexes],
        }
        for reading in model.read(documents)
    ]


def _learnt(document: Document, lesson: dict[str, Any]) -> Document:
    text = document.text
    events = (Taught(a, b, text[a:b], outputs=outputs) for a, b, outputs in lesson["events"])
    timexes = (Timex(a, b, text[a:b], type=TimexType(kind)) for a, b, kind in lesson["timexes"])
    return replace(document, events=tuple(events), timexes=tuple(timexes))
