import io

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, NumberObject, TextStringObject

import factwhen
from factwhen.intake import admit
from factwhen.readers.pdf import file

FONTS = {"/F": "/Helvetica", "/B": "/Helvetica-Bold", "/C": "/Courier"}
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID a EI Q "
FULL = "The port authority said on Monday that the owners of the old mill had"


def names(entries):
    return DictionaryObject({NameObject(k): NameObject(v) if type(v) is str else v for k, v in entries.items()})


def at(x, y, text, font="/F 11", state=""):
    return f"q BT {state} {font} Tf {x} {y} Td ({text}) Tj ET Q "


def lines(*texts, x=60, y=740, font="/F 11", step=14):
    return "".join(at(x, y - step * i, text, font) for i, text in enumerate(texts))


def pdf(*pages, password=None, xmp=None):
    writer = pypdf.PdfWriter()
    writer.add_metadata({"/CreationDate": "D:20240202100000Z"})
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/Encoding": "/WinAnsiEncoding"}
    for content in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        fonts = names({key: names(font | {"/BaseFont": name}) for key, name in FONTS.items()})
        page[NameObject("/Resources")] = names({"/Font": fonts})
        stream.set_data(content.encode("cp1252"))
        page.replace_contents(stream)
    if xmp:
        writer.xmp_metadata = xmp
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(out := io.BytesIO())
    return out.getvalue()


def test_blocks_have_their_kinds_and_pages(opened):
    first = at(60, 770, "Frana", "/B 16") + lines("La strada è rimasta inter-", "rotta e i tecnici non sono", "1")
    second = lines("arrivati.", "• chiusa la scuola", "• riaperto il ponte", "2")
    read = opened("a.pdf", pdf(first, second))
    assert read.blocks == [
        ("heading", "Frana"),
        ("paragraph", "La strada è rimasta interrotta e i tecnici non sono arrivati."),
        ("list_item", "chiusa la scuola"),
        ("list_item", "riaperto il ponte"),
    ]
    assert [block.page for block in read.document.blocks] == [1, 1, 2, 2]


BODIES = (
    lines(FULL, f"{FULL} never"),
    lines("sold the machines.", "A crane fell."),
    lines("The wall held.", "It rained."),
)
RUNNING = {
    "header and footer": lambda n: at(60, 800, "Harbour report, 2 February 2024") + at(280, 40, f"Page {n} of 3"),
    "close to the text": lambda n: at(60, 754, "Harbour report, 2 February 2024") + at(60, 712, f"Pag. {n}"),
    "numbered within": lambda n: at(60, 800, f"Case 20-12 Filed 03/04/20 Page {n + 8} of 30 ID #: {n + 51}"),
    "bates": lambda n: at(60, 40, "Confidential.") + at(480, 28, f"ACME-{n + 99:06}"),
    "from the second page": lambda n: at(60, 800, "Harbour report") * (n > 1) + at(290, 40, f"- {n} -"),
    "roman": lambda n: at(290, 40, "i" * n),
    "tagged": lambda n: f"/Artifact <</Type /Pagination /Attached [/Top]>> BDC {at(60, 800, 'ABCD'[n] * 5)} EMC ",
    "watermark": lambda n: "BT /F 60 Tf 0.7 0.7 -0.7 0.7 150 300 Tm (CANCELLED) Tj ET ",
}


@pytest.mark.parametrize("name", RUNNING)
def test_running_lines_stay_out_of_sentences(opened, name):
    text = opened("a.pdf", pdf(*(RUNNING[name](n) + body for n, body in enumerate(BODIES, 1)))).words
    assert text == f"{FULL} {FULL} never sold the machines. A crane fell. The wall held. It rained."


def test_a_verdict_over_a_page_break(opened):
    pages = (RUNNING["header and footer"](n) + body for n, body in enumerate(BODIES, 1))
    result = factwhen.analyze(opened("a.pdf", pdf(*pages)).document)
    assert [event.factuality for event in result.events if event.text == "sold"] == ["counterfactual"]
    assert "2024-02-02" not in {timex.value for timex in result.timexes}


def cells(y, *texts):
    return "".join(at(60 + 130 * i, y, text) for i, text in enumerate(texts))


