"""What each ingredient of the default model buys, on dev sets.

Each row goes on from `runs/default-start` for one short epoch of the default recipe, with one more kind of data than
the row above. Run it from the repository's root, after `factwhen train recipes/default-start.toml`.
"""

import argparse
import random
import re
import tomllib
from collections import deque
from pathlib import Path
from statistics import fmean

from factwhen.corpora.splits import Corpora
from factwhen.evaluation.pragmatics import evaluate_suite
from factwhen.model.folder import CONFIG
from factwhen.model.heads import profile, score
from factwhen.model.loading import read_model
from factwhen.training.checkpoint import CHECKPOINT
from factwhen.training.trainer import train
from factwhen.training.validation import dev_figures

RUNS = Path("runs")
SHARE = 0.1
DEV_DOCUMENTS = 320
LEFT_OUT = {"italian": ("contrast", "teacher"), "contrast": ("teacher",), "teacher": ()}
"""For each row, the words that mark the `[[data]]` tables that it goes without."""


def short_recipe(left_out: tuple[str, ...]) -> str:
    settings, *tables = Path("recipes/default.toml").read_text(encoding="utf-8").split("[[data]]")
    kept = [
        re.sub(r"(?m)^share = .*\n", "", table) + f"share = {SHARE * tomllib.loads(table).get('share', 1)}\n"
        for table in tables
        if not any(word in table for word in left_out)
    ]
    settings = re.sub(r"(?m)^start = .*", 'start = "default-start"', settings)
    return "[[data]]".join([re.sub(r"(?m)^dev_documents = .*", "dev_documents = 1", settings), *kept])


def row(name: str, folder: Path | str, corpora: Corpora) -> str:
    model = read_model(folder)

    def mean(layer: str, *names: str) -> float:
        sets = {name: corpora.read(name, "dev") for name in names}
        samples = {name: random.Random(0).sample(dev, min(len(dev), DEV_DOCUMENTS)) for name, dev in sets.items()}
        return fmean(
            v for name, dev in samples.items() for v in dev_figures(model, name, dev, frozenset([layer])).values()
        )

    figures = [
        mean(score.LAYER, *model.config.heads[1:]),
        mean(profile.LAYER, "meantime-en"),
        mean(profile.LAYER, "witac", "tempeval2-it-facta"),
        *(figure.estimate.value for figure in evaluate_suite(model, "dev") if figure.measure == "all"),
    ]
    return f"| {name} | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, help="the folder of corpora, if not FACTWHEN_DATA")
    data = options.parse_args().data
    corpora = Corpora(data)
    print("| Model | Mean r | Values: English | Italian | Suite: English | Italian |\n" + "|---" * 6 + "|")
    print(row("start", RUNS / "default-start", corpora), flush=True)
    for name, left_out in LEFT_OUT.items():
        out = RUNS / f"ablation-{name}"
        if not (out / CONFIG).exists() or (out / CHECKPOINT).exists():
            out.with_suffix(".toml").write_text(short_recipe(left_out), encoding="utf-8")
            deque(train(out.with_suffix(".toml"), out, data), maxlen=0)
        print(row(f"+ {name}", out, corpora), flush=True)
    print(row("default", "default", corpora))


if __name__ == "__main__":
    main()
