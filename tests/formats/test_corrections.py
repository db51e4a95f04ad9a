import json

import pytest

from factwhen import FactwhenError
from factwhen.formats.corrections import from_record, read_corrections, to_record

MENTION = {"document": "a", "start": 3, "end": 7, "text": "fell", "quote": "It fell."}


def file_of(**fields):
    return {"format": 1, "corrections": [{"mentions": [MENTION]} | fields]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_as_it_was_written(tmp_path, encoding):
    mention = MENTION | {"written": "2024-03-13", "fingerprint": ".0a1b..3"}
    record = file_of(mentions=[mention], confirm=True, date=None, statement="È caduto", seen={"status": "claimed"})
    (tmp_path / "c.json").write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding, newline="\r\n")
    assert to_record(read_corrections(tmp_path / "c.json")) == record


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "not a file of corrections"),
        ({"format": 2, "corrections": []}, "format 2, but this factwhen reads 1"),
        (file_of(), "correction 1: it changes nothing"),
        (file_of(stauts="denied"), "no key 'stauts'"),
        (file_of(status="true"), "must be one of happened"),
        (file_of(status=None), "'status' cannot be empty"),
        (file_of(statement=" "), "'statement' cannot be empty"),
        (file_of(statement="x" * 2001), "the limit is 2,000"),
        (file_of(date="11/03/2024"), "is not YYYY"),
        (file_of(date="2023-02-29"), "impossible"),
        (file_of(date="2024-03-11T25:00"), "impossible"),
        (file_of(date=2024), "must be a string"),
        (file_of(confirm=True, drop=True), "both confirm and drop"),
        (file_of(drop="yes"), "true or false"),
        (file_of(drop=True, mentions=[]), "needs the 'mentions'"),
        (file_of(drop=True, mentions=[MENTION | {"quote": None}]), "a mention needs"),
        (file_of(drop=True, mentions=[MENTION | {"fingerprint": "x"}]), "is damaged"),
    ],
)
def test_a_bad_file_is_refused(record, cause):
    with pytest.raises(FactwhenError, match=cause):
        from_record(record)


@pytest.mark.parametrize("content", [b"", b"{", b"[" * 100_000, b"\xff\x00\x01"], ids=range(4))
def test_what_is_no_json_is_named(tmp_path, content):
    (tmp_path / "c.json").write_bytes(content)
    with pytest.raises(FactwhenError, match=r"c\.json: damaged, or not JSON"):
        read_corrections(tmp_path / "c.json")
