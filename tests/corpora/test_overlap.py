from dataclasses import replace

import pytest

from factwhen import Document
from factwhen.corpora.marked import parse_marked
from factwhen.corpora.overlap import HeldOut, without
from factwhen.document import Bound, BoundRelation

HELD_OUT = HeldOut([Document("`` We did n't shut the northern mill before the floods came , '' he said . It rained .")])


@pytest.mark.parametrize(
    ("sentence", "is_held_out"),
    [
        ("“We didn’t shut the northern mill before the floods came,” he said.", True),
        ("LEEDS (AP) _ We didn't shut the northern mill before the floods came, he said.", True),
        ("We didn't shut the northern mill before the floods came.", True),
        ("IT RAINED!", True),
        ("It rained all week.", False),
        ("We did shut the northern mill before the floods came, he said.", False),
    ],
)
def test_a_sentence_is_known_however_it_is_tokenised_or_cut(sentence, is_held_out):
    assert (sentence in HELD_OUT) == is_held_out


def test_removal_takes_the_labels_and_keeps_the_rest_in_place():
    document = parse_marked("It [rained|@1]{.|DATE} We [left|@2] {today|DATE}.", "en", "test")
    kept = without(document, HELD_OUT.spans_in(document))
    assert kept.text.strip() == "We left today."
    (event,) = kept.events
    assert kept.text[event.start : event.end] == "left"
    assert kept.timexes[event.anchors[0].timex].text == "today"


def test_a_bound_goes_with_the_event_that_set_it():
    document = parse_marked("It [rained]. We [left] after the [vote].", "en", "test")
    rained, left, vote = document.events
    bounds = tuple(Bound(BoundRelation.AFTER, "XXXX-XX-XX", event=(e.start, e.end)) for e in (rained, vote))
    document = replace(document, events=(rained, replace(left, bounds=bounds), vote))
    assert without(document, HELD_OUT.spans_in(document)).events[0].bounds == bounds[1:]
