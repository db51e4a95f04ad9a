import json

import pytest


@pytest.mark.usefixtures("corpora")
def test_the_shipped_model_holds_its_dev_figures(cli):
    status, output, _ = cli("evaluate", "rp", "tempeval2-it", "meantime-en", "--split", "dev", "--format", "jsonl")
    figures = {(f["corpus"], f["measure"]): f["value"] for f in map(json.loads, output.splitlines())}
    assert status == 0
    assert figures["rp", "r, general head"] > 0.75
    assert figures["tempeval2-it", "event F1"] > 0.8
    assert figures["meantime-en", "date value F1"] > 0.75


@pytest.mark.usefixtures("corpora")
def test_the_published_figure_stands_beside_ours(cli):
    (row,) = (line for line in cli("evaluate", "meantime")[1].splitlines() if "r, general head" in line)
    assert row.split()[-3:] == ["0.572", "[1]", "188"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nope"], "no corpus is called 'nope'; there are megaveridicality"),
        (["invariance"], "name their folder with --data or FACTWHEN_DATA"),
        (["cb"], "name their folder with --data or FACTWHEN_DATA"),
        (["cb", "--data", "."], "cannot read the corpus cb"),
        (["meantime-en", "--data", "."], "meantime-en has no test split"),
    ],
)
def test_errors(cli, monkeypatch, arguments, message):
    monkeypatch.delenv("FACTWHEN_DATA", raising=False)
    status, _, errors = cli("evaluate", *arguments)
    assert (status, len(errors.splitlines())) == (1, 1)
    assert message in errors
