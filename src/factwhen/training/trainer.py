"""From a recipe to a model folder."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from factwhen.document import Event, status_of
from factwhen.errors import FactwhenError
from factwhen.model.folder import CONFIG, TOKENIZER, write_config
from factwhen.model.heads import anchors
from factwhen.model.model import EncoderModel
from factwhen.model.network import Network
from factwhen.model.role_layers import ROLE_LAYERS
from factwhen.model.torch_runtime import TorchRuntime, best_device
from factwhen.model.weights import stored_weights, weights_file
from factwhen.training import migration
from factwhen.training.base import base_network
from factwhen.training.batches import mean_loss
from factwhen.training.calibration import fit_temperature
from factwhen.training.checkpoint import Migration, Progress, read_checkpoint, save_whole
from factwhen.training.examples import epoch_batches
from factwhen.training.loop import Plan, Step, Validated, fit
from factwhen.training.optimisation import Optimisation
from factwhen.training.recipe import Recipe, read_recipe, recipe_texts
from factwhen.training.sources import Dataset, Feeding, calibration_set, read_sources
from factwhen.training.teacher import LESSONS
from factwhen.training.validation import dev_figures

CHECKPOINT = "checkpoint.safetensors"
HISTORY = "training.json"


def train(recipe_path: Path, out: Path, data: Path | None = None) -> Iterator[Step | Validated]:
    """Fit the recipe into the folder `out`, resuming from its checkpoint, and report each step on the way.

    From the first epoch on, the folder holds the best model so far.
    """
    recipe = read_recipe(recipe_path)
    refuse_finished(out)
    datasets = read_sources(recipe, recipe_path.parent, data, out)
    if not any(dataset.measured - {anchors.LAYER, *ROLE_LAYERS} for dataset in datasets):
        raise FactwhenError("the dev sets have none of the labels that the recipe learns, so nothing can be measured")
    training = [dataset.train for dataset in datasets]
    network, tokenizer, config = base_network(recipe, recipe_path.parent, [d for own in training for d in own])
    model = EncoderModel(config, tokenizer, TorchRuntime(network.to(best_device())))

    run, migrate = digest(recipe, datasets), partial(migration.of_a_model, network=network, config=config, out=out)
    progress = progress_of(run, out, migrate)
    plan = Plan(
        optimisation=Optimisation(
            seed=recipe.seed,
            epochs=recipe.epochs,
            patience=recipe.patience,
            learning_rate=recipe.learning_rate,
            head_learning_rate=recipe.head_learning_rate,
        ),
        batches=partial(epoch_batches, recipe, training, config, tokenizer),
        loss=partial(mean_loss, network),
        validate=partial(_validate, model, recipe, datasets),
        saves_each_epoch=True,  # a model without a checkpoint beside it counts as finished
    )
    is_saved = False
    for report in fit(network, plan, progress, out / CHECKPOINT):
        if isinstance(report, Validated):
            if report.is_best:
                _save(out, network, model, recipe, datasets)
                is_saved = True
            report = replace(report, figures=_save_history(out, recipe_path, progress)[-1])
        yield report
    if not is_saved:  # the best epoch came before a kill, which may have cut its saving short
        _save(out, network, model, recipe, datasets)
        _save_history(out, recipe_path, progress)
    (out / CHECKPOINT).unlink()
    shutil.rmtree(out / LESSONS, ignore_errors=True)


def refuse_finished(out: Path) -> None:
    if (out / CONFIG).exists() and not (out / CHECKPOINT).exists():
        raise FactwhenError(f"{out} already holds a finished model; choose another --out")


def progress_of(run: str, out: Path, migrate: Migration) -> Progress:
    """How far the run with this digest has got in the folder."""
    progress = read_checkpoint(out / CHECKPOINT, migrate) or Progress()
    if progress.run not in ("", run):
        raise FactwhenError(f"{out} holds an unfinished run of another recipe or other data; choose another --out")
    progress.run = run
    return progress


def _validate(model: EncoderModel, recipe: Recipe, datasets: Sequence[Dataset]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for source, dataset in zip(recipe.data, datasets, strict=True):
        figures |= dev_figures(model, source.file or source.name, dataset.dev, dataset.measured)
    return figures


def _save(out: Path, network: Network, model: EncoderModel, recipe: Recipe, datasets: Sequence[Dataset]) -> None:
    temperature = fit_temperature(model, calibration_set(recipe, datasets))
    save_whole(stored_weights(network, model.config), out / weights_file(model.config))
    if not model.config.adapter:
        model.tokenizer.save(str(out / TOKENIZER), pretty=False)
    write_config(out, replace(model.config, temperature=temperature))


def _save_history(out: Path, recipe_path: Path, progress: Progress) -> list[dict[str, float]]:
    dev = [figures | {"mean": mean} for figures, mean in zip(progress.history, progress.means, strict=True)]
    (out / HISTORY).write_text(json.dumps(recipe_texts(recipe_path) | {"dev": dev}, indent=2) + "\n", encoding="utf-8")
    return dev


def digest(recipe: Feeding, datasets: Sequence[Dataset], *more: str) -> str:
    labelled = [(d.text, d.events, d.timexes) for dataset in datasets for d in (*dataset.train, *dataset.dev)]
    return hashlib.sha256(
        json.dumps([recipe, labelled, *more], default=_set_fields, sort_keys=True).encode()
    ).hexdigest()


def _set_fields(value: Any) -> dict[str, Any]:
    """Those that differ from their defaults, so that a field that is added later changes no digest."""
    is_implied = isinstance(value, Event) and value.status == status_of(value.certainty, value.time, value.polarity)
    own = ((f, getattr(value, f.name)) for f in fields(value) if f.compare and not (is_implied and f.name == "status"))
    return {item.name: given for item, given in own if item.default is MISSING or given != item.default}
