"""A Word document: its body, text boxes and notes, without headers, footers and comments."""

import posixpath
import zipfile
from typing import IO, Any

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError, reading
from factwhen.readers.docx.story import Reader
from factwhen.readers.docx.styles import Styles, attribute
from factwhen.readers.passages import Reading, assemble
from factwhen.readers.stated_dates import stated_day
from factwhen.readers.streams import MAX_BYTES, check_zip, read_whole, seekable

_COVER_PAGE = "{http://schemas.microsoft.com/office/2006/coverPageProps}PublishDate"


def read_docx(file: IO[bytes], order: DateOrder | None) -> Reading:
    check_zip(file := seekable(file), MAX_BYTES)
    with reading("DOCX"), zipfile.ZipFile(file) as package:
        main = _related(package, "").get("officeDocument", [""])[0]
        if (root := _part(package, main)) is None or (body := root.find("{*}body")) is None:
            raise ValueError("it has no body")
        related = _related(package, main)

        def part(kind: str) -> Any:
            return _part(package, related.get(kind, [f"word/{kind}.xml"])[0])

        reader = Reader(Styles(part("styles")))
        passages = reader.story(body)
        notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            if (holder := part(f"{kind}s")) is not None
            for note in holder
        }
        passages += [each for key in list(reader.notes) if key in notes for each in reader.story(notes[key])]
        # The times of creation and of change are often a template's, or a copy's.
        custom = (_part(package, name) for name in set(related.get("customXml", ())))
        published = next(filter(None, (each.findtext(_COVER_PAGE) for each in custom if each is not None)), "")
    if not passages:
        raise FactwhenError("the document has no text" + "; a scan needs OCR first" * ("image" in related))
    document = assemble(passages, published=stated_day(published, order))
    return Reading(document, tuple(f"{what} in it is not read" for what in sorted(reader.passed_over)))


def _part(package: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    try:
        member = package.open(name)
    except KeyError:
        return None
    with member:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(read_whole(member), parser)


def _related(package: zipfile.ZipFile, source: str) -> dict[str, list[str]]:
    """The parts that a part refers to, by their kind."""
    folder, name = posixpath.split(source)
    relationships = _part(package, posixpath.join(folder, "_rels", f"{name}.rels"))
    related: dict[str, list[str]] = {}
    for each in () if relationships is None else relationships:
        target = posixpath.normpath(posixpath.join("/", folder, each.get("Target", "")))
        related.setdefault(posixpath.basename(each.get("Type", "")), []).append(target.lstrip("/"))
    return related
