import re
from dataclasses import replace
from io import StringIO

import pytest
from lxml import html
from mill_story import IN_WORDS, STORY, anchor, bound, event, span

from factwhen import Bound, BoundRelation, Document, Event
from factwhen.chronology.wording import bounds_in_words, when_in_words
from factwhen.intake import admit
from factwhen.views import terminal
from factwhen.views.event_table import write_table


def test_an_events_context_ends_with_its_block():
    document = admit("- the mill closed\n- a museum opened")
    assert terminal.in_context(document, Event(11, 17, "closed"), 40).plain == "- the mill closed"


def test_a_statement_stays_text():
    write_table(
        [replace(STORY, events=(replace(STORY.events[0], statement="[red]It\x1b[2J closed"),))], out := StringIO()
    )
    assert "[red]It [2J closed" in out.getvalue()


def test_dates_are_marked_in_words():
    write_table([STORY], out := StringIO())
    rows = [re.split(r"  +", line) for line in out.getvalue().splitlines()]
    for word, when in IN_WORDS.items():
        (cells,) = (cells for cells in rows if word in cells)
        assert not when or word == "fell" or when[0] in cells
    assert all(words in out.getvalue() for words in ("until 2021", "after “closed”", "(2024-03-08T09:00, inferred)"))


@pytest.mark.parametrize("columns", [60, 80])
def test_a_narrow_terminal_cuts_no_date_and_no_mark(columns, monkeypatch):
    monkeypatch.setattr(terminal, "_WIDTH_IN_A_FILE", columns)
    write_table([STORY], out := StringIO())
    assert {part for when in IN_WORDS.values() for words in when for part in words.split()} <= {*out.getvalue().split()}


@pytest.mark.parametrize("value", ["2024-03-08", "XXXX-XX-XX"])
def test_another_events_date_is_left_out_where_it_adds_nothing(value):
    dates = {"anchors": (anchor("2024-03-08", 0, 0.9),), "bounds": (bound("before", value, 0, 0.9, span("left")),)}
    assert when_in_words(STORY, event("fell", "cn+", **dates)) == ["2024-03-08", "before “left”"]


def test_the_notebook_has_the_same_words():
    notes = [note.text[2:] for note in html.fromstring(STORY._repr_html_()).iter("sup")]
    assert notes == [", ".join(when) for when in IN_WORDS.values()]


def test_an_older_result_is_not_called_inferred(cli, released):
    output = cli("convert", released / "results.jsonl")[1]
    assert ("2024-03-08" in output, "inferred" in output, "stated" in output) == (True, False, False)


def test_a_denied_span_has_one_not():
    bounds = (Bound(BoundRelation.BEGINS, "2019", 0), Bound(BoundRelation.ENDS, "2021", 1))
    denied = Event(0, 3, certainty="certain", time="non_future", polarity="negative", bounds=bounds)
    assert bounds_in_words(Document("run"), denied) == ["not from 2019", "until 2021"]
