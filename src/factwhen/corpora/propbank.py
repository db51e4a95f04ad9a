"""PropBank's roles on the English Web Treebank. Its files hold no words, so they are joined to UD's by position.

`meta["tree"]` has each token's start, end and parent (an index, or -1). `meta["kinds"]` says, by an event's start,
whether it is a verb, noun, adjective or copula.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from factwhen.corpora.treebank import Tree, participant, read_trees
from factwhen.document import Document, Event, Participant, Role, with_links_moved
from factwhen.formats.tokens import SENTENCE_BREAK

_TAG, _ROLESET, _FIRST_PREDICATE = 4, 7, 8
_AUXILIARIES = {"be.03", "have.01", "do.01", "get.03", "have.02", "go.04", "use.03"}
"""The last three are "have to", "going to" and "used to"."""
_ROLES = {"ARG0": Role.AGENT, "ARG1": Role.PATIENT, "ARGM-LOC": Role.PLACE}
_OF_A_CLAUSE = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "cop", "aux", "aux:pass", "expl")
_STOP = re.compile(r"""[.!?]["'”’)\]]*$""")

Rows = Sequence[list[str]]


def read_propbank(root: Path, split: str) -> list[Document]:
    listed = (root / f"propbank_ewt/docs/evaluation/ewt.{split}.txt").read_text(encoding="utf-8").split()
    names = (name.removesuffix(".conllu") for name in listed)
    return [_read(root, name) for name in names if (root / f"propbank_ewt/ewt/{name}.gold_skel").exists()]


def _read(root: Path, name: str) -> Document:
    genre, _, file = name.split("/")
    blocks = (root / f"propbank_ewt/ewt/{name}.gold_skel").read_text(encoding="utf-8").strip().split("\n\n")
    sentences = ([line.split() for line in block.strip().split("\n")] for block in blocks)
    numbered = {int(rows[0][1]): rows for rows in sentences}
    text, gap = "", ""
    events: list[Event] = []
    tokens: list[tuple[int, int, int]] = []
    kinds: dict[int, str] = {}
    for number, tree in enumerate(read_trees(root / f"ud_ewt/sources/{genre}/{file}.conllu", splits_tokens=True)):
        rows = numbered.get(number, [])
        if len(rows) != len(tree.words):
            gap = SENTENCE_BREAK
            continue
        if text:
            text += SENTENCE_BREAK if tree.opens_paragraph else gap
        offset, before = len(text), len(tokens)
        text, gap = text + tree.text, " " if _STOP.search(tree.text) else SENTENCE_BREAK
        tokens += [(w.start + offset, w.end + offset, w.parent + before if w.parent >= 0 else -1) for w in tree.words]
        for event, kind in _events(tree, rows):
            events.append(_shifted(event, offset, text))
            kinds[event.start + offset] = kind
    identity = f"{genre}-{file.removesuffix('.xml')}"
    return Document(text, id=identity, lang="en", events=tuple(events), meta={"tree": tokens, "kinds": kinds})


def _shifted(event: Event, offset: int, text: str) -> Event:
    moved = with_links_moved(event, lambda start, end: (start + offset, end + offset), text)
    return replace(moved, start=event.start + offset, end=event.end + offset)


def _events(tree: Tree, rows: Rows) -> Iterator[tuple[Event, str]]:
    predicates = (i for i, row in enumerate(rows) if row[_ROLESET] != "-")
    for column, i in enumerate(predicates, _FIRST_PREDICATE):
        word, roleset = tree.words[i], rows[i][_ROLESET]
        if roleset in _AUXILIARIES or roleset.endswith(".LV") or word.relation.startswith("aux"):
            continue
        participants = tuple(_participants(tree, list(_arguments(rows, column))))
        kind = {"VB": "verb", "JJ": "adjective"}.get(rows[i][_TAG][:2], "noun")
        event = Event(word.start, word.end, tree.text[word.start : word.end], participants=participants)
        yield event, "copula" if roleset.startswith("be.") or word.relation == "cop" else kind


def _arguments(rows: Rows, column: int) -> Iterator[tuple[str, range]]:
    label, first = "", 0
    for i, row in enumerate(rows):
        if row[column].startswith("("):
            label, first = row[column].strip("(*)"), i
        if row[column].endswith(")"):
            yield label.removesuffix("-DSP"), range(first, i + 1)


def _participants(tree: Tree, arguments: Sequence[tuple[str, range]]) -> Iterator[Participant]:
    for label, words in arguments:
        if not (role := _ROLES.get(label)):
            continue
        head = tree.head_of(words)
        if "PronType=Rel" in tree.words[head].features and sum(other == label for other, _ in arguments) > 1:
            continue
        if role == Role.PATIENT:
            # In "the ship, he said, sank", the first part is only the subject of what is said.
            rests = (rest for other, rest in arguments if other == "C-ARG1" and _is_clause(tree, rest))
            if not _is_clause(tree, words) and (clause := next(rests, None)):
                yield participant(tree, Role.CONTENT, tree.head_of(clause), clause)
                continue
            role = Role.CONTENT if _is_clause(tree, words) else role
        yield participant(tree, role, head, words)


def _is_clause(tree: Tree, words: range) -> bool:
    head = tree.head_of(words)
    is_verb = tree.words[head].tag in ("VERB", "AUX") and tree.words[head].relation not in ("amod", "compound")
    return is_verb or any(i in words for i in tree.dependents(head, *_OF_A_CLAUSE))
