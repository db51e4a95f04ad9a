import base64
import gzip
import io
import mailbox
from email.message import EmailMessage

import docx
import pytest

import factwhen
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import try_inputs
from factwhen.readers.mail import mbox

SENT = "2020-03-12T23:30:00-08:00"
HEAD = "From: Bo <bo@example.org>\nDate: Thu, 12 Mar 2020 23:30:00 -0800\n"


def mail(body="We signed yesterday.", subject="Lease", date="Thu, 12 Mar 2020 23:30:00 -0800", **content):
    message = EmailMessage()
    message["From"], message["To"] = "Niccolò <n@example.org>", "a@example.org, b@example.org"
    message["Subject"], message["Date"] = subject, date
    message.set_content(body, **content)
    return message


@pytest.mark.parametrize(
    "content", [{}, {"cte": "base64"}, {"cte": "quoted-printable", "charset": "iso-8859-1"}, {"subtype": "html"}]
)
def test_a_message(opened, content):
    read = opened("2001-01-01.eml", bytes(mail("Non è caduto.", "Città chiusa", **content)))
    assert read.blocks == [("heading", "Città chiusa"), ("paragraph", "Non è caduto.")]
    document = read.document
    assert (document.id, document.date, document.date_source) == ("2001-01-01.eml", SENT, "mail_header")
    assert document.meta == {
        "from": "Niccolò <n@example.org>",
        "to": "a@example.org, b@example.org",
        "subject": "Città chiusa",
    }


RAW = f"Message-ID: <1@example.org>\n{HEAD}Subject: Città\n\nNon è caduto.\n"
SAVED = {
    "windows.eml": RAW.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.eml": RAW.encode("utf-16"),
    "packed.eml.gz": gzip.compress(RAW.encode()),
    "enveloped.eml": f"\nFrom bo Thu Mar 12 23:30:00 2020\n{RAW}",
    "1584084600.M1P2.host": RAW,
    "source.txt": RAW,
    "padded.eml": f"{HEAD}Subject: Città \nContent-Transfer-Encoding: quoted-printable \n\nNon =C3=A8 caduto.",
    "bare.mbox": RAW,
    "Inbox": f"From - Thu Mar 12 23:30:00 2020\n{RAW}",
}


@pytest.mark.parametrize("name", SAVED)
def test_one_message_saved_in_many_ways(opened, name):
    document = opened(name, SAVED[name]).document
    assert (document.text, document.date) == ("Città\n\nNon è caduto.", SENT)


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("12 Mar 2020 09:15 EST", "2020-03-12T09:15:00-05:00"),
        ("Thu, 12 Mar 2020 09:15:00 CET", "2020-03-12T09:15:00+01:00"),
        ("Thu, 12 Mar 2020 09:15:00 +0100 (CET)", "2020-03-12T09:15:00+01:00"),
        ("Thu, 12 Mar 2020 09:15:00 -0000", "2020-03-12T09:15:00+00:00"),
        ("Thursday, March 12, 2020 4:05 PM", "2020-03-12T16:05:00"),
        ("Thu, 31 Feb 2020 09:15:00 +0100", None),
        ("03/04/2020", None),
    ],
)
def test_date_headers(opened, written, date):
    read = opened("a.eml", f"From: bo@example.org\nDate: {written}\n\nIt fell.")
    assert (read.documents[0].date, bool(read.warnings)) == (date, date is None)


def test_flowed_lines_are_joined(opened):
    body = "We met \nAnn and did not si \ngn.\n\n> They  \n> Left.\n From here.\n-- \nBo"
    text = opened(
        "a.eml", f"{HEAD}Content-Type: text/plain; format=flowed; delsp=yes\n\n{body.replace('met ', 'met  ')}"
    )
    assert text.document.text == "We met Ann and did not sign.\n\n> They Left.\nFrom here.\n-- \nBo"


