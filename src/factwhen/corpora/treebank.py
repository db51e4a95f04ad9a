"""Universal Dependencies trees over their real text, and the phrases that `data/documents.md` takes from them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from factwhen.document import Participant, Role

_ASIDES = ("acl:relcl", "advcl:relcl", "appos", "parataxis", "vocative", "discourse", "list")
_OPENERS = ("case", "cc", "mark")
_COMPLEMENTISERS = ("that", "che", "ch'")
_PAIRS = {"(": ")", "[": "]", "“": "”", "«": "»", '"': '"'}


class Word(NamedTuple):
    """`parent` indexes its sentence's words, or is -1. The words of a fused token ("della") all have its span."""

    start: int
    end: int
    form: str
    lemma: str
    tag: str
    features: str
    parent: int
    relation: str


@dataclass(frozen=True, slots=True)
class Tree:
    id: str
    text: str
    opens_paragraph: bool
    words: tuple[Word, ...]
    children: tuple[list[int], ...]

    def dependents(self, head: int, *relations: str) -> list[int]:
        """Those with exactly one of these relations."""
        return [i for i in self.children[head] if self.words[i].relation in relations]

    def below(self, head: int) -> set[int]:
        """The word and all that hangs from it."""
        found = [head]
        for i in found:
            found += self.children[i]
        return set(found)

    def head_of(self, words: Collection[int]) -> int:
        tops = [i for i in words if self.words[i].parent not in words]
        if len(tops) == 1:
            return tops[0]
        return max(tops, key=lambda i: (self.words[i].tag != "PUNCT", len(self.below(i).intersection(words))))


def read_texts(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").split("\n")
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


def read_trees(path: Path, *, splits_tokens: bool) -> Iterator[Tree]:
    """With `splits_tokens`, the words of a token that merely joins them ("I'm") have spans of their own."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.strip().split("\n")
        notes = {key: value for key, _, value in (line[2:].partition(" = ") for line in lines if line[0] == "#")}
        rows = [line.split("\t") for line in lines if line[0] != "#"]
        words = tuple(_words(notes["text"], rows, splits_tokens))
        children: tuple[list[int], ...] = tuple([] for _ in words)
        for i, word in enumerate(words):
            if word.parent >= 0:
                children[word.parent].append(i)
        yield Tree(notes["sent_id"], notes["text"], "newpar id" in notes or "newpar" in notes, words, children)


def _words(text: str, rows: Iterable[list[str]], splits_tokens: bool) -> Iterator[Word]:
    start = end = inside = last_fused = 0
    for number, form, lemma, tag, _, features, parent, relation, *_ in rows:
        if "." in number:
            continue
        first, _, last = number.partition("-")
        if int(first) > last_fused:
            start = inside = text.index(form, end)
            end = start + len(form)
        if last:
            last_fused = int(last)
            continue
        span = start, end
        if splits_tokens and text.startswith(form, inside, end):
            span, inside = (inside, inside + len(form)), inside + len(form)
        yield Word(*span, form, lemma, tag, features, int(parent) - 1, relation)


def participant(tree: Tree, role: Role, head: int, within: Collection[int]) -> Participant:
    """The unbroken phrase around `head`. A noun loses its preposition, relative clauses and appositions."""
    words = tree.words
    kept = set(within) - (_clause_edges(tree, head) if role == Role.CONTENT else _noun_edges(tree, head, within))
    first = last = head
    while first - 1 in kept:
        first -= 1
    while last + 1 in kept:
        last += 1
    # The article in "dal porto" goes with its preposition.
    while 0 < first < head and words[first].start == words[first - 1].start:
        first += 1
    while first < head and _is_loose(tree, first, range(first + 1, last)):
        first += 1
    while last > head and (_is_loose(tree, last, range(first, last)) or words[last].relation == "cc"):
        last -= 1
    start, end = words[first].start, words[last].end
    return Participant(role, start, end, tree.text[start:end])


def _clause_edges(tree: Tree, head: int) -> set[int]:
    marks = (i for i in tree.dependents(head, "mark") if tree.words[i].form.lower() in _COMPLEMENTISERS)
    return {j for i in marks if i < head for j in range(i + 1)}


def _noun_edges(tree: Tree, head: int, within: Collection[int]) -> set[int]:
    cut = {j for i in tree.dependents(head, *_OPENERS) for j in tree.below(i)}
    for i in tree.below(head).intersection(within) - {head}:
        word = tree.words[i]
        is_reduced_relative = word.relation == "acl" and "VerbForm=Inf" not in word.features and i > head
        if word.relation.startswith(_ASIDES) or is_reduced_relative:
            cut |= tree.below(i)
    return cut


def _is_loose(tree: Tree, edge: int, inner: range) -> bool:
    """Punctuation, unless it is a bracket or quotation mark whose twin is inside the phrase."""
    form, forms = tree.words[edge].form, [tree.words[i].form for i in inner]
    twins = [b if form == a else a for a, b in _PAIRS.items() if form in (a, b)]
    is_paired = any(forms.count(twin) % 2 if twin == form else forms.count(twin) > forms.count(form) for twin in twins)
    return tree.words[edge].tag == "PUNCT" and not is_paired
