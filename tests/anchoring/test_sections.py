"""A long document's work is counted here, and timed in `benchmarks/ranker.py`."""

from itertools import cycle, islice

import numpy as np
import pytest

from factwhen import Block, BlockKind, Document, Event, Timex
from factwhen.anchoring.features import features_of
from factwhen.anchoring.grid import Grid
from factwhen.anchoring.scene import Scene
from factwhen.anchoring.sections import sections_of
from factwhen.model.words import Words
from factwhen.timex.links import Linked


def scene_of(pattern, count, sentence=10):
    """A word is an event (e), a date (d) or neither. Each sentence is a block, and the 50th is a heading."""
    kinds = list(islice(cycle(pattern), count))
    starts = 2 * np.arange(count)
    words = Words(starts, starts + 1, np.arange(count) // sentence, np.ones((count, 4), dtype=np.int8))
    events = [Linked(Event(2 * i, 2 * i + 1, "e")) for i, kind in enumerate(kinds) if kind == "e"]
    timexes = tuple(Timex(2 * i, 2 * i + 1, "d", value="2020") for i, kind in enumerate(kinds) if kind == "d")
    blocks = tuple(
        Block(2 * i, 2 * (i + sentence) - 1, BlockKind.HEADING if i == 50 * sentence else BlockKind.PARAGRAPH)
        for i in range(0, count, sentence)
    )
    document = Document(" ".join(kinds), lang="en", date="2024-03-13", timexes=timexes, blocks=blocks)
    return Scene.of(document, words, {}, events, [])


@pytest.mark.parametrize(("pattern", "sentence"), [("wwwwewwwwd", 10), ("ed", 4), ("e", 10), ("wed", 10**6)])
def test_every_event_is_dated_once_and_the_work_grows_with_the_length(pattern, sentence):
    def work(count):
        scene = scene_of(pattern, count, sentence)
        sections = list(sections_of(scene))
        assert [i for own in sections for i in own.events[own.answered]] == list(range(len(scene.events)))
        return sum(len(own.events) * (len(own.events) + len(own.dates)) for own in sections)

    assert work(100_000) <= 11 * work(10_000)


def test_a_far_section_still_has_the_opening_and_its_heading():
    scene = scene_of("wwwwewwwwd", 10_000)
    *_, last = sections_of(scene)
    assert {0, 1, 50} <= {date.number for date in last.dates}
    assert 51 not in {date.number for date in last.dates}
    assert all(np.isfinite(array).all() for array in features_of(Grid(scene, last)))
