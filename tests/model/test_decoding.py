import numpy as np
import pytest

from factwhen.model.heads.profile import decode_profiles
from factwhen.model.heads.tags import decode_spans
from factwhen.model.windows import Word


def test_spans():
    tags, sentences = "OBIBOIII", "00000011"
    logits = np.array([[5.0 * (tag == column) for column in "OBI"] for tag in tags])
    words = [Word(i, i + 1, int(sentence), [0]) for i, sentence in enumerate(sentences)]
    assert decode_spans(logits, words) == [(1, 3), (3, 4), (5, 6), (6, 8)]


def test_a_lower_bar_admits_a_doubtful_word():
    logits, words = np.log([[0.7, 0.25, 0.05]]), [Word(0, 1, 0, [0])]
    assert (decode_spans(logits, words), decode_spans(logits, words, least=0.25)) == ([], [(0, 1)])


def decode_profile(logits, score):
    return decode_profiles(logits[None], np.array([score]))[0]


def profile_logits(certainty, time, polarity, unassigned=0.01):
    return np.log(np.array([*certainty, *time, *polarity, unassigned / (1 - unassigned)]) + 1e-9)


@pytest.mark.parametrize(("score", "polarity"), [(2.0, "positive"), (0.0, "positive"), (-1.0, "negative")])
def test_a_profile_never_contradicts_the_score(score, polarity):
    logits = profile_logits([1, 0, 0, 0], [1, 0, 0], [0.6, 0.4, 0])
    assert decode_profile(logits, score) == ("certain", "non_future", polarity)


def test_small_doubts_add_up_to_non_factual():
    logits = profile_logits([0.6, 0, 0.4, 0], [0.7, 0.3, 0], [1, 0, 0])
    assert decode_profile(logits, 1.0) == ("possible", "non_future", "positive")


def test_no_factuality():
    assert decode_profile(profile_logits([1, 0, 0, 0], [1, 0, 0], [1, 0, 0], 0.9), 1.0) == (None, None, None)
