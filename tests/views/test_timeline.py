from io import StringIO

import pytest
from depot_files import CASE, document, told

import factwhen
from factwhen.views import terminal
from factwhen.views.timeline import write_timeline

pytestmark = pytest.mark.usefixtures("merge")


def printed(documents, **options):
    write_timeline(factwhen.timeline(documents, **options), out := StringIO())
    return out.getvalue()


def test_the_table_at_80_columns(monkeypatch):
    monkeypatch.setattr(terminal, "_WIDTH_IN_A_FILE", 80)
    assert printed(CASE).splitlines() == [
        "Timeline",
        "3 key entries from 2 documents.",
        "",
        "Dated",
        "─" * 80,
        "8 March 2024          claimed    Dunn forged the receipts",
        "                                 Source: The company",
        "                                 Affirmed by The company in “Complaint”, p. 3,",
        "                                 but denied by His lawyer in “Reply”.",
        "                                 Complaint, p. 3: “The company says Dunn forged",
        "                                 the receipts on Friday.”",
        "                                 Account from Reply: “His lawyer denies that",
        "                                 Dunn forged anything.”",
        "                                 2 mentions in 2 documents.",
        "",
        "11 March 2024,        happened   The depot burned",
        "evening (inferred)               Complaint, p. 3: “The depot burned.”",
        "",
        "Undated",
        "─" * 80,
        "happened   A van crashed",
        "           Reply: “A van crashed.”",
        "",
        "factwhen timeline --all would add 2 minor mentions.",
    ]


def test_with_all_nothing_is_left_to_add():
    output = printed(CASE, all=True)
    assert ("--all" in output, "Mentions of no situation" in output) == (False, True)


def test_a_narrow_terminal_loses_no_word(monkeypatch):
    wide = printed(CASE).replace("─", "")
    monkeypatch.setattr(terminal, "_WIDTH_IN_A_FILE", 60)
    assert sorted(printed(CASE).replace("─", "").split()) == sorted(wide.split())
    assert max(map(len, printed(CASE).splitlines())) == 60


def test_a_text_cannot_steer_the_terminal():
    output = printed(document("a", "It fell.", told("fell", "happened", "[red]It\x1b[2J :smile:"), title="\x1b]0;x"))
    assert ("\x1b" in output, "[red]It [2J :smile:" in output) == (False, True)
