import numpy as np
from depot_files import document, told

from factwhen.chronology.network import read_network
from factwhen.chronology.vocabulary import LEARNED
from factwhen.chronology.weighing import KEY
from factwhen.training.chronology.fitting import Rows, Settings, fitted, save
from factwhen.training.chronology.lessons import Lesson, key_rows, pair_rows


def test_a_saved_network_reads_rows_on_their_own_scale(tmp_path):
    traits = np.random.default_rng(1).normal([100, -5], [20, 0.5], (2000, 2)).astype(np.float32)
    answers = ((traits[:, 0] > 100) ^ (traits[:, 1] > -5)).astype(np.float32)
    save(fitted([Rows(traits, answers, np.ones(2000))], Settings(16, 60, 0, 0, members=2)), tmp_path / "own.npz")
    assert np.mean((read_network(tmp_path / "own.npz").logits(traits) > 0) == answers) > 0.9


def test_found_events_take_the_labels_of_those_that_they_overlap():
    text = "The mill closed. It said so. The closing hurt. The shop closes."
    found = document("d", text, *(told(word, "happened") for word in ("closed", "said", "closing", "closes")))
    gold = document("d", text, *(told(word, "happened") for word in ("closed", "The closing", "closes")))
    gold.meta.update(key=[True, True, False], chains=["mill", "mill", "shop"])
    (keys,) = key_rows([Lesson(gold, found)], 1)
    assert keys.answers.tolist() == [1, 0, 1, 0]
    (pairs,) = pair_rows([Lesson(gold, found)], read_network(LEARNED / KEY), within=1, across=1)
    assert pairs.answers.tolist() == [1, 0, 0]
