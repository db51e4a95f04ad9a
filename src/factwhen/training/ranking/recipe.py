"""A recipe that trains a model's ranker, and leaves the rest of it as it is."""

from dataclasses import dataclass, field
from pathlib import Path

from factwhen.errors import FactwhenError
from factwhen.model.heads import anchors
from factwhen.training.recipe import Source, with_sources
from factwhen.training.toml_tables import build


@dataclass(frozen=True, kw_only=True)
class RankerRecipe:
    """`docs/training.md` describes the keys."""

    ranker: str
    data: list[Source] = field(default_factory=list)
    afresh: bool = False
    seed: int = 1
    epochs: int = 10
    patience: int = 10
    learning_rate: float = 5e-4
    dropout: float = 0.3
    dev_documents: int | None = None


def read_ranker_recipe(path: Path) -> RankerRecipe:
    recipe = build(RankerRecipe, with_sources(path), str(path))
    for source in recipe.data:
        if anchors.LAYER not in source.learn:
            raise FactwhenError(f"{path}: {source.name}: a ranker's sources must have '{anchors.LAYER}' in 'learn'")
    return recipe
