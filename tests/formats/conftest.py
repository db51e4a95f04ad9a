from dataclasses import replace

import pytest

from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import read_inputs
from factwhen.writers.xml import as_xml


@pytest.fixture(scope="session")
def porto(root):
    return (root / "examples/facta/porto.xml").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def mill(root):
    return (root / "examples/facta/mill.tml").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def opened(tmp_path_factory):
    """The one input of a file with this content."""
    folder = tmp_path_factory.mktemp("xml")

    def open_(content, *, labelled=True, name="a.xml"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        (source,) = read_inputs(str(folder / name), labelled=labelled)
        return source

    return open_


@pytest.fixture(scope="session")
def annotated(opened):
    """The file written back with a result: its events as given, or else these fields."""

    def annotate(content, format, edition=None, **fields):
        source = opened(content, labelled=False)
        return as_xml(source, replace(source.document, **fields), XML_FORMATS[format], edition)[1]

    return annotate
