"""A recipe: the TOML file that fixes a training run."""

import tomllib
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from factwhen.errors import FactwhenError
from factwhen.model.labels import GENERAL, Layer

Table = TypeVar("Table")


@dataclass(frozen=True, kw_only=True)
class Source:
    """One `[[data]]` table. `docs/training.md` describes the keys."""

    learn: dict[str, float]
    corpus: str | None = None
    file: str | None = None
    dev: str | None = None
    lang: str | None = None
    head: str | None = None
    share: float = 1.0
    join: int = 1
    hints: float = 0.0
    unrealised_scale: float | None = None
    unmarked: float = 1.0
    implied: float = 1.0
    text: str | None = None
    teacher: str | None = None

    @property
    def name(self) -> str:
        return self.corpus or self.text or Path(self.file or "").stem


@dataclass(frozen=True, kw_only=True)
class Recipe:
    encoder: str
    data: list[Source] = field(default_factory=list)
    seed: int = 1
    epochs: int = 10
    patience: int = 3
    learning_rate: float = 1e-4
    head_learning_rate: float = 1e-3
    batch_tokens: int = 640
    dropout: float = 0.1
    frozen_layers: int = 0
    vocabulary: int | None = None
    dev_documents: int | None = None
    adapter_rank: int | None = None
    layers_kept: int | None = None
    start: str | None = None

    @property
    def heads(self) -> tuple[str, ...]:
        return (GENERAL, *dict.fromkeys(source.head for source in self.data if source.head))

    @property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(layer for layer in Layer if any(layer in source.learn for source in self.data))


_MAY_BE_ZERO = {"seed", "dropout", "frozen_layers", "hints", "unrealised_scale", "implied"}


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise FactwhenError(f"{path}: not a TOML recipe: {error}") from error
    entries = table.get("data")
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise FactwhenError(f"{path}: a recipe needs at least one [[data]] table")
    data = [_source(entry, f"{path}: [[data]] {number}") for number, entry in enumerate(entries, 1)]
    recipe = _build(Recipe, table | {"data": data}, str(path))
    if recipe.adapter_rank and (recipe.vocabulary or recipe.layers_kept):
        raise FactwhenError(f"{path}: an adapter needs its encoder whole, without 'vocabulary' or 'layers_kept'")
    if recipe.start and (recipe.adapter_rank or recipe.vocabulary):
        raise FactwhenError(f"{path}: 'start' brings its own weights and pieces, so no 'adapter_rank' or 'vocabulary'")
    return recipe


def _source(table: dict[str, Any], place: str) -> Source:
    source = _build(Source, table, place)
    if [source.corpus, source.file, source.text].count(None) != 2:
        raise FactwhenError(f"{place}: give either 'corpus' or 'file', or 'text' with a 'teacher'")
    if source.text and not source.teacher:
        raise FactwhenError(f"{place}: 'text' has no labels, so it needs a 'teacher'")
    if source.teacher and (source.dev or source.head or Layer.ANCHORS in source.learn):
        raise FactwhenError(f"{place}: a 'teacher' teaches every score head and no anchors, and takes no 'dev'")
    if source.dev and not source.file:
        raise FactwhenError(f"{place}: 'dev' goes with 'file'; a corpus has its own dev split")
    if not source.learn or not all(k in tuple(Layer) and _is(v, float) and v > 0 for k, v in source.learn.items()):
        raise FactwhenError(f"{place}: 'learn' gives a positive weight to some of {', '.join(Layer)}")
    if source.head and (source.head == GENERAL or Layer.SCORE not in source.learn):
        raise FactwhenError(f"{place}: 'head' names a score head other than '{GENERAL}', so 'learn' needs 'score'")
    return source


def _build(kind: type[Table], table: dict[str, Any], place: str) -> Table:
    known = {item.name: item for item in fields(kind)}  # type: ignore[arg-type]
    for key, value in table.items():
        if key not in known:
            raise FactwhenError(f"{place}: unknown key {key!r}; the keys are {', '.join(known)}")
        hint = known[key].type
        expected = get_origin(hint) if get_origin(hint) in (list, dict) else (get_args(hint) or (hint,))[0]
        if not _is(value, expected):
            raise FactwhenError(f"{place}: {key!r} must be of type {getattr(expected, '__name__', '')}, not {value!r}")
        if expected in (int, float) and not (value >= 0 if key in _MAY_BE_ZERO else value > 0):
            raise FactwhenError(f"{place}: {key!r} cannot be {value}")
    for key, item in known.items():
        if key not in table and item.default is MISSING and item.default_factory is MISSING:
            raise FactwhenError(f"{place}: {key!r} is missing")
    return kind(**table)


def _is(value: object, expected: Any) -> bool:
    return not isinstance(value, bool) and isinstance(value, (int, float) if expected is float else expected)
