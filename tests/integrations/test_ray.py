"""On a real local Ray."""

import json
import os
import signal
from dataclasses import asdict, dataclass
from pathlib import Path

import pytest
import ray

import factwhen
from factwhen.formats.results import to_record
from factwhen.intake import admit
from factwhen.integrations import ray as integration

TEXTS = [
    f"Mill {i} closed on Friday. It was not sold." if i % 2 else f"Il ponte {i} riaprirà domani." for i in range(70)
]


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        factwhen.start_ray()
        yield
    ray.shutdown()


def test_a_local_ray_keeps_to_itself():
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    assert "dashboard" not in ray._private.worker._global_node.all_processes
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_engine_writes_what_one_process_writes(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(integration, "ROUND_CHARACTERS", 800)
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS) + "broken\n")
    local, on_ray = (cli("analyze", tmp_path / "in.jsonl", "--format=jsonl", "--engine", e) for e in ("local", "ray"))
    assert on_ray[:2] == local[:2]
    assert sorted(on_ray[2].splitlines()) == sorted(local[2].splitlines())
    assert len(local[1].splitlines()) == len(TEXTS)


def test_a_killed_worker_changes_nothing(analyzer, tmp_path):
    grave = str(tmp_path / "killed")

    @dataclass(frozen=True)
    class Doomed(integration.Task):
        def pipe(self, documents):
            results = integration.Task(**asdict(self)).pipe(documents)
            if documents[0].text == TEXTS[32] and not Path(grave).exists():
                Path(grave).touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return results

    documents = [admit(text, date="2024-03-13") for text in TEXTS]
    results = list(integration.pipe_on_ray(Doomed("default", "general", "cpu", False), documents))
    assert Path(grave).exists()
    assert results == list(analyzer.pipe(documents))


def without_nulls(value):
    """Arrow gives every struct all its fields."""
    if isinstance(value, dict):
        return {key: without_nulls(own) for key, own in value.items() if own is not None}
    return [*map(without_nulls, value)] if isinstance(value, list) else value


def test_from_dataset_to_dataset(analyzer):
    rows = [{"n": n, "body": text, "date": "2024-03-13"} for n, text in enumerate([*TEXTS[:6], None])]
    dataset = factwhen.analyze_dataset(ray.data.from_items(rows, override_num_blocks=2), text_column="body")
    *good, bad = sorted(dataset.take_all(), key=lambda row: row["n"])
    for row, expected in zip(good, map(to_record, analyzer.pipe(TEXTS[:6], date="2024-03-13")), strict=True):
        assert without_nulls(row["events"]) == without_nulls(expected["events"])
        assert all(event["cues"] is None for event in row["events"])
        assert (row["timexes"], row["lang"], row["error"]) == (expected["timexes"], expected["lang"], None)
    assert (bad["events"], bad["error"]) == (None, "'text' must be a string, not null")


def test_the_manuals_example(root, capsys):
    page = (root / "docs/pipelines.md").read_text(encoding="utf-8")
    exec(page.partition("## Ray Data")[2].split("```")[1].removeprefix("python"))
    assert "happened" in capsys.readouterr().out.splitlines()
