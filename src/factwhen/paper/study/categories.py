"""Section 7.4: the worst tenth of the predictions, written out for labelling and read back."""

import csv
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels.stats.inter_rater import cohens_kappa

from factwhen.errors import FactwhenError
from factwhen.formats.cells import as_text
from factwhen.jobs.saving import replacing
from factwhen.paper.study.items import Record, by_corpus
from factwhen.paper.study.measures import mean
from factwhen.paper.study.sheets import read_sheet

CATEGORIES = {
    "prior": "Prior probability of the event",
    "context": "Context suggests (non)factuality",
    "qud": "Question under discussion",
    "tense": "Tense or aspect",
    "authority": "Subject authority or credibility",
    "interaction": "Subject-complement interaction",
    "lexical": "Lexical inference",
    "annotation": "Annotation error",
}
LABELLED_CORPORA = ("cb", "rp")

Labelling = dict[tuple[str, str], str]
"""A category by corpus and id."""

_COLUMNS = ("corpus", "id", "category")


def worst(pooled: pd.DataFrame) -> pd.DataFrame:
    """Each corpus's top 10% by absolute error, rounded down as the paper's 55 of 556 is."""
    tops = (rows.round({"error": 9}).nlargest(len(rows) // 10, "error") for _, rows in by_corpus(pooled))
    return pd.concat(tops)


def cut(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The text before the judged span, the span, and the text after it."""
    tokens = text.split()
    return " ".join(tokens[:start]), " ".join(tokens[start:end]), " ".join(tokens[end:])


def export(top: pd.DataFrame, path: Path) -> None:
    """Write the sheet to label, unless someone has begun on the one that is there."""
    if path.is_file() and not _is_unlabelled(path):
        warnings.warn(f"{path} has been edited, so it stays as it is; move it away to get a fresh one", stacklevel=2)
        return
    features = ["verb", "frame", "polarity", "environment", "signature"]
    with replacing(path) as file:
        file.write("\ufeff")  # without it, Excel does not read UTF-8
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*_COLUMNS, "gold", "prediction", "expected", *features, "text"])
        for row in top[top["corpus"].isin(LABELLED_CORPORA)].to_dict("records"):
            text = "{} [[ {} ]] {}".format(*cut(row["text"], row["start"], row["end"])).strip()
            scores = (f"{row[name]:.2f}" for name in ("gold", "prediction", "expected"))
            cells = map(as_text, [*(row[name] for name in features), text])
            writer.writerow([row["corpus"], as_text(row["id"]), "", *scores, *cells])


def _is_unlabelled(path: Path) -> bool:
    try:
        return not any(category for _, (_, _, category) in read_sheet(path, _COLUMNS))
    except FactwhenError:
        return False


def read_labelling(path: Path, items: pd.DataFrame) -> Labelling:
    """Rows without a category are passed over: two people may each label a part."""
    known = set(items.loc[items["corpus"].isin(LABELLED_CORPORA), ["corpus", "id"]].itertuples(index=False, name=None))
    codes = {name.lower(): code for code, title in CATEGORIES.items() for name in (code, title)}
    labelling: Labelling = {}
    for place, (corpus, id, category) in read_sheet(path, _COLUMNS):
        key = corpus.lower(), id
        if key not in known:
            raise FactwhenError(f"{place}: neither cb nor rp has an item {corpus!r}, {id!r}")
        if category:
            if category.lower() not in codes:
                raise FactwhenError(f"{place}: {category!r} is not one of {', '.join(CATEGORIES)}")
            if labelling.setdefault(key, codes[category.lower()]) != codes[category.lower()]:
                raise FactwhenError(f"{place}: {id} already has the category {labelling[key]}")
    if not labelling:
        raise FactwhenError(f"{path}: no row has a category; they are {', '.join(CATEGORIES)}")
    return labelling


def with_categories(top: pd.DataFrame, labellings: Sequence[tuple[Path, Labelling]]) -> pd.DataFrame:
    """Add `categories`: for each labelling in turn, the item's category or None."""
    keys = list(zip(top["corpus"], top["id"], strict=True))
    for path, labelling in labellings:
        if others := len(labelling.keys() - set(keys)):
            note = f"{others} of its {len(labelling)} items are not among this model's worst, and are not counted"
            warnings.warn(f"{path}: {note}", stacklevel=2)
    return top.assign(categories=pd.Series([[each.get(key) for _, each in labellings] for key in keys], top.index))


def summarise(top: pd.DataFrame, pooled: pd.DataFrame) -> Record:
    """Table 7, with a count for each labelling; and for the general corpora, how many of the worst are nouns."""
    results = {}
    for corpus, rows in by_corpus(top):
        whole = pooled[pooled["corpus"] == corpus]
        errors = rows["error"]
        result = {"n": len(rows), "of": len(whole), "min": errors.min(), "max": errors.max(), "mean": errors.mean()}
        if rows["nominal"].notna().all():
            result |= {"nominal": rows["nominal"].astype(float).mean(), "nominal_of_all": whole["nominal"].mean()}
        if corpus in LABELLED_CORPORA:
            labellings = list(zip(*rows["categories"], strict=True))
            result["counts"] = [{code: labels.count(code) for code in CATEGORIES} for labels in labellings]
            result["agreement"] = agreement(*labellings) if len(labellings) == 2 else None
        results[corpus] = result
    return results


def agreement(first: Sequence[str | None], second: Sequence[str | None]) -> Record | None:
    """The share of equal labels, and Cohen's kappa, over the items that have both."""
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a and b]
    if not pairs:
        return None
    table = np.array([[pairs.count((a, b)) for b in CATEGORIES] for a in CATEGORIES])
    with np.errstate(all="ignore"):  # kappa is undefined when both use a single category
        kappa = cohens_kappa(table, return_results=False)
    return {"n": len(pairs), "kappa": kappa, **mean("share", range(len(pairs)), [a == b for a, b in pairs])}
