"""A result as CAT XML or TimeML."""

import warnings
from dataclasses import replace
from pathlib import Path

from factwhen.document import Document
from factwhen.formats.xml.attributes import Edition, edition_of
from factwhen.formats.xml.registry import XmlFormat
from factwhen.formats.xml.tree import serialise
from factwhen.readers.inputs import Input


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
