"""From a role labeller's recipe to a copy of its model that has the new labeller."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

import torch

from factwhen.corpora.registry import CORPORA
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.model.heads import profile
from factwhen.model.model import Model
from factwhen.model.riders import LABELLER
from factwhen.model.role_layers import ROLE_LAYERS
from factwhen.model.torch_runtime import best_device, use_threads
from factwhen.roles.features import Features
from factwhen.training.examples import share_of
from factwhen.training.joining import joined
from factwhen.training.labelling.lessons import Answers, Labelling, Lesson, lessons_of
from factwhen.training.labelling.loss import batch_loss
from factwhen.training.labelling.network import OUTPUTS, LabellerNetwork
from factwhen.training.labelling.validation import figures_of
from factwhen.training.loop import Plan, Step, Validated, fit
from factwhen.training.recipe import Source, with_sources
from factwhen.training.riding import RiderRecipe, begin, finish, kept, read_weights, whiten, widths_of
from factwhen.training.sources import Dataset, as_read
from factwhen.training.toml_tables import build
from factwhen.training.trainer import CHECKPOINT

_WORDS_A_BATCH = 1800
_FREE = dict.fromkeys(Features._fields, 1)


@dataclass(frozen=True, kw_only=True)
class RolesRecipe(RiderRecipe):
    roles: str


def train_labeller(recipe_path: Path, out: Path, data: Path | None = None) -> Iterator[Step | Validated]:
    """Fit the recipe into the folder `out`, resuming from its checkpoint, and report each step on the way."""
    recipe = build(RolesRecipe, with_sources(recipe_path), str(recipe_path))
    for source in recipe.data:
        if source.learn.keys().isdisjoint(ROLE_LAYERS):
            raise FactwhenError(f"{recipe_path}: {source.name}: 'learn' must have some of {', '.join(ROLE_LAYERS)}")
    run = begin(LABELLER, recipe, recipe.roles, profile.LAYER, recipe_path, out, data)

    training, dev = [], {}
    for i, (source, dataset) in enumerate(zip(recipe.data, run.datasets, strict=True)):
        make = partial(_lessons, run.model, _labelling(source, dataset))
        read = partial(kept, make=make, kind=Lesson, parts=(Features, Answers))
        rng = random.Random(f"{recipe.seed}/{source.name}")
        documents = [as_read(document) for document in rng.sample(dataset.train, len(dataset.train))]
        training.append(list(read(list(joined(documents, source.join, rng)), stem=run.stem(i, "train"))))
        if not training[-1]:
            raise FactwhenError(f"{source.name}: it has no event to learn from")
        dev[source.file or source.name] = list(read([*map(as_read, dataset.dev)], stem=run.stem(i, "dev")))

    use_threads()
    torch.manual_seed(recipe.seed)
    features = [lesson.features for lesson in chain(*training)]
    network = LabellerNetwork(widths_of(features[0]), recipe.dropout)
    layers = {layer for source in recipe.data for layer in source.learn if layer in ROLE_LAYERS}
    if start := run.start or (not recipe.afresh and LABELLER.is_in(run.folder) and run.folder):
        network.load_state_dict(read_weights(start / LABELLER.graph, network))
        if known := LABELLER.read(start).layers - layers:
            _spare(network)
        layers |= known
    else:
        whiten(network, [own.states for own in features])
    network.to(best_device())
    plan = Plan(
        optimisation=recipe.optimisation,
        batches=partial(_batches, recipe, training),
        loss=partial(batch_loss, network),
        validate=lambda: {
            f"{name} {layer}": figure for name, own in dev.items() for layer, figure in figures_of(network, own).items()
        },
        saves_each_epoch=True,
    )
    yield from fit(network, plan, run.progress, out / CHECKPOINT)
    finish(run, network, features[0], OUTPUTS, _FREE, {"layers": sorted(layers)})


def _spare(network: LabellerNetwork) -> None:
    """All layers rest on how it reads the words, and those that a recipe does not teach would be lost if that moved."""
    for part in (network.states, network.word_traits, network.reader, network.event):
        part.requires_grad_(False)


def _labelling(source: Source, dataset: Dataset) -> Labelling:
    events = (event for document in dataset.train for event in document.events or ())
    return Labelling(
        teaching=source,
        has_names=any(own and own.name for event in events for own in (event.source, *event.participants)),
        marks_stretches=bool(source.corpus and CORPORA[source.corpus].marks_stretches),
    )


def _lessons(model: Model, labelling: Labelling, golds: Sequence[Document]) -> Iterator[Lesson]:
    asked = [replace(gold, events=None) for gold in golds] if labelling.marks_stretches else golds
    for gold, reading in zip(golds, model.read(asked), strict=True):
        yield from lessons_of(gold, reading, labelling)


def _batches(recipe: RolesRecipe, training: Sequence[Sequence[Lesson]], epoch: int) -> list[list[Lesson]]:
    rng = random.Random(f"{recipe.seed}/{epoch}")
    sources = zip(recipe.data, training, strict=True)
    lessons = [lesson for source, own in sources for lesson in share_of(own, source, recipe.seed, epoch)]
    lessons.sort(key=lambda lesson: len(lesson.features.states) * rng.uniform(0.92, 1.08))
    batches: list[list[Lesson]] = [[]]
    for lesson in lessons:
        if (len(batches[-1]) + 1) * len(lesson.features.states) > _WORDS_A_BATCH and batches[-1]:
            batches.append([])
        batches[-1].append(lesson)
    rng.shuffle(batches)
    return batches
