import gzip
import io
import json
import sys
from dataclasses import replace

import pytest
from depot_files import CASE, COMPLAINT, REPLY, correction, records, save, save_corrections

import factwhen
from factwhen import Event, Status
from factwhen.analyzer import Analyzer
from factwhen.cli import analysis
from factwhen.formats.results import to_record


@pytest.fixture(autouse=True)
def model(monkeypatch, tmp_path, merge):
    """It finds that a text's last word happened. The ids that reach it are kept, and `stop_at` is an interruption."""

    class Seen(list):
        loads, stop_at = 0, None

    def load(*_, **__):
        seen.loads += 1

    def pipe(_, documents, **__):
        for document in documents:
            if document.id == seen.stop_at is not None:
                raise KeyboardInterrupt
            seen.append(document.id)
            events = document.events or [Event(document.text.rindex(" ") + 1, len(document.text) - 1)]
            own = (replace(e, text=document.text[e.start : e.end], status=Status.HAPPENED) for e in events)
            yield replace(document, events=tuple(own))

    seen = Seen()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(analysis, "read_model", load)
    monkeypatch.setattr(Analyzer, "__init__", lambda *_: None)
    monkeypatch.setattr(Analyzer, "pipe", pipe)
    return seen


@pytest.fixture
def results(tmp_path):
    return save(tmp_path / "results.jsonl", CASE)


def cited(output):
    return {own["text"]: own["document"] for line in output.splitlines() for own in json.loads(line)["mentions"]}


def test_saved_results_need_no_model(cli, results, model):
    status, output, errors = cli("timeline", results, "--format", "jsonl", "--model", "nowhere")
    assert (status, errors, model.loads) == (0, "", 0)
    assert [*map(json.loads, output.splitlines())] == [*records(factwhen.timeline(CASE)).values()]


@pytest.mark.parametrize(
    ("name", "packed"),
    [
        ("-", lambda text: text.encode()),
        ("r.jsonl.gz", lambda text: gzip.compress(text.encode())),
        ("r.jsonl", lambda text: text.encode("utf-16")),
        ("r.json", lambda _: json.dumps([*map(to_record, CASE)], indent=1, sort_keys=True).encode()),
    ],
)
def test_results_are_known_however_they_were_saved(cli, results, model, tmp_path, monkeypatch, name, packed):
    (tmp_path / name).write_bytes(content := packed(results.read_text("utf-8")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    assert (cli("timeline", name), model) == (cli("timeline", results), [])


def test_each_record_of_a_file_is_a_result_or_not_by_itself(cli, results, tmp_path, model):
    given = {"id": "given", "text": "It sank and broke.", "events": [{"start": 3, "end": 7, "status": "open"}]}
    lines = [json.dumps({"id": "raw", "text": "The wall fell."}), *results.read_text("utf-8").splitlines()]
    (tmp_path / "mixed.jsonl").write_text("\n".join([*lines, json.dumps(given)]), "utf-8")
    status, output, _ = cli("timeline", "mixed.jsonl", "--lang=en", "--format=jsonl")
    assert (status, model, "denied by His lawyer" in output) == (0, ["raw", "given"], True)


def test_a_results_date_may_be_written_as_any_inputs(cli, tmp_path):
    save(tmp_path / "r.jsonl", [replace(COMPLAINT, date="2024-03-13 09:00 UTC")])
    assert "8 March 2024" in cli("timeline", "r.jsonl")[1]
    assert "8 March 2024" in cli("convert", "r.jsonl", "--format", "html")[1]


def test_results_of_the_first_schema(cli, released, model):
    status, output, _ = cli("timeline", released / "results.jsonl")
    assert (status, model, "8 March 2024" in output, "inferred" in output) == (0, [], True, False)


def test_a_folder_may_mix_texts_results_bad_records_and_the_corrections(cli, tmp_path, model):
    (folder := tmp_path / "case").mkdir()
    (folder / "a.txt").write_text("The wall fell.")
    save(folder / "b.jsonl", [COMPLAINT])
    given = {"text": "It sank and broke.", "events": [{"start": 3, "end": 7, "status": "open"}]}
    (folder / "c.jsonl").write_text(json.dumps(given) + "\n{broken\n")
    save(folder / "d.jsonl", [replace(REPLY, id=None)])
    fixes = save_corrections(folder / "fixes.json", correction(records(factwhen.timeline(CASE))["burned"], drop=True))
    status, output, errors = cli(
        "timeline", "case", "--text", "It rose.", "--lang=en", "--corrections", fixes, "--format=jsonl"
    )
    assert (status, [line.split(": ")[1] for line in errors.splitlines()]) == (
        1,
        ["case/c.jsonl:2", "1 skipped, 5 kept"],
    )
    assert cited(output) == {"rose": "#1", "fell": "case/a.txt", "sank": "#4", "forged": "#5", "crashed": "#5"}
    assert (model, model.loads) == ([None, "case/a.txt", None], 1)


def test_an_interrupted_run_goes_on_where_it_stopped(cli, results, tmp_path, model, merge):
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"id": i, "text": f"It rang{i}."}) + "\n" for i in range(6)))
    command = ("timeline", results, "in.jsonl", "--lang", "en", "-o")
    cli(*command, "whole.docx")
    model.stop_at = 4
    assert "--resume goes on from it" in cli(*command, "out.docx")[2]
    model.stop_at = None
    model.clear()

    def stop(_):
        raise KeyboardInterrupt

    merge(stop)
    assert "--resume goes on from it" in cli(*command, "out.docx", "--resume")[2]
    merge(lambda mention: mention.event.text)
    assert (cli(*command, "out.docx", "--resume"), model) == ((0, "", ""), [4, 5])
    assert (tmp_path / "out.docx").read_bytes() == (tmp_path / "whole.docx").read_bytes()
    assert not list(tmp_path.glob("*partial*"))


