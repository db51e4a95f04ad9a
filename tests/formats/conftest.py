import os
import re
from collections import Counter
from dataclasses import replace

import pytest
from lxml import etree

from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import read_inputs
from factwhen.writers.xml import as_xml

ATTRIBUTES = {
    "EVENT": ("eid class", "polarity tense aspect pos modality stem"),
    "TIMEX3": (
        "tid type value",
        "functionInDocument temporalFunction mod anchorTimeID beginPoint endPoint quant freq",
    ),
    "SIGNAL": ("sid", ""),
    "MAKEINSTANCE": ("eiid eventID", "polarity tense aspect pos modality cardinality signalID"),
    "TLINK": ("lid relType", "eventInstanceID timeID relatedToTime relatedToEventInstance signalID"),
}
"""Those that a tag must have, and those that it may."""
CHOICES = {
    "//EVENT/@class": "OCCURRENCE STATE REPORTING PERCEPTION ASPECTUAL I_STATE I_ACTION",
    "//EVENT/@polarity | //MAKEINSTANCE/@polarity": "POS NEG",
    "//TIMEX3/@type": "DATE TIME DURATION SET",
    "//TLINK/@relType": "IS_INCLUDED SIMULTANEOUS BEFORE AFTER BEGUN_BY ENDED_BY",
}
REFERENCES = {
    "EVENT/@eid | */EVENT/@eid": "MAKEINSTANCE/@eventID",
    "TIMEX3/@tid | */TIMEX3/@tid": "TLINK/@relatedToTime | //@anchorTimeID | //@beginPoint | //@endPoint",
    "MAKEINSTANCE/@eiid": "*/@eventInstanceID | */@relatedToEventInstance | */@subordinatedEventInstance",
    "SIGNAL/@sid | */SIGNAL/@sid": "*/@signalID",
    "*/@lid": "/..",
}
"""Ids that must be unique, with what must name one of them."""


def schema_faults(root):
    for tag, (required, optional) in ATTRIBUTES.items():
        for element in root.iter(tag):
            if not set(required.split()) <= set(element.attrib) <= {*required.split(), *optional.split()}:
                yield f"{tag} has {' '.join(element.attrib)}"
            if element.find("*") is not None:
                yield f"{tag} holds a tag"
    for path, choices in CHOICES.items():
        yield from (f"{path} is {value!r}" for value in root.xpath(path) if value not in choices.split())
    for keys, references in REFERENCES.items():
        ids = Counter(root.xpath(keys))
        yield from (f"{key} is used twice" for key in ids if ids[key] > 1)
        yield from (f"{key} is not found" for key in root.xpath(references) if key not in ids)


def scorer_faults(root):
    """It reads tags with patterns, a word at a time, and knows a word by the last tag that begins in it."""
    content = etree.tostring(root, encoding="unicode")
    if [len(root.findall(path)) for path in (".//DCT", ".//DCT//TIMEX3", ".//TEXT")] != [1, 1, 1]:
        yield "it needs one TEXT, and one DCT with one TIMEX3"
        return
    if "&quot;" in content:
        yield "it unescapes quotes before it parses"
    text = content.partition("<TEXT>")[2].partition("</TEXT>")[0].replace("&#13;", " ")
    known = set(root.xpath("//DCT/TIMEX3/@tid"))
    for word in re.findall(r"(?:<[^>]*>|\S)+", text):
        opened = re.findall(r'<(EVENT|TIMEX3) [^>]*?[et]id="(\w+)"', word)
        if len({tag for tag, _ in opened}) > 1:
            yield f"an event and a timex begin in {word}"
        known.update(key for _, key in opened[-1:])
    named = root.xpath("MAKEINSTANCE/@eventID | TLINK/@relatedToTime")
    yield from (f"{key} is not a word's" for key in named if key not in known)


@pytest.fixture(scope="session")
def faults():
    """Why TempEval-3's toolkit would refuse a file. FACTWHEN_TIMEML_XSD may name its tml-min-consistency.xsd."""
    name = os.environ.get("FACTWHEN_TIMEML_XSD")
    schema = etree.XMLSchema(file=name) if name else None

    def of(content, *, scorer=True):
        root = etree.fromstring(content.encode())
        found = [*schema_faults(root), *(scorer_faults(root) if scorer else ())]
        return found if not schema or schema.validate(root) else [*found, *map(str, schema.error_log)]

    return of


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
