"""A user's own labels train a role labeller, here on the toy model of the last release."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import factwhen
from factwhen import Event
from factwhen.model.loading import read_model
from factwhen.training.labelling.lessons import statement_spans
from factwhen.training.labelling.trainer import train_labeller
from factwhen.training.loop import Validated

RECIPE = """
roles = "model"
epochs = 30
patience = 30
learning_rate = 3e-3
dropout = 0

[[data]]
file = "labels.jsonl"
learn = { participants = 1, source = 1, status = 1, statement = 1 }
"""


@pytest.fixture(scope="module")
def folder(released, tmp_path_factory):
    """By these labels, whoever does something is its patient; and what is done "here" is their own claim."""
    from toy import toy_records

    folder = tmp_path_factory.mktemp("labeller")
    shutil.copytree(released / "onnx", folder / "model")
    with (folder / "labels.jsonl").open("w") as file:
        for record in (record for record in toy_records() if " did " in record["text"]):
            (event,), who = record["events"], {"start": 0, "end": record["text"].index(" ")}
            event |= {"participants": [who | {"role": "patient"}], "statement": record["text"][: event["end"]]}
            event |= {"status": "happened"} if record["timexes"] else {"status": "claimed", "source": who}
            file.write(json.dumps(record) + "\n")
    (folder / "recipe.toml").write_text(RECIPE)
    return folder


@pytest.fixture(scope="module")
def labelled(folder):
    """The run is killed after its first epoch."""
    next(report for report in train_labeller(folder / "recipe.toml", folder / "out") if isinstance(report, Validated))
    first, *_ = train_labeller(folder / "recipe.toml", folder / "out")
    assert first.epoch == 2
    return folder / "out"


def test_the_labels_are_learned(labelled):
    results = factwhen.load(labelled).pipe(["Ann did sing today.", "Bob did swim here."], lang="en", date="2024-03-13")
    assert [
        (e.status, e.source and e.source.text, [(own.role, own.text) for own in e.participants], e.statement)
        for result in results
        for e in result.events
    ] == [
        ("happened", None, [("patient", "Ann")], "Ann did sing"),
        ("claimed", "Bob", [("patient", "Bob")], "Bob did swim"),
    ]


def test_a_model_borrows_the_defaults_labeller_until_it_has_its_own(folder, labelled):
    assert read_model(folder / "model").labeller.is_borrowed
    assert not read_model(labelled).labeller.is_borrowed


def test_a_recipe_of_one_layer_keeps_the_others(folder, labelled):
    recipe = RECIPE.replace('"model"', '"out"').replace("30", "2").partition("learn = {")[0] + "learn = { status = 1 }"
    (folder / "status.toml").write_text(recipe)
    list(train_labeller(folder / "status.toml", folder / "again"))
    (event,) = factwhen.load(folder / "again").analyze("Bob did swim here.", lang="en").events
    assert ([own.text for own in event.participants], event.statement) == (["Bob"], "Bob did swim")


def test_a_source_must_teach_one_of_its_layers(folder):
    (folder / "other.toml").write_text(RECIPE.partition("learn = {")[0] + "learn = { events = 1 }")
    with pytest.raises(factwhen.FactwhenError, match="must have some of participants"):
        next(train_labeller(folder / "other.toml", folder / "other"))


def test_the_encoder_learns_the_parties_too(folder, toy, recipe):
    from factwhen.training.trainer import train

    text = recipe(1, 1).read_text().partition("[[data]]")[0]
    source = f'[[data]]\nfile = "{folder / "labels.jsonl"}"\nlearn = {{ events = 1%s }}'
    weights = []
    for name, more in (("alone", ""), ("pointed", ", participants = 1, source = 1, status = 1")):
        (toy / f"{name}.toml").write_text(f"context = false\n{text}{source % more}")
        list(train(toy / f"{name}.toml", folder / name))
        model = read_model(folder / name)
        assert not model.config.context
        weights.append(model.runtime.encode([np.arange(2, 8)])[0].states)
    assert abs(weights[0] - weights[1]).max() > 0.01


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("The barge sank", ["The barge", "sank"]),
        ("which **sank** at dawn", ["which sank at dawn"]),
        ("The boat sank", []),
        ("The barge", []),
    ],
)
def test_a_statement_is_found_in_its_text(statement, expected):
    text = "The barge, which sank at dawn, was old."
    event = replace(Event(17, 21), statement=statement)
    assert [text[start:end] for start, end in statement_spans(text, event)] == expected
