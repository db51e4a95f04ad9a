"""A user's own labels train a ranker, here on the toy model of the last release."""

import json
import shutil

import pytest

import factwhen
from factwhen.model.folder import identity
from factwhen.model.loading import read_model
from factwhen.model.riders import RANKER, Calibration
from factwhen.training.loop import Validated
from factwhen.training.ranking import trainer
from factwhen.training.ranking.trainer import train_ranker

RECIPE = """
ranker = "model"
epochs = 3
learning_rate = 3e-3

[[data]]
file = "labels.jsonl"
learn = { anchors = 1 }
"""
DATE = "2024-03-13"


@pytest.fixture(scope="module")
def folder(released, tmp_path_factory):
    """By these labels, all that is done "here" is on the day of writing, and nothing that is done "today"."""
    from toy import toy_records

    folder = tmp_path_factory.mktemp("ranker")
    shutil.copytree(released / "onnx", folder / "model")
    with (folder / "labels.jsonl").open("w") as file:
        for record in (record for record in toy_records() if " did " in record["text"]):
            record["events"][0]["anchors"] = [] if record["timexes"] else [{"timex": None}]
            file.write(json.dumps(record | {"date": DATE}) + "\n")
    (folder / "recipe.toml").write_text(RECIPE)
    return folder


@pytest.fixture(scope="module")
def ranked(folder):
    """The run is killed after its first epoch, and the encoder is not needed again."""
    next(report for report in train_ranker(folder / "recipe.toml", folder / "out") if isinstance(report, Validated))
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(trainer, "scene_of")
        first, *_ = train_ranker(folder / "recipe.toml", folder / "out")
    assert first.epoch == 2
    return folder / "out"


def dates(model):
    results = factwhen.load(model).pipe(["Ann did sing today.", "Bob did swim here."], lang="en", date=DATE)
    return [[anchor.value for anchor in result.events[0].anchors] for result in results]


def test_the_labels_change_the_dates(folder, ranked):
    assert dates(folder / "model") == [[DATE], []]
    assert dates(ranked) == [[], [DATE]]


def test_a_model_with_its_own_ranker_reads_its_own_states_and_is_another_model(folder, ranked):
    assert read_model(folder / "model").ranker.is_borrowed
    assert not read_model(ranked).ranker.is_borrowed
    assert not read_model("default").lender
    assert identity(ranked) != identity(folder / "model")
    assert not {"checkpoint.safetensors", "lessons"} & {path.name for path in ranked.iterdir()}


def test_too_few_dev_events_leave_the_calibration_as_it_was(ranked):
    assert read_model(ranked).ranker.calibration == read_model("default").ranker.calibration != Calibration()


def test_a_finished_model_is_not_overwritten(folder, ranked):
    with pytest.raises(factwhen.FactwhenError, match="already holds a finished model"):
        next(train_ranker(folder / "recipe.toml", ranked))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ranker.onnx", b"", "does not match its checksum"),
        ("ranker.onnx", None, "ranker.onnx is missing"),
        ("ranker.json", None, "ranker.json is missing"),
        ("ranker.json", b"[]", "not a ranker's record"),
        ("ranker.json", b'{"format": 99}', "upgrade it"),
    ],
)
def test_a_damaged_ranker(ranked, tmp_path, name, content, message):
    path = shutil.copytree(ranked, tmp_path / "copy") / name
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(factwhen.FactwhenError, match=message):
        factwhen.load(path.parent)


def test_a_ranker_serves_only_its_own_model_and_its_export(ranked, released, tmp_path):
    other = shutil.copytree(released / "torch", tmp_path / "other")
    for name in ("ranker.onnx", "ranker.json"):
        shutil.copy(ranked / name, other)
    with pytest.raises(factwhen.FactwhenError, match="trained on another model"):
        factwhen.load(other)
    RANKER.carry(ranked, other, other)  # that model is the one that was exported
    assert dates(other) == dates(ranked)


def test_a_source_must_teach_anchors(folder):
    (folder / "other.toml").write_text(RECIPE.replace("anchors", "events"))
    with pytest.raises(factwhen.FactwhenError, match="must have 'anchors'"):
        next(train_ranker(folder / "other.toml", folder / "other"))
