import json
import signal
import subprocess
import sys

import pytest

import factwhen
from factwhen import FactwhenError
from factwhen.training import optimisation, trainer

KILLED_AT_A_STEP = """
import os, pathlib, signal, sys
from factwhen.training import loop, trainer
loop.CHECKPOINT_SECONDS = 0
for report in trainer.train(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2])):
    if isinstance(report, trainer.Step) and (report.epoch, report.batch) == (2, 5):
        os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_model_learns_every_layer_from_a_users_jsonl(trained):
    texts = ["Ann did swim today.", "Bob never win today.", "Cy will sing here."]
    events = [d.events for d in factwhen.load(trained, head="toy").pipe(texts, lang="en", date="2024-03-13")]
    assert [
        [(e.text, e.factuality, round(e.score), [a.value for a in e.anchors]) for e in found] for found in events
    ] == [
        [("swim", "factual", 3, ["2024-03-13"])],
        [("win", "counterfactual", -3, [])],
        [("sing", "non_factual", 1, [])],
    ]


def test_a_killed_run_resumes_to_the_same_weights(recipe, trained, tmp_path):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_STEP, recipe(), tmp_path])
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(FactwhenError, match="unfinished run of another recipe"):
        next(trainer.train(recipe(epochs=7), tmp_path))
    first, *_ = trainer.train(recipe(), tmp_path)
    assert (first.epoch, first.batch) == (2, 6)
    for name in ("model.safetensors", "training.json"):
        assert (tmp_path / name).read_bytes() == (trained / name).read_bytes()
    assert not (tmp_path / "checkpoint.safetensors").exists()


def test_training_stops_early_and_keeps_the_best_epoch(recipe, tmp_path, monkeypatch):
    figures = iter([0.5, 0.7, 0.6, 0.65, 0.9])
    monkeypatch.setattr(trainer, "dev_figures", lambda *_: {"figure": next(figures)})
    weights = [
        (tmp_path / "model.safetensors").read_bytes()
        for report in trainer.train(recipe(patience=2), tmp_path)
        if isinstance(report, trainer.Validated)
    ]
    assert [saved == weights[-1] for saved in weights] == [False, True, True, True]


def test_a_flat_dev_figure_stops_nothing_and_heads_can_learn_alone(toy, recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "dev_figures", lambda *_: {"figure": 0.0})
    (toy / "frozen.toml").write_text("frozen_layers = 2\n" + recipe(epochs=3, patience=1).read_text())
    reports = trainer.train(toy / "frozen.toml", tmp_path)
    assert [report.is_best for report in reports if isinstance(report, trainer.Validated)] == [True] * 3


def test_training_in_bf16(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(optimisation, "has_bf16", lambda device: True)
    *_, last = trainer.train(recipe(), tmp_path)
    assert last.figures["mean"] > 0.9


def test_the_command_reports_progress_and_overwrites_nothing(cli, recipe, tmp_path):
    status, output, errors = cli("train", recipe(epochs=1), "-o", tmp_path)
    assert (status, output) == (0, "")
    assert "Epoch 1, dev: toy.jsonl r" in errors
    assert "already holds a finished model" in cli("train", recipe(epochs=1), "-o", tmp_path)[2]


def test_a_model_shows_only_what_it_was_trained_on(toy, tmp_path):
    (toy / "scores.toml").write_text('encoder="encoder"\nepochs=1\n[[data]]\nfile="toy.jsonl"\nlearn={score=1}')
    list(trainer.train(toy / "scores.toml", tmp_path))
    analyzer = factwhen.load(tmp_path)
    document = analyzer.analyze(factwhen.Document("Ann did swim today.", events=(factwhen.Event(8, 12),)), lang="en")
    assert (document.timexes, document.events[0].factuality) == ((), None)
    assert document.events[0].score is not None
    with pytest.raises(FactwhenError, match="not trained to find events"):
        analyzer.analyze("Ann did swim today.", lang="en")


def test_a_dev_set_is_measured_on_the_labels_that_it_has(toy, tmp_path):
    (toy / "dev.jsonl").write_text('{"text": "Ann here."}\n{"text": "Ed win.", "events": [{"start": 3, "end": 6}]}')
    data = 'file="toy.jsonl"\ndev="dev.jsonl"\nlang="en"\nlearn={score=1, events=1}'
    (toy / "dev.toml").write_text(f'encoder="encoder"\nepochs=1\n[[data]]\n{data}')
    *_, last = trainer.train(toy / "dev.toml", tmp_path)
    assert list(last.figures) == ["toy.jsonl event F1", "mean"]


DATA = '[[data]]\nfile = "data.jsonl"\nlearn = { score = 1 }\n'
RECORD = {"text": "It fell.", "events": [{"start": 3, "end": 7, "score": 3}]}


@pytest.mark.parametrize(
    ("text", "record", "message"),
    [
        ("encoder = ", RECORD, "not a TOML recipe"),
        ('encoder = "x"', RECORD, "at least one [[data]] table"),
        (DATA, RECORD, "'encoder' is missing"),
        (f'encoder = "x"\nepoch = 3\n{DATA}', RECORD, "unknown key 'epoch'"),
        (f'encoder = "x"\nepochs = "3"\n{DATA}', RECORD, "'epochs' must be of type int"),
        (f'encoder = "x"\nepochs = 0\n{DATA}', RECORD, "'epochs' cannot be 0"),
        (f'encoder = "x"\n{DATA.replace("score", "scores")}', RECORD, "'learn' gives a positive weight"),
        (f'encoder = "x"\n{DATA.replace("score", "profile")}', RECORD, "has no such labels"),
        (f'encoder = "x"\n{DATA}', RECORD, "no dev set"),
        (f'encoder = "x"\n{DATA}dev = "data.jsonl"', RECORD, "nothing is left to train on"),
        (
            f'encoder = "x"\n{DATA}',
            RECORD | {"events": [{"start": 3, "end": 7, "score": 9}]},
            "1: the score 9 is outside",
        ),
        (
            f'encoder = "x"\n{DATA}',
            RECORD | {"events": [{"start": 3, "end": 7, "time": "past"}]},
            "'time' must be one of",
        ),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_recipe_gets_one_line(cli, tmp_path, text, record, message):
    (tmp_path / "recipe.toml").write_text(text)
    (tmp_path / "data.jsonl").write_text(json.dumps(record))
    status, _, errors = cli("train", tmp_path / "recipe.toml", "-o", tmp_path / "out")
    assert (status, len(errors.splitlines())) == (1, 1)
    assert message in errors


def test_a_run_goes_on_from_a_trained_model(toy, recipe, trained, tmp_path):
    settings = recipe(epochs=1).read_text().replace("e-3", "e-9")
    (toy / "second.toml").write_text('start = "trained"\n' + settings)
    list(trainer.train(toy / "second.toml", tmp_path))
    first, second = (factwhen.load(folder).analyze("Bob never swim here.", lang="en") for folder in (trained, tmp_path))
    assert second.events[0].score == pytest.approx(first.events[0].score, abs=0.02)
    assert second.events[0].score < -2

    (toy / "second.toml").write_text('start = "trained"\n' + settings.replace('head = "toy"', ""))
    with pytest.raises(FactwhenError, match="the heads general, toy"):
        list(trainer.train(toy / "second.toml", tmp_path / "other"))