WROTE = "On Thu, Mar 5, 2020 at 9:00 AM Ann wrote:"
REPLIES = {
    "plain": f"We paid today.\n\n{WROTE}\n> We signed yesterday.\n\nI left.",
    "gmail": f"""<div>We paid today.</div><div class="gmail_quote"><div>{WROTE}<br></div>
        <blockquote class="gmail_quote"><ul><li>We signed yesterday.</ul></blockquote></div>I left.""",
    "apple": """<p>We paid today.</p><blockquote type="cite">
        <div>Il giorno 5 mar 2020, alle ore 09:00, Ann ha scritto:</div>
        <br><div>We signed yesterday.</div></blockquote><p>I left.</p>""",
    "outlook": """<p>We paid today. I left.</p><hr><div><b>From:</b> Ann<br>
        <b>Sent:</b> Thursday, March 5, 2020 9:00 AM<br>
        <b>To:</b> Bo<br><b>Subject:</b> Lease</div><p>We signed yesterday.</p>""",
    "thunderbird": """<p>We paid today. I left.</p><div>-------- Forwarded Message --------
        <table><tr><th>Subject:<td>Lease<tr><th>Date:<td>Thu, 5 Mar 2020 09:00:00<tr><th>From:<td>Ann</table>
        <br><pre>We signed yesterday.</pre></div>""",
}


@pytest.mark.parametrize("program", REPLIES)
def test_a_quoted_message_keeps_its_own_date(opened, program):
    read = opened("a.eml", bytes(mail(REPLIES[program], subtype="plain" if program == "plain" else "html")))
    assert [read.date_of(word) for word in ("paid", "signed", "left")] == [SENT, "2020-03-05T09:00:00", SENT]
    assert ">" not in read.words


def test_yesterday_counts_from_each_message(opened):
    result = factwhen.analyze(opened("a.eml", bytes(mail(REPLIES["gmail"], subtype="html"))).document)
    assert [timex.value for timex in result.timexes] == ["2020-03-12", "2020-03-04"]


def test_of_two_versions_the_one_that_is_shown_is_read(opened):
    message = mail("It was not sold.")
    message.add_alternative("<p>It was <s>not</s> sold.</p>", subtype="html")
    assert opened("a.eml", bytes(message)).texts == ["Lease", "It was sold."]


def test_attachments_are_documents_of_their_own(opened):
    (report := docx.Document()).add_paragraph("It burnt.")
    report.save(saved := io.BytesIO())
    (inner := mail("It fell.", "Roof", "Thu, 05 Mar 2020 09:00:00 +0100")).add_attachment("It rose.", filename="a.txt")
    message, binary = mail(), {"maintype": "application", "subtype": "octet-stream"}
    message.add_attachment(saved.getvalue(), filename="../../perizia 2019-05-02.docx", **binary)
    message.add_attachment("È caduto.", filename="a.txt", charset="iso-8859-1")
    message.add_attachment("It sank.", filename="a.txt")
    message.add_attachment("text,date\nIt shut.,01/02/2018\nIt opened.,25/02/2018", subtype="csv", filename="log.csv")
    message.add_attachment(inner)
    message.add_attachment("item,price\nrope,3", subtype="csv", filename="prices.csv")
    message.add_attachment(b"x", filename="scan.tiff", **binary)
    message.add_attachment(b"x", filename="cut.pdf", **binary)
    message.add_attachment(b"x", maintype="image", subtype="png", disposition="inline", cid="<logo>")
    read = opened("m.eml", bytes(message))
    assert [(each.id, each.date and each.date[:10], each.text) for each in read.documents] == [
        ("m.eml", "2020-03-12", "Lease\n\nWe signed yesterday."),
        ("m.eml/perizia 2019-05-02.docx", "2019-05-02", "It burnt."),
        ("m.eml/a.txt", None, "È caduto.\n"),
        ("m.eml/a.txt~2", None, "It sank.\n"),
        ("m.eml/log.csv:2", "2018-02-01", "It shut."),
        ("m.eml/log.csv:3", "2018-02-25", "It opened."),
        ("m.eml/message.eml", "2020-03-05", "Roof\n\nIt fell."),
        ("m.eml/message.eml/a.txt", None, "It rose.\n"),
    ]
    assert read.documents[1].meta == {"attached_to": "m.eml", "mail_date": SENT}
    assert [each.split(": passed over")[0] for each in read.warnings] == ["m.eml/prices.csv", "m.eml/scan.tiff"]
    assert [each.split(": damaged")[0] for each in read.errors] == ["m.eml/cut.pdf"]
    with pytest.warns(UserWarning, match="passed over"):
        names = [each.name for each in try_inputs("m.eml", Columns()) if not isinstance(each, Exception)]
    assert len({name.stem for name in names}) == len(names)
    assert {len(name.parts) for name in names} == {1}


def multipart(*parts, end="--b--\n"):
    return f"{HEAD}Content-Type: multipart/mixed; boundary=b\n\n" + "".join(f"--b\n{part}\n" for part in parts) + end


