from dataclasses import replace

import pytest
from claim_story import CLAIMS, SOURCES
from depot_files import CASE, COMPLAINT, FORGED, document, told
from mill_story import STORY

import factwhen
from factwhen.chronology.entries import Difference, Disagreement
from factwhen.chronology.mentions import Mention, works_of
from factwhen.chronology.rows import Section, rows_of, scope_of
from factwhen.chronology.summary import entry_of
from factwhen.chronology.timeline import in_order

pytestmark = pytest.mark.usefixtures("merge")


def rows(documents, **options):
    return {row.entry.mentions[0].event.text: row for row in rows_of(factwhen.timeline(documents, **options))}


def mentions(*documents):
    return [Mention(work, event) for work in works_of(documents) for event in work.document.events]


def test_every_kind_of_date_is_in_words():
    assert {word: row.when for word, row in rows(STORY).items()} == {
        "closed": "8 March 2024, 09:00",
        "left": "8 March 2024 (inferred)",
        "sold": "not on 11 March 2024",
        "reopen": "not in June 2024",
        "pay": "by 15 March 2024",
        "ran": "from 2019 until 2021",
        "leaked": "since 2019",
        "fell": "after “closed” (8 March 2024, 09:00, inferred)",
        "paid": "not since 2021",
        "died": "",
        "empty": "",
    }


def test_each_source_is_in_its_row():
    assert {word: row.source for word, row in rows(CLAIMS).items() if row.source} == SOURCES


def test_a_dispute_cites_both_sides():
    row = rows(CASE)["forged"]
    assert (row.status, row.source, row.also) == ("claimed", "The company", "2 mentions in 2 documents.")
    assert row.disagreements == ("Affirmed by The company in “Complaint”, p. 3, but denied by His lawyer in “Reply”.",)
    assert [*map(str, row.citations)] == [
        "Complaint, p. 3: “The company says Dunn forged the receipts on Friday.”",
        "Account from Reply: “His lawyer denies that Dunn forged anything.”",
    ]


@pytest.mark.parametrize(
    ("kind", "first", "second", "sentence"),
    [
        ("date", "happened", "happened", "Placed on 8 March 2024 in “A”, but on 9 March 2024 in “B”."),
        (
            "done",
            "planned",
            "happened",
            "Planned for 8 March 2024 in “A”, and later reported in “B” as done on 9 March 2024.",
        ),
        (
            "done",
            "planned",
            "claimed",
            "Planned for 8 March 2024 in “A”, and later claimed by an unnamed source in “B” as done on 9 March 2024.",
        ),
        ("cancelled", "planned", "denied", "Planned for 8 March 2024 in “A”, and later reported in “B” as cancelled."),
    ],
)
def test_other_disagreements(kind, first, second, sentence):
    one, other = mentions(
        document("a", "The vote.", told("vote", first, day="2024-03-08"), title="A"),
        document("b", "A vote.", told("vote", second, day="2024-03-09"), title="B"),
    )
    (row,) = rows_of(in_order([entry_of([one], [Disagreement(Difference(kind), (one, other))])]))
    assert (row.disagreements, len(row.citations)) == ((sentence,), 2)


def test_a_date_from_another_sentence_is_cited():
    text = "The Ellery depot of Acme burned to the ground. It burned on Monday."
    first = told("burned", "happened", "The Ellery depot of Acme burned to the ground")
    both = mentions(
        document(None, text, first, told("burned", "happened", "It burned", "2024-03-11", after="It"), title="A")
    )
    (row,) = rows_of(in_order([entry_of(both)]))
    assert str(row.citations[1]) == "Date from A: “It burned on Monday.”"


@pytest.mark.parametrize(
    ("changes", "titles"),
    [
        ([{"date": "2024-03-13"}, {"date": "2024-03-14"}], ["Complaint (13 March 2024)", "Complaint (14 March 2024)"]),
        ([{"id": "/home/me/a.pdf"}, {"id": "/home/me/b.pdf"}], ["Complaint (a.pdf)", "Complaint (b.pdf)"]),
        ([{"id": "/home/x/a.pdf", "meta": {}}, {"id": "/home/y/a.pdf", "meta": {}}], ["x/a.pdf", "y/a.pdf"]),
        ([{"id": 7}, {"id": 7}], ["Complaint (7, no. 1)", "Complaint (7, no. 2)"]),
        ([{"id": "n1", "meta": {}}], ["The company says Dunn forged the receipts on… (n1)"]),
    ],
)
def test_documents_are_told_apart(changes, titles):
    row = rows([replace(COMPLAINT, **own) for own in changes])["burned"]
    assert sorted(row.citer.cite(own).title for own in row.entry.mentions) == titles


def test_mentions_of_no_situation_come_last_and_only_when_asked_for():
    assert "may" not in rows(CASE)
    assert [row.section for row in rows(CASE, all=True).values()] == [
        *[Section.DATED] * 2,
        *[Section.UNDATED] * 2,
        Section.NO_STATUS,
    ]


def test_a_sentence_that_stands_in_for_a_statement_names_its_event():
    assert rows(STORY)["left"].what == "“left” in: Staff left."


def test_a_sentence_without_an_end_is_cut_around_its_event():
    text = "and so on " * 150 + "the depot burned " + "and so on " * 150
    row = rows(document("a", text, told("burned", "happened")))["burned"]
    assert "the depot burned" in row.statement
    assert max(len(row.statement), len(row.citations[0].quote)) <= 1002


def test_a_reader_is_told_what_was_left_out():
    assert scope_of(factwhen.timeline(CASE, all=True)) == "5 entries from 2 documents."
    assert scope_of(factwhen.timeline(CASE, status="happened", since="2024-03")) == (
        "1 entry from 2 documents. Filters: status happened; from 1 March 2024."
    )
    assert scope_of(factwhen.timeline(CASE)) == "3 key entries from 2 documents."


def test_a_claim_is_never_without_a_source():
    (mention,) = mentions(replace(COMPLAINT, events=(FORGED(COMPLAINT.text),)))
    (row,) = rows_of(in_order([replace(entry_of([mention]), sources=())]))
    assert row.source == "unnamed"
