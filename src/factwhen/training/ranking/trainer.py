"""From a ranker's recipe to a copy of its model that has the new ranker."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import torch

from factwhen.anchoring.anchors import scene_of, with_counted_dates
from factwhen.anchoring.features import Features
from factwhen.corpora.registry import CORPORA
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.model.folder import DEFAULT
from factwhen.model.heads import anchors, timexes
from factwhen.model.model import Model
from factwhen.model.riders import RANKER, Calibration
from factwhen.model.torch_runtime import best_device, use_threads
from factwhen.training.examples import share_of
from factwhen.training.loop import Plan, Step, Validated, fit
from factwhen.training.ranking.lessons import Answers, Labelling, Lesson, lessons_of
from factwhen.training.ranking.loss import batch_loss
from factwhen.training.ranking.network import OUTPUTS, RankerNetwork
from factwhen.training.ranking.validation import calibration_for, day_f1, outcomes_of
from factwhen.training.recipe import Source, with_sources
from factwhen.training.riding import RiderRecipe, Run, begin, finish, kept, read_weights, whiten, widths_of
from factwhen.training.sources import Dataset, as_read
from factwhen.training.toml_tables import build
from factwhen.training.trainer import CHECKPOINT

_SECTIONS_A_BATCH = 4
_ONE_FREE = (
    "states",
    "word_traits",
    "sentence_words",
    "event_places",
    "event_traits",
    "tellers",
    "date_places",
    "date_traits",
)
_FREE = {name: 1 if name in _ONE_FREE else 2 for name in Features._fields}


@dataclass(frozen=True, kw_only=True)
class RankerRecipe(RiderRecipe):
    ranker: str


def train_ranker(recipe_path: Path, out: Path, data: Path | None = None) -> Iterator[Step | Validated]:
    """Fit the recipe into the folder `out`, resuming from its checkpoint, and report each step on the way."""
    recipe = build(RankerRecipe, with_sources(recipe_path), str(recipe_path))
    for source in recipe.data:
        if anchors.LAYER not in source.learn:
            raise FactwhenError(
                f"{recipe_path}: {source.name}: a ranker's sources must have '{anchors.LAYER}' in 'learn'"
            )
    run = begin(RANKER, recipe, recipe.ranker, anchors.LAYER, recipe_path, out, data)

    training, dev = [], {}
    for i, (source, dataset) in enumerate(zip(recipe.data, run.datasets, strict=True)):
        make = partial(_lessons, run.model, _labelling(source, dataset))
        read = partial(kept, make=make, kind=Lesson, parts=(Features, Answers))
        training.append(list(read(dataset.train, stem=run.stem(i, "train"))))
        if not training[-1]:
            raise FactwhenError(f"{source.name}: the model finds no date in it, and its documents have none")
        # A source that leaves implied dates unmarked cannot tell a right one from a wrong one.
        if source.implied >= 1 and (own := list(read(dataset.dev, stem=run.stem(i, "dev")))):
            dev[f"{source.file or source.name} day F1"] = own
    if not dev:
        raise FactwhenError("no dev set has a date, and marks those that are implied, so nothing can be measured")

    use_threads()
    network, known = _network(recipe, run, [lesson.features for lesson in chain(*training)])
    plan = Plan(
        optimisation=recipe.optimisation,
        batches=partial(_batches, recipe, training),
        loss=partial(batch_loss, network.to(best_device())),
        validate=lambda: {name: day_f1(outcomes_of(network, lessons)) for name, lessons in dev.items()},
        saves_each_epoch=True,
    )
    yield from fit(network, plan, run.progress, out / CHECKPOINT)
    calibration = calibration_for([outcomes_of(network, lessons) for lessons in dev.values()], known)
    finish(run, network, training[0][0].features, OUTPUTS, _FREE, calibration._asdict())


def _labelling(source: Source, dataset: Dataset) -> Labelling:
    return Labelling(
        teaching=source,
        by_day=bool(source.corpus and CORPORA[source.corpus].by_day),
        has_bounds=any(event.bounds for document in dataset.train for event in document.events or ()),
        checks_values=timexes.LAYER in source.learn,
    )


def _lessons(model: Model, labelling: Labelling, documents: Sequence[Document]) -> Iterator[Lesson]:
    golds = [as_read(document) for document in documents]
    for gold, reading in zip(golds, model.read(golds), strict=True):
        if scene := scene_of(gold, reading)[1]:
            events = sorted(gold.events or (), key=lambda event: event.start)
            yield from lessons_of(with_counted_dates(scene, reading, events)[0], gold, labelling)


def _network(recipe: RankerRecipe, run: Run, features: Sequence[Features]) -> tuple[RankerNetwork, Calibration]:
    """Unless the recipe says otherwise, it has the weights of the ranker that serves the model now."""
    torch.manual_seed(recipe.seed)
    network = RankerNetwork(widths_of(features[0]), recipe.dropout)
    own = run.start or (run.folder if RANKER.is_in(run.folder) else None)
    if recipe.afresh or not own:
        whiten(network, [section.states for section in features])
    if recipe.afresh:
        return network, Calibration()
    weights = read_weights((own or DEFAULT) / RANKER.graph, network)
    if not own:  # it read another encoder, so it starts by ignoring this one
        weights |= {"centre": network.centre, "whitening": network.whitening}
        weights["states.weight"] = torch.zeros_like(network.states.weight)
    network.load_state_dict(weights)
    return network, RANKER.read(own or DEFAULT).calibration


def _batches(recipe: RankerRecipe, training: Sequence[Sequence[Lesson]], epoch: int) -> list[list[Lesson]]:
    lessons = [
        lesson
        for source, own in zip(recipe.data, training, strict=True)
        for lesson in share_of(own, source, recipe.seed, epoch)
    ]
    random.Random(f"{recipe.seed}/{epoch}").shuffle(lessons)
    return [lessons[i : i + _SECTIONS_A_BATCH] for i in range(0, len(lessons), _SECTIONS_A_BATCH)]
