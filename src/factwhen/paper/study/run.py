"""The whole study, in the paper's order."""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from factwhen.corpora.releases.karttunen import read_adjective_signatures, read_signatures
from factwhen.errors import FactwhenError
from factwhen.jobs.saving import replacing
from factwhen.model.heads import score
from factwhen.model.loading import read_model
from factwhen.paper.study import categories, figures, performance, preprocessing, regression, signatures
from factwhen.paper.study.expected import expected_inference, with_expected
from factwhen.paper.study.items import Record, each_once, read_items, read_releases, reading
from factwhen.paper.study.patterns import patterns
from factwhen.paper.study.predictions import pool, read_predictions, run_model
from factwhen.paper.study.report import render
from factwhen.paper.study.variance import variance

SCHEMA = 1


def run_study(
    root: Path, out: Path, source: str | Sequence[Path], labels: Sequence[Path], progress: Callable[[str], object]
) -> Record:
    """`source` is a model, or files of predictions, a run in each. Writes into `out`, and returns the results."""
    progress("Reading the corpora")
    with reading(root):
        releases = read_releases(root)
        items = with_expected(read_items(root, releases))
        rebuilt = preprocessing.rebuild(releases, items)
        checks = preprocessing.check(root, releases, rebuilt, items)
        everything = each_once(items)
        lexical, fitted = _signatures(root, everything)
    labellings = [(path, categories.read_labelling(path, items)) for path in labels]

    progress("Predicting" if isinstance(source, str) else "Reading the predictions")
    runs = _runs(source, root, items)
    pooled = pool(items, runs)
    comparable = pooled[pooled["expected"].notna()]
    top = categories.with_categories(categories.worst(pooled), labellings)

    progress("Fitting and resampling")
    results = _plain(
        {
            "schema": SCHEMA,
            "runs": list(runs),
            "labellings": [path.name for path in labels],
            "splits": {
                corpus: sorted({key[1] for key in runs.index if key[0] == corpus})
                for corpus in pooled["corpus"].unique()
            },
            "preprocessing": checks,
            "signatures": lexical,
            "performance": performance.first_split(items, runs),
            "all_items": performance.all_items(items, pooled),
            "likeness": performance.likeness(runs),
            "expected_inference": expected_inference(items),
            "mixed_model": regression.mixed_model(comparable),
            "slope_checks": regression.slope_checks(comparable),
            "variance": variance(everything, pooled),
            "patterns": patterns(everything, pooled),
            "errors": categories.summarise(top, pooled),
        }
    )

    progress("Drawing the report")
    drawn = {"signatures": figures.signature_figure(fitted)}
    if not (cb := pooled[pooled["corpus"] == "cb"]).empty:
        drawn["cb"] = figures.cb_figure(cb)
    if not (rp := pooled[pooled["corpus"] == "rp"]).empty:
        drawn["rp"] = figures.rp_figure(rp, top)
    out.mkdir(parents=True, exist_ok=True)
    with replacing(out / "report.html") as report, replacing(out / "results.json") as file:
        report.write(render(results, drawn, top))
        print(json.dumps(results, indent=1, allow_nan=False), file=file)
    categories.export(top, out / "errors.csv")
    preprocessing.write_rebuilt(rebuilt, out / "rebuilt")
    return dict(results)


def _runs(source: str | Sequence[Path], root: Path, items: pd.DataFrame) -> pd.DataFrame:
    """A column for each run, under a name that does not tell where the user keeps things."""
    if isinstance(source, str):
        model = read_model(source)
        if score.LAYER not in model.config.layers:
            raise FactwhenError(f"{source}: this model was not trained to give scores")
        return run_model(model, root, list(items["corpus"].unique())).to_frame(Path(source).resolve().name)
    names = [path.name for path in source]
    if len(set(names)) < len(names):
        names = [f"{number}. {path.resolve().parent.name}/{path.name}" for number, path in enumerate(source, 1)]
    return pd.DataFrame({name: read_predictions(path, items) for name, path in zip(names, source, strict=True)})


def _signatures(root: Path, everything: pd.DataFrame) -> tuple[Record, pd.DataFrame]:
    mega, rp = (everything[everything["corpus"] == corpus] for corpus in ("megaveridicality", "rp"))
    listed = read_signatures(root)
    summary, fitted = signatures.ordered_logit(signatures.signed(mega, listed))
    wider = signatures.more_signatures(mega, rp, read_adjective_signatures(root)) | listed
    summary["wider"], _ = signatures.ordered_logit(signatures.signed(mega, wider))
    signed_rp = signatures.signed(rp, signatures.rp_signatures(rp))
    summary["bias"] = {"megaveridicality": signatures.bias(fitted), "rp": signatures.bias(signed_rp)}
    summary["exceptions"] = signatures.exceptions(mega, rp)
    return summary, fitted


def _plain(value: Any) -> Any:
    """As JSON can hold it, with null for whatever is undefined."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    if isinstance(value, float):
        return round(float(value), 6) if math.isfinite(value) else None
    return value
