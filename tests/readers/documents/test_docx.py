import io
import zipfile

import docx
import pytest

from factwhen.readers import streams

SPACES = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
STYLES = """<style styleId="Secret"><rPr><vanish/></rPr></style><style styleId="Aside"><basedOn val="Secret"/></style>
<style styleId="Titolo1"><name val="heading 1"/></style><style styleId="C"><name val="HTML Code"/></style>
<style styleId="Loop"><basedOn val="Loop"/></style>"""


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def relationship(kind, target):
    return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'


def word(body, others=None, **parts):
    parts = {"document": f"<body>{body}</body>", "styles": STYLES, **parts}
    files = {f"word/{name}.xml": f"<{name} {SPACES}>{content}</{name}>" for name, content in parts.items()}
    return zipped({"_rels/.rels": relationship("officeDocument", "/word/document.xml"), **files, **(others or {})})


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(text, properties=""):
    return f"<p><pPr>{properties}</pPr>{run(text)}</p>"


def field(kind):
    return f'<r><fldChar fldCharType="{kind}"/></r>'


def test_headings_lists_and_rows_as_a_library_writes_them(opened):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Printed on 2 February 2024"
    document.add_heading("Report")
    document.add_paragraph("It was not sold", "List Bullet")
    table = document.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(1, 0))
    for place, text in {(0, 0): "3 March 2021", (0, 1): "it closed", (1, 1): "it fell", (2, 1): "it rose"}.items():
        table.cell(*place).text = text
    document.add_comment(document.add_paragraph("It is gone.").runs, "He lied.")
    document.save(out := io.BytesIO())
    read = opened("a.docx", out.getvalue())
    assert read.blocks == [
        ("heading", "Report"),
        ("list_item", "It was not sold"),
        ("table_row", "3 March 2021 | it closed"),
        ("table_row", "3 March 2021 | it fell"),
        ("table_row", "it rose"),
        ("paragraph", "It is gone."),
    ]
    assert read.document.date is None


UNSEEN = [
    "<del><r><delText>not</delText></r></del>",
    f"<moveFrom>{run('not')}</moveFrom>",
    f"<ins><del>{run('not')}</del></ins>",
    *(run("not", each) for each in ("<vanish/>", "<strike/>", '<dstrike val="true"/>', '<rStyle val="Aside"/>')),
    run("not", '<rStyle val="C"/>'),
    f"{field('begin')}<r><instrText>not</instrText></r>{field('end')}",
    f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('not')}</sdtContent></sdt>",
]
SEEN = [
    f"<ins>{run('not')}</ins>",
    f"<moveTo>{run('not')}</moveTo>",
    f"<hyperlink>{run('no')}</hyperlink><r><softHyphen/></r>{run('t')}",
    f"<sdt><sdtContent>{run('not')}</sdtContent></sdt>",
    run("not", '<rStyle val="Secret"/><vanish val="0"/>'),
    run("not", '<rStyle val="Loop"/><rPrChange><rPr><strike/></rPr></rPrChange>'),
    f"{field('begin')}<r><instrText>REF a</instrText></r>{field('separate')}{run('not')}{field('end')}",
]


@pytest.mark.parametrize("runs", UNSEEN + SEEN)
def test_only_what_a_reader_sees_is_read(opened, runs):
    expected = "It was not sold." if runs in SEEN else "It was sold."
    assert opened("a.docx", word(f"<p>{run('It was ')}{runs}{run(' sold.')}</p>")).words == expected


@pytest.mark.parametrize(("colour", "shown"), [("", "███"), ('<color val="FFFFFF"/>', "Ann Reyes")])
def test_blacked_out_words_stay_out_of_the_text(opened, colour, shown):
    runs = run("He met") + run(" Ann Reyes ", f'{colour}<highlight val="black"/>') + run("there.")
    assert opened("a.docx", word(f"<p>{runs}</p>")).document.text == f"He met {shown} there."


