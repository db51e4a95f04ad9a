"""No view shows a claim without its source."""

import re
from dataclasses import replace
from io import StringIO

import pytest
from claim_story import CLAIMS, SHOWN, SOURCES, UNJUDGED
from lxml import html
from mill_story import bound

from factwhen.chronology.wording import source_in_words, when_in_words
from factwhen.views import terminal
from factwhen.views.event_table import write_table

FORGED = CLAIMS.events[1]


def rows(*documents):
    write_table(documents, out := StringIO())
    return [re.split(r"  +", line.strip()) for line in out.getvalue().splitlines()]


def test_the_table_leads_with_the_status():
    _, header, _, *found, _ = rows(CLAIMS)
    assert header == ["Status", "Statement", "When", "Source", "Score"]
    assert found[1] == ["claimed", "Mr. Dunn forged the receipts", "2024-03-08", "The company", "+0.4"]
    assert [row[:2] for row in found] == [[event.status, event.statement] for event in SHOWN]


def test_each_source_is_in_its_row():
    found = rows(CLAIMS)
    for event in SHOWN:
        (cells,) = (cells for cells in found if event.statement in cells)
        assert {event.status, SOURCES.get(event.text, event.status)} <= {*cells}


@pytest.mark.parametrize("columns", [60, 80])
def test_a_narrow_terminal_loses_no_word(columns, monkeypatch):
    monkeypatch.setattr(terminal, "_WIDTH_IN_A_FILE", columns)
    write_table([CLAIMS], out := StringIO())
    wanted = " ".join([*(event.statement for event in SHOWN), *SOURCES.values()])
    assert {*re.findall(r"\w+", wanted)} <= {*re.findall(r"\w+", out.getvalue())}
    assert max(map(len, out.getvalue().splitlines())) <= columns


def test_without_a_statement_the_event_is_named_in_its_context():
    (cells,) = (row for row in rows(replace(CLAIMS, events=(replace(FORGED, statement=None),))) if "forged" in row)
    assert {"claimed", "The company"} <= {*cells}
    assert any("he forged the" in cell for cell in cells)


def test_a_model_without_profiles_shows_its_scores():
    assert [(row[0], row[-1]) for row in rows(UNJUDGED)[3:]] == [("forged", "+0.4"), ("stole", "-2.0")]


def test_a_text_with_only_mentions_of_no_situation_says_so():
    assert "No events with a status" in rows(replace(CLAIMS, events=CLAIMS.events[7:8]))[1][0]


def test_the_events_own_word_is_emphasised():
    cell = terminal.statement_cell(CLAIMS, replace(CLAIMS.events[0], statement="Grant ran the depot"), 20)
    assert [(span.start, span.end) for span in cell.spans] == [(6, 9)]


def test_a_claim_is_never_the_writers():
    assert source_in_words(CLAIMS, replace(FORGED, source=None)) == "unnamed"


def test_a_claim_that_it_did_not_happen_keeps_its_not():
    unpaid = replace(FORGED, polarity="negative", anchors=(), bounds=(bound("begins", "2021", 0, 0.9),))
    assert when_in_words(CLAIMS, unpaid) == ["not since 2021"]


def test_the_notebook_shows_sources_without_a_hover():
    drawn = html.fromstring(CLAIMS._repr_html_())
    notes = {note.getprevious().text: note.text for note in drawn.iter("sup")}
    assert list(notes) == [event.text for event in SHOWN]
    assert {word: note.partition("source: ")[2] for word, note in notes.items() if "source" in note} == SOURCES
    assert (notes["forged"][0], notes["crashed"][0], drawn.find(".//b")) == ("❝", "✓", None)
    assert "❝ claimed" in drawn.text_content()
