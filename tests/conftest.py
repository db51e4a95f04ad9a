import os
import subprocess
import sys
from bisect import bisect_right
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

import factwhen
from factwhen import Relation
from factwhen.cli import main
from factwhen.corpora.marked import parse_marked
from factwhen.corpora.splits import Corpora
from factwhen.languages import LANGUAGES
from factwhen.segmentation import split_sentences
from factwhen.timex.links import Link, Linked
from factwhen.timex.reading import read_dates

pytest_plugins = ["toy", "depot_files"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def released(root):
    """What the release of format 1 wrote, with the toy inputs that it was given."""
    return root / "tests/releases/format-1"


@pytest.fixture(scope="session")
def analyzer():
    return factwhen.load()


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("FACTWHEN_DATA"):
        pytest.skip("FACTWHEN_DATA does not name the corpora's folder")
    return Corpora()


@pytest.fixture
def cli(capsys):
    """Run the command in this process: its exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def service():
    """The address of a real `factwhen serve`."""
    command = [sys.executable, "-m", "factwhen", "serve", "--port", "0", "--max-body", "20000", "--max-queue", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process.stderr.readline().split()[-1]
        finally:
            process.terminate()


@pytest.fixture
def dated():
    """Resolves the dates of a line in which the model's part is written out, in the markup of `data/README.md`."""

    def date_line(line, lang="en", date="2024-03-13"):
        document = replace(parse_marked(line, lang, "test"), date=date)
        starts = [start for start, _ in split_sentences(document.text, LANGUAGES[lang])]
        events = []
        for event in document.events:
            sentence = bisect_right(starts, event.start)
            own = [timex for timex in document.timexes if bisect_right(starts, timex.start) == sentence]
            believed = [document.timexes[anchor.timex] for anchor in event.anchors if anchor.timex is not None]
            links = [Link(timex, 0.9 if timex in believed else 0.1, Relation.IS_INCLUDED) for timex in own]
            events.append(Linked(event, sentence, links))
        return read_dates(document, events)[0]

    return date_line
