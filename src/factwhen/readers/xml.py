"""A file of CAT XML or TimeML."""

from io import BufferedReader

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.formats.xml.markup import Markup, to_document
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.formats.xml.tree import parse_xml
from factwhen.readers.streams import read_whole


def read_xml(file: BufferedReader, *, labelled: bool) -> tuple[Markup, Document]:
    root = parse_xml(read_whole(file))
    if not (format := next((format for format in XML_FORMATS.values() if format.root == root.tag), None)):
        raise FactwhenError(f"the root is <{root.tag}>, so this is neither CAT XML (<Document>) nor TimeML")
    markup = format.read(root)
    return markup, to_document(markup, labelled=labelled)
