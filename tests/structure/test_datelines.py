import pytest

from factwhen import Block, BlockKind, Document
from factwhen.intake import admit

STORY = "The mill closed yesterday after a strike that had lasted for more than three weeks and cost the town dear."


@pytest.mark.parametrize(
    ("top", "date", "source"),
    [
        ("---\ntitle: Mill\ndate: 2021-06-02\n---\n", "2021-06-02", "front_matter"),
        ("---\nupdated: 2022-01-01\npubDate: 'June 2, 2021' # a\n---\n", "2021-06-02", "front_matter"),
        ("+++\ndate = 2021-06-02T08:13:00Z\n+++\n", "2021-06-02T08:13:00+00:00", "front_matter"),
        ("---\ndate: 2021-06-02\n---\nPublished 3 June 2021\n\n", "2021-06-02", "front_matter"),
        ("Mill closes\n\nWednesday, June 2, 2021\n\n", "2021-06-02", "dateline"),
        ("Mill closes\nWednesday, June 2, 2021\n", "2021-06-02", "dateline"),
        ("# Mill closes\n\n*Published on 2 June 2021*\n\n", "2021-06-02", "dateline"),
        ("Mill closes\nBy Ann Reyes | June 2, 2021\n\n", "2021-06-02", "dateline"),
        ("Report\nAuthor: Ann\nDate: 2021-06-02\nStatus: final\n\n", "2021-06-02", "dateline"),
        ("LONDON, June 2, 2021 (Wire) - ", "2021-06-02", "dateline"),
        ("Reggio nell'Emilia, lì 2 giugno 2021\n\n", "2021-06-02", "dateline"),
        ("WASHINGTON (Wire) — June 2, 2021 — ", "2021-06-02", "dateline"),
        ("ROMA, 2 giugno 2021 – ", "2021-06-02", "dateline"),
        ("2 June 2021\n\nDear Ms. Reyes,\n\n", "2021-06-02", "dateline"),
        ("Reyes v. Mill\n\nArgued: May 5, 2020.\n\nDecided: June 2, 2021.\n\n", "2021-06-02", "dateline"),
    ],
)
def test_a_text_gives_its_date(top, date, source):
    document = admit(top + STORY)
    assert (document.date, document.date_source) == (date, source)
    assert admit(document) == document


def test_a_notice_is_dated_at_its_foot():
    text = "Si comunica che il ponte resta chiuso.\nAulla, 02/06/2021\nIl Sindaco"
    assert admit(text).date == "2021-06-02"


@pytest.mark.parametrize(
    "text",
    [
        f"2 luglio 2017. {STORY}",
        f"Roma, 2 luglio 2017. {STORY}",
        f"September 11, 2001\n\n{STORY}",
        f"Attacks\n\n## September 11, 2001\n\n{STORY}",
        f"<p>Attacks</p><h2>September 11, 2001</h2><p>{STORY}",
        f"Notes\n\nMarch 3, 2024\n\n{STORY}\n\nMarch 9, 2024\n\n{STORY}",
        f"Notes\n\nMarch 3, 2024\n\n{STORY}\n\nMarch 9\n\n{STORY}",
        f"Roma, 3 marzo 1944\n\n{STORY}\n\nNapoli, 9 marzo 1944\n\n{STORY}",
        f"Timeline\n\nMarch 3, 2024\n\n{STORY}",
        f"Title\n\n{STORY} {STORY}\n\nMarch 3, 2024\n\n{STORY}",
        f"On Monday, March 4, 2024 - {STORY}",
        "Ada Neri (Pisa, 26 maggio 1667 – Londra, 27 novembre 1754) è stata una pittrice.",
        "Ada Neri, 26 May 1667 – London, 27 November 1754, was a painter.",
        f"Date: 03/04/2024\n\n{STORY}",
        f"Date: 3 April 2024\nPublished: 9 April 2024\n\n{STORY}",
        f"Reyes v. Mill\nFiled: 3 April 2024\nDocket 5\n\nDecided 9 April 2024.\n\n{STORY}",
        f"Date of birth: 3 April 1980\n\n{STORY}",
        f"Mill\n\n- Published 3 April 1980\n- Sold 4 May 1990\n\n{STORY}",
        f"See this.\n\n> Published 3 April 2024\n> {STORY}",
        f"---\ntitle: 2021-06-02\nevent:\n  date: 2021-06-02\n---\n{STORY}",
        Document(f"Attacks\n\nSeptember 11, 2001\n\n{STORY}", blocks=(Block(9, 27, BlockKind.HEADING),)),
    ],
    ids=lambda text: str(text)[:40],
)
def test_a_date_is_never_guessed(text):
    document = admit(text)
    assert (document.date, document.date_source) == (None, None)
    assert admit(document) == document


def test_the_order_settles_a_dateline():
    assert admit(f"Date: 03/04/2024\n\n{STORY}", date_order="dmy").date == "2024-04-03"
