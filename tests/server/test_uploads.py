import gzip
import io
import json
import sys
import zipfile

import httpx
import pytest
from depot_files import COMPLAINT

from factwhen.errors import FactwhenError
from factwhen.formats.results import is_judged, to_line, to_record
from factwhen.readers.fields import Columns
from factwhen.server.uploads import Limits, Options, read_upload

LIMITS = Limits(characters=1000, file_bytes=10_000, result_bytes=20_000, documents=100)


def read(name, content):
    return read_upload(name, content, Options(None, None, Columns()), LIMITS, lambda: None)


def zipped(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    return content.getvalue()


def test_a_file_may_mix_texts_results_and_bad_records():
    lines = '{"text": "It fell."}\n{broken\n' + to_line(COMPLAINT)
    documents, (note,) = read("../a.jsonl.gz", gzip.compress(lines.encode()))
    assert ([*map(is_judged, documents)], documents[1].events) == ([False, True], COMPLAINT.events)
    assert note.startswith("Left out: ../a.jsonl.gz:2: broken JSON")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl.gz", gzip.compress(b"\n" * 10_001), "unpacked, it is over the limit of 0.01 MB"),
        ("a.docx", zipped(40_001), "unpacked, it is over the limit"),
        ("a.docx.gz", gzip.compress(zipped(40_001)), "unpacked, it is over the limit"),
        ("a.pdf", b"%PDF-", "damaged, or not PDF"),
        ("", b"", "the input is empty"),
        ("a.txt", b"Der Zug ist gestern wegen des Sturms nicht angekommen.", "choose the “Language” under Options"),
        ("a.csv", b"date,text\n03/04/2024,It fell.\n", "choose the “Date order” under Options"),
        ("a.csv", b"text,body\nIt fell.,It rose.\n", "not 'body'; name one under Options, as “Text column”"),
        ("a.xlsx", b"", "reading XLSX is not set up here"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_notes_are_for_someone_with_no_command_line(monkeypatch, name, content, cause):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    (note,) = read(name, content)[1]
    assert (cause in note, "--" in note, "pip" in note) == (True, False, False)


@pytest.mark.parametrize("content", [json.dumps({"text": "It fell. " * 112}), "{broken\n" * 101])
def test_reading_stops_at_the_limits(content):
    with pytest.raises(FactwhenError, match=r"a\.jsonl: there is too much for one timeline"):
        read("a.jsonl", content.encode())


@pytest.mark.parametrize(
    ("route", "request_", "status"),
    [
        ("documents?name=a.txt", {"content": b" " * 500_001}, 413),
        ("documents?lang=fr", {"content": b"It fell."}, 422),
        ("results", {"json": [{"text": "a" * 10_001}] * 2}, 422),
        ("results", {"json": {"text": "It fell."}}, 422),
        ("timeline", {"json": [to_record(COMPLAINT), 3]}, 422),
        ("timeline", {"json": [{"text": "It fell."}]}, 422),
        ("timeline", {"json": [], "headers": {"Origin": "http://other.example"}}, 403),
    ],
)
def test_the_routes_keep_the_limits_whatever_the_page_does(service, route, request_, status):
    assert httpx.post(f"{service}page/{route}", trust_env=False, **request_).status_code == status