@pytest.mark.parametrize(
    "filters", [[], ["--status", "claimed"], ["--since", "2024-03-08", "--min-date-confidence", ".8"]]
)
def test_convert_prints_the_same_table_and_no_filter_hides_a_denial(cli, results, filters):
    status, output, _ = cli("timeline", results, *filters)
    assert (status, output) == cli("convert", results, "--format", "timeline", *filters)[:2]
    assert "denied by His lawyer" in " ".join(output.split())


def test_analyze_prints_the_same_table(cli):
    arguments = ("--text", "The wall fell.", "--lang", "en", "--status", "happened")
    assert cli("analyze", *arguments, "--format", "timeline") == cli("timeline", *arguments)


def test_a_correction_that_no_longer_fits_is_named(cli, tmp_path):
    fixes = save_corrections(tmp_path / "c.json", correction(records(factwhen.timeline(CASE))["crashed"], confirm=True))
    status, output, errors = cli("timeline", save(tmp_path / "r.jsonl", [COMPLAINT]), "--corrections", fixes)
    assert (status, "The depot burned" in output) == (0, True)
    assert errors.startswith("factwhen: warning: correction 1 (confirmed) no longer fits “crashed” in “A van crashed.”")


def test_the_page_is_written(cli, results, tmp_path):
    assert cli("timeline", results, "-o", "page.html") == (0, "", "")
    assert "Dunn forged the receipts" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "out.pdf"], "a timeline is not written as .pdf"),
        (["--format", "parquet"], "there is no format 'parquet'"),
        (["--about", " "], "name"),
        (["--since", "March"], "is not a year"),
        (["--resume"], "give it with -o"),
        (["--corrections", "missing.json"], "missing.json: No such file"),
        (["--corrections", "in.txt"], "in.txt: damaged, or not JSON"),
        (["--corrections", "c.json", "-o", "c.json"], "would overwrite an input"),
        (["--training-data", "labels"], "goes with --corrections"),
        (["--corrections", "c.json", "--training-data", "in.txt"], "name a folder"),
    ],
)
def test_a_wrong_command_is_refused_before_any_work(cli, tmp_path, model, options, cause):
    (tmp_path / "in.txt").write_text("The wall fell.")
    save_corrections(tmp_path / "c.json")
    status, output, errors = cli("timeline", "in.txt", *options)
    assert (status, output, len(errors.splitlines()), model.loads) == (1, "", 1, 0)
    assert cause in errors


def test_with_no_good_input_the_output_is_left_as_it_was(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps(to_record(COMPLAINT) | {"date": "2024-13-45T09:00"}))
    (tmp_path / "out.md").write_text("mine")
    assert (cli("timeline", "in.jsonl", "-o", "out.md")[0], (tmp_path / "out.md").read_text()) == (1, "mine")
