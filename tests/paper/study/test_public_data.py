"""The figures that do not depend on a model, against a calculation made apart from this code."""

import json
import os
from pathlib import Path

import pytest

from factwhen.paper.study.published import SIZES
from factwhen.paper.study.run import run_study


@pytest.fixture(scope="module")
def results(corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    rows = (f"cb,1,{line}:0,{document.events[0].score}\n" for line, document in enumerate(corpora.read("cb", "test")))
    (folder / "gold.csv").write_text("corpus,split,item,score\n" + "".join(rows))
    run_study(Path(os.environ["FACTWHEN_DATA"]), folder, [folder / "gold.csv"], [], print)
    return json.loads((folder / "results.json").read_text())


@pytest.mark.parametrize(
    ("corpus", "r", "mae"),
    [
        ("megaveridicality", 0.547, 0.915),
        ("rp", 0.843, 0.648),
        ("cb", 0.800, 0.846),
        ("uw", 0.668, 0.399),
        ("meantime", 0.412, 0.243),
    ],
)
def test_expected_inference(results, corpus, r, mae):
    ours = results["expected_inference"][corpus]
    assert (ours["r"], ours["mae"]) == pytest.approx((r, mae), abs=0.0005)


def test_signatures_and_variance(results):
    assert results["signatures"]["n"] == 308
    assert results["signatures"]["slope"] == pytest.approx(1.56, abs=0.005)
    assert results["variance"]["rp"]["gold"] == pytest.approx(0.65, abs=0.005)


def test_items_are_numbered_as_the_corpus_reader_gives_them(results):
    assert results["performance"]["cb"]["mae"] == 0


@pytest.mark.parametrize(
    ("corpus", "unfound"), [("megaveridicality", 0), ("cb", 0), ("rp", 0), ("meantime", 13), ("uw", 0), ("uds-ih2", 0)]
)
def test_the_raw_releases_give_the_papers_labels(results, corpus, unfound):
    check = results["preprocessing"][corpus]
    assert tuple(check.get("rebuilt_sizes", check["sizes"])) == SIZES[corpus]
    assert check["same_label"] == check["found"] == sum(SIZES[corpus]) - unfound
    assert check.get("same_span", check["found"]) > 0.88 * check["found"]
