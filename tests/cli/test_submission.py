"""From a task's files to a submission, and from there to its scores."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from lxml import etree


@pytest.fixture
def gold(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(root / "examples/facta", tmp_path / "gold")


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def figures(cli, gold, system):
    status, output, errors = cli("evaluate", "--gold", gold, "--system", system, "--format", "jsonl")
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in output.splitlines()]


def test_a_submission_scores_the_same_in_every_format(cli, gold):
    scores = []
    for format, output in (("cat", "cat"), ("timeml", "timeml"), ("jsonl", "run.jsonl")):
        assert cli("analyze", "gold", "--format", format, "-o", output) == (0, "", "")
        scores.append(figures(cli, "gold", output))
    assert (listing(gold.parent / "cat"), listing(gold.parent / "timeml")) == (
        ["mill.xml", "porto.xml"],
        ["mill.tml", "porto.tml"],
    )
    assert scores[0] == scores[1] == scores[2]
    named = {row["measure"]: row for row in scores[0] if not row.get("value")}
    assert named["events"] == {"measure": "events", "matched": 6, "missing": 0, "extra": 0}
    assert named["factuality value"]["correct"] >= 5
    assert named["anchors"]["correct"] >= 2


@pytest.mark.parametrize(("name", "format"), [("porto.xml", "cat"), ("mill.tml", "timeml")])
def test_the_inputs_labels_do_not_touch_the_output(cli, gold, name, format):
    content = (gold / name).read_text(encoding="utf-8")
    for old, new in (('"CERTAIN"', '"UNDERSPECIFIED"'), ("NEG", "POS"), ("-03-08", "-01-01"), ("-03-15", "-01-01")):
        content = content.replace(old, new).replace("INCLUDES", "AFTER").replace("BEFORE", "IDENTITY")
    (gold.parent / name).write_text(content, encoding="utf-8")
    status, output, _ = cli("analyze", gold / name, "--format", format)
    assert (status, output) == (0, cli("analyze", name, "--format", format)[1])
    assert etree.fromstring(output.encode()).xpath("//*[not(self::MAKEINSTANCE)]/@polarity").count("NEG") == 1


def test_standard_input_with_the_2016_labels(gold):
    command = [sys.executable, "-m", "factwhen", "analyze", "-", "--format", "timeml", "--labels", "2016"]
    done = subprocess.run(command, input=(gold / "mill.tml").read_bytes(), capture_output=True, check=True)
    assert etree.fromstring(done.stdout).xpath("PROFILE[@eventID='e1']/@time") == ["PAST/PRESENT"]


def test_the_files_of_a_folder_keep_their_names_and_places(cli, gold):
    (gold / "it").mkdir()
    (gold / "porto.xml").rename(gold / "it/porto.txt.XML")
    (gold / "._mill.tml").write_bytes(b"\x00\x05")
    (gold / "README.txt").write_text("About.")
    lines = [{"text": "It fell."}, {"text": "It rose.", "id": "../up/1.5"}]
    (gold / "more.jsonl").write_text("\n".join(map(json.dumps, lines)))
    status, _, errors = cli("analyze", "gold", "--text", "It sank.", "--format", "cat", "-o", "run.1")
    assert (status, errors.count("README.txt: passed over")) == (0, 1)
    assert listing(gold.parent / "run.1") == ["_up_1.5.xml", "it/porto.txt.XML", "mill.xml", "more-1.xml", "text.xml"]


def test_the_outputs_suffix_chooses_the_format(cli, gold):
    assert cli("analyze", "--text", "The dam burst in 1921.", "-o", "dam.tml") == (0, "", "")
    root = etree.parse("dam.tml")
    assert (root.xpath("TEXT/EVENT/text()"), root.xpath("TEXT/TIMEX3/@value")) == (["burst"], ["1921"])


def test_a_broken_file_is_skipped_and_a_name_that_is_taken_gets_a_number(cli, gold):
    (gold / "zz.xml").write_text("<Document>")
    status, _, errors = cli("analyze", "gold", "gold/porto.xml", "--format", "cat", "-o", "new")
    assert (status, "zz.xml: broken XML" in errors) == (1, True)
    assert listing(gold.parent / "new") == ["mill.xml", "porto.xml", "porto~3.xml"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("analyze gold --format cat", "porto.xml: an XML file holds one document; for several, name a folder"),
        ("analyze gold -o all.xml", "an XML file holds one document"),
        ("analyze gold --format cat -o gold/run", "the output would become an input"),
        ("analyze gold/porto.xml --format cat -o gold", "porto.xml: the output would overwrite an input"),
        ("analyze gold -o empty", "empty: a folder; name a file, or give --format cat or timeml"),
        ("analyze empty", "empty: no file in this folder ends in .txt"),
        ("analyze gold --labels 2016", "--labels goes with --format cat or timeml"),
        ("evaluate", "give both --gold and --system"),
        ("evaluate --gold gold", "give both --gold and --system"),
        ("evaluate cb --gold gold --system gold", "take no corpus"),
        ("evaluate --gold gold --system gold --model default", "take no --model"),
        ("evaluate --gold gold --system nowhere", "nowhere: No such file"),
        ("evaluate --gold bare.jsonl --system gold", "bare.jsonl: the gold has no factuality profiles and no anchors"),
    ],
)
def test_bad_usage_gets_one_line(cli, gold, command, message):
    (gold.parent / "empty").mkdir()
    (gold.parent / "bare.jsonl").write_text('{"text": "It fell."}')
    before = {path: path.read_bytes() for path in gold.parent.rglob("*.*")}
    status, output, errors = cli(*command.split())
    assert (status, output, len(errors.splitlines())) == (1, "", 1)
    assert message in errors
    assert {path: path.read_bytes() for path in gold.parent.rglob("*.*")} == before


def test_the_report_names_what_is_missing_and_extra(cli, gold):
    moved = (gold / "porto.xml").read_text(encoding="utf-8").replace('anchor t_id="11"', 'anchor t_id="10"')
    (gold.parent / "run.xml").write_text(moved, encoding="utf-8")
    lines = [
        " ".join(line.split()) for line in cli("evaluate", "--gold", "gold", "--system", "run.xml")[1].splitlines()
    ]
    # Two of the system's three events are among the gold's six, and both of its anchors among the gold's four.
    assert "factuality value (ranking) 0.667 0.333 0.444 2 3 6" in lines
    assert "Five-value accuracy (2016): 0.333, 2 of 6" in lines
    assert "anchors (ranking) 1.000 0.500 0.667 2 2 4" in lines
    assert lines[-5:] == [
        "Documents: 1 matched, 1 missing, 0 extra",
        "Events: 2 matched, 4 missing, 1 extra",
        "Missing document: gold/mill.tml, with 3 of the missing events",
        "Missing events of gold/porto.xml: 'partita' at 41..48",
        "Extra events of run.xml (porto): 'è' at 39..40",
    ]
    assert figures(cli, "gold", "run.xml")[-1] == {
        "extra": "events",
        "id": "porto",
        "place": "run.xml",
        "events": [{"start": 39, "end": 40, "text": "è"}],
    }


def test_the_manuals_commands(cli, root, gold):
    shutil.copytree(root / "examples", "examples")
    commands = re.findall(r"^factwhen (.*)$", (root / "docs/facta.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert len(commands) > 3
    assert [cli(*command.split())[::2] for command in commands] == [(0, "")] * len(commands)
