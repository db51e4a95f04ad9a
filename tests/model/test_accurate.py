"""The shipped adapters. The test that runs them downloads 1.9 GB, so it waits for FACTWHEN_HUB=1."""

import os

import pytest

import factwhen
from factwhen.model.folder import PACKAGED, read_config

CASES = [
    ("en", "The divers did not manage to reach the hull yesterday.", "reach", "counterfactual", []),
    ("en", "The divers did not fail to reach the hull yesterday.", "reach", "factual", ["2024-03-12"]),
    ("it", "Ieri i sub non sono riusciti a raggiungere lo scafo.", "raggiungere", "counterfactual", []),
    ("it", "Domani i sub raggiungeranno lo scafo.", "raggiungeranno", "non_factual", ["2024-03-14"]),
    ("it", "Domani i sub potrebbero raggiungere lo scafo.", "raggiungere", "non_factual", ["2024-03-14"]),
]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_half_has_a_pinned_base(lang):
    assert len(read_config(PACKAGED["accurate"] / lang).adapter["revision"]) == 40


def test_it_does_all_that_the_default_does():
    accurate, default = (read_config(PACKAGED[name]) for name in ("accurate", "default"))
    assert (accurate.heads, accurate.layers) == (default.heads, default.layers)


@pytest.fixture(scope="module")
def accurate():
    if not os.environ.get("FACTWHEN_HUB"):
        pytest.skip("FACTWHEN_HUB is not set")
    return factwhen.load("accurate")


@pytest.mark.parametrize(("lang", "text", "word", "factuality", "dates"), CASES)
def test_it_judges_and_dates_events_in_both_languages(accurate, lang, text, word, factuality, dates):
    (event,) = [e for e in accurate.analyze(text, lang=lang, date="2024-03-13").events if e.text == word]
    assert (event.factuality, [anchor.value for anchor in event.anchors]) == (factuality, dates)
