import warnings
from dataclasses import dataclass

import pytest

from factwhen import Document, FactwhenError
from factwhen.intake import admit
from factwhen.readers.fields import Columns
from factwhen.readers.inputs import try_inputs
from factwhen.structure.plain import plain_words


@dataclass
class Opened:
    documents: list[Document]
    errors: list[str]
    warnings: list[str]

    @property
    def document(self):
        """The only one, where nothing went wrong."""
        assert (self.errors, self.warnings, len(self.documents)) == ([], [], 1)
        return self.documents[0]

    @property
    def blocks(self):
        """Each as its kind and its text, once those that the reader left open are inferred."""
        document = admit(self.document, lang="en")
        return [(block.kind.value, document.text[block.start : block.end]) for block in document.blocks]

    @property
    def texts(self):
        return [text for _, text in self.blocks]

    @property
    def words(self):
        """What the model reads."""
        return " ".join(plain_words(admit(self.document, lang="en"))[0].text.split())

    def date_of(self, word):
        document = admit(self.document, lang="en")
        return document.date_at(document.text.index(word))


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, content, **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            found = list(try_inputs(name, Columns(**columns)))
        return Opened(
            [each.document for each in found if not isinstance(each, FactwhenError)],
            [str(each) for each in found if isinstance(each, FactwhenError)],
            [str(each.message) for each in caught if each.category is UserWarning],
        )

    return run
