"""The README's and the cards' figures are those of `results/evaluation`."""

import json
import re
import runpy
from dataclasses import replace

import pytest

import factwhen
from factwhen.evaluation import chronology_figures


@pytest.fixture(scope="module")
def tables(root):
    return runpy.run_path(str(root / "benchmarks/tables.py"))


def test_the_tables_are_what_the_results_give(root, tables):
    for page in tables["PAGES"]:
        text = (root / page).read_text(encoding="utf-8")
        assert "<!-- results: " in text
        assert text == tables["with_tables"](page), "run benchmarks/tables.py"


def test_no_figure_in_the_prose_is_foreign_to_the_results(root, tables):
    figures = [figure for model in ("default", "accurate") for figure in tables["read_figures"](model).values()]
    known = {tables["cell"](own, digits) for f in figures for own in (f, f["published"]) for digits in (2, 3)}
    for page in tables["PAGES"]:
        prose = re.sub(r"(?ms)^```.*?^```|^\|[^\n]*", "", (root / page).read_text(encoding="utf-8"))
        assert set(re.findall(r"(?<![\w.])\.\d{2,3}\b", prose)) <= known


def test_the_comparisons_with_the_paper_that_the_prose_makes(tables):
    def leads(model):
        own = {corpus: f for (corpus, measure), f in tables["read_figures"](model).items() if measure == "r, own head"}
        higher = {corpus for corpus, f in own.items() if f["value"] > f["published"]["value"]}
        return higher, {corpus for corpus in higher if own[corpus]["interval"][0] > own[corpus]["published"]["value"]}

    assert leads("default") == (set(), set())
    assert leads("accurate") == ({"megaveridicality", "cb", "rp", "uw", "uds-ih2"}, {"megaveridicality", "cb"})


def test_the_chronologys_rows_are_those_that_were_measured(tables):
    story = factwhen.Document(
        "It sank.", id="a", events=(factwhen.Event(3, 7, "sank", status=factwhen.Status.HAPPENED),)
    )
    labels = {"chains": "a", "key": [True], "entities": ["Acme"], "about": ["Acme"], "words": [[(3, 7)]]}
    measures = chronology_figures.merging, chronology_figures.key_entries, chronology_figures.about
    figures = {
        ("ecbplus", name): {"value": estimate.value, "interval": estimate.interval, "count": count}
        for measure in measures
        for name, estimate, count in measure([replace(story, meta=labels)], [story])
    }
    counts = [len([*tables[name](some)]) - 1 for some in ({}, figures) for name in ("headline", "chronology")]
    assert counts == [0, 0, 2, 7]


@pytest.mark.usefixtures("corpora")
def test_the_results_are_the_shipped_models(cli, tables):
    """On the smallest set. int8 sums differ a little between processors."""
    stored = tables["read_figures"]("default")
    figures = [*map(json.loads, cli("evaluate", "meantime", "--format", "jsonl")[1].splitlines())]
    assert [f["value"] for f in figures] == pytest.approx(
        [stored["meantime", f["measure"]]["value"] for f in figures], abs=0.01
    )
    assert len(figures) == 4
