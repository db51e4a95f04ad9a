"""Confidence and cues."""

from dataclasses import replace

import numpy as np
import pytest

from factwhen import Document, Event
from factwhen.corpora.marked import parse_marked
from factwhen.evaluation import intervals, metrics
from factwhen.model.heads.profile import value_chances
from factwhen.model.loading import read_model
from factwhen.training.calibration import fit_temperature


@pytest.mark.parametrize(
    ("text", "word", "cue"),
    [
        ("The council failed to approve the budget.", "approve", "failed"),
        ("Il consiglio non ha approvato il bilancio.", "approvato", "non"),
        ("It rained all night. The river might flood the town.", "flood", "might"),
    ],
)
def test_the_first_cue(analyzer, text, word, cue):
    plain, explained = (analyzer.analyze(text, date="2024-03-13", explain=explain) for explain in (False, True))
    (first, *_) = next(event.cues for event in explained.events if event.text == word)
    assert (first.text, text[first.start : first.end]) == (cue, cue)
    assert first.effect < -1
    assert tuple(replace(event, cues=None) for event in explained.events) == plain.events


def test_a_clause_has_cues_within_it_and_a_word_is_not_its_own_cue(analyzer):
    document = Document("The parcel might arrive", lang="en", events=(Event(0, 23), Event(17, 23)))
    clause, word = analyzer.analyze(document, explain=True).events
    assert clause.cues
    assert "might" in (cues := [cue.text for cue in word.cues])
    assert "arrive" not in cues


def test_a_temperature_softens_the_chances_and_keeps_their_order():
    logits = np.random.default_rng(0).normal(size=(20, 11)).astype(np.float32) * 3
    sharp, soft = value_chances(logits), value_chances(logits, 2.0)
    assert np.allclose(soft.sum(axis=1), 1)
    assert (soft.argmax(axis=1) == sharp.argmax(axis=1)).all()
    assert (soft.max(axis=1) < sharp.max(axis=1)).all()


def test_the_fitted_temperature_rises_with_the_errors():
    model = read_model("default")
    right, wrong = (parse_marked(f"The mill [closed|{code}].", "en", "here") for code in ("cn+", "sf+"))
    assert fit_temperature(model, [right] * 30) < fit_temperature(model, [right] * 20 + [wrong] * 10)


def test_calibration_gaps():
    gold = parse_marked("[a|cn+] [b|cn+] [c|cn+] [d|cn+]", "en", "here")
    found = parse_marked("[a|cn+] [b|cn-] [c|cn+] [d|cn+]", "en", "here")
    sure = tuple(replace(e, confidence=c) for e, c in zip(found.events, (1.0, 0.9, 0.55, 0.5), strict=True))
    assert metrics.calibration_gaps([gold], [replace(found, events=sure)]) == pytest.approx(
        [0] * 5 + [-0.95, 0, 0, 0, 0.9]
    )


def test_intervals_match_theory():
    generator = np.random.default_rng(0)
    share = intervals.ratio([1] * 300 + [0] * 100, [1] * 400)
    assert (share.value, *share.interval) == pytest.approx((0.75, 0.708, 0.792), abs=0.006)
    pairs = generator.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], (200, 3))
    r = intervals.pearson(list(pairs))
    assert r.value == pytest.approx(np.corrcoef(pairs.reshape(-1, 2).T)[0, 1])
    assert np.ptp(r.interval) == pytest.approx(2 * 1.96 * (1 - r.value**2) / 600**0.5, rel=0.2)
