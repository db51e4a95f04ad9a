import datetime
import json
import shutil
import subprocess
import sys

import pytest

from factwhen.model.folder import DEFAULT

STORY = "Il negozio ha chiuso lunedì, perché l’affitto è raddoppiato."


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_jsonl_follows_the_contract(cli):
    status, output, errors = cli(
        "analyze", "--text", "The mill burned yesterday.", "--date", "2015-07-29", "--format", "jsonl"
    )
    (record,) = records(output)
    assert record["events"][0].pop("score") > 2
    assert 0.8 < record["events"][0].pop("confidence") <= 1
    assert {"participants", "statement"} <= record["events"][0].keys()
    del record["events"][0]["participants"], record["events"][0]["statement"]
    assert 0.5 <= record["events"][0]["anchors"][0].pop("confidence") <= 1
    assert (status, errors) == (0, "")
    day = {"value": "2015-07-28", "earliest": "2015-07-28T00:00:00+00:00", "latest": "2015-07-28T23:59:59+00:00"}
    assert record == {
        "schema": 2,
        "id": None,
        "text": "The mill burned yesterday.",
        "lang": "en",
        "date": "2015-07-29",
        "date_source": "option",
        "date_order": None,
        "blocks": [{"start": 0, "end": 26, "kind": "paragraph", "quoted": False, "date": None, "page": None}],
        "unread": [],
        "events": [
            {
                "start": 9,
                "end": 15,
                "text": "burned",
                "certainty": "certain",
                "time": "non_future",
                "polarity": "positive",
                "factuality": "factual",
                "status": "happened",
                "source": None,
                "anchors": [{"relation": "is_included", "timex": 0, "stated": True} | day],
                "denial_time": None,
                "bounds": [],
            }
        ],
        "timexes": [{"start": 16, "end": 25, "text": "yesterday", "type": "DATE"} | day],
    }


def test_a_records_own_fields_win_and_its_other_keys_come_back(cli, tmp_path):
    first = {
        "id": 7,
        "text": "It fell yesterday.",
        "date": "2001-01-01",
        "events": [{"start": 0, "end": 7.0}],
        "by": ["A"],
    }
    (tmp_path / "in.jsonl").write_text(f'\ufeff{json.dumps(first)}\r\n\r\n{{"text": "", "n": NaN}}', encoding="utf-8")
    assert cli("analyze", tmp_path / "in.jsonl", "--date", "2020-02-02", "-o", tmp_path / "out.jsonl") == (0, "", "")
    one, two = records((tmp_path / "out.jsonl").read_text(encoding="utf-8"))
    assert (one["id"], one["meta"], one["timexes"][0]["value"]) == (7, {"by": ["A"]}, "2000-12-31")
    assert [event["text"] for event in one["events"]] == ["It fell"]
    assert (two["date"], two["events"], two["meta"]) == ("2020-02-02", [], {"n": None})
    assert records(cli("analyze", tmp_path / "out.jsonl", "--format", "jsonl")[1]) == [one, two]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [STORY, "Ciò è già più là, però.", "“È…” – €5", "xi€ìnÈ"])
def test_encodings(cli, tmp_path, encoding, text):
    (tmp_path / "story.txt").write_text(text, encoding=encoding)
    assert records(cli("analyze", tmp_path / "story.txt", "--lang", "it", "--format", "jsonl")[1])[0]["text"] == text


@pytest.mark.parametrize("piped", [STORY, json.dumps({"text": STORY})])
def test_standard_input(piped):
    command = [sys.executable, "-m", "factwhen", "analyze", "-", "--format", "jsonl"]
    done = subprocess.run(command, input=piped, capture_output=True, encoding="utf-8", check=True)
    assert records(done.stdout)[0]["text"] == STORY
    assert done.stderr.splitlines() == [
        "factwhen: warning: no document date was given, so relative dates stay unresolved (XXXX-XX-XX)"
    ]


def test_today_reads_the_clock(cli):
    before = datetime.date.today()
    (record,) = records(cli("analyze", "--text", "It fell.", "--date", "today", "--format", "jsonl")[1])
    assert before <= datetime.date.fromisoformat(record["date"]) <= datetime.date.today()


def test_the_table_shows_text_as_text(cli):
    _, output, _ = cli("analyze", "--text", "[red]Rivers\x1b[2J flooded yesterday.", "--date", "2015-07-29")
    (row,) = (line for line in output.splitlines() if "flooded" in line)
    assert (row.split()[0], "2015-07-28" in row, "Rivers" in row) == ("happened", True, True)
    assert "\x1b" not in output


