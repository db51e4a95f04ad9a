import csv
import json
import re
import shutil
import subprocess
import sys

import pytest

from factwhen.evaluation import intervals


@pytest.fixture
def study(cli, miniature, tmp_path, monkeypatch):
    """Run the study on the miniature: its results, or None if it failed, and what it said."""
    monkeypatch.setattr(intervals, "RESAMPLES", 20)

    def run(*arguments, data=miniature):
        status, output, errors = cli("study", "--data", data, "--out", tmp_path / "out", *arguments)
        assert not output
        return None if status else json.loads((tmp_path / "out/results.json").read_text()), errors

    return run


@pytest.fixture
def no_mixed_model(monkeypatch):
    """On these toy predictions, its search runs to its cap."""
    monkeypatch.setattr("factwhen.paper.study.regression._FEWEST_CORPORA", 99)


def test_the_default_model_without_torch(miniature, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "factwhen", "study", "--data", miniature, "--out", tmp_path]
    imported = subprocess.run(command, check=True, capture_output=True, text=True).stderr.split()
    assert {"statsmodels", "torch", "transformers"} & set(imported) == {"statsmodels"}
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["runs"] == ["default"]
    assert results["splits"] == {name: [1] for name in ("megaveridicality", "cb", "rp", "meantime", "uw", "uds-ih2")}
    assert results["performance"]["rp"]["r"] > 0.4
    assert list(results["mixed_model"]["slopes"]) == ["megaveridicality", "cb", "rp", "meantime", "uw"]


@pytest.mark.usefixtures("no_mixed_model")
def test_the_report_stands_alone_and_keeps_text_as_text(study, predictions, tmp_path):
    results, _ = study("--predictions", predictions())
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert page.count('<img src="data:image/svg+xml') == 3
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt; <mark>flooded</mark>" in page
    assert page.count("<mark>") == sum(corpus["n"] for corpus in results["errors"].values())
    assert results["performance"]["cb"]["r"] == 1
    assert results["all_items"]["cb"]["n"] == 60
    assert "barge" not in json.dumps(results)


@pytest.mark.usefixtures("no_mixed_model")
def test_the_corpora_are_rebuilt_and_a_changed_label_is_noticed(study, predictions, miniature, tmp_path):
    data = shutil.copytree(miniature, tmp_path / "data")
    path = data / "jiang2021/RP/rp/dev.jsonl"
    path.write_text(re.sub(r'"label": [-\d.]+', '"label": 0.1', path.read_text(), count=1))
    checks = study("--predictions", predictions(), data=data)[0]["preprocessing"]
    counts = {name: (check["found"], check["same_label"]) for name, check in checks.items()}
    assert counts.pop("meantime") == (0, 0)  # the miniature has no CAT files
    assert counts == {"megaveridicality": (24, 24), "cb": (60, 60), "rp": (80, 79), "uw": (60, 60), "uds-ih2": (60, 60)}
    assert [checks["rp"][key] for key in ("raw", "low_agreement", "no_single_span", "same_span")] == [84, 2, 2, 80]
    assert [checks["cb"][key] for key in ("low_agreement", "same_span")] == [1, 60]
    first = json.loads((tmp_path / "out/rebuilt/cb/train.jsonl").read_text().splitlines()[0])
    assert (first["uID"], first["targets"][0]["span1"], first["targets"][0]["span_text"]) == ("BNC-0", [11, 12], "sank")


def test_runs_are_averaged(study, predictions):
    high, low = predictions("gold + 1", name="high.csv"), predictions("gold - 1", "corpus == 'cb'", "low.csv")
    results, _ = study("--predictions", high, "--predictions", low)
    assert (results["performance"]["cb"]["mae"], results["performance"]["cb"]["runs"]) == (1, 2)
    assert (results["errors"]["cb"]["max"], results["errors"]["rp"]["max"]) == (0, 1)
    assert results["likeness"] == [{"runs": ["high.csv", "low.csv"], "n": 72, "r": 1}]