PAGES = {
    "a note and a lone header between": (
        [
            lines(FULL, f"{FULL} never") + at(60, 60, "A court annulled it.", "/F 8"),
            at(60, 790, "Mill") + lines("sold it."),
        ],
        [f"{FULL} {FULL} never sold it.", "A court annulled it.", "Mill"],
    ),
    "a name after the break": ([lines(f"{FULL} met Mr."), lines("Dunn there.")], [f"{FULL} met Mr. Dunn there."]),
    "a diary": (
        [at(60, 780, f"March {n}") + lines(text) for n, text in ((3, "It fell."), (4, "It rose."))],
        ["March 3", "It fell.", "March 4", "It rose."],
    ),
    "a year that ends a page": ([lines(f"{FULL} left in", "2021")], [f"{FULL} left in 2021"]),
    "off the page": ([lines("It fell.") + at(60, 900, "It rose.")], ["It fell."]),
    "copies": ([lines("It fell."), lines("It fell.")], ["It fell.", "It fell."]),
    "a browser's header": (
        [at(20, 822, "3/4/24, 5:23 PM", "/F 8") + lines("The mill fell in the night.")],
        ["The mill fell in the night."],
    ),
    "a log": (
        [lines("3 March 2021: the mill closed for good", "9 June 2022: it was sold", "Owners left", "Roof fell")],
        ["3 March 2021: the mill closed for good", "9 June 2022: it was sold", "Owners left", "Roof fell"],
    ),
    "rows": (
        [cells(740, "3 March 2021", "it was not", "Ann") + at(190, 726, "sold") + cells(712, "4 May 2022", "it fell")],
        ["3 March 2021 | it was not sold | Ann", "4 May 2022 | it fell"],
    ),
    "rows drawn by cell": (
        [lines("2021-03-03", "10:50") + lines("It was not", "sold", x=190) + cells(700, "2022-05-04", "It fell")],
        ["2021-03-03 10:50 | It was not sold", "2022-05-04 | It fell"],
    ),
    "two columns": (
        [lines(*["and it rained on and on"] * 14, "but it was never") + lines("sold.", x=320)],
        ["and it rained on and on " * 14 + "but it was never sold."],
    ),
    "two short columns": (
        [lines("It had rained on and on", "and so the mill was never") + lines("sold to the men who came.", x=320)],
        ["It had rained on and on and so the mill was never sold to the men who came."],
    ),
    "short columns after a break": (
        [
            lines(FULL, f"{FULL} never"),
            lines("sold it to the men who came", "from the town on the hill by", "the sea.")
            + lines("The wall of the old mill held.", x=320),
        ],
        [
            f"{FULL} {FULL} never sold it to the men who came from the town on the hill by the sea.",
            "The wall of the old mill held.",
        ],
    ),
    "a text box drawn last": (
        [lines(FULL, f"{FULL} never") + at(60, 600, "It burnt.") + at(60, 500, "It sank."), lines("sold it.")],
        [f"{FULL} {FULL} never sold it.", "It burnt.", "It sank."],
    ),
    "a list above a table": (
        [lines("• it fell", "• it rose") + cells(712, "Day", "Event")],
        ["it fell", "it rose", "Day | Event"],
    ),
    "a pleading": (
        ["".join(at(30, 740 - 24 * i, i + 1) + at(72, 740 - 24 * i, "it was not") for i in range(12))],
        [" ".join(["it was not"] * 12)],
    ),
    "hyphens": (
        [lines("The co-owner met a co-", "owner on 2021-", "03-04 and exam-", "ined it.")],
        ["The co-owner met a co-owner on 2021-03-04 and examined it."],
    ),
    "sideways": (["0 1 -1 0 800 0 cm " + lines("It was not", "sold.")], ["It was not sold."]),
    "an accent set over its letter": (["BT /F 11 Tf 60 740 Td [(Non `) 444 (e caduto.)] TJ ET"], ["Non è caduto."]),
    "read by OCR": ([PICTURE + at(60, 740, "It fell. " * 5, "/F 5", "3 Tr")], [" ".join(["It fell."] * 5)]),
}


@pytest.mark.parametrize("name", PAGES)
def test_layouts(opened, name):
    pages, texts = PAGES[name]
    assert opened("a.pdf", pdf(*pages)).texts == texts


