"""The project's model-labelled data."""

import json
import subprocess
import sys

import pytest

from factwhen import Document
from factwhen.corpora.documents import WRITTEN
from factwhen.corpora.marked import parse_marked, read_marked
from factwhen.corpora.overlap import HeldOut, paragraphs
from factwhen.corpora.unlabelled import TEXTS
from factwhen.training.patterns import drawn_from


def own(root, pattern):
    return [document for path in sorted((root / "data").glob(pattern)) for document in read_marked(path, None)]


def test_a_label_holds_a_profile_a_score_anchors_and_a_target():
    document = parse_marked("It [fell|sn+ +1 @1 !] {today|DATE}, [say|none] [some|uf- 0].", "en", "here")
    assert [(e.certainty, e.score, len(e.anchors)) for e in document.events] == [
        ("possible", 1, 1),
        (None, None, 0),
        ("underspecified", 0, 0),
    ]
    assert document.meta == {"targets": [0]}


@pytest.mark.parametrize("pattern", ["contrast/*en-*.txt", "contrast/*it-*.txt", "it-*.txt"])
def test_every_profile_has_a_score_of_its_sign(root, pattern):
    events = [event for document in own(root, pattern) for event in document.events if event.factuality]
    signs = {"factual": 1, "counterfactual": -1, "non_factual": 0}
    assert len(events) > 5000
    assert [event for event in events if event.score is None or event.score * signs[event.factuality] < 0] == []


def test_no_hard_case_is_trained_on(root):
    written = (Document(path.read_text(encoding="utf-8")) for path in WRITTEN.glob("*.txt"))
    texts = HeldOut([*own(root, "**/*.txt"), *written, *drawn_from(root / "data/dates.patterns")])
    cases = (root / "tests/hard_cases.jsonl").read_text(encoding="utf-8").splitlines()
    assert [case for case in map(json.loads, cases) if case["text"] in texts] == []


def test_the_published_agreement_is_what_the_labels_give(root):
    table = subprocess.run([sys.executable, root / "benchmarks/agreement.py"], capture_output=True, check=True).stdout
    published = (root / "data/README.md").read_text(encoding="utf-8")
    assert [part in published for part in table.decode().split("\n\n")] == [True, True]


def test_stand_off_labels_sit_on_words_and_on_no_translation_of_a_test_sentence(corpora):
    english = {d.id: d for split in ("train", "dev") for d in corpora.published("meantime-en", split)}
    italian = [d for split in ("train", "dev") for d in corpora.published("witac", split)]
    assert sum(len(document.events) for document in italian) == 1318
    for document in italian:
        cuts = corpora.held_out("dev").spans_in(english[document.id])
        sentences = zip(paragraphs(document), paragraphs(english[document.id]), strict=True)
        barred = [twin for twin, (start, end) in sentences if any(start < b and a < end for a, b in cuts)]
        for event in document.events:
            beside = document.text[event.start - 1 : event.start] + document.text[event.end : event.end + 1]
            assert not any(map(str.isalpha, beside))
            assert not any(start <= event.start < end for start, end in barred)


@pytest.mark.parametrize("name", TEXTS)
def test_unlabelled_text(corpora, name):
    documents = corpora.read_text(name)
    assert sum(len(document.text.split()) for document in documents) > 15_000
    assert all(document.events is None for document in documents)
