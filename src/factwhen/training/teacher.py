"""Distillation: a teacher's raw outputs on a text are the student's targets."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from factwhen.document import Document, Event, Timex, TimexType
from factwhen.jobs.saving import replacing
from factwhen.model.folder import identity
from factwhen.model.loading import model_folder, read_model
from factwhen.model.model import Model

LESSONS = "lessons"
_AT_ONCE = 256
"""Documents in one saved lesson, which is the most that a kill loses."""


@dataclass(frozen=True, slots=True)
class Taught(Event):
    """An event as a teacher reads it."""

    scores: Mapping[str, float] = field(default_factory=dict, kw_only=True)
    profile: tuple[float, ...] = field(default=(), kw_only=True)
    """The profile head's logits."""


def teach(teacher: str, documents: Sequence[Document], out: Path) -> list[Document]:
    """The documents with the teacher's labels: on the events that they give, or else on those that it finds."""
    model: Model | None = None
    whose = identity(model_folder(teacher))
    taught = []
    for first in range(0, len(documents), _AT_ONCE):
        batch = documents[first : first + _AT_ONCE]
        asked = [(d.text, d.lang, d.events and [(e.start, e.end) for e in d.events]) for d in batch]
        path = out / LESSONS / f"{hashlib.sha256(whose + json.dumps(asked).encode()).hexdigest()}.json"
        if not path.exists():
            model = model or read_model(teacher)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                json.dump(_lesson(model, batch), file)
        taught += [_learnt(*pair) for pair in zip(batch, json.loads(path.read_bytes()), strict=True)]
    return taught


def _lesson(model: Model, documents: Sequence[Document]) -> list[dict[str, Any]]:
    return [
        {
            "events": [
                (
                    reading.events[i].start,
                    reading.events[i].end,
                    dict(zip(model.config.heads, outputs.scores.clip(-3, 3).tolist(), strict=True)),
                    outputs.profile.tolist(),
                )
                for i, outputs in sorted(reading.outputs.items())
                if i < len(reading.events)
            ],
            "timexes": [(timex.start, timex.end, timex.type) for timex in reading.timexes],
        }
        for reading in model.read(documents)
    ]


def _learnt(document: Document, lesson: dict[str, Any]) -> Document:
    text = document.text
    events = (
        Taught(a, b, text[a:b], scores=scores, profile=tuple(logits)) for a, b, scores, logits in lesson["events"]
    )
    timexes = (Timex(a, b, text[a:b], type=TimexType(kind)) for a, b, kind in lesson["timexes"])
    return replace(document, events=tuple(events), timexes=tuple(timexes))
