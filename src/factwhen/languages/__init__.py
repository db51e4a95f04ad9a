"""One module a language."""

from factwhen.document import Document
from factwhen.languages.english import ENGLISH
from factwhen.languages.italian import ITALIAN
from factwhen.languages.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, ITALIAN)}


def language_of(document: Document) -> Language:
    """Analysis settles a document's language. Labelled data that has none, or another, is cut up as English is."""
    return LANGUAGES.get(str(document.lang), ENGLISH)
