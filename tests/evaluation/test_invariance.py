from dataclasses import replace

import pytest

from factwhen.corpora.marked import parse_marked
from factwhen.document import Source, Status
from factwhen.evaluation import invariance
from factwhen.intake import admit
from factwhen.structure.plain import plain_words

TEXT = """# The new bridge [opened|cn+] to all cars

The Straße was **[closed|cn+]** after
the [flood|cn+]. It [rained|cn+]. The river is long and wide. Police said that he [ran|cn+] away.
Then the firm [forged|cn+] the receipts. The crew did not [repair|cn-] the pump."""


@pytest.fixture(scope="module")
def gold():
    document = parse_marked(TEXT, "en", "here")
    changes = {"ran": {"source": Source(0, 1)}, "forged": {"status": Status.CLAIMED}}
    return [replace(document, events=tuple(replace(e, **changes.get(e.text, {})) for e in document.events))]


def words(document):
    return [document.text[event.start : event.end] for event in document.events]


def test_only_plain_sentences_are_drawn_and_without_their_labels(gold):
    sentences = invariance.sample(gold)
    assert [(sentence.text, words(sentence)) for sentence in sentences] == [
        ("The Straße was closed after the flood.", ["closed", "flood"]),
        ("The crew did not repair the pump.", ["repair"]),
    ]
    assert {event.status for sentence in sentences for event in sentence.events} == {None}


def test_the_sample_is_seeded(gold):
    many = [replace(gold[0], id=number) for number in range(20)]
    assert len(drawn := invariance.sample(many, 5)) == 5
    assert drawn == invariance.sample(many, 5)


@pytest.mark.parametrize("kind", invariance.KINDS)
def test_a_variant_differs_and_keeps_its_words_and_events(gold, kind):
    sentences = invariance.sample(gold) * 10
    for sentence, variant in zip(sentences, invariance.variants(sentences, kind), strict=True):
        assert variant.text != sentence.text
        assert [word.lower() for word in words(variant)] == words(sentence)
        assert sentence.text.casefold() in plain_words(admit(variant))[0].text.casefold()


def test_the_share_of_changed_verdicts_by_kind_and_overall(gold):
    def analyse(documents):
        """It takes whatever is in capitals for a claim."""
        statuses = [Status.CLAIMED if d.text.isupper() else Status.HAPPENED for d in documents]
        return [
            replace(d, events=tuple(replace(event, status=status) for event in d.events))
            for d, status in zip(documents, statuses, strict=True)
        ]

    figures = {name: (estimate.value, count) for name, estimate, count in invariance.measure(analyse, gold)}
    assert len(figures) == 14
    assert {name: own for name, own in figures.items() if own[0]} == {
        "status changed, overall": (3 / 18, 18),
        "status changed, in capitals": (1, 3),
    }
