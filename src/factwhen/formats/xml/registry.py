"""The XML formats by name."""

from collections.abc import Callable
from dataclasses import dataclass

from factwhen.document import Document
from factwhen.formats.xml.attributes import Edition
from factwhen.formats.xml.cat import annotate_cat, new_cat, read_cat
from factwhen.formats.xml.markup import Markup
from factwhen.formats.xml.timeml import read_timeml
from factwhen.formats.xml.timeml_output import annotate_timeml, new_timeml
from factwhen.formats.xml.tree import Element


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
