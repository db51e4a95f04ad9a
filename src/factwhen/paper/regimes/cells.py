"""The cells of a grid. A cell trains one model, or under Multi one and its fine-tuned copies, and tests it."""

from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

from factwhen.paper.regimes.data import GENERAL, has_split
from factwhen.paper.regimes.recipe import NLI, Recipe, Settings


@dataclass(frozen=True)
class Cell:
    regime: str
    transfers: bool
    seed: int
    split: int
    corpora: tuple[str, ...]
    """What it trains on."""

    @property
    def run(self) -> str:
        """The stem of its files, which it shares with the cells of other corpora and splits."""
        return f"{self.regime}{NLI * self.transfers}-seed{self.seed}"

    @property
    def name(self) -> str:
        return f"{self.corpora[0]}-split{self.split}" if self.regime == "single" else f"split{self.split}"


def cells_of(recipe: Recipe) -> list[Cell]:
    """Every kind of cell comes once before any is repeated."""
    grid = recipe.grid
    cells = []
    for split, seed, name in product(grid.splits, dict.fromkeys(grid.seeds), grid.regimes):
        regime = name.removesuffix(NLI)
        corpora = tuple(corpus for corpus in grid.corpora if regime != "general" or corpus in GENERAL)
        for group in [(corpus,) for corpus in corpora] if regime == "single" else [corpora]:
            if any(has_split(corpus, split) for corpus in group):
                cells.append(Cell(regime, name.endswith(NLI), seed, split, group))
    return cells


def settings_of(recipe: Recipe, cell: Cell) -> dict[str, Any]:
    """All that the recipe says about a cell, to record it and to tell it from another recipe's."""
    transfer = recipe.transfer
    settings: dict[str, Any] = {
        "encoder": (cell.transfers and transfer.encoder) or recipe.grid.encoder,
        "frozen_layers": recipe.grid.frozen_layers,
    }
    if cell.transfers and transfer.train:
        settings["nli"] = {"train": transfer.train, "dev": transfer.dev} | asdict(recipe.nli_settings)
    if cell.regime == "single":
        return settings | asdict(recipe.by_corpus[cell.corpora[0]])
    if cell.regime == "multi":
        settings["finetune_epochs"] = recipe.grid.finetune_epochs
    corpora = {corpus: _differences(recipe.by_corpus[corpus], recipe.settings) for corpus in cell.corpora}
    return settings | asdict(recipe.settings) | {"corpora": corpora}


def _differences(own: Settings, inherited: Settings) -> dict[str, Any]:
    return {key: value for key, value in asdict(own).items() if value != getattr(inherited, key)}