def assert_one_line(result, message):
    status, _, errors = result
    assert status != 0
    assert len(errors.splitlines()) == 1
    assert message in errors


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", None, "a.txt: no such file"),
        ("a.txt", b" \n", "a.txt: the input is empty"),
        ("a.txt", b"", "a.txt: the input is empty"),
        ("a.jsonl", b"\n", "a.jsonl: the input is empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "a.txt: a binary file"),
        ("a.txt", b"Der Zug ist gestern nicht angekommen.", "a.txt: the text seems to be in 'de'"),
        ("a.jsonl", b'{"text": "It fell."}\n{"text": "It', "a.jsonl:2: broken JSON"),
        ("a.jsonl", b"[" * 100_000, "a.jsonl:1: broken JSON: nested too deeply"),
        ("a.jsonl", '{"text": "È caduto."}'.encode("cp1252"), "a.jsonl:1: not UTF-8"),
        ("a.jsonl", b'"It fell."', "a.jsonl:1: each record must be a JSON object"),
        ("a.jsonl", b'{"story": "It fell."}', "a.jsonl:1: no 'text' among the keys ['story']"),
        ("a.jsonl", b'{"text": 5}', "a.jsonl:1: 'text' must be a string"),
        ("a.jsonl", b'{"text": "It fell.", "events": [{"start": 3, "end": 30}]}', "1: the event at 3..30 lies outside"),
        ("a.jsonl", b'{"text": "It fell.", "events": [{"start": "3", "end": 7}]}', "1: a span needs whole numbers"),
        ("a.jsonl", b'{"text": "It fell.", "events": [[3, 7]]}', "1: 'events' must be a list of objects"),
        ("a.jsonl", b'{"text": "It fell.", "date": "2023-02-30"}', "a.jsonl:1: the date '2023-02-30' is impossible"),
        ("a.jsonl", b'{"text": "It fell.", "date": "01/02/2024"}', "day and month cannot be told apart"),
        ("a.jsonl", b'{"text": "It fell.", "lang": "fr"}', "a.jsonl:1: the language 'fr' is not supported"),
        ("a.jsonl", b'{"schema": 99, "text": "It fell.", "timexes": []}', "schema 99 is from a newer factwhen"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line(cli, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert_one_line(cli("analyze", tmp_path / name), message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--date", "2015-13-01"], "the date '2015-13-01' is impossible"),
        (["--lang", "de"], "the language 'de' is not supported"),
        (["--head", "nope"], "no head 'nope'; it has general, megaveridicality"),
        (["--format", "yaml"], "no format 'yaml'"),
        (["--model", "nowhere"], "nowhere: not a factwhen model"),
        (["-o", "nowhere/out.jsonl"], "there is no folder nowhere"),
        (["-o", "out.ods"], ".ods is not written"),
        (["--keep-empty"], "--keep-empty goes with --format csv"),
        (["--colour"], "No such option"),
    ],
)
def test_bad_usage_gets_one_line(cli, arguments, message):
    assert_one_line(cli("analyze", "--text", "It fell.", *arguments), message)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("encoder.onnx", lambda data: data[:-1000], "encoder.onnx does not match its checksum"),
        ("tokenizer.json", None, "tokenizer.json is missing"),
        ("config.json", None, "it has no config.json"),
        ("config.json", lambda data: data[:50], "config.json: damaged"),
        ("config.json", lambda data: data.replace(b'"heads"', b'"tails"'), "it lacks 'heads'"),
        ("config.json", lambda data: data.replace(b'"format": 2', b'"format": 9'), "model format 9"),
    ],
)
def test_a_damaged_model_gets_one_line(cli, tmp_path, name, damage, message):
    folder = shutil.copytree(DEFAULT, tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes())) if damage else (folder / name).unlink()
    assert_one_line(cli("analyze", "--text", "It fell.", "--model", folder), message)


def test_a_replaced_output_keeps_its_permissions(cli, tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    cli("analyze", "--text", "It fell.", "-o", tmp_path / "out.txt")
    assert "fell" in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert (tmp_path / "out.txt").stat().st_mode & 0o777 == 0o600


def test_a_failed_run_leaves_the_old_output_and_the_input(cli, tmp_path):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text("\nbroken")
    output.write_text("old")
    assert_one_line(cli("analyze", source, "-o", output), "in.jsonl:2")
    assert_one_line(cli("analyze", source, "-o", source), "would overwrite an input")
    assert {path.name: path.read_text()[-3:] for path in tmp_path.iterdir()} == {"in.jsonl": "ken", "out.jsonl": "old"}


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_an_input_that_the_shell_opened_is_not_overwritten(cli, tmp_path, monkeypatch, stream):
    (path := tmp_path / "x.csv").write_text("text\nIt fell.\n")
    with path.open("r" if stream == "stdin" else "a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        result = cli("analyze", *(["--text-column", "text", "-o", path] if stream == "stdin" else [path]))
    assert_one_line(result, "would overwrite an input")
    assert path.read_text() == "text\nIt fell.\n"


@pytest.mark.parametrize(("order", "day"), [("dmy", "2024-04-03"), ("mdy", "2024-03-04")])
def test_the_order_of_dates_reaches_a_typed_text(cli, order, day):
    output = cli("analyze", "--text", "The mill closed on 03/04/2024.", "--date-order", order, "--format", "jsonl")[1]
    assert records(output)[0]["timexes"][0]["value"] == day


def test_the_heading_says_where_a_date_was_found_unless_it_was_given(cli, tmp_path):
    (path := tmp_path / "2024-03-13 notes.txt").write_text("It fell.")
    found, given = (cli("analyze", path, *more)[1].split(" · ")[2] for more in ([], ["--date=2020-01-01"]))
    assert (found.splitlines()[0], given.splitlines()[0]) == ("2024-03-13 (from the file's name)", "2020-01-01")
