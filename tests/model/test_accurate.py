"""The shipped adapters. The test that runs them downloads 1.9 GB, so it waits for FACTWHEN_HUB=1."""

import json
import os

import pytest

import factwhen
from factwhen.model.folder import PACKAGED, read_config

CASES = [
    ("en", "The divers did not manage to reach the hull yesterday.", "reach", "counterfactual", []),
    ("en", "The divers did not fail to reach the hull yesterday.", "reach", "factual", ["2024-03-12"]),
    ("it", "Ieri i sub non sono riusciti a raggiungere lo scafo.", "raggiungere", "counterfactual", []),
    ("it", "Domani i sub raggiungeranno lo scafo.", "raggiungeranno", "non_factual", ["2024-03-14"]),
]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_half_was_trained_by_its_recipe_on_a_pinned_base(root, lang):
    folder = PACKAGED["accurate"] / lang
    history = json.loads((folder / "training.json").read_text(encoding="utf-8"))
    assert history["recipe"] == (root / f"recipes/accurate-{lang}.toml").read_text(encoding="utf-8")
    assert len(read_config(folder).adapter["revision"]) == 40


def test_it_does_all_that_the_default_does():
    accurate, default = (read_config(PACKAGED[name]) for name in ("accurate", "default"))
    assert (accurate.heads, accurate.layers) == (default.heads, default.layers)


@pytest.mark.skipif(not os.environ.get("FACTWHEN_HUB"), reason="FACTWHEN_HUB is not set")
def test_it_judges_and_dates_events_in_both_languages():
    analyzer = factwhen.load("accurate")
    for lang, text, word, factuality, dates in CASES:
        (event,) = [e for e in analyzer.analyze(text, lang=lang, date="2024-03-13").events if e.text == word]
        assert (event.factuality, [anchor.value for anchor in event.anchors]) == (factuality, dates)
