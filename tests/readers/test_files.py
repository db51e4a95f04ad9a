"""Files as people save them give the same documents as clean ones, or a message that names the cause."""

import io
import zipfile

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from factwhen import FactwhenError, read_documents
from factwhen.readers import streams
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import try_inputs


@pytest.fixture
def read(tmp_path):
    """Each document as (id, date, text), and each error as its message."""

    def run(name, content, **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            str(found).replace(f"{tmp_path}/", "")
            if isinstance(found, FactwhenError)
            else (found.document.id, found.document.date or found.published, found.document.text)
            for found in try_inputs(str(tmp_path / name), Columns(**columns))
        ]

    return run


def saved(save):
    save(out := io.BytesIO())
    return out.getvalue()


PAGE = """<!DOCTYPE html><html><head><title>Porto | Il Giornale</title>
<meta property="article:published_time" content="2024-03-13T08:00:00+01:00"></head>
<body><nav><a href="/">Home</a> <a href="/s">Sport</a></nav><article><h1>Il porto ha chiuso</h1>
<p>Il porto ha chiuso ieri dopo la mareggiata, e i traghetti <b>non</b>
sono partiti per le isole. La capitaneria ha diffuso una nota in serata per spiegare la decisione.</p>
<p>Il molo &egrave; stato danneggiato e potrebbe riaprire soltanto a giugno, secondo i tecnici che lo hanno
visitato insieme al sindaco e al prefetto.</p><script>track("x")</script></article>
<aside><time datetime="2019-05-02">2 maggio</time></aside><footer>© 2019 Il Giornale</footer></body></html>"""


def test_a_page_gives_its_article_and_its_date(read):
    ((_, day, text),) = read("a.html", PAGE.encode("cp1252"))
    assert day == "2024-03-13"
    assert [paragraph[:12] for paragraph in text.split("\n\n")] == ["Il porto ha ", "Il porto ha ", "Il molo è st"]
    assert "traghetti non sono partiti" in text
    assert read("a.html", PAGE.replace("article:published_time", "x").replace("2024-03-13T", ""))[0][1] is None


def test_a_word_document_with_a_table_and_tracked_changes(read):
    document = docx.Document()
    document.add_heading("Report")
    paragraph = document.add_paragraph("It was ")._p
    w = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph.append(parse_xml(f"<w:del {w}><w:r><w:delText>soon</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {w}><w:r><w:t>not sold.</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "It fell."
    assert read("a.docx", saved(document.save))[0][2] == "Report\n\nIt was not sold.\n\nIt fell."


def pdf(*pages, password=None):
    writer = pypdf.PdfWriter()
    names = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in names.items()})
    for lines in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        stream.set_data(
            f"BT /F 11 Tf 14 TL 50 800 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode("cp1252")
        )
        page.replace_contents(stream)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    return saved(writer.write)


def test_a_pdf_gets_its_paragraphs_and_words_back(read):
    pages = (["Frana", "La strada è rimasta inter-", "rotta e i tecnici non sono", "1"], ["arrivati.", "2"])
    assert read("a.pdf", pdf(*pages))[0][2] == "Frana\n\nLa strada è rimasta interrotta e i tecnici non sono arrivati."


def zipped(content):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", content)
    return out.getvalue()


REFUSED = {
    "a.docx": (b"It fell.", "damaged, protected by a password"),
    "other.docx": (zipped("<a/>"), "damaged, or not DOCX"),
    "a.doc": (b"\xd0\xcf\x11\xe0", ".doc is not read"),
    "scan.pdf": (pdf([]), "no text layer"),
    "locked.pdf": (pdf(["It fell."], password="x"), "protected by a password"),
    "cut.pdf": (pdf(["It fell."])[:200], "damaged, or not PDF"),
    "blank.html": ("<html><body><script>draw()</script></body></html>", "the page has no text"),
    "deep.html": ("<div>" * 5000 + "It fell.", "nested over 255 deep"),
    "bomb.docx": (zipped(" " * 3_000_000), "200 times its size"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, monkeypatch, name):
    monkeypatch.setattr(streams, "UNCHECKED_BYTES", 1_000_000)
    content, cause = REFUSED[name]
    (message,) = read(name, content)
    assert message.startswith(f"{name}:")
    assert cause in message


TEXTS = {
    "breaks.html": ("<p>It was not<br>sold.\x08<br><br>It fell.</p>", {}, ["It was not sold.\n\nIt fell."]),
    "cut.html": (b'<meta charset="utf-8"><meta name="x" content="\xc3"><p>\xc3\x88 caduto.</p>', {}, ["È caduto."]),
}


@pytest.mark.parametrize("name", TEXTS)
def test_texts_that_are_easily_misread(read, name):
    content, columns, texts = TEXTS[name]
    content = f"<html><body>{content}</body></html>" if name == "breaks.html" else content
    assert [found[2] for found in read(name, content, **columns)] == texts


def test_a_folder_of_mixed_files(tmp_path):
    files = {
        "a.txt": "It fell.",
        "b.jsonl": '{"id": "a", "text": "It fell."}\n{"id": "b", "text": "It rose."}',
        "c/d.CSV": "id,text\na,It fell.\nb,It rose.\n",
        "e.html": PAGE,
        "e_files/ad.html": PAGE,
    }
    for name, content in (files | {"LICENSE.txt": "Mine.", "f.ODT": "", "g.png": "", "~$h.docx": ""}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.warns(UserWarning, match="passed over") as notes:
        documents = list(read_documents(tmp_path))
    assert [str(d.id).rpartition("/")[2] for d in documents] == ["a.txt", "a", "b", "a", "b", "e.html"]
    assert [str(note.message).split(":")[0].rpartition("/")[2] for note in notes] == ["LICENSE.txt", "f.ODT"]
