import doctest
import re
import shlex
import shutil
from datetime import date

import httpx
import pytest

from factwhen import TimexType
from factwhen.languages import LANGUAGES
from factwhen.timex.parser import parse
from factwhen.timex.resolution import Context, resolve


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md", "docs/pipelines.md", "docs/timeline.md"])
def test_python_examples(root, page, monkeypatch):
    monkeypatch.chdir(root)
    result = doctest.testfile(str(root / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md", "docs/jobs.md", "docs/page.md", "docs/timeline.md"])
def test_commands(root, page, cli, tmp_path, monkeypatch):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    commands = re.findall(
        r"^factwhen ((?:analyze|convert|timeline) .*)", (root / page).read_text(encoding="utf-8"), re.MULTILINE
    )
    assert commands
    assert [cli(*shlex.split(command, comments=True))[::2] for command in commands] == [(0, "")] * len(commands)


def test_the_correction(root, cli, tmp_path):
    (example,) = re.findall(r"```json\n(.*?)```", (root / "docs/timeline.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "corrections.json").write_text(example)
    status, output, errors = cli("timeline", root / "examples/news.csv", "--corrections", tmp_path / "corrections.json")
    assert (status, errors, "12 March 2024, 06:30" in output) == (0, "", True)


def test_the_request_to_the_service(root, service):
    (command,) = re.findall(r"^curl (.*)", (root / "docs/pipelines.md").read_text(encoding="utf-8"), re.MULTILINE)
    address, _, body = shlex.split(command.replace("http://127.0.0.1:8000/", service))
    assert httpx.post(address, content=body, trust_env=False).json()["timexes"][0]["value"] == "2024-03-08"


def test_the_table_of_dates(root):
    page = (root / "docs/dates.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| .* \| (.*) \| (.*) \| `(.*)` \|$", page, re.MULTILINE)
    assert len(rows) > 10
    for english, italian, value in rows:
        for text, lang in ((english, "en"), (italian, "it")):
            assert (
                resolve(parse(text, LANGUAGES[lang], TimexType.DATE), Context(today=date(2024, 3, 13))).value == value
            )


def test_links_lead_to_files(root):
    pages = [*root.glob("*.md"), *root.glob("docs/*.md"), *root.glob("data/*.md"), *root.glob("src/**/*.md")]
    links = [page.parent / path for page in pages for path in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_readmes_chronology_is_what_the_command_prints(root, cli, monkeypatch):
    monkeypatch.chdir(root)
    shown = (root / "README.md").read_text(encoding="utf-8").split("```")[3].split("…")
    printed = cli("timeline", "examples/en")[1]
    assert len(shown) == 3
    assert [part for part in shown if part.strip() not in printed] == []
