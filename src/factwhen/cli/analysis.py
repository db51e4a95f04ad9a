"""What the commands that analyse have in common: their inputs, and the model that reads them."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from factwhen.analyzer import Analyzer
from factwhen.chronology.selection import Selection
from factwhen.cli.job import Job
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.intake import admit, check_date, check_language
from factwhen.jobs.fingerprint import earlier_fingerprint, fingerprint
from factwhen.model.config import GENERAL
from factwhen.model.loading import model_folder, read_model
from factwhen.model.model import Model
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import STANDARD_INPUT, Input


@dataclass(frozen=True, kw_only=True)
class Analysis:
    names: list[str]
    text: str | None
    lang: str | None
    date: str | None
    columns: Columns
    model: str
    device: str
    threads: int | None
    engine: str
    ray_address: str | None
    resume: bool
    head: str = GENERAL
    explain: bool = False

    def checked(self) -> "Analysis":
        """With standard input for its input, if it has no other and that is a pipe."""
        is_piped = sys.stdin is not None and not sys.stdin.isatty()
        names = self.names or ([STANDARD_INPUT] if self.text is None and is_piped else [])
        if (not names and self.text is None) or (STANDARD_INPUT in names and sys.stdin is None):
            raise FactwhenError("nothing to analyse: give a file, --text, or - for standard input")
        if self.text is not None and not self.text.strip():
            raise FactwhenError("--text: the input is empty")
        if self.ray_address and self.engine != "ray":
            raise FactwhenError("--ray-address goes with --engine ray")
        if self.threads and self.engine == "ray":
            raise FactwhenError("--threads goes with the local engine; Ray gives each of its workers one core")
        lang = None if self.lang is None else check_language(self.lang)
        return replace(self, names=names, lang=lang, date=None if self.date is None else check_date(self.date))

    @property
    def typed(self) -> list[Input]:
        return [] if self.text is None else [Input("--text", Document(self.text), Path("text"))]

    def admit(self, source: Input) -> Document:
        return admit(source.document, lang=self.lang, date=self.date, date_order=self.columns.order)

    @cached_property
    def loaded(self) -> Model:
        return read_model(self.model, device="cpu" if self.engine == "ray" else self.device, threads=self.threads)

    def start(self, selection: Selection) -> Job:
        """This loads the model."""
        pipe = partial(Analyzer(self.loaded, self.head).pipe, explain=self.explain)
        if self.engine == "ray":
            from factwhen.integrations.ray import Task, pipe_on_ray

            task = Task.of(self.model, head=self.head, device=self.device, explain=self.explain)
            pipe = partial(pipe_on_ray, task, address=self.ray_address)
        columns, folder = self.columns, model_folder(self.model)
        settings = {
            "inputs": [name if name == STANDARD_INPUT else str(Path(name).resolve()) for name in self.names],
            "model": fingerprint(folder),
            "date": self.date,
            "options": [self.head, self.explain, self.lang, columns.text, columns.date, columns.id, columns.order],
            "filters": selection.settings,
        }
        earlier = earlier_fingerprint(folder) if self.resume else None
        return Job(lambda documents: map(selection, pipe(documents)), settings, self.resume, earlier)
