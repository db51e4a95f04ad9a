"""The two XML formats, which hold one document a file and keep what their input had."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from io import BufferedReader
from pathlib import Path

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.formats.attributes import Edition, edition_of
from factwhen.formats.cat import annotate_cat, new_cat, read_cat
from factwhen.formats.inputs import Input
from factwhen.formats.markup import Markup, to_document
from factwhen.formats.timeml import annotate_timeml, new_timeml, read_timeml
from factwhen.formats.xml import Element, parse_xml, serialise


@dataclass(frozen=True)
class XmlFormat:
    """A format with one document a file."""

    root: str
    suffix: str
    read: Callable[[Element], Markup]
    new: Callable[[Document], Markup]
    annotate: Callable[[Markup, Document, Edition], None]


XML_FORMATS = {
    "cat": XmlFormat("Document", ".xml", read_cat, new_cat, annotate_cat),
    "timeml": XmlFormat("TimeML", ".tml", read_timeml, new_timeml, annotate_timeml),
}


def read_xml(file: BufferedReader, *, labelled: bool) -> tuple[Markup, Document]:
    root = parse_xml(file)
    if not (format := next((format for format in XML_FORMATS.values() if format.root == root.tag), None)):
        raise FactwhenError(f"the root is <{root.tag}>, so this is neither CAT XML (<Document>) nor TimeML")
    markup = format.read(root)
    return markup, to_document(markup, labelled=labelled)


def edition_of_input(source: Input) -> Edition:
    return edition_of(source.markup.root) if source.markup else Edition.PAPER


def as_xml(source: Input, result: Document, format: XmlFormat, edition: Edition | None) -> tuple[Path, str]:
    """A file's name and content. An input in this format comes back under its own name, with the results put in it."""
    edition = edition or edition_of_input(source)
    if source.markup and source.markup.root.tag == format.root:
        name, markup = source.name, source.markup
        name = name if name.suffix.lower() in (".xml", ".tml") else Path(f"{name}{format.suffix}")
    else:
        name = source.name.with_suffix(format.suffix)
        markup = format.new(result if result.id is not None else replace(result, id=name.stem))
        if markup.text != result.text:
            warnings.warn(f"{source.place}: characters that XML cannot hold were replaced", stacklevel=2)
    format.annotate(markup, result, edition)
    return name, serialise(markup.root)