def test_a_date_under_the_title_is_a_dateline(opened):
    page = at(60, 770, "Report", "/B 16") + at(60, 740, "13 March 2024") + at(60, 700, f"{FULL} left.")
    assert admit(opened("a.pdf", pdf(page)).document).date == "2024-03-13"


UNSEEN = {
    "invisible": at(95, 740, "not", state="3 Tr"),
    "white": at(95, 740, "not", state="1 g"),
    "struck": at(95, 740, "not") + "0.5 w 94 743.5 m 111 743.5 l S ",
    "redacted": at(95, 740, "not") + "93 737 19 13 re f ",
}
SEEN = {
    "underlined": at(95, 740, "not") + "0.5 w 94 738.5 m 111 738.5 l S ",
    "white on black": "93 737 19 13 re f " + at(95, 740, "not", state="1 g"),
    "highlighted": "q 1 1 0 rg 93 737 19 13 re f Q " + at(95, 740, "not"),
}


@pytest.mark.parametrize("name", UNSEEN | SEEN)
def test_only_what_a_reader_sees_is_read(opened, name):
    read = opened("a.pdf", pdf(at(60, 740, "It was ") + (UNSEEN | SEEN)[name] + at(114, 740, "sold at last.")))
    assert read.words == ("It was not sold at last." if name in SEEN else "It was sold at last.")
    assert ("not" in read.document.text) == (name in SEEN)


def test_code_is_unread_but_a_typed_letter_is_not(opened):
    code = at(60, 680, "kill(2020) --now", "/C 11")
    assert opened("a.pdf", pdf(lines("It fell.", "It rose.") + code)).words == "It fell. It rose."
    assert opened("a.pdf", pdf(lines("Mill closed", font="/C 11"))).words.startswith("Mill closed")


def test_a_printed_mail_keeps_the_dates_of_its_messages(opened):
    header = lines("From: Ann Reyes", "Sent: Thursday, March 5, 2020 9:00 AM", "To: Bo", "Subject: lease", y=700)
    read = opened("a.pdf", pdf(lines("See below.") + header + lines("We signed yesterday.", y=630)))
    assert read.date_of("signed").startswith("2020-03-05")


def test_scanned_pages_are_named_and_blank_ones_are_not(opened):
    stamped = PICTURE + at(60, 20, "Filed on 3 March")
    read = opened("a.pdf", pdf(lines(f"{FULL} never"), PICTURE, lines("sold it."), "", stamped))
    assert read.warnings == [
        "a.pdf: pages 2, 5 have no text layer, so what is there was not read; a scanned page needs OCR first"
    ]
    assert "never\n\nsold" in read.documents[0].text


def test_what_was_typed_into_a_form_is_read(opened):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(lines("What happened?"))))
    writer.root_object[NameObject("/AcroForm")] = names({})
    for text, flags in (("It fell.", 4), ("It rose.", 2)):
        value = {"/V": TextStringObject(text), "/F": NumberObject(flags)}
        writer.add_annotation(0, names({"/Subtype": "/Widget", "/FT": "/Tx", **value}))
    writer.write(out := io.BytesIO())
    assert opened("a.pdf", out.getvalue()).texts == ["What happened?", "It fell."]


def test_a_publication_date_counts_and_a_creation_time_does_not(opened):
    xmp = b'<a xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/" prism:publicationDate="2021-06-02"/>'
    assert [opened("a.pdf", pdf(lines("It fell."), xmp=each)).document.date for each in (None, xmp)] == [
        None,
        "2021-06-02",
    ]


REFUSED = {
    "scan.pdf": (pdf(PICTURE), "no text layer"),
    "locked.pdf": (pdf(lines("It fell."), password="x"), "protected by a password"),
    "cut.pdf": (pdf(lines("It fell."))[:200], "damaged, or not PDF"),
    "long.pdf": (pdf("", "", ""), "3 pages; the limit is 2"),
    "heavy.pdf": (pdf(" " * 2000), "over 1,000 bytes"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(opened, monkeypatch, name):
    monkeypatch.setattr(file, "MAX_PAGES", 2)
    monkeypatch.setattr(file, "MAX_PAGE_BYTES", 1000)
    content, cause = REFUSED[name]
    (message,) = opened(name, content).errors
    assert message.startswith(f"{name}:")
    assert cause in message
