"""Running a grid: each unfinished cell is trained, tested and recorded, and its checkpoints are deleted."""

import hashlib
import os
import shutil
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import torch

from factwhen.errors import FactwhenError
from factwhen.evaluation.metrics import fit_of
from factwhen.paper.regimes import data, results
from factwhen.paper.regimes.cells import Cell, cells_of, settings_of
from factwhen.paper.regimes.data import Text
from factwhen.paper.regimes.learner import Learner
from factwhen.paper.regimes.recipe import Recipe, Settings, read_grid
from factwhen.paper.regimes.tasks import NLI_HEAD, Task, paired, scored
from factwhen.training.base import encoder_name
from factwhen.training.loop import Step, Validated
from factwhen.training.optimisation import has_bf16

CHECKPOINTS = "checkpoints"
WHOLE = "all"
"""Stands for the split in Table 5's predictions, which cover a whole corpus."""

Result = TypeVar("Result")
Reports = Generator[Step | Validated | str, None, Result]
"""Steps, epochs and lines for the user, on the way to a result."""


@dataclass(frozen=True)
class Places:
    recipe: Path
    data: Path
    out: Path

    def checkpoints(self, name: str, settings: object) -> Path:
        """Named after the settings too, so that a changed recipe never resumes from another's weights."""
        return self.out / CHECKPOINTS / f"{name}-{hashlib.sha256(repr(settings).encode()).hexdigest()[:12]}"


def run_grid(path: Path, out: Path, root: Path | None = None) -> Iterator[Step | Validated | str]:
    recipe = read_grid(path)
    if not (named := root or os.environ.get("FACTWHEN_DATA")):
        raise FactwhenError("no corpora: name their folder with --data or FACTWHEN_DATA")
    places = Places(path.parent, Path(named), out / Path(recipe.grid.encoder).name)
    if not (cells := cells_of(recipe)):
        raise FactwhenError(f"{path}: the grid has no cell, since these corpora have split 1 only")
    waiting = [cell for cell in cells if not _is_finished(recipe, cell, places)]
    _check_data(recipe, waiting, places)
    places.out.mkdir(parents=True, exist_ok=True)
    for number, cell in enumerate(waiting, len(cells) - len(waiting) + 1):
        yield f"Cell {number} of {len(cells)}: {cell.run}, {cell.name}"
        yield from _run_cell(recipe, cell, places)
    for seed in recipe.grid.seeds:
        shutil.rmtree(_nli_folder(recipe, seed, places), ignore_errors=True)
    with suppress(OSError):  # it may hold another recipe's unfinished cell
        (places.out / CHECKPOINTS).rmdir()
    yield f"Every cell is finished. The predictions are in {places.out}."


def _is_finished(recipe: Recipe, cell: Cell, places: Places) -> bool:
    path = places.out / f"{cell.run}.json"
    recorded = results.read_cells(path).get(cell.name)
    if recorded and recorded["settings"] != settings_of(recipe, cell):
        raise FactwhenError(f"{path}: {cell.name} was run with other settings; choose another --out")
    return bool(recorded) and path.with_suffix(".csv").exists()


def _check_data(recipe: Recipe, cells: Sequence[Cell], places: Places) -> None:
    """Fail now, and not hours into the grid."""
    for corpus, split in {(corpus, cell.split) for cell in cells for corpus in cell.corpora}:
        for part in ("train", "dev", "test"):
            data.read_part(places.data, corpus, split, part)
    if any(cell.regime == "general" for cell in cells):
        for corpus in data.TABLE_5:
            data.read_whole(places.data, corpus)
    if any(cell.transfers for cell in cells):
        for name in filter(None, (recipe.transfer.train, recipe.transfer.dev)):
            data.read_nli(places.data / name)


