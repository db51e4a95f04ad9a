"""Running text without labels, for a teacher to label. Each document is a few sentences, a tweet or a real file."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from factwhen.corpora.documents import LANGUAGE_OF, index
from factwhen.corpora.meantime import LABELLED_SENTENCES, TRAINING_TOPICS
from factwhen.corpora.treebank import read_texts
from factwhen.corpora.ud_italian import files_of, read_tweets
from factwhen.corpora.witac import read_articles
from factwhen.document import Document
from factwhen.formats.tokens import SENTENCE_BREAK
from factwhen.formats.xml.cat import read_cat
from factwhen.formats.xml.tree import parse_xml
from factwhen.intake import admit
from factwhen.structure.plain import plain_words

_SENTENCES = 4
_TEST_COLLECTION = "pm_dfds"


def _passages(sentences: Iterable[str], name: str, lang: str) -> Iterator[Document]:
    kept = [sentence for sentence in sentences if sentence.strip()]
    for first in range(0, len(kept), _SENTENCES):
        yield Document(SENTENCE_BREAK.join(kept[first : first + _SENTENCES]), id=f"{name}:{first}", lang=lang)


def _litbank(root: Path) -> Iterator[Document]:
    for path in sorted((root / "litbank/events/tsv").iterdir()):
        blocks = path.read_text(encoding="utf-8").split("\n\n")
        sentences = (" ".join(line.partition("\t")[0] for line in block.splitlines()) for block in blocks)
        yield from _passages(sentences, path.stem, "en")


def _ud_italian(root: Path) -> Iterator[Document]:
    for path in files_of(root, "train", ("MarkIT",)):
        yield from _passages(read_texts(path), path.stem, "it")


def _wikinews_en(root: Path) -> Iterator[Document]:
    for topic in TRAINING_TOPICS:
        for path in sorted((root / "meantime/en" / f"corpus_{topic}").iterdir()):
            sentences = read_cat(parse_xml(path.read_bytes())).text.split(SENTENCE_BREAK)
            yield from _passages(sentences[LABELLED_SENTENCES:], path.stem, "en")


def _wikinews_it(root: Path) -> Iterator[Document]:
    for article, sentences in read_articles(root).items():
        yield from _passages(sentences[LABELLED_SENTENCES:], article, "it")


def _real_documents(root: Path, lang: str) -> Iterator[Document]:
    """Whole, as the model reads them. A collection's name starts with its language, unless that is English."""
    held_out = {entry["file"] for entry in index() if entry["split"] != "train"}
    for collection in sorted((root / "documents").iterdir()):
        if collection.name == _TEST_COLLECTION or collection.name.startswith("it_") != (lang == "it"):
            continue
        for path in sorted(collection.glob("*")):
            name = f"{collection.name}/{path.name}"
            if path.suffix in (".md", ".txt") and not path.name.startswith("LICENSE") and name not in held_out:
                yield plain_words(admit(Document(path.read_bytes().decode(errors="replace"), id=name, lang=lang)))[0]


TEXTS: dict[str, Callable[[Path], Iterable[Document]]] = {
    **{name: partial(_real_documents, lang=lang) for name, lang in LANGUAGE_OF.items()},
    "litbank": _litbank,
    "twittiro": partial(read_tweets, split="train"),
    "ud-italian": _ud_italian,
    "wikinews-en": _wikinews_en,
    "wikinews-it": _wikinews_it,
}
