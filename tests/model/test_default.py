"""The shipped folder. `torch_results.jsonl` is the output of the folder that it was exported from."""

import json
from pathlib import Path

import numpy as np
import pytest

from factwhen import Document, Event
from factwhen.model.folder import DEFAULT


def test_int8_keeps_to_the_torch_model(analyzer):
    pairs = []
    for line in (Path(__file__).parent / "torch_results.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        events = tuple(Event(event["start"], event["end"]) for event in record["events"])
        result = analyzer.analyze(Document(record["text"], date=record["date"], events=events))
        assert [timex.value for timex in result.timexes] == [timex["value"] for timex in record["timexes"]]
        pairs += zip(record["events"], result.events, strict=True)
    assert len(pairs) > 15
    assert np.mean([abs(expected["score"] - event.score) for expected, event in pairs]) < 0.1
    assert np.mean([expected["factuality"] == event.factuality for expected, event in pairs]) > 0.9


def test_each_file_is_under_50_megabytes():
    assert max(path.stat().st_size for path in DEFAULT.iterdir()) < 50e6


@pytest.mark.parametrize(("name", "record"), [("default", "training"), ("roles", "roles"), ("ranker", "ranker")])
def test_each_part_was_trained_by_its_recipe(root, name, record):
    recipe = json.loads((DEFAULT / f"{record}.json").read_bytes())["recipe"]
    assert recipe == (root / f"recipes/{name}.toml").read_text(encoding="utf-8")
