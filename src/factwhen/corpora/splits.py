"""Train, dev and test splits that share no sentence."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from factwhen.corpora.documents import LANGUAGE_OF, left_out
from factwhen.corpora.overlap import HeldOut, paragraphs, without
from factwhen.corpora.registry import COLLECTIONS, CORPORA
from factwhen.corpora.scored import FOLDERS
from factwhen.corpora.unlabelled import TEXTS
from factwhen.document import Document, Span
from factwhen.errors import FactwhenError

SPLITS = ("train", "dev", "test")
DEV_EVERY = 8
"""A corpus without a dev split gives up every eighth training document."""
_TRANSLATIONS = ("meantime-nl", "witac")


class Corpora:
    """The corpora in a data folder, each read once."""

    def __init__(self, root: Path | None = None) -> None:
        named = root or os.environ.get("FACTWHEN_DATA")
        if not named:
            raise FactwhenError("no corpora: name their folder with --data or FACTWHEN_DATA")
        self._root = Path(named)
        if not self._root.is_dir():
            raise FactwhenError(f"{self._root}: no such folder of corpora")
        self._published: dict[tuple[str, str], list[Document]] = {}
        self._held_out: dict[str, HeldOut] = {}
        self._announced: set[str] = set()

    def read(self, name: str, split: str) -> list[Document]:
        """A test split as published; a dev split less any test sentence; a training split less both."""
        documents = self._some(self.published(name, split), name, split)
        self._announce_gaps(name)
        if split == "test":
            return documents
        if name in _TRANSLATIONS:
            english = {document.id: document for document in self.published("meantime-en", split)}
            cuts = [_translated(d, english[d.id], self.held_out(split).spans_in(english[d.id])) for d in documents]
        else:
            cuts = [self.held_out(split).cuts_in(document, is_example=name in FOLDERS) for document in documents]
        kept = (without(document, spans) for document, spans in zip(documents, cuts, strict=True))
        return [document for document in kept if document.events or document.timexes]

    def having(self, split: str) -> list[str]:
        """The corpora that have this split, less those of which the folder has no such text."""
        names = [name for name in CORPORA if split in splits_of(name)]
        return self._less(names, [name for name in names if not self.published(name, split)])

    def collections(self) -> list[str]:
        """Those that the folder has."""
        return self._less([*COLLECTIONS], [name for name in COLLECTIONS if not (self._root / name).is_dir()])

    def read_collection(self, name: str, split: str) -> list[Document]:
        """A split of a corpus whose labels run across documents, with no sentence removed."""
        with self._reading(name):
            documents = COLLECTIONS[name][split](self._root)
        return self._some(documents, name, split)

    def read_text(self, name: str) -> list[Document]:
        """Unlabelled text, as it is published."""
        if name not in TEXTS:
            raise FactwhenError(f"no text is called {name!r}; there are {', '.join(TEXTS)}")
        with self._reading(name):
            return list(TEXTS[name](self._root))

    def held_out(self, split: str) -> HeldOut:
        """The sentences, of any corpus, that must not stand in this split."""
        if split not in self._held_out:
            later = SPLITS[SPLITS.index(split) + 1 :]
            self._held_out[split] = HeldOut(document for other in later for document in self._all_of(other))
        return self._held_out[split]

    def published(self, name: str, split: str) -> list[Document]:
        """A split before any sentence is removed."""
        if split not in splits_of(name):
            raise FactwhenError(f"{name} has no {split} split, only {' and '.join(splits_of(name))}")
        if split == "test" or "dev" in CORPORA[name].splits:
            return self._read(name, split)
        documents = sorted(self._read(name, "train"), key=lambda document: str(document.id))
        return [d for i, d in enumerate(documents) if (i % DEV_EVERY == DEV_EVERY - 1) == (split == "dev")]

    def _some(self, documents: list[Document], name: str, split: str) -> list[Document]:
        if not documents:
            raise FactwhenError(f"{self._root} has no text of the {split} split of {name}; see factwhen data list")
        return documents

    def _less(self, names: list[str], absent: list[str]) -> list[str]:
        if absent:
            warnings.warn(f"left out, as {self._root} has none of their texts: {', '.join(absent)}", stacklevel=3)
        return [name for name in names if name not in absent]

    def _all_of(self, split: str) -> Iterator[Document]:
        for name, corpus in CORPORA.items():
            if split in splits_of(name):
                yield from self.published(name, split)
            if split == "test" and corpus.unmeasured_test:
                with self._reading(name):
                    unmeasured = corpus.unmeasured_test(self._root)
                yield from unmeasured

    def _announce_gaps(self, name: str) -> None:
        if name in LANGUAGE_OF and name not in self._announced:
            self._announced.add(name)
            if gaps := left_out(self._root, LANGUAGE_OF[name]):
                warnings.warn(f"{name} leaves out the texts that {self._root} lacks: {gaps}", stacklevel=3)

    def _read(self, name: str, split: str) -> list[Document]:
        if (name, split) not in self._published:
            with self._reading(name):
                self._published[name, split] = CORPORA[name].splits[split](self._root)
        return self._published[name, split]

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            hint = "; see factwhen data fetch" * isinstance(error, FileNotFoundError)
            raise FactwhenError(f"{error.filename}: cannot read the corpus {name}: {error.strerror}{hint}") from error
        except (ValueError, LookupError, SyntaxError) as error:
            raise FactwhenError(f"{self._root}: the corpus {name} is damaged: {error!r}") from error


def splits_of(name: str) -> tuple[str, ...]:
    if name in COLLECTIONS:
        raise FactwhenError(f"{name} has labels across documents, and serves only for the chronology")
    if name not in CORPORA:
        raise FactwhenError(f"no corpus is called {name!r}; there are {', '.join([*CORPORA, *COLLECTIONS])}")
    given = CORPORA[name].splits
    return tuple(split for split in SPLITS if split in given or (split == "dev" and "train" in given))


def _translated(translation: Document, original: Document, cuts: list[Span]) -> list[Span]:
    """The translation's sentences that have the numbers of those cut from the original."""
    if cuts and len(paragraphs(translation)) != len(paragraphs(original)):
        return [(0, len(translation.text))]  # the translator split a sentence, so numbers identify nothing
    return [
        twin
        for twin, (start, end) in zip(paragraphs(translation), paragraphs(original), strict=False)
        if any(start < last and first < end for first, last in cuts)
    ]
