"""Running text without labels, for a teacher to label. Each document is a few sentences."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from factwhen.corpora.meantime import LABELLED_SENTENCES, TRAINING_TOPICS
from factwhen.corpora.witac import read_articles
from factwhen.document import Document
from factwhen.formats.tokens import SENTENCE_BREAK
from factwhen.formats.xml.cat import read_cat
from factwhen.formats.xml.tree import parse_xml

_SENTENCES = 4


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
    """MarkIT alone: PUD is a test set."""
    for path in sorted(p for p in (root / "ud_italian/MarkIT").iterdir() if p.suffix == ".conllu"):
        lines = path.read_text(encoding="utf-8").splitlines()
        texts = (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        yield from _passages(texts, path.stem, "it")


def _wikinews_en(root: Path) -> Iterator[Document]:
    for topic in TRAINING_TOPICS:
        for path in sorted((root / "meantime/en" / f"corpus_{topic}").iterdir()):
            sentences = read_cat(parse_xml(path.read_bytes())).text.split(SENTENCE_BREAK)
            yield from _passages(sentences[LABELLED_SENTENCES:], path.stem, "en")


def _wikinews_it(root: Path) -> Iterator[Document]:
    for article, sentences in read_articles(root).items():
        yield from _passages(sentences[LABELLED_SENTENCES:], article, "it")


TEXTS: dict[str, Callable[[Path], Iterator[Document]]] = {
    "litbank": _litbank,
    "ud-italian": _ud_italian,
    "wikinews-en": _wikinews_en,
    "wikinews-it": _wikinews_it,
}