@pytest.mark.parametrize(
    ("score", "where", "slopes"),
    [
        ("expected", "corpus == 'rp' and split == 2", {"rp": 1}),
        ("gold", "corpus in ('cb', 'rp', 'uw')", {"cb": 0, "rp": 0, "uw": 0}),
        ("gold * 0", "corpus == 'uds-ih2'", {}),
    ],
)
def test_partial_perfect_and_constant_predictions(study, predictions, score, where, slopes):
    results, errors = study("--predictions", predictions(score, where))
    assert results["mixed_model"]["slopes"] == pytest.approx(slopes)
    assert len(errors.splitlines()) == 1


@pytest.mark.usefixtures("no_mixed_model")
def test_errors_go_out_and_labels_come_back(study, predictions, tmp_path):
    run, sheet = predictions(), tmp_path / "out/errors.csv"
    study("--predictions", run)
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["corpus"] for row in rows] == ["cb"] * 6 + ["rp"] * 8
    assert re.fullmatch(r"'= Lock \d+ .* barge \[\[ sank \]\] \.", rows[0]["text"])

    def label(path, categories):
        lines = (f"{row['corpus']};{row['id']};{name}\n" for row, name in zip(rows, categories, strict=False))
        path.write_text("corpus;id;category\n" + "".join(lines))
        return path.read_text()

    labelled = label(sheet, ["prior", "prior", "Lexical inference", "QUD", ""])
    label(tmp_path / "second.csv", ["prior", "qud", "lexical", "qud", "tense"])
    results, errors = study("--predictions", run, "--labels", sheet, "--labels", tmp_path / "second.csv")
    cb = results["errors"]["cb"]
    assert {name: n for name, n in cb["counts"][0].items() if n} == {"prior": 2, "qud": 1, "lexical": 1}
    assert [cb["agreement"][key] for key in ("n", "share", "kappa")] == pytest.approx([4, 0.75, 7 / 11], abs=1e-5)
    assert results["errors"]["rp"]["agreement"] is None
    assert sheet.read_text() == labelled
    assert "errors.csv has been edited" in errors
    _, errors = study("--predictions", predictions(where="corpus == 'rp'"), "--labels", sheet)
    assert "4 of its 4 items are not among this model's worst" in errors


def test_a_users_factbank_joins_in(study, miniature, tmp_path):
    data = shutil.copytree(miniature, tmp_path / "data")
    shutil.copytree(data / "jiang2021/UW", data / "factbank")
    rules = data / "unified_factuality/predictions_on_test"
    shutil.copytree(rules / "uw", rules / "factbank")
    results, _ = study(data=data)
    assert results["performance"]["factbank"]["n"] == 20
    assert results["expected_inference"]["factbank"] == results["expected_inference"]["uw"]
    assert "factbank" in results["mixed_model"]["slopes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "default", "--predictions", "a.csv"], "--model or --predictions, not both"),
        (["--labels", "a.csv"] * 3, "once or twice"),
        (["--predictions", "absent.csv"], "absent.csv: No such file"),
        (["--model", "absent"], "absent: not a factwhen model"),
        (["--out", __file__], "this is a file"),
        (["--data", "absent"], "no such folder of corpora"),
        (["--data", "."], "mega-veridicality-v2.zip: the study needs this file; run 'factwhen data fetch'"),
    ],
)
def test_bad_usage(study, tmp_path, arguments, message):
    results, errors = study(*arguments)
    assert (results, len(errors.splitlines())) == (None, 1)
    assert message in errors
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "name",
    ["megaveridicality/mega-veridicality-v2.zip", "uds_ih2/factuality_eng_udewt.tar.gz", "jiang2021/UW/test.jsonl"],
)
def test_a_damaged_corpus(study, miniature, tmp_path, name):
    data = shutil.copytree(miniature, tmp_path / "data")
    (data / name).write_bytes((data / name).read_bytes()[:200])
    assert "a corpus is damaged" in study(data=data)[1]


def test_the_missing_extra_is_named(study, monkeypatch):
    monkeypatch.delitem(sys.modules, "factwhen.paper.study.run", raising=False)
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert study()[1].endswith("pip install '.[study]'\n")
