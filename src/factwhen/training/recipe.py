"""A recipe: the TOML file that fixes a training run."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from factwhen.document import Role
from factwhen.errors import FactwhenError
from factwhen.model.config import GENERAL
from factwhen.model.heads import HEADS, anchors, score
from factwhen.model.heads.head import Teaching
from factwhen.model.role_layers import ROLE_LAYERS
from factwhen.training.toml_tables import as_table, build, is_a, read_toml


@dataclass(frozen=True, kw_only=True)
class Source(Teaching):
    """One `[[data]]` table. `docs/training.md` describes the keys."""

    corpus: str | None = None
    file: str | None = None
    dev: str | None = None
    lang: str | None = None
    share: float = 1.0
    join: int = 1
    text: str | None = None
    teacher: str | None = None
    sentences: int | None = None
    documents: int | None = None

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
    context: bool = True

    @property
    def heads(self) -> tuple[str, ...]:
        return (GENERAL, *dict.fromkeys(source.head for source in self.data if source.head))

    @property
    def layers(self) -> tuple[str, ...]:
        return tuple(layer for layer in HEADS if any(layer in source.learn for source in self.data))


def with_sources(path: Path) -> dict[str, Any]:
    """A recipe's table, with all its sources under "data"."""
    table = read_toml(path)
    data = list(_shared(path, table.pop("sources", None), table.pop("use", {})))
    entries = table.get("data", [])
    if not isinstance(entries, list) or not (entries or data) or not all(isinstance(entry, dict) for entry in entries):
        raise FactwhenError(f"{path}: a recipe needs at least one [[data]] table, or a [use] table")
    data += [_source(entry, f"{path}: [[data]] {number}") for number, entry in enumerate(entries, 1)]
    return table | {"data": data}


def read_recipe(path: Path) -> Recipe:
    recipe = build(Recipe, with_sources(path), str(path))
    if recipe.adapter_rank and (recipe.vocabulary or recipe.layers_kept):
        raise FactwhenError(f"{path}: an adapter needs its encoder whole, without 'vocabulary' or 'layers_kept'")
    if recipe.start and (recipe.adapter_rank or recipe.vocabulary):
        raise FactwhenError(f"{path}: 'start' brings its own weights and pieces, so no 'adapter_rank' or 'vocabulary'")
    return recipe


def recipe_texts(path: Path) -> dict[str, str]:
    """The recipe and its list of sources as they are written, for a model's record."""
    shared = read_toml(path).get("sources")
    files = {"recipe": path} | ({"sources": path.parent / shared} if shared else {})
    return {name: file.read_text(encoding="utf-8-sig") for name, file in files.items()}


def _shared(path: Path, name: object, chosen: object) -> Iterator[Source]:
    """Those of the list of sources that `[use]` names: each with its share, or with the keys that it changes."""
    if not (uses := as_table(chosen, f"{path}: [use]")):
        return
    if not isinstance(name, str):
        raise FactwhenError(f"{path}: [use] needs 'sources', the path of the file that lists them")
    listed = read_toml(path.parent / name)
    for key, use in uses.items():
        if key not in listed:
            raise FactwhenError(f"{path}: [use]: {name} has no source {key!r}; it has {', '.join(listed)}")
        table = as_table(listed[key], f"{path.parent / name}: [{key}]")
        paths = {k: posixpath.join(posixpath.dirname(name), str(table[k])) for k in ("file", "dev") if k in table}
        yield _source(table | paths | (use if isinstance(use, dict) else {"share": use}), f"{path}: [use] {key}")


def _source(table: dict[str, Any], place: str) -> Source:
    source = build(Source, table, place)
    if [source.corpus, source.file, source.text].count(None) != 2:
        raise FactwhenError(f"{place}: give either 'corpus' or 'file', or 'text' with a 'teacher'")
    if source.text and not source.teacher:
        raise FactwhenError(f"{place}: 'text' has no labels, so it needs a 'teacher'")
    if source.teacher and (source.dev or source.head or anchors.LAYER in source.learn):
        raise FactwhenError(f"{place}: a 'teacher' teaches every score head and no anchors, and takes no 'dev'")
    if source.dev and not source.file:
        raise FactwhenError(f"{place}: 'dev' goes with 'file'; a corpus has its own dev split")
    layers = (*HEADS, *ROLE_LAYERS)
    if not source.learn or not all(k in layers and is_a(v, float) and v > 0 for k, v in source.learn.items()):
        raise FactwhenError(f"{place}: 'learn' gives a positive weight to some of {', '.join(layers)}")
    if not set(map(str, source.complete or ())) <= set(Role):
        raise FactwhenError(f"{place}: 'complete' lists some of {', '.join(Role)}")
    if source.head and (source.head == GENERAL or score.LAYER not in source.learn):
        raise FactwhenError(f"{place}: 'head' names a score head other than '{GENERAL}', so 'learn' needs 'score'")
    return source
