"""TempEval-3's TimeML files: events, time expressions and anchors. AQUAINT's polarity is unreliable and is not kept."""

from dataclasses import replace
from pathlib import Path

from factwhen.document import Document
from factwhen.formats.xml.markup import to_document
from factwhen.formats.xml.timeml import read_timeml
from factwhen.formats.xml.tree import parse_xml


def read_tempeval3(root: Path, folder: str) -> list[Document]:
    return [_read(path) for path in sorted((root / "tempeval3" / folder).iterdir()) if path.suffix == ".tml"]


def _read(path: Path) -> Document:
    document = to_document(read_timeml(parse_xml(path.read_bytes())), labelled=True)
    events = tuple(replace(event, polarity=None, status=None) for event in document.events or ())
    return replace(document, id=path.stem, lang="en", date=document.date and document.date[:10], events=events)
