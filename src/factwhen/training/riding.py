"""Training a ranker or a role labeller: both learn from the states of a model that stays as it is."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import Tensor, nn

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.model.folder import CONFIG, PACKAGED, files_of, identity, language_folders
from factwhen.model.loading import read_encoder
from factwhen.model.model import EncoderModel
from factwhen.model.riders import RIDERS, Rider
from factwhen.training.checkpoint import Progress
from factwhen.training.export import graph_of
from factwhen.training.optimisation import Optimisation
from factwhen.training.recipe import Source, recipe_texts
from factwhen.training.recurrent import whitening_of
from factwhen.training.sources import Dataset, read_sources
from factwhen.training.teacher import LESSONS
from factwhen.training.trainer import CHECKPOINT, HISTORY, digest, progress_of, refuse_finished

Lesson = TypeVar("Lesson", bound=tuple[Any, ...])

_WEIGHT_DECAY = 0.05
_WORDS_A_SAMPLE = 4
_DOCUMENTS_A_FILE = 32


@dataclass(frozen=True, kw_only=True)
class RiderRecipe:
    """`docs/training.md` describes the keys."""

    data: list[Source] = field(default_factory=list)
    afresh: bool = False
    start: str | None = None
    seed: int = 1
    epochs: int = 10
    patience: int = 10
    learning_rate: float = 5e-4
    dropout: float = 0.3
    dev_documents: int | None = None

    @property
    def optimisation(self) -> Optimisation:
        return Optimisation(
            seed=self.seed,
            epochs=self.epochs,
            patience=self.patience,
            learning_rate=0,
            head_learning_rate=self.learning_rate,
            weight_decay=_WEIGHT_DECAY,
        )


class Run(NamedTuple):
    rider: Rider[Any]
    recipe_path: Path
    out: Path
    folder: Path
    """The model's."""
    start: Path | None
    model: EncoderModel
    datasets: list[Dataset]
    progress: Progress

    def stem(self, source: int, split: str) -> Path:
        """The start of the paths of a source's lessons. It differs for any other model or data."""
        return self.out / LESSONS / f"{self.progress.run[:16]}-{source}-{split}"


def begin(
    rider: Rider[Any], recipe: RiderRecipe, name: str, layer: str, recipe_path: Path, out: Path, data: Path | None
) -> Run:
    """`name` is the model's, and `layer` the one whose outputs the rider reads."""
    refuse_finished(out)
    folder = PACKAGED.get(name) or recipe_path.parent / name
    start = recipe_path.parent / recipe.start if recipe.start else None
    if start and (recipe.afresh or not rider.is_in(start)):
        raise FactwhenError(f"{recipe_path}: 'start' names a folder that holds a {rider.title}, and rules out 'afresh'")
    if language_folders(folder):
        raise FactwhenError(f"{folder} holds a model for each language; train a {rider.title} for each of its folders")
    model = read_encoder(folder)
    if layer not in model.config.layers:
        raise FactwhenError(
            f"{folder}: a {rider.title} reads a model's '{layer}', but this one did not learn '{layer}'"
        )
    datasets = read_sources(recipe, recipe_path.parent, data)
    run = digest(recipe, datasets, identity(folder).decode())
    progress = progress_of(run, out, lambda *_: Progress("another"))  # no checkpoint of format 1 is a rider's
    return Run(rider, recipe_path, out, folder, start, model, datasets, progress)


def kept(
    documents: Sequence[Document],
    *,
    stem: Path,
    make: Callable[[Sequence[Document]], Iterable[Lesson]],
    kind: Callable[..., Lesson],
    parts: Sequence[Any],
) -> Iterator[Lesson]:
    """Lessons, which are tuples of these named `parts`. They are kept on disk, since the encoder is slow."""
    for first in range(0, len(documents), _DOCUMENTS_A_FILE):
        path = stem.with_name(f"{stem.name}-{first}.npz")
        if not path.exists():
            lessons = enumerate(make(documents[first : first + _DOCUMENTS_A_FILE]))
            made = {
                f"{i}/{name}": own for i, lesson in lessons for part in lesson for name, own in part._asdict().items()
            }
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.with_suffix(".partial").open("wb") as file:
                np.savez(file, **made)
            path.with_suffix(".partial").replace(path)
        with np.load(path) as arrays:
            for i in range(len(arrays) // sum(len(part._fields) for part in parts)):
                yield kind(*(part(*(arrays[f"{i}/{name}"] for name in part._fields)) for part in parts))


def widths_of(features: Any) -> dict[str, int]:
    return {name: array.shape[-1] for name, array in features._asdict().items()}


def whiten(network: nn.Module, states: Sequence[NDArray[np.int8]]) -> None:
    centre, whitening = whitening_of(torch.from_numpy(np.concatenate([own[::_WORDS_A_SAMPLE] for own in states])))
    network.load_state_dict({"centre": centre, "whitening": whitening}, strict=False)


def read_weights(path: Path, network: nn.Module) -> dict[str, Tensor]:
    """A rider's graph is not optimised, so its weights keep their names and shapes."""
    stored = {weight.name: weight for weight in onnx.load(path, load_external_data=False).graph.initializer}
    return {name: torch.tensor(numpy_helper.to_array(stored[name])) for name in network.state_dict()}


def finish(
    run: Run, network: nn.Module, features: Any, outputs: Sequence[str], free: Mapping[str, int], record: dict[str, Any]
) -> None:
    """Write the model with its new rider.

    `features` only shows the inputs' kinds and widths, and `free` how many of each one's first dimensions vary.
    """
    examples = {
        name: torch.from_numpy(array).new_zeros((3,) * free[name] + array.shape[free[name] :])
        for name, array in features._asdict().items()
    }
    onnx.save(graph_of(network.cpu(), examples, list(outputs), free, optimize=False), run.out / run.rider.graph)
    run.rider.seal(run.out, run.folder, record | recipe_texts(run.recipe_path) | {"dev": run.progress.history})
    for other in RIDERS:
        if other is not run.rider:
            other.carry(run.folder, run.out, run.folder)
    for name in (*files_of(run.model.config), HISTORY, CONFIG):
        if (run.folder / name).exists():
            shutil.copyfile(run.folder / name, run.out / name)
    (run.out / CHECKPOINT).unlink()
    shutil.rmtree(run.out / LESSONS)
