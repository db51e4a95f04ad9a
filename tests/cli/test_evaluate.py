import json
from dataclasses import replace

import pytest

from factwhen.corpora.marked import parse_marked
from factwhen.corpora.registry import COLLECTIONS
from factwhen.corpora.splits import Corpora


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


def test_invariance_is_reported_for_each_language_verdict_and_kind(cli, monkeypatch, tmp_path):
    texts = {
        "documents-en": "The mill [closed|cn+] after a long year.",
        "documents-it": "Il mulino [chiude|cn+] per sempre.",
    }
    monkeypatch.setattr(Corpora, "read", lambda _, name, split: [parse_marked(texts[name], name[-2:], name)])
    status, output, _ = cli("evaluate", "invariance", "--data", tmp_path, "--format", "jsonl")
    figures = {(f["corpus"], f["measure"]): f for f in map(json.loads, output.splitlines())}
    assert (status, len(figures)) == (0, 2 * 2 * 7)
    assert figures["invariance-it", "status changed, overall"]["count"] == 6
    assert figures["invariance-en", "factuality changed, with HTML"]["value"] == 0


def test_all_has_the_collections_that_are_in_the_folder(cli, monkeypatch, tmp_path):
    story = replace(parse_marked("The mill [closed|cn+].", "en", "a"), meta={"topic": 2, "chains": ("closure",)})
    monkeypatch.setattr(Corpora, "having", lambda *_: [])
    monkeypatch.setitem(COLLECTIONS, "ecbplus", {"dev": lambda _: [story]})
    (tmp_path / "ecbplus").mkdir()
    status, output, errors = cli("evaluate", "all", "--split", "dev", "--data", tmp_path, "--format", "jsonl")
    figures = {(f["corpus"], f["measure"]): f["value"] for f in map(json.loads, output.splitlines())}
    assert (status, figures["ecbplus", "B³ F1"]) == (0, 1)
    assert "has none of their texts: timeline2015" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nope"], "no corpus is called 'nope'; there are megaveridicality"),
        (["invariance"], "name their folder with --data or FACTWHEN_DATA"),
        (["cb"], "name their folder with --data or FACTWHEN_DATA"),
        (["cb", "--data", "."], "cannot read the corpus cb"),
        (["ecbplus", "--data", "."], "cannot read the corpus ecbplus"),
        (["meantime-en", "--data", "."], "meantime-en has no test split"),
    ],
)
def test_errors(cli, monkeypatch, arguments, message):
    monkeypatch.delenv("FACTWHEN_DATA", raising=False)
    status, _, errors = cli("evaluate", *arguments)
    assert (status, len(errors.splitlines())) == (1, 1)
    assert message in errors
