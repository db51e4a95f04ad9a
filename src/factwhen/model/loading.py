"""From a model's name or folder to a model that runs."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.model.config import GENERAL, ModelConfig
from factwhen.model.cores import cores
from factwhen.model.folder import DEFAULT, PACKAGED, language_folders, read_config, read_tokenizer
from factwhen.model.heads import anchors, profile
from factwhen.model.model import EncoderModel, Model, Reading
from factwhen.model.riders import LABELLER, RANKER, Labeller, Ranker, Rider

DEVICES = ("auto", "cpu", "cuda")
Loaded = TypeVar("Loaded", Ranker, Labeller)


@dataclass(frozen=True)
class ModelPair:
    """A model for each language. Each is loaded at its first text, since most users need only one."""

    config: ModelConfig
    load: Callable[[str], EncoderModel]

    def of(self, language: Language) -> EncoderModel:
        return self.load(language.code)

    def read(self, documents: Sequence[Document], head: str = GENERAL) -> Iterator[Reading]:
        readings = {
            language: self.of(language).read(
                [document for document in documents if language_of(document) is language], head
            )
            for language in dict.fromkeys(map(language_of, documents))
        }
        return (next(readings[language_of(document)]) for document in documents)


def model_folder(name: str | os.PathLike[str]) -> Path:
    """The package's folder for one of its own models. Any other name is a path."""
    return PACKAGED[name] if isinstance(name, str) and name in PACKAGED else Path(name)


def read_model(name: str | os.PathLike[str], *, device: str = "auto", threads: int | None = None) -> Model:
    folder = model_folder(name)
    if device not in DEVICES:
        raise FactwhenError(f"there is no device {device!r}, only {', '.join(DEVICES)}")
    if threads is not None and (type(threads) is not int or threads < 1):
        raise FactwhenError(f"a number of threads is a whole number from 1, not {threads!r}")
    config = read_config(folder)
    lender = cache(lambda: _loader(DEFAULT, DEFAULT, read_config(DEFAULT), "auto", threads)())
    if not (parts := language_folders(folder)):
        return _with_riders(_loader(name, folder, config, device, threads)(), folder, lender)
    loaders = {lang: _loader(name, part, read_config(part), device, threads) for lang, part in parts.items()}
    return ModelPair(config, cache(lambda lang: _with_riders(loaders[lang](), parts[lang], lender)))


def _with_riders(model: EncoderModel, folder: Path, lender: Callable[[], EncoderModel]) -> EncoderModel:
    def loaded(rider: Rider[Loaded]) -> Loaded:
        return rider.read(folder) if rider.is_in(folder) else replace(rider.read(DEFAULT), is_borrowed=True)

    ranker = loaded(RANKER) if anchors.LAYER in model.config.layers else None
    labeller = loaded(LABELLER) if profile.LAYER in model.config.layers else None
    borrows = any(rider and rider.is_borrowed for rider in (ranker, labeller))
    return replace(model, ranker=ranker, labeller=labeller, lender=lender() if borrows else None)


def read_encoder(folder: Path) -> EncoderModel:
    """One model, without what rides on it."""
    return _loader(folder, folder, read_config(folder), "auto", None)()


def _loader(
    name: str | os.PathLike[str], folder: Path, config: ModelConfig, device: str, threads: int | None
) -> Callable[[], EncoderModel]:
    """A missing extra is reported now, before any work is done."""
    if config.runtime == "onnx":
        from factwhen.model.onnx_runtime import OnnxRuntime

        return lambda: EncoderModel(
            config, read_tokenizer(folder), OnnxRuntime(folder, config, device, threads or cores())
        )
    with needs_extra("train", f"the model {name}"):
        from factwhen.model.torch_runtime import TorchRuntime, best_device
        from factwhen.model.weights import read_network

        if config.adapter:
            import peft  # noqa: F401
    place = best_device(device)

    def load() -> EncoderModel:
        network, tokenizer = read_network(folder, config)
        return EncoderModel(config, tokenizer, TorchRuntime(network.to(place), threads))

    return load
