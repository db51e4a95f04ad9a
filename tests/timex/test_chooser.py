"""The chooser learns from labels, and its file keeps what it learned."""

import numpy as np

from factwhen.document import Timex
from factwhen.timex.chooser import Chooser
from factwhen.timex.dating import resolve_all
from factwhen.training.chooser import choices_in, fit, save
from factwhen.training.patterns import drawn_from

# The tenses are the wrong way round, so the shipped weights cannot pass for what is learned here.
PATTERNS = "# en\nIt was shut on {$weekday|0+1..6}.\nIt will be open on {$weekday|0-6..-1}.\n"


def test_it_learns_what_its_labels_say_and_the_same_each_time(tmp_path):
    (path := tmp_path / "patterns.txt").write_text(PATTERNS, encoding="utf-8")
    choices = [choice for seed in range(4) for d in drawn_from(path, seed) for choice in choices_in(d, d.timexes, ())]
    chooser = fit(choices)
    assert np.array_equal(chooser.inner, fit(choices).inner)
    save(chooser, tmp_path / "chooser.json")
    saved = Chooser.read(tmp_path / "chooser.json")
    for document in drawn_from(path, seed=9):
        assert [found.value for found in resolve_all(document, [[]], saved.choose)] == [document.timexes[0].value]


def test_a_pattern_counts_each_date_from_the_one_that_it_names(tmp_path):
    (path := tmp_path / "patterns.txt").write_text("# it\n{$iso|0}¶{ieri|1-1}, {poi|?}\n", encoding="utf-8")
    document = next(drawn_from(path))
    assert document.text == f"{document.date}\nieri, poi"
    assert document.timexes[1:] == (
        Timex(11, 15, "ieri", value=str(np.datetime64(document.date) - 1)),
        Timex(17, 20, "poi", value="XXXX-XX-XX"),
    )
