"""`factwhen evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from factwhen.cli.options import DataOption, ModelOption
from factwhen.errors import FactwhenError


def evaluate(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[CORPUS...]", help="Corpora by name, 'all', or 'invariance'.")
    ] = None,
    model: ModelOption = "default",
    split: Annotated[Literal["test", "dev"], typer.Option(help="Choose on dev; report on test.")] = "test",
    data: DataOption = None,
    gold: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Gold labels: CAT XML, TimeML or JSONL; a file or a folder.")
    ] = None,
    system: Annotated[Path | None, typer.Option(metavar="PATH", help="A system's labels for the same texts.")] = None,
    format: Annotated[Literal["table", "jsonl"], typer.Option(help="JSONL gives one figure a line.")] = "table",
) -> None:
    """Measure a model on public corpora, beside the published figures; or score a FacTA submission."""
    if gold and system:
        for option in ("names", "model", "split", "data"):
            if getattr(context.get_parameter_source(option), "name", None) == "COMMANDLINE":
                given = "corpus" if option == "names" else f"--{option}"
                raise FactwhenError(f"--gold and --system compare files that are labelled already, and take no {given}")
        from factwhen.cli.submission import score_submission

        score_submission(gold, system, format)
    elif names and not (gold or system):
        _measure_model(names, model, split, data, format)
    else:
        raise FactwhenError("name the corpora to measure a model on, or give both --gold and --system")


def _measure_model(names: list[str], model: str, split: str, data: Path | None, format: str) -> None:
    from rich.console import Console

    from factwhen.cli.figures import print_jsonl, print_tables
    from factwhen.corpora.documents import LANGUAGE_OF
    from factwhen.corpora.registry import COLLECTIONS
    from factwhen.corpora.splits import Corpora, splits_of
    from factwhen.evaluation import invariance, report
    from factwhen.model.loading import read_model

    chosen = [name for name in dict.fromkeys(names) if name != invariance.NAME]
    for name in () if "all" in chosen else chosen:
        if name not in COLLECTIONS:
            splits_of(name)
    corpora = Corpora(data)
    if "all" in chosen:
        chosen = [*corpora.having(split), *corpora.collections()]
    gold = {name: (corpora.read_collection if name in COLLECTIONS else corpora.read)(name, split) for name in chosen}
    sampled = {lang: corpora.read(name, split) for name, lang in LANGUAGE_OF.items() if invariance.NAME in names}
    loaded = read_model(model)
    figures: list[report.Figure] = []
    for name, documents in gold.items():
        with Console(stderr=True).status(f"Measuring on {name}"):
            figures += report.evaluate(loaded, name, split, documents)
    figures += list(report.mean_correlations(figures))
    for lang, documents in sampled.items():
        with Console(stderr=True).status(f"Measuring invariance in {lang}"):
            figures += report.evaluate_invariance(loaded, lang, split, documents)
    if not figures:
        raise FactwhenError(f"{model}: this model was not trained on anything that {', '.join(names)} labels")
    (print_jsonl if format == "jsonl" else print_tables)(figures)
