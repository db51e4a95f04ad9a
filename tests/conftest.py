import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import factwhen
from factwhen.cli import main
from factwhen.corpora.splits import Corpora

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
