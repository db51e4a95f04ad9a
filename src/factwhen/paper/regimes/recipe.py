"""A grid's recipe. `docs/regimes.md` describes the keys; their defaults are the paper's."""

from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from factwhen.errors import FactwhenError
from factwhen.paper.regimes.data import CORPORA, GENERAL, SPLITS
from factwhen.training.optimisation import SCHEDULES, Optimisation
from factwhen.training.toml_tables import as_table, build, read_toml

NLI = "-nli"
REGIMES = tuple(regime + transfer for regime in ("single", "shared", "multi", "general") for transfer in ("", NLI))


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How one stage trains."""

    epochs: int = 20
    patience: int = 5
    learning_rate: float = 1e-5
    schedule: str = "plateau"
    batch_size: int = 4
    head_width: int = 256
    head_dropout: float = 0.3
    train_texts: int | None = None
    dev_texts: int | None = None

    def optimisation(self, seed: int) -> Optimisation:
        """Section 4: Adam with AMSGrad on the mean loss, until there is no gain for more than `patience` epochs."""
        return Optimisation(
            seed=seed,
            epochs=self.epochs,
            patience=self.patience + 1,
            ties_are_gains=False,
            learning_rate=self.learning_rate,
            head_learning_rate=self.learning_rate,
            schedule=self.schedule,
            warm_up=0.1,
            betas=(0.9, 0.999),
            weight_decay=0.0,
            amsgrad=True,
        )


@dataclass(frozen=True, kw_only=True)
class Transfer:
    """The `[nli]` table: an encoder that is already tuned, or the files to tune on."""

    encoder: str | None = None
    train: str | None = None
    dev: str | None = None


@dataclass(frozen=True, kw_only=True)
class Grid:
    encoder: str
    regimes: list[str]
    corpora: list[str]
    seeds: list[int] = field(default_factory=lambda: [1])
    splits: list[int] = field(default_factory=lambda: [1])
    frozen_layers: int | None = None
    finetune_epochs: int | None = None


@dataclass(frozen=True)
class Recipe:
    grid: Grid
    settings: Settings
    by_corpus: dict[str, Settings]
    transfer: Transfer
    nli_settings: Settings


def read_grid(path: Path) -> Recipe:
    table = read_toml(path)
    overrides = as_table(table.pop("corpus", {}), f"{path}: [corpus]")
    nli = as_table(table.pop("nli", {}), f"{path}: [nli]")
    settings = _settings(table, Settings(), Grid, str(path))
    grid = build(Grid, _own(table, Grid), str(path))
    for key, allowed in {"regimes": REGIMES, "corpora": CORPORA, "splits": SPLITS}.items():
        values = getattr(grid, key)
        if not values or any(value not in allowed or values.count(value) > 1 for value in values):
            raise FactwhenError(f"{path}: {key!r} lists some of {', '.join(map(str, allowed))}, each once")
    if not grid.seeds or not all(type(seed) is int and 0 <= seed < 2**32 for seed in grid.seeds):
        raise FactwhenError(f"{path}: 'seeds' lists whole numbers from 0 to {2**32 - 1}")
    if any(regime.startswith("general") for regime in grid.regimes) and not set(GENERAL) & set(grid.corpora):
        raise FactwhenError(f"{path}: the general regime needs some of {', '.join(GENERAL)} in 'corpora'")

    by_corpus = dict.fromkeys(grid.corpora, settings)
    for name, override in overrides.items():
        place = f"{path}: [corpus.{name}]"
        if name not in grid.corpora:
            raise FactwhenError(f"{place}: {name!r} is not in 'corpora'")
        by_corpus[name] = _settings(as_table(override, place), settings, None, place)

    place = f"{path}: [nli]"
    nli_settings = _settings(nli, settings, Transfer, place)
    transfer = build(Transfer, _own(nli, Transfer), place)
    needed = nli or any(regime.endswith(NLI) for regime in grid.regimes)
    if needed and set(nli) != {"encoder"} and set(_own(nli, Transfer)) != {"train", "dev"}:
        raise FactwhenError(f"{place}: transfer needs either 'encoder' alone, or the files 'train' and 'dev'")
    return Recipe(grid, settings, by_corpus, transfer, nli_settings)


def _keys(kind: type | None) -> list[str]:
    return [item.name for item in fields(kind)] if kind else []


def _own(table: dict[str, Any], kind: type) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key in _keys(kind)}


def _settings(table: dict[str, Any], inherited: Settings, beside: type | None, place: str) -> Settings:
    """The settings in a table that may also hold the keys of `beside`."""
    known = _keys(beside) + _keys(Settings)
    if unknown := [key for key in table if key not in known]:
        raise FactwhenError(f"{place}: unknown key {unknown[0]!r}; the keys are {', '.join(known)}")
    given = {key: value for key, value in asdict(inherited).items() if value is not None}
    settings = build(Settings, given | _own(table, Settings), place)
    if settings.schedule not in SCHEDULES:
        raise FactwhenError(f"{place}: 'schedule' is {' or '.join(SCHEDULES)}, not {settings.schedule!r}")
    if settings.head_dropout >= 1:
        raise FactwhenError(f"{place}: 'head_dropout' cannot be {settings.head_dropout}")
    return settings
