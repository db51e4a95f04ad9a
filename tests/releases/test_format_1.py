"""What release dc8a0b6 stored opens whole. It wrote every file of `format-1`: never write them again."""

import csv
import io
import json
import shutil
import sys

import pytest
import torch

import factwhen
from factwhen.formats.results import to_record
from factwhen.model.folder import read_config
from factwhen.model.network import Judges
from factwhen.model.weights import read_weights
from factwhen.paper.regimes.grid import run_grid
from factwhen.training import optimisation
from factwhen.training.loop import Step
from factwhen.training.trainer import train


@pytest.fixture
def copy(released, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(released, tmp_path / "copy"))
    monkeypatch.setattr(optimisation, "has_bf16", lambda device: False)
    return folder


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def assert_holds(new, old, tolerance=0):
    """A later release may add keys."""
    if isinstance(old, dict):
        for key in old.keys() - {"schema"}:
            assert_holds(new[key], old[key], tolerance)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair, tolerance)
    else:
        assert new == (pytest.approx(old, abs=tolerance) if isinstance(old, float) else old)


def test_results(released):
    path = released / "results.jsonl"
    assert_holds([to_record(document) for document in factwhen.read_results(path)], records(path))


@pytest.mark.parametrize("name", ["results.xml", "results.tml"])
def test_results_as_xml(released, name):
    def verdicts(document):
        return [(e.text, e.certainty, e.time, e.polarity) for e in document.events]

    (document,) = factwhen.read_results(released / name)
    assert verdicts(document) == verdicts(next(factwhen.read_results(released / "results.jsonl")))


@pytest.mark.parametrize("kind", ["torch", "adapter", "onnx"])
def test_a_model_folder(copy, kind):
    results = factwhen.load(kind, head="toy").pipe(factwhen.read_documents("texts.jsonl"))
    assert_holds([*map(to_record, results)], records(copy / f"{kind}.jsonl"), tolerance=0.021)


def test_a_half_done_job(copy, cli, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO((copy / "texts.jsonl").read_bytes())))
    )
    analysed, pipe = [], factwhen.Analyzer.pipe
    monkeypatch.setattr(
        factwhen.Analyzer, "pipe", lambda self, texts, **k: pipe(self, (analysed.append(d.id) or d for d in texts), **k)
    )
    assert cli("analyze", "-", "--model", "onnx", "--head", "toy", "-o", "job.jsonl", "--resume") == (0, "", "")
    assert analysed == list(range(16, 24))
    assert_holds(records(copy / "job.jsonl"), records(copy / "onnx.jsonl"), tolerance=0.021)


def test_an_unfinished_run_ends_with_the_weights_of_that_release(copy, monkeypatch):
    forward = Judges.forward

    def links_first(self, *arguments, **named):
        """That release drew the links' dropout before the others'."""
        self.described = sorted(self.described, key=lambda classifier: classifier.name != "link")
        return forward(self, *arguments, **named)

    monkeypatch.setattr(Judges, "forward", links_first)
    with pytest.warns(UserWarning, match="an earlier factwhen began this run"):
        first, *_ = train(copy / "recipe.toml", copy / "unfinished-run")
    assert (first.epoch, first.batch) == (2, 6)
    resumed, whole = (read_weights(copy / name, read_config(copy / name)) for name in ("unfinished-run", "torch"))
    assert resumed.keys() == whole.keys()
    # A bias that a softmax cancels has only rounding errors for a gradient, and Adam follows those.
    for name in (name for name in whole if not name.endswith(("key.bias", "shared.bias", "shared.weight"))):
        torch.testing.assert_close(resumed[name], whole[name], atol=0.01, rtol=0)


def test_a_run_that_was_killed_between_its_weights_and_its_config(copy):
    shutil.copy(copy / "torch/model.safetensors", copy / "unfinished-run")
    with pytest.warns(UserWarning, match="an earlier factwhen began this run"):
        assert next(train(copy / "recipe.toml", copy / "unfinished-run")).batch == 6


def test_an_unfinished_run_of_another_shape_is_refused(copy):
    (copy / "other.toml").write_text("frozen_layers = 1\n" + (copy / "recipe.toml").read_text())
    with pytest.raises(factwhen.FactwhenError, match="another recipe"):
        next(train(copy / "other.toml", copy / "unfinished-run"))


@pytest.mark.parametrize(("out", "steps"), [("unfinished-grid", 18), ("new", 48)])
def test_a_grid_ends_with_the_predictions_of_that_release(copy, out, steps):
    assert (
        sum(isinstance(report, Step) for report in run_grid(copy / "grid.toml", copy / out, copy / "corpora")) == steps
    )
    new, old = (
        [row | {"score": float(row["score"])} for row in csv.DictReader(path.read_text().splitlines())]
        for path in (copy / name / "encoder/multi-seed1.csv" for name in (out, "grid"))
    )
    assert_holds(new, old, tolerance=0.011)


def test_a_finished_grid_is_not_run_again(copy):
    assert len(list(run_grid(copy / "grid.toml", copy / "grid", copy / "corpora"))) == 1
