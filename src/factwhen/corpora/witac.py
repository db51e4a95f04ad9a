"""WItaC: MEANTIME's training articles in Italian, under the ids of the English ones. Only its text is public."""

import csv
from collections import defaultdict
from pathlib import Path

from factwhen.corpora.meantime import LABELLED_SENTENCES, TRAINING_TOPICS
from factwhen.document import Document
from factwhen.formats.tokens import SENTENCE_BREAK


def read_articles(root: Path) -> dict[str, list[str]]:
    """Each article's sentences, with a space between tokens."""
    tokens: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with (root / "meantime/it_text/conll.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            article = row["topic/subtopic_name"].removeprefix("corpus_")
            if article.partition("/")[0] in TRAINING_TOPICS:
                tokens[article][row["sent_id"]].append(row["token"])
    return {article: [" ".join(words) for words in sentences.values()] for article, sentences in tokens.items()}


def read_witac(root: Path) -> list[Document]:
    return [
        Document(SENTENCE_BREAK.join(sentences[:LABELLED_SENTENCES]), id=article, lang="it", events=())
        for article, sentences in read_articles(root).items()
    ]
