"""The page of `factwhen serve`, whose limits here are 20,000 characters and files of 0.5 MB."""

import io
import json

import docx
import pytest
from depot_files import CASE
from playwright.sync_api import expect

from factwhen.formats.results import to_line

RESULTS = "".join(map(to_line, CASE)).encode()
MAIL = b"Message-ID: <1@example.org>\nDate: Wed, 13 Mar 2024 09:00 +0100\nSubject: Ferry\n\nThe ferry sank yesterday.\n"
TIMEML = b"<TimeML><DOCID>dam</DOCID><TEXT>The dam broke in 1921.</TEXT></TimeML>"


def word_file(text):
    document = docx.Document()
    document.add_paragraph(text)
    document.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def choose(page, service):
    def files(contents):
        given = [
            {"name": name, "mimeType": "application/octet-stream", "buffer": own} for name, own in contents.items()
        ]
        page.locator("#files").set_input_files(given)

    page.goto(service)
    return files


def test_many_files_make_the_timeline_that_the_command_makes(page, choose, cli, tmp_path, monkeypatch):
    files = {
        "results.jsonl": RESULTS,
        "mail.eml": MAIL,
        "dam.tml": TIMEML,
        "news.tsv": b"title\tdate\ttext\nMill\t2024-03-13\tThe mill closed on Friday.\n",
        "note 2024-03-13.docx": word_file("Il ponte è crollato ieri."),
        "letter.rtf": rb"{\rtf1 The roof fell.}",
    }
    stages = []
    page.expose_function("note_stage", lambda stage: stages.append(stage))
    page.evaluate("new MutationObserver(() => note_stage(stage.textContent)).observe(stage, {childList: true})")
    choose(files)
    expect(page.locator("#scope")).to_have_text("From 6 documents.")
    expect(page.locator("#problems li")).to_contain_text(["letter.rtf: .rtf is not read"])
    assert {"Reading dam.tml", "Analysing document 1 of 4", "Merging the documents"} <= {*stages}
    page.get_by_role("switch").check()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download JSONL").click()
    monkeypatch.chdir(tmp_path)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert started.value.path().read_text("utf-8") == cli("timeline", *files, "--all", "--format", "jsonl")[1]


def test_pasted_text_has_cues_on_demand_and_survives_a_reload_with_its_corrections(page, choose):
    page.get_by_label("Text", exact=True).fill("😀 She failed to sign it yesterday.")
    page.get_by_role("button", name="Make the timeline").click()
    expect(page.locator("#problems")).to_contain_text("“Written on”")
    page.get_by_role("switch").check()
    page.locator(".row").first.click()
    page.get_by_role("button", name="Confirm").click()
    page.locator("mark", has_text="sign").focus()
    expect(page.locator("#detail")).to_contain_text("Cuesfailed")
    page.reload()
    expect(page.locator(".row .reviewed")).to_have_text("Reviewed: confirmed.")


def test_a_dropped_file_is_read_and_its_warnings_are_shown(page, choose):
    dropped = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "ponte.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(dropped, list("Il ponte è crollato.".encode("cp1252")))
    expect(page.locator(".row").first).to_contain_text("Il ponte è crollato.")
    expect(page.locator("#problems")).to_contain_text("ponte.txt: some bytes are not UTF-8")


def test_a_refusal_clears_the_old_timeline_and_names_no_flag(page, choose):
    half = json.dumps({"text": "It fell. " * 1200, "lang": "en"}).encode()
    for files, cause in (
        ({"big.txt": b"a" * 500_001}, "over the limit of 0.5 MB"),
        ({"a.jsonl": half, "b.jsonl": half}, "With b.jsonl there is too much"),
        ({f"{number}.txt": b"a" for number in range(501)}, "too many files"),
        ({"table.csv": b"story,day\nIt fell.,2024-03-13\n"}, "name one under Options, as “Text column”"),
    ):
        choose({"results.jsonl": RESULTS})
        expect(page.locator("#timeline")).to_be_visible()
        choose(files)
        expect(page.locator("#problems")).to_contain_text(cause)
        expect(page.locator("#timeline")).to_be_hidden()
        assert "--" not in page.locator("#problems").inner_text()
    page.get_by_text("Options, for").click()
    page.get_by_label("Text column").fill("story")
    page.get_by_role("button", name="Make the timeline").click()
    expect(page.locator(".row").first).to_contain_text("It fell.")
