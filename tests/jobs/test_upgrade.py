"""A job that release dc8a0b6 began with a packaged model, whose weights have since changed."""

import hashlib
import io
import json
import shutil
import sys

import pytest

from factwhen.analyzer import Analyzer
from factwhen.jobs import fingerprint

DEFAULT = "b9d4f080866465ea2fcc449d6ab5f1824e378f53a83bd43bb6c75388b7ddde83"
ACCURATE = "86bdc3623c48d11a6100ccee451b562fb1615ba5fc0f5ec4aff6c2380ca18543"


@pytest.fixture
def job(released, tmp_path, monkeypatch, cli):
    """That release's half-done job, sealed as it would have been with another model."""
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(released / "job.jsonl.partial", tmp_path / "job.jsonl.partial")
    texts, saved = (released / "texts.jsonl").read_bytes(), (folder / "results.jsonl").read_bytes().splitlines(True)
    monkeypatch.setattr(fingerprint, "identity", lambda folder: b"retrained")
    # Which documents reach the model is all that matters here, so none is loaded.
    monkeypatch.setattr(sys.modules["factwhen.cli.analysis"], "read_model", lambda *_, **__: None)
    monkeypatch.setattr(Analyzer, "__init__", lambda *_: None)

    class Job:
        lines = saved[:16]

        def begin(self, model, **changed):
            settings = json.loads((folder / "job.json").read_bytes()) | {"model": model} | changed
            (folder / "job.json").write_text(json.dumps(settings))
            del settings["format"]
            with (folder / "seals").open("w") as seals:
                for line in self.lines:
                    d = json.loads(line)
                    asked = json.dumps([settings, d["text"], d["id"], d["lang"], d["date"], None, d.get("meta", {})])
                    print(hashlib.sha256(asked.encode() + line).hexdigest()[:32], file=seals)

        def run(self, *options, stop_at=None):
            self.analysed = []

            def pipe(_, documents, **__):
                for document in documents:
                    if document.id == stop_at:
                        raise KeyboardInterrupt
                    self.analysed.append(document.id)
                    yield type(document)(document.text, id=document.id, events=())

            monkeypatch.setattr(Analyzer, "pipe", pipe)
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(texts))))
            return cli("analyze", "-", "--head", "toy", "-o", "job.jsonl", *options)

    return Job()


def test_these_seals_are_that_releases(job, released, tmp_path):
    job.begin(json.loads((released / "job.jsonl.partial/job.json").read_bytes())["model"])
    assert (tmp_path / "job.jsonl.partial/seals").read_text() == (released / "job.jsonl.partial/seals").read_text()


@pytest.mark.parametrize(("name", "model"), [("default", DEFAULT), ("accurate", ACCURATE)])
def test_it_resumes_and_says_once_what_is_old(job, tmp_path, name, model):
    job.begin(model)
    status, _, errors = job.run("--model", name, "--resume")
    assert (status, job.analysed, len(errors.splitlines())) == (0, list(range(16, 24)), 1)
    assert "the first 16 documents come from the model of an earlier" in errors
    assert "without --resume" in errors
    assert (tmp_path / "job.jsonl").read_bytes().splitlines(True)[:16] == job.lines


def test_it_survives_a_second_interruption(job):
    job.begin(DEFAULT)
    assert job.run("--resume", stop_at=20)[0] == 1
    assert "the first 16 documents" in job.run("--resume")[2]
    assert job.analysed == list(range(20, 24))


@pytest.mark.parametrize("format", ["html", "timeline"])
def test_a_filtered_job_for_a_view_resumes(job, format, monkeypatch):
    monkeypatch.setattr(sys.modules["factwhen.cli.analyze"], "PAGE_CUES", 0)
    job.begin(DEFAULT, filters=["('factual',)", None, None, None])
    assert job.run("--resume", "--factuality", "factual", "--format", format)[0] == 0
    assert job.analysed == list(range(16, 24))


def test_without_resume_all_is_redone(job):
    job.begin(DEFAULT)
    assert "starts from the beginning" in job.run()[2]
    assert job.analysed == list(range(24))


@pytest.mark.parametrize(
    ("model", "options", "differs"),
    [
        ("0" * 64, [], "model"),
        (ACCURATE, [], "model"),
        (DEFAULT, ["--model", "mine"], "model"),
        (DEFAULT, ["--status", "happened"], "filters"),
    ],
)
def test_any_other_change_is_refused(job, model, options, differs):
    job.begin(model)
    status, _, errors = job.run("--resume", *options)
    assert (status, job.analysed, f"differs in its {differs};" in errors) == (1, [], True)