BOX = f"<txbxContent>{paragraph('It burnt.')}</txbxContent>"
BODIES = {
    "page break": ('<p><r><t>It was not</t><br type="page"/><t>sold.</t></r></p>', ["It was not sold."]),
    "notes by line": (
        "<p><r><t>09:00 It fell</t><br/><t>10:00 It rose</t></r></p>",
        ["09:00 It fell", "10:00 It rose"],
    ),
    "deleted mark": (paragraph("It was not ", "<rPr><del/></rPr>") + paragraph("sold."), ["It was not sold."]),
    "hidden style": (paragraph("He stole.", '<pStyle val="Aside"/>') + paragraph("It fell."), ["It fell."]),
    "deleted row": (
        f"<tbl><tr><trPr><del/></trPr><tc>{paragraph('Gone')}</tc></tr></tbl>{paragraph('It fell.')}",
        ["It fell."],
    ),
    "text box": (
        f"<p>{run('It was ')}<r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
        f"</mc:AlternateContent></r>{run('sold.')}</p>",
        ["It was sold.", "It burnt."],
    ),
    "a paragraph a line": (
        paragraph("The owners told the council that they had never") + paragraph("sold it."),
        ["The owners told the council that they had never\nsold it."],
    ),
}


@pytest.mark.parametrize("name", BODIES)
def test_paragraphs(opened, name):
    body, texts = BODIES[name]
    assert opened("a.docx", word(body)).texts == texts


def test_notes_are_read_if_the_visible_text_refers_to_them(opened):
    marks = '<r><footnoteReference id="2"/><endnoteReference id="2"/></r><del><r><footnoteReference id="3"/></r></del>'
    footnotes = f'<footnote id="2">{paragraph("It fell.")}</footnote><footnote id="3">{paragraph("No.")}</footnote>'
    endnotes = f'<endnote id="2">{paragraph("It rose.")}</endnote>'
    file = word(f"<p>{run('It sank.')}{marks}</p>", footnotes=footnotes, endnotes=endnotes)
    assert opened("a.docx", file).texts == ["It sank.", "It fell.", "It rose."]


def test_a_pasted_mail_keeps_its_own_date(opened):
    lines = ["See below.", "From: Ann Reyes", "Sent: March 5, 2020", "Subject: lease", "We signed yesterday."]
    assert opened("a.docx", word("".join(map(paragraph, lines)))).date_of("signed") == "2020-03-05"


def test_a_cover_pages_publication_date(opened):
    cover = '<a xmlns="http://schemas.microsoft.com/office/2006/coverPageProps"><PublishDate>2021-06-02T00:00:00</PublishDate></a>'
    others = {"word/_rels/document.xml.rels": relationship("customXml", "../item1.xml"), "item1.xml": cover}
    document = opened("a.docx", word(paragraph("It fell."), others)).document
    assert (document.date, document.date_source) == ("2021-06-02", "metadata")


def test_what_cannot_be_read_is_named(opened):
    assert opened("a.docx", word(paragraph("It fell.") + "<altChunk/>")).warnings == [
        "a.docx: an inserted file in it is not read"
    ]


REFUSED = {
    "a.docx": (b"It fell.", "damaged, protected by a password"),
    "other.docx": (zipped({"word/document.xml": "<a/>"}), "damaged, or not DOCX"),
    "broken.docx": (word("<p>"), "damaged, or not DOCX"),
    "blank.docx": (word("<p/>"), "the document has no text"),
    "a.doc": (b"\xd0\xcf\x11\xe0", ".doc is not read"),
    "bomb.docx": (zipped({"word/document.xml": " " * 3_000_000}), "200 times its size"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(opened, monkeypatch, name):
    monkeypatch.setattr(streams, "UNCHECKED_BYTES", 1_000_000)
    content, cause = REFUSED[name]
    (message,) = opened(name, content).errors
    assert message.startswith(f"{name}:")
    assert cause in message