def test_an_attached_message_in_base64(opened):
    encoded = base64.encodebytes(RAW.encode()).decode()
    part = f"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{encoded}"
    assert opened("a.eml", multipart(part)).texts == ["Città", "Non è caduto."]


def test_a_message_that_is_cut_short_says_so(opened):
    read = opened("a.eml", multipart("\nIt fell.", "\nIt ro", end=""))
    assert (read.documents[0].text, len(read.warnings)) == ("It fell.\n\nIt ro", 1)


def test_a_mailbox(opened, tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    for body in ("It fell.\n\nFrom then on it rose.", "It sank."):
        box.add(mail(body))
    box.close()
    escaped = (tmp_path / "box").read_bytes()
    second = escaped[: escaped.rindex(b"From MAILER")].count(b"\n") + 1
    for content in (
        escaped,
        escaped.replace(b">From", b"From"),
        *(escaped.replace(b"\n", end) for end in (b"\r\n", b"\r")),
    ):
        assert [(each.id, each.text) for each in opened("2020-01-01.mbox", content).documents] == [
            ("2020-01-01.mbox:1", "Lease\n\nIt fell.\n\nFrom then on it rose."),
            (f"2020-01-01.mbox:{second}", "Lease\n\nIt sank."),
        ]


def test_an_overlong_message_costs_only_itself(opened, monkeypatch):
    monkeypatch.setattr(mbox, "MAX_BYTES", 1000)
    read = opened(
        "a.mbox", "".join(f"From a Thu Mar 12 10:00:00 2020\n{HEAD}\n{body}\n" for body in ("x" * 2000, "It fell."))
    )
    assert (read.errors, read.documents[0].text) == (
        ["a.mbox:1: the message is over the limit of 1,000 bytes"],
        "It fell.",
    )


ENCLOSING = f"{HEAD}Content-Type: message/rfc822\n\n"
REFUSED = {
    "empty.eml": ("\n", "the input is empty"),
    "empty.mbox": ("\n", "the input is empty"),
    "prose.eml": ("It fell.", "this is no mail"),
    "blank.eml": (f"{HEAD}\n", "the message has no text"),
    "many.eml": (multipart(*["\nIt fell."] * 1001), "over 1,000 parts"),
    "deep.eml": (ENCLOSING * 2000 + RAW, "nested over 30 deep"),
    "forwarded.eml": (ENCLOSING * 9 + RAW, "over 8 deep"),
    "header.eml": (
        f"{HEAD}Content-Type: text/plain{'; a=b' * 2000}\n\nIt fell.",
        "Content-Type header is over the limit",
    ),
    "secret.eml": (f"{HEAD}Subject: Lease\nContent-Type: application/pkcs7-mime; name=smime.p7m\n\nxx", "encrypted"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(opened, name):
    content, cause = REFUSED[name]
    (message,) = opened(name, content).errors
    assert message.startswith(name)
    assert cause in message


def test_what_exchange_attaches_after_a_file_is_read_only_if_it_has_text(opened):
    message = EmailMessage()
    message["Subject"] = "Mill"
    message.set_content("It fell.")
    message.add_attachment("\n", filename="ATT00001.txt")
    message.add_attachment("<html><body><div></div></body></html>", subtype="html", filename="ATT00002.htm")
    message.add_attachment("It rose.", filename="ATT00003.txt")
    read = opened("a.eml", bytes(message))
    assert ([each.id for each in read.documents], read.errors) == (["a.eml", "a.eml/ATT00003.txt"], [])


def test_a_saved_page_is_not_dated_as_a_mail(opened):
    saved = "From: <Saved by Blink>\nDate: Wed, 13 Mar 2024 10:00:00 -0000\nMIME-Version: 1.0\n\nIt fell yesterday."
    assert opened("a.mhtml", saved).errors[0].startswith("a.mhtml: .mhtml is not read")


def test_a_forward_from_apple_mail_has_each_field_in_a_block_of_its_own(opened):
    fields = ("Inizio messaggio inoltrato:", "Da: Mario", "Oggetto: Tubo", "Data: 5 marzo 2024 alle ore 10:12:00 CET")
    quoted = "".join(f"<div>{field}<br></div>" for field in fields)
    head = "Date: Wed, 13 Mar 2024 09:30:00 +0100\nContent-Type: text/html\n\n"
    read = opened(
        "a.eml", f'{head}Look.<blockquote type="cite">{quoted}<br><div>It broke yesterday.</div></blockquote>'
    )
    assert (read.words, read.date_of("broke")[:10]) == ("Look. It broke yesterday.", "2024-03-05")
