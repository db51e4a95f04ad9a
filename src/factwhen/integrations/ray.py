"""Ray Data, for work past one machine."""

import logging
import os
import pickle
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from factwhen.analyzer import Analyzer, warn_if_undated
from factwhen.document import DateOrder, Document
from factwhen.errors import FactwhenError, UndatedWarning, needs_extra
from factwhen.formats.results import from_record, to_record
from factwhen.intake import admit
from factwhen.model.config import GENERAL
from factwhen.model.folder import read_config
from factwhen.model.loading import model_folder, read_model
from factwhen.readers.fields import with_iso_date

if TYPE_CHECKING:
    import pyarrow
    import ray.data

BATCH = 32
ROUND_CHARACTERS = 200_000
"""For each CPU. Results reach the job's journal a round at a time, and the driver holds no more than one round."""


@dataclass(frozen=True)
class Task:
    """What a worker needs to know. A model folder must be at the same path on every node."""

    model: str
    head: str
    device: str
    explain: bool

    @classmethod
    def of(cls, model: str | os.PathLike[str], *, head: str, device: str, explain: bool) -> "Task":
        folder = model_folder(model)
        read_config(folder).check_head(head)
        is_packaged = folder != Path(model)
        return cls(str(model if is_packaged else folder.resolve()), head, device, explain)

    @property
    def resources(self) -> dict[str, Any]:
        return {"num_cpus": 1, "num_gpus": int(self.device == "cuda")}

    def pipe(self, documents: Iterable[Document]) -> list[Document]:
        with warnings.catch_warnings(action="ignore", category=UndatedWarning):
            return list(_analyzer(self).pipe(documents, explain=self.explain))


@cache
def _analyzer(task: Task) -> Analyzer:
    """Once for each worker process, which Ray keeps between tasks."""
    return Analyzer(read_model(task.model, device=task.device, threads=1), task.head)


def start_ray(address: str | None = None) -> None:
    """Join the cluster at this address or at RAY_ADDRESS, or start a local Ray that speaks to no other host."""
    with needs_extra("ray", "running on Ray"):
        import ray.data
    from unittest.mock import patch

    if ray.is_initialized():
        return
    quiet = {"logging_level": logging.ERROR, "log_to_driver": False}
    if address := address or os.environ.get("RAY_ADDRESS"):
        try:
            ray.init(address, **quiet)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise FactwhenError(f"cannot join the Ray cluster at {address}: {error}") from error
        return
    # With the dashboard and reporting both off, Ray still starts the dashboard's process, whose only act is then to
    # ask the cloud providers' metadata addresses where it runs. No option prevents that. The other switch is the one by
    # which Ray stays on loopback on macOS.
    with (
        patch("ray._private.services.start_api_server", return_value=(None, None)),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
    ):
        ray.init("local", include_dashboard=False, **quiet)


def pipe_on_ray(task: Task, documents: Iterable[Document], *, address: str | None = None) -> Iterator[Document]:
    """As `Analyzer.pipe`, for admitted documents. Ray runs a dead worker's batch again."""
    start_ray(address)
    import ray.data

    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order, context.enable_progress_bars = True, False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    cpus = max(1, int(ray.cluster_resources().get("CPU", 1)))

    def analysed(batch: dict[str, Any]) -> dict[str, list[bytes]]:
        return {"pickled": [pickle.dumps(task.pipe(pickle.loads(pickled))) for pickled in batch["pickled"]]}

    def results() -> Iterator[Document]:
        for batches in _rounds(documents, cpus * ROUND_CHARACTERS):
            dataset = ray.data.from_items([{"pickled": batch} for batch in batches], override_num_blocks=len(batches))
            for row in dataset.map_batches(analysed, batch_size=None, **task.resources).iter_rows():
                yield from pickle.loads(row["pickled"])

    return warn_if_undated(results())


