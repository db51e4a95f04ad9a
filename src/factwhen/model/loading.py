"""From a model's name or folder to a model that runs."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from factwhen.document import Document
from factwhen.errors import FactwhenError, needs_extra
from factwhen.languages import language_of
from factwhen.languages.language import Language
from factwhen.model.config import GENERAL, ModelConfig
from factwhen.model.cores import cores
from factwhen.model.folder import DEFAULT, PACKAGED, identity, language_folders, read_config, read_tokenizer
from factwhen.model.heads import anchors
from factwhen.model.model import EncoderModel, Model, Reading
from factwhen.model.ranker import PACKAGED_RANKER, has_ranker, read_ranker

DEVICES = ("auto", "cpu", "cuda")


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
        return _with_ranker(_loader(name, folder, config, device, threads)(), folder, lender)
    loaders = {lang: _loader(name, part, read_config(part), device, threads) for lang, part in parts.items()}
    return ModelPair(config, cache(lambda lang: _with_ranker(loaders[lang](), parts[lang], lender)))


def borrows_states(folder: Path) -> bool:
    """Whether the ranker that serves this model reads another encoder than the model's own."""
    return not has_ranker(folder) and identity(folder) != identity(DEFAULT)


def _with_ranker(model: EncoderModel, folder: Path, lender: Callable[[], EncoderModel]) -> EncoderModel:
    if anchors.LAYER not in model.config.layers:
        return model
    ranker = read_ranker(folder, folder) if has_ranker(folder) else read_ranker(PACKAGED_RANKER, DEFAULT)
    return replace(model, ranker=ranker, lender=lender() if borrows_states(folder) else None)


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