def _run_cell(recipe: Recipe, cell: Cell, places: Places) -> Reports[None]:
    described = settings_of(recipe, cell)
    folder = places.checkpoints(f"{cell.run}-{cell.name}", described)
    joint = recipe.by_corpus[cell.corpora[0]] if cell.regime == "single" else recipe.settings
    is_multi = cell.regime == "multi"
    heads = {corpus: recipe.by_corpus[corpus] for corpus in cell.corpora} if is_multi else {"score": joint}
    history: dict[str, list[float]] = {}

    tuned = None
    if "nli" in described:
        tuned, history["nli"] = yield from _tune_on_nli(recipe, cell.seed, places)
    torch.manual_seed(cell.seed)
    learner = Learner(encoder_name(described["encoder"], places.recipe), heads, recipe.grid.frozen_layers)
    network, device = learner.network, learner.network.encoder.device
    if tuned:
        network.encoder.load_state_dict(tuned)

    tests = _tests(cell, places)
    by_corpus = _tasks(recipe, cell, places, learner, [text for texts in tests.values() for text in texts])
    tasks = by_corpus if is_multi else {"r - MAE": _merged(list(by_corpus.values()), joint)}
    history["joint" if is_multi else "score"] = yield from learner.fit(
        tasks, joint, cell.seed, folder / "first.safetensors"
    )
    start = {name: weight.to("cpu", copy=True) for name, weight in network.state_dict().items()} if is_multi else {}

    figures = {}
    for (corpus, split), texts in tests.items():
        if is_multi:
            yield f"Fine-tuning on {corpus}"
            network.load_state_dict(start)
            own = recipe.by_corpus[corpus]
            own = replace(own, epochs=recipe.grid.finetune_epochs or own.epochs)
            history[corpus] = yield from learner.fit(
                {corpus: tasks[corpus]}, own, cell.seed, folder / f"{corpus}.safetensors"
            )
        scores = _scores(learner, corpus if is_multi else "score", texts)
        path = (places.out / "table5" if split == WHOLE else places.out) / f"{cell.run}.csv"
        results.write_predictions(path, corpus, split, scores)
        r, error = results.rounded(fit_of([score for text in texts for score in text.scores], list(scores.values())))
        label = f"{corpus}-{WHOLE}" if split == WHOLE else corpus
        figures[label] = {"r": r, "mae": error, "events": len(scores)}
        yield f"Test on {label}: r {r:.3f}, MAE {error:.3f}"

    record: dict[str, Any] = {
        "settings": described,
        "device": f"{device.type}, {'bf16' if has_bf16(device) else 'fp32'}",
        "trained_on": {corpus: sum(len(e.targets) for e in task.train) for corpus, task in by_corpus.items()},
        "dev": {stage: results.rounded(values) for stage, values in history.items()},
        "test": figures,
    }
    results.write_cell(places.out / f"{cell.run}.json", cell.name, record)
    shutil.rmtree(folder, ignore_errors=True)


def _tests(cell: Cell, places: Places) -> dict[tuple[str, int | str], list[Text]]:
    strangers = data.TABLE_5 if cell.regime == "general" else ()
    tests: dict[tuple[str, int | str], list[Text]] = {
        (corpus, cell.split): data.read_part(places.data, corpus, cell.split, "test")
        for corpus in (*cell.corpora, *strangers)
        if data.has_split(corpus, cell.split)
    }
    return tests | {(corpus, WHOLE): data.read_whole(places.data, corpus) for corpus in strangers}


def _tasks(recipe: Recipe, cell: Cell, places: Places, learner: Learner, tested: Sequence[Text]) -> dict[str, Task]:
    """By corpus. No dev text repeats a tested sentence, and no training text a tested or a dev sentence."""
    parts = {
        part: {corpus: data.read_part(places.data, corpus, cell.split, part) for corpus in cell.corpora}
        for part in ("train", "dev")
    }
    held_out = [*tested, *(text for texts in parts["dev"].values() for text in texts)]
    tasks = {}
    for corpus in cell.corpora:
        own, head = recipe.by_corpus[corpus], corpus if cell.regime == "multi" else "score"
        train = scored(
            learner.tokenizer, head, data.at_most(own.train_texts, data.unseen(parts["train"][corpus], held_out))
        )
        dev = scored(learner.tokenizer, head, data.at_most(own.dev_texts, data.unseen(parts["dev"][corpus], tested)))
        if not train or not dev:
            raise FactwhenError(f"{corpus}: every training or dev text also stands in a later part of the split")
        tasks[corpus] = Task(train, dev, own.batch_size)
    return tasks


def _merged(tasks: Sequence[Task], settings: Settings) -> Task:
    return Task([e for task in tasks for e in task.train], [e for task in tasks for e in task.dev], settings.batch_size)


def _nli_folder(recipe: Recipe, seed: int, places: Places) -> Path:
    return places.checkpoints(f"nli-seed{seed}", (recipe.grid.encoder, recipe.transfer, recipe.nli_settings))


def _tune_on_nli(recipe: Recipe, seed: int, places: Places) -> Reports[tuple[Mapping[str, Any], list[float]]]:
    """The encoder's weights and the dev history. It trains once for each seed; later cells find its checkpoint."""
    yield "Transfer from NLI"
    transfer, settings = recipe.transfer, recipe.nli_settings
    torch.manual_seed(seed)
    learner = Learner(encoder_name(recipe.grid.encoder, places.recipe), {NLI_HEAD: settings})
    train = paired(
        learner.tokenizer, data.at_most(settings.train_texts, data.read_nli(places.data / str(transfer.train)))
    )
    dev = paired(learner.tokenizer, data.at_most(settings.dev_texts, data.read_nli(places.data / str(transfer.dev))))
    checkpoint = _nli_folder(recipe, seed, places) / "nli.safetensors"
    tasks = {"accuracy": Task(train, dev, settings.batch_size)}
    history = yield from learner.fit(tasks, settings, seed, checkpoint)
    return learner.network.encoder.cpu().state_dict(), history


def _scores(learner: Learner, head: str, texts: Sequence[Text]) -> dict[str, float]:
    """By item: the line and the target in it, from 0. Rounded as stored, and not clipped to the scale."""
    items = [f"{line}:{target}" for line, text in enumerate(texts) for target in range(len(text.spans))]
    scores = learner.predict(scored(learner.tokenizer, head, texts))[:, 0].tolist()
    return {item: round(score, 2) for item, score in zip(items, scores, strict=True)}