def _rounds(documents: Iterable[Document], characters: int) -> Iterator[list[bytes]]:
    batches: list[list[Document]] = []
    size = 0
    for document in documents:
        if not batches or len(batches[-1]) == BATCH or sum(len(d.text) for d in batches[-1]) > ROUND_CHARACTERS / 10:
            if size > characters:
                yield [pickle.dumps(batch) for batch in batches]
                batches, size = [], 0
            batches.append([])
        batches[-1].append(document)
        size += len(document.text) + 1
    if batches:
        yield [pickle.dumps(batch) for batch in batches]


def analyze_dataset(
    dataset: "ray.data.Dataset",
    *,
    text_column: str = "text",
    date_column: str = "date",
    lang: str | None = None,
    date: str | None = None,
    date_order: str | None = None,
    model: str | os.PathLike[str] = "default",
    head: str = GENERAL,
    device: str = "auto",
    explain: bool = False,
) -> "ray.data.Dataset":
    """A Ray Dataset with a result's fields and `error` on each row. A bad row has only its `error`.

    A row's own date, `lang` and `events` are used if it has them. The result's date is under `document_date`.
    """
    task = Task.of(model, head=head, device=device, explain=explain)
    order = admit("", lang=lang, date=date, date_order=date_order).date_order

    def analysed(table: "pyarrow.Table") -> "pyarrow.Table":
        if text_column not in table.column_names:
            raise FactwhenError(f"no column {text_column!r} among {table.column_names}; name one with text_column")
        fields = {"text": text_column, "date": date_column, "lang": "lang", "events": "events"}
        rows = [{key: row.get(name) for key, name in fields.items()} for row in table.to_pylist()]
        admitted = [_admitted(row, lang, date, order) for row in rows]
        results = map(to_record, task.pipe(d for d in admitted if isinstance(d, Document)))
        return _with_results(table, [next(results) if isinstance(d, Document) else {"error": d} for d in admitted])

    return dataset.map_batches(analysed, batch_format="pyarrow", batch_size=BATCH, **task.resources)


def _admitted(row: dict[str, Any], lang: str | None, date: str | None, order: DateOrder | None) -> Document | str:
    try:
        record = with_iso_date(row | {"date": row["date"] and str(row["date"])}, lambda: order)
        return admit(from_record(record, labelled=False), lang=lang, date=date, date_order=order)
    except FactwhenError as error:
        return str(error)


def _with_results(table: "pyarrow.Table", records: list[dict[str, Any]]) -> "pyarrow.Table":
    """The types are given: inferred, they would differ between a batch with no anchor and one with some."""
    import pyarrow

    def listed(**fields: Any) -> Any:
        return pyarrow.list_(pyarrow.struct(fields))

    text, number, whole = pyarrow.string(), pyarrow.float64(), pyarrow.int64()
    stretch, instants = {"start": whole, "end": whole}, {"earliest": text, "latest": text}
    span, date = stretch | {"text": text}, {"value": text, "relation": text, "timex": whole}
    anchor = pyarrow.struct(date | instants | {"confidence": number, "stated": pyarrow.bool_()})
    events = listed(
        **span,
        score=number,
        **dict.fromkeys(("certainty", "time", "polarity", "factuality"), text),
        confidence=number,
        status=text,
        source=pyarrow.struct(span | {"name": text, "unnamed": pyarrow.bool_()}),
        participants=listed(role=text, **span, name=text),
        statement=text,
        anchors=pyarrow.list_(anchor),
        denial_time=anchor,
        bounds=listed(**date, event=pyarrow.struct(stretch), **instants, confidence=number),
        cues=listed(**span, effect=number),
    )
    timexes = listed(**span, type=text, value=text, **instants)
    types = {"lang": text, "events": events, "timexes": timexes, "error": text}
    table = table.drop_columns([name for name in types if name in table.column_names])
    blocks = listed(**stretch, kind=text, quoted=pyarrow.bool_(), date=text, page=whole)
    types |= {"document_date": text, "date_source": text, "blocks": blocks, "unread": listed(**stretch)}
    for name, kind in types.items():
        kept = name
        while kept in table.column_names:
            kept = f"input_{kept}"
        table = table.rename_columns([kept if column == name else column for column in table.column_names])
        key = name.removeprefix("document_")
        table = table.append_column(name, pyarrow.array([record.get(key) for record in records], kind))
    return table
