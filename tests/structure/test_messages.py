import pytest

from factwhen import Block, Document
from factwhen.intake import admit
from factwhen.structure.plain import plain_words

TODAY = "2020-03-12"


def dated(text, **options):
    """Each stretch that is read, with the date from which it counts."""
    plain, _ = plain_words(admit(text, lang="en", date=TODAY, **options))
    read = [(plain.text[block.start : block.end].strip(), plain.date_at(block.start)) for block in plain.blocks]
    return [(words, date) for words, date in read if words]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("----- Forwarded message -----\nFrom: Ann\nDate: March 5, 2020\nSubject: lease signed\n\n", "2020-03-05"),
        ("-----Messaggio originale-----\nDa: Luca\nInviato: 3 marzo 2020\nOggetto: merce\n", "2020-03-03"),
        (
            "________________\nFrom: Ann <a@example.org>\nSent: Thursday, March 5, 2020 3:15 PM\nTo: Bo;\nCy\n"
            "Subject: RE: lease\n\n",
            "2020-03-05T15:15:00",
        ),
        (
            "Begin forwarded message:\n\n> From: Ann\n> Subject: lease\n> Date: 5 March 2020 at 09:15:30 CET\n>\n> ",
            "2020-03-05T09:15:30+01:00",
        ),
        (
            "Inizio messaggio inoltrato:\n\nDa: Luca\nData: 3 marzo 2020 alle ore 10:00:00 GMT+1\nA: Bo\n\n",
            "2020-03-03T10:00:00+01:00",
        ),
        ("**From:** Ann\n\n**Sent:** Thu 5 Mar 2020 09:15 -0800 (PST)\n\n**To:** Bo\n\n", "2020-03-05T09:15:00-08:00"),
        ("<div><b>Da:</b> Luca<br><b>Inviato:</b> 03/02/2020 10.30<br></div>", "2020-02-03T10:30:00"),
        ("Ann Reyes <a@example.org> Thu, Mar 5, 2020 at 3:15 PM\nTo: Bo <b@example.org>\n\n", "2020-03-05T15:15:00"),
        ("From: Ann\nSent: 03/02/2020\n\n", None),
        ("From: Ann\nSent: Monday, 03/02/2020\n\n", None),  # a Monday either way
        ("From: Ann\nSent: Thursday 03/05/2020\n\n", "2020-03-05"),
        ("From: Ann\nSent: 30 February 2020\n\n", None),
        ("From: Ann\nDate: Thu Mar  5 10:00:00 2020\n\n", "2020-03-05T10:00:00"),
        ("-----Original Message-----\n", None),
        ("On Thu, Mar 5, 2020 at 3:15\u202fPM Ann Reyes <\na@example.org> wrote:\n\n> ", "2020-03-05T15:15:00"),
        ("On 5 March 2020, Ann wrote:\n> ", "2020-03-05"),
        ("> On Mar 5, 2020, at 10:00, Ann wrote:\n>\n> ", "2020-03-05T10:00:00"),
        ("On 2020-03-05 10:00, Ann wrote:\n", "2020-03-05T10:00:00"),
        ("Il giorno mar 3 mar 2020 alle ore 10:00 Luca <l@example.org> ha\nscritto:\n> ", "2020-03-03T10:00:00"),
        ("Il 03/02/20 10:00, Luca ha scritto:\n> ", "2020-02-03T10:00:00"),
        ("<div>On 5 March 2020, Ann &lt;a@example.org&gt; wrote:<br></div><blockquote>", "2020-03-05"),
        ("Ann Reyes wrote on 5 March 2020 10:00:\n> ", "2020-03-05T10:00:00"),
        ("Luca ha scritto il 03/02/2020 10:00:\n> ", "2020-02-03T10:00:00"),
        ("Ann Reyes wrote:\n> ", None),
        ("> ", None),
    ],
)
def test_a_quoted_message_has_its_own_date(header, date, line_end):
    text = f"See below.\n\n{header}We signed it.".replace("\n", line_end)
    assert dated(text) == [("See below.", TODAY), ("We signed it.", date)]


def test_the_order_settles_a_header():
    assert dated("See.\n\nFrom: Ann\nSent: 03/02/2020\n\nDone.", date_order="mdy")[1] == ("Done.", "2020-03-02")


def test_nested_and_interleaved_replies():
    text = """On 9 March 2020, Bo wrote:
> One.
> On 5 March 2020, Ann wrote:
>> Two.
> Three.

Four.

> Five.
> > Six.

-----Original Message-----
From: Cy
Sent: 2 March 2020

Seven.

From: Di
Sent: 1 March 2020

Eight.
----- End forwarded message -----
Nine."""
    assert [int(date[-2:]) for _, date in dated(text)] == [9, 5, 9, 12, 9, 5, 2, 1, 12]


@pytest.mark.parametrize(
    "text",
    [
        "We flew.\n\nFrom: London\nTo: Paris\nDate: 3 March 2020\n\nIt landed.",
        "On 3 March 1865, Lincoln wrote:\n\nThe war will end.\n\nIt ended.",
        "On 3 March 2020 at 10:00 the mayor, who had by then seen all of the papers of the case, wrote:\n\nI resign.",
        "Note.\n\n> [!WARNING]\n> It failed yesterday.",
    ],
)
def test_prose_is_not_taken_for_mail(text):
    document = admit(text, lang="en")
    assert (document.unread, {block.quoted for block in document.blocks}) == ((), {False})


def test_a_pasted_mail_takes_its_date_from_its_header():
    text = "From: Ann\nDate: Thu, 5 Mar 2020 09:15:00 +0100\nSubject: lease\n\nWe signed it."
    document = admit(text, date=TODAY)
    assert (document.date, document.date_source) == ("2020-03-05T09:15:00+01:00", "mail_header")
    assert document.blocks == (Block(len(text) - 13, len(text)),)
    assert dated(Document(text, date="2021-01-01")) == [("We signed it.", "2020-03-05T09:15:00+01:00")]


def test_a_mail_among_a_readers_blocks():
    text = "See below.\nFrom: Ann\n\nSent: 5 March 2020\n\nWe signed it."
    blocks = (Block(0, 20, page=1), Block(22, 40, page=1), Block(42, 55, page=2))
    assert dated(Document(text, blocks=blocks)) == [("See below.", TODAY), ("We signed it.", "2020-03-05")]
    assert admit(Document(text, blocks=blocks)).blocks[-1].page == 2


def test_a_header_takes_neither_the_subject_above_it_nor_the_words_below():
    text = "Re: lease\n\nFrom: Ann\nSent: 5 March 2020\n\nA: We signed it.\n\n> Did you?"
    document = Document(text, date=TODAY, date_source="mail_header", blocks=(Block(0, 9, "heading"),))
    assert dated(document) == [("Re: lease", TODAY), ("A: We signed it.", "2020-03-05"), ("Did you?", None)]
