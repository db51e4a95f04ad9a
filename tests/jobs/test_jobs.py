"""Long jobs: bad records, kills, full disks and closed pipes."""

import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from factwhen.analyzer import Analyzer

COMMAND = [sys.executable, "-m", "factwhen", "analyze", "--date", "2024-03-13", "--lang", "en"]


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text("".join(json.dumps({"id": i, "text": f"Mill {i} closed on Friday."}) + "\n" for i in range(120)))
    return path


@pytest.fixture
def run(cli, source):
    return lambda *more: cli(*COMMAND[3:], source, *more)


@pytest.fixture
def analysed(monkeypatch):
    """The ids that reach the model. One in `stop_at` is an interruption."""

    class Seen(list):
        stop_at = None

    seen, pipe = Seen(), Analyzer.pipe

    def watched(self, documents, **options):
        for result in pipe(self, documents, **options):
            if result.id == seen.stop_at:
                seen.stop_at = None
                seen.clear()
                raise KeyboardInterrupt
            seen.append(result.id)
            yield result

    monkeypatch.setattr(Analyzer, "pipe", watched)
    return seen


def test_bad_records_are_named_and_skipped(cli, tmp_path):
    lines = [b'{"text": "It fell."}', b"{broken", b'{"text": "caff\xe8"}', b'{"text": "x", "lang": "fr"}']
    (tmp_path / "in.jsonl").write_bytes(b"\n".join([*lines, b'{"text": "It rose."}']))
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-")
    status, _, errors = cli("analyze", tmp_path / "bad.pdf", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    places = [line.split(": ")[1].rpartition("/")[2] for line in errors.splitlines()]
    assert (status, places) == (1, ["bad.pdf", "in.jsonl:2", "in.jsonl:3", "in.jsonl:4", "4 skipped, 2 kept"])
    assert [json.loads(line)["text"] for line in (tmp_path / "out.jsonl").open()] == ["It fell.", "It rose."]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet", "out.html"])
def test_an_interrupted_job_goes_on_where_it_stopped(run, tmp_path, analysed, name):
    run("-o", tmp_path / f"whole-{name}")
    analysed.stop_at = 100
    status, _, errors = run("-o", tmp_path / name)
    assert (status, (tmp_path / name).exists()) == (1, False)
    assert "--resume goes on from it" in errors
    assert run("-o", tmp_path / name, "--resume") == (0, "", "")
    assert analysed == list(range(100, 120))
    assert (tmp_path / name).read_bytes() == (tmp_path / f"whole-{name}").read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", name, f"whole-{name}"}


def test_a_damaged_journal_and_a_changed_input_are_analysed_anew(run, source, tmp_path, analysed):
    out, journal = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial/results.jsonl"
    analysed.stop_at = 100
    run("-o", out)
    journal.write_bytes(journal.read_bytes().replace(b"Mill 90 ", b"\0" * 8))
    analysed.stop_at = 110
    run("-o", out, "--resume")
    source.write_text(source.read_text().replace("Mill 105 closed", "Mill 105 opened"))
    run("-o", out, "--resume")
    assert analysed == list(range(105, 120))
    assert out.read_text() == run("--format", "jsonl")[1]


def test_saved_work_survives_a_wrong_command(run, cli, tmp_path, analysed):
    out = tmp_path / "out.jsonl"
    analysed.stop_at = 100
    run("-o", out)
    assert "differs in its options" in run("-o", out, "--resume", "--head", "cb")[2]
    assert run("-o", out, "--text-column", "body")[0] == 1
    with FileLock(tmp_path / "out.jsonl.partial/.lock"):
        assert "another run is writing" in run("-o", out, "--resume")[2]
    assert "give it with -o" in run("--resume")[2]
    assert run("-o", out, "--resume")[0] == 0
    assert analysed == list(range(100, 120))


def test_a_full_disk_and_a_kill_lose_nothing(run, source, tmp_path):
    out, journal = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial/results.jsonl"
    command = [*COMMAND, source, "-o", out, "--resume"]

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    full = subprocess.run(command, capture_output=True, text=True, preexec_fn=fill_up, env=environment)
    assert (full.returncode, len(full.stderr.splitlines()), journal.stat().st_size) == (1, 1, 10_000)
    with subprocess.Popen(command) as process:
        while journal.stat().st_size < 20_000:
            time.sleep(0.002)
        process.kill()
    assert (process.returncode, out.exists()) == (-signal.SIGKILL, False)
    assert run("-o", out, "--resume")[0] == 0
    assert out.read_text() == run("--format", "jsonl")[1]


@pytest.mark.parametrize("format", ["jsonl", "csv", "table"])
def test_a_closed_pipe_ends_quietly(source, format):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, source, "--format", format], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_a_terminal_gets_a_progress_bar(source, tmp_path):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([*COMMAND, source, "-o", tmp_path / "out.csv"], stderr=terminal, env=environment):
        shown = b""
        while b"120 documents" not in shown:
            shown += os.read(screen, 10_000)
    assert b"100%" in shown


def test_a_pages_date_serves_only_if_none_is_given(cli, tmp_path):
    page = '<html><head><meta name="date" content="2020-05-05"></head><body><p>It fell yesterday.</p></body></html>'
    (tmp_path / "a.html").write_text(page)
    days = [
        json.loads(cli("analyze", tmp_path / "a.html", "--format=jsonl", *more)[1])["date"]
        for more in ([], ["--date=2021-01-01"])
    ]
    assert days == ["2020-05-05", "2021-01-01"]
