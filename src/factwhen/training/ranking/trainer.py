"""From a ranker's recipe to a copy of its model that has the new ranker."""

import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from factwhen.corpora.registry import CORPORA
from factwhen.errors import FactwhenError
from factwhen.model.folder import CONFIG, PACKAGED, RANKER_GRAPH, checksums_in, files_of, identity, language_folders
from factwhen.model.heads import anchors, timexes
from factwhen.model.loading import borrows_states, read_model
from factwhen.model.model import EncoderModel
from factwhen.model.ranker import PACKAGED_RANKER, Calibration, has_ranker, write_record
from factwhen.model.torch_runtime import best_device, use_threads
from factwhen.training.checkpoint import Progress
from factwhen.training.examples import share_of
from factwhen.training.loop import Plan, Step, Validated, fit
from factwhen.training.optimisation import Optimisation
from factwhen.training.ranking.cache import lessons_from
from factwhen.training.ranking.graph import read_weights, write_graph
from factwhen.training.ranking.lessons import Labelling, Lesson
from factwhen.training.ranking.loss import batch_loss
from factwhen.training.ranking.network import RankerNetwork
from factwhen.training.ranking.recipe import RankerRecipe, read_ranker_recipe
from factwhen.training.ranking.validation import calibration_for, day_f1, outcomes_of
from factwhen.training.recipe import Source, recipe_texts
from factwhen.training.sources import Dataset, read_sources
from factwhen.training.teacher import LESSONS
from factwhen.training.trainer import CHECKPOINT, HISTORY, digest, progress_of, refuse_finished

_SECTIONS_A_BATCH = 4
_WEIGHT_DECAY = 0.05
_WORDS_A_SAMPLE = 4


def train_ranker(recipe_path: Path, out: Path, data: Path | None = None) -> Iterator[Step | Validated]:
    """Fit the recipe into the folder `out`, resuming from its checkpoint, and report each step on the way."""
    recipe = read_ranker_recipe(recipe_path)
    refuse_finished(out)
    folder = PACKAGED.get(recipe.ranker) or recipe_path.parent / recipe.ranker
    model = _frozen(folder)
    assert model.ranker
    datasets = read_sources(recipe, recipe_path.parent, data)
    run = digest(recipe, datasets, identity(folder).decode())
    progress = progress_of(run, out, lambda *_: Progress("another"))  # no checkpoint of format 1 is a ranker's

    training, dev = [], {}
    for i, (source, dataset) in enumerate(zip(recipe.data, datasets, strict=True)):
        read = partial(lessons_from, model, labelling=_labelling(source, dataset))
        training.append(list(read(dataset.train, stem=out / LESSONS / f"{run[:16]}-{i}-train")))
        if not training[-1]:
            raise FactwhenError(f"{source.name}: the model finds no date in it, and its documents have none")
        # A source that leaves implied dates unmarked cannot tell a right one from a wrong one.
        if source.implied >= 1 and (own := list(read(dataset.dev, stem=out / LESSONS / f"{run[:16]}-{i}-dev"))):
            dev[f"{source.file or source.name} day F1"] = own
    if not dev:
        raise FactwhenError("no dev set has a date, and marks those that are implied, so nothing can be measured")

    use_threads()
    network = _network(recipe, folder, [*chain(*training)]).to(best_device())
    plan = Plan(
        optimisation=Optimisation(
            seed=recipe.seed,
            epochs=recipe.epochs,
            patience=recipe.patience,
            learning_rate=0,
            head_learning_rate=recipe.learning_rate,
            weight_decay=_WEIGHT_DECAY,
        ),
        batches=partial(_batches, recipe, training),
        loss=partial(batch_loss, network),
        validate=lambda: {name: day_f1(outcomes_of(network, lessons)) for name, lessons in dev.items()},
        saves_each_epoch=True,
    )
    yield from fit(network, plan, progress, out / CHECKPOINT)

    known = Calibration() if recipe.afresh else model.ranker.calibration
    calibration = calibration_for([outcomes_of(network, lessons) for lessons in dev.values()], known)
    write_graph(network, training[0][0].features, out / RANKER_GRAPH)
    write_record(
        out, calibration, {"reads": checksums_in(folder), **recipe_texts(recipe_path), "dev": progress.history}
    )
    for name in (*files_of(model.config), HISTORY, CONFIG):
        if (folder / name).exists():
            shutil.copyfile(folder / name, out / name)
    (out / CHECKPOINT).unlink()
    shutil.rmtree(out / LESSONS)


def _frozen(folder: Path) -> EncoderModel:
    if language_folders(folder):
        raise FactwhenError(f"{folder} holds a model for each language; train a ranker for each of its folders")
    model = read_model(folder)
    assert isinstance(model, EncoderModel)
    if anchors.LAYER not in model.config.layers:
        raise FactwhenError(f"{folder}: a ranker reads a model's links, but this one did not learn '{anchors.LAYER}'")
    return replace(model, lender=None)


def _labelling(source: Source, dataset: Dataset) -> Labelling:
    return Labelling(
        teaching=source,
        by_day=bool(source.corpus and CORPORA[source.corpus].by_day),
        has_bounds=any(event.bounds for document in dataset.train for event in document.events or ()),
        checks_values=timexes.LAYER in source.learn,
    )


def _network(recipe: RankerRecipe, folder: Path, lessons: Sequence[Lesson]) -> RankerNetwork:
    """Unless it starts afresh, it has the weights of the ranker that serves the model now."""
    torch.manual_seed(recipe.seed)
    widths = {name: array.shape[-1] for name, array in lessons[0].features._asdict().items()}
    network = RankerNetwork(widths, recipe.dropout)
    if recipe.afresh or borrows_states(folder):
        network.whiten(torch.from_numpy(np.concatenate([own.features.states[::_WORDS_A_SAMPLE] for own in lessons])))
    if not recipe.afresh:
        own = network.state_dict()
        weights = read_weights((folder if has_ranker(folder) else PACKAGED_RANKER) / RANKER_GRAPH)
        if borrows_states(folder):  # it read another encoder, so it starts by ignoring this one
            weights |= {name: own[name] for name in ("centre", "whitening")}
            weights["states.weight"] = torch.zeros_like(network.states.weight)
        network.load_state_dict({name: weights[name] for name in own})
    return network


def _batches(recipe: RankerRecipe, training: Sequence[Sequence[Lesson]], epoch: int) -> list[list[Lesson]]:
    lessons = [
        lesson
        for source, own in zip(recipe.data, training, strict=True)
        for lesson in share_of(own, source, recipe.seed, epoch)
    ]
    random.Random(f"{recipe.seed}/{epoch}").shuffle(lessons)
    return [lessons[i : i + _SECTIONS_A_BATCH] for i in range(0, len(lessons), _SECTIONS_A_BATCH)]
