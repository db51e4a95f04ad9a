"""A model folder: a JSON config, a tokenizer, and weights as ONNX or safetensors. Data only."""

import hashlib
import json
from dataclasses import asdict, fields, replace
from pathlib import Path

from tokenizers import Tokenizer

from factwhen.errors import FactwhenError
from factwhen.languages import LANGUAGES
from factwhen.model.classifier import Reads
from factwhen.model.config import FORMAT, ModelConfig
from factwhen.model.heads import HEADS, classifiers_of

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
TORCH_WEIGHTS = "model.safetensors"
ADAPTER_WEIGHTS = "adapter.safetensors"
ONNX_ENCODER = "encoder.onnx"
ONNX_HEADS = "heads.onnx"
_RECORDS = ("ranker.json", "roles.json")
_FILES = {
    "torch": (TOKENIZER, TORCH_WEIGHTS),
    "adapter": (ADAPTER_WEIGHTS,),
    "onnx": (TOKENIZER, ONNX_ENCODER, ONNX_HEADS),
}

DEFAULT = Path(__file__).parent / "default"
PACKAGED = {"default": DEFAULT, "accurate": DEFAULT.with_name("accurate")}


def files_of(config: ModelConfig) -> tuple[str, ...]:
    """A model that only tags words has no graph for its judges."""
    only_tags = config.format > 1 and all(classifier.reads == Reads.TOKEN for classifier in classifiers_of(config))
    return tuple(name for name in _FILES[config.runtime] if not (only_tags and name == ONNX_HEADS))


def write_config(folder: Path, config: ModelConfig) -> None:
    """Seal a folder whose other files are written: the config holds their checksums."""
    checksums = {name: checksum(folder / name) for name in files_of(config)}
    record = asdict(config) | {"sha256": checksums}
    (folder / CONFIG).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def checksums_in(folder: Path) -> dict[str, str]:
    """Those that its config lists."""
    return dict(json.loads((folder / CONFIG).read_bytes())["sha256"])


def language_folders(folder: Path) -> dict[str, Path]:
    """If the folder holds a model for each language, and is none itself: their folders."""
    parts = {lang: folder / lang for lang in LANGUAGES}
    return parts if not (folder / CONFIG).exists() and all(part.is_dir() for part in parts.values()) else {}


def identity(folder: Path) -> bytes:
    """What differs between any two models."""
    files = (part / name for part in language_folders(folder).values() or [folder] for name in (CONFIG, *_RECORDS))
    return b"".join(file.read_bytes() for file in files if file.name == CONFIG or file.exists())


def read_config(folder: Path) -> ModelConfig:
    """The folder's config, once every file is known to be whole. The first of a pair of models speaks for both."""
    first, *others = map(_read_config, language_folders(folder).values() or [folder])
    if any((other.heads, other.layers) != (first.heads, first.layers) for other in others):
        raise FactwhenError(f"{folder}: the models of its languages must have the same heads and layers")
    return first


def _read_config(folder: Path) -> ModelConfig:
    if not (folder / CONFIG).is_file():
        cause = f"it has no {CONFIG}" if folder.is_dir() else "there is no such folder"
        raise FactwhenError(f"{folder}: not a factwhen model: {cause}")
    try:
        record = json.loads((folder / CONFIG).read_bytes())
        version = record["format"]
        if is_known := version in range(1, FORMAT + 1):
            record = {"context": True} | record if version == 1 else record
            config = ModelConfig(**{item.name: record[item.name] for item in fields(ModelConfig)})
            config = replace(config, heads=tuple(map(str, config.heads)), layers=tuple(map(str, config.layers)))
            checksums = {name: record["sha256"][name] for name in files_of(config)}
    except (ValueError, KeyError, TypeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise FactwhenError(f"{folder / CONFIG}: damaged, or not a factwhen model's config: {cause}") from error
    if not is_known:
        raise FactwhenError(f"{folder}: model format {version}, but this factwhen reads up to {FORMAT}; upgrade it")
    if unknown := set(config.layers) - set(HEADS):
        raise FactwhenError(f"{folder}: the model has a layer {min(unknown)!r} that this factwhen lacks; upgrade it")
    for name, expected in checksums.items():
        if not (folder / name).is_file():
            raise FactwhenError(f"{folder}: damaged model: {name} is missing")
        if checksum(folder / name) != expected:
            raise FactwhenError(f"{folder}: damaged model: {name} does not match its checksum in {CONFIG}")
    return config


def read_tokenizer(folder: Path) -> Tokenizer:
    return plain_tokenizer((folder / TOKENIZER).read_text(encoding="utf-8"))


def plain_tokenizer(serialised: str) -> Tokenizer:
    """A tokenizer that neither cuts nor pads, whatever its file asks for."""
    tokenizer = Tokenizer.from_str(serialised)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
