import datetime
from collections import Counter

import pytest

from factwhen import FactwhenError
from factwhen.corpora.marked import parse_marked, read_marked
from factwhen.corpora.overlap import normalise, paragraphs
from factwhen.corpora.registry import CORPORA
from factwhen.corpora.splits import splits_of


def events_of(documents):
    return [event for document in documents for event in document.events]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        # Table 3 of Jiang & de Marneffe (2021).
        ("megaveridicality", [2200, 626, 2200]),
        ("cb", [250, 56, 250]),
        ("rp", [1100, 308, 1100]),
        ("meantime", [1012, 195, 188]),
        ("uw", [9422, 3358, 864]),
        ("uds-ih2", [22108, 2642, 2539]),
        ("tempeval3", [3880, 551, 746]),
        ("tempeval2-it", [3902, 641, 834]),
        ("meantime-gm", [583]),
        ("facta-pilot", [140]),
    ],
)
def test_event_counts(corpora, name, counts):
    assert [len(events_of(corpora.published(name, split))) for split in splits_of(name)] == counts


@pytest.mark.parametrize(("name", "split"), [(name, split) for name in CORPORA for split in splits_of(name)])
def test_spans_dates_and_anchors_are_whole(corpora, name, split):
    earliest = 1800 if name.startswith("documents") else 1980  # they have old rulings
    for document in corpora.read(name, split):
        assert document.date is None or datetime.date.fromisoformat(document.date).year > earliest
        parties = (party for event in document.events for party in (*event.participants, event.source) if party)
        for mention in (*document.events, *document.timexes, *parties):
            assert document.text[mention.start : mention.end] == mention.text == mention.text.strip() != ""
        for anchor in (anchor for event in document.events for anchor in event.anchors):
            assert anchor.timex is None or anchor.value in (
                value := document.timexes[anchor.timex].value,
                value.partition("T")[0],
            )


def test_gum_has_its_published_splits(corpora):
    assert [len(corpora.published("gum", split)) for split in splits_of("gum")] == [84, 12, 12]


def test_gum_dates_become_timex3_values(tmp_path):
    words = [
        ("1", "In", "_"),
        ("2", "May", 'XML=<date when:::"1801-05">'),
        ("3", "1801", "SpaceAfter=No|XML=</date>"),
        ("4", ",", "_"),
        ("5-6", "didn't", "_"),
        ("5", "did", "_"),
        ("6", "n't", "_"),
        ("7", "June", 'XML=<date when:::"--06"></date>'),
        ("8", "1960s", 'XML=<date notBefore:::"1960" notAfter:::"1969"></date>'),
    ]
    lines = ["# meta::dateCreated = 2019-09-27", *("\t".join((n, word, *"_______", notes)) for n, word, notes in words)]
    (tmp_path / "gum").mkdir()
    (tmp_path / "gum/splits.md").write_text("# Splits\n\n## dev\n\n  * GUM_news_a\n\n## test\n\n  * GUM_news_b\n")
    (tmp_path / "gum/GUM_news_a.conllu").write_text("\n".join(lines) + "\n\n")
    (document,) = CORPORA["gum"].splits["dev"](tmp_path)
    assert (document.text, document.date) == ("In May 1801, didn't June 1960s", "2019-09-27")
    assert [(timex.text, timex.value) for timex in document.timexes] == [("May 1801", "1801-05"), ("1960s", "196")]
    assert CORPORA["gum"].splits["test"](tmp_path) == []


def test_the_share_of_factual_events(corpora):
    for name, share in (("meantime-gm", 0.66), ("facta-pilot", 0.48)):
        values = Counter(event.factuality for event in events_of(corpora.read(name, "test")))
        assert round(values["factual"] / values.total(), 2) == share


def test_italian_attributes_become_partial_profiles(corpora):
    events = events_of(corpora.read("tempeval2-it", "train"))
    futures = [event for event in events if event.text.endswith("ranno")]
    assert sum(event.time == "future" for event in futures) > 0.9 * len(futures) > 5
    assert any(event.certainty is None and event.polarity == "positive" for event in events)


@pytest.mark.parametrize("split", ["train", "test"])
def test_italian_articles_are_dated_as_their_labels_assume(corpora, split):
    sole = {document.date for document in corpora.read("tempeval2-it", split) if document.id.startswith("sole.")}
    assert sole == {"1994-05-25"}


def test_an_article_listed_twice_has_its_first_date(corpora):
    assert [d.date for d in corpora.read("tempeval2-it", "train") if d.id == "cs.morph031"] == ["1995-08-07"]


def test_no_test_or_dev_sentence_is_left_to_train_on(corpora):
    def squeezed(read):
        documents = (d for name in CORPORA if "train" in splits_of(name) for d in read(name, "train"))
        return " ".join(normalise(document.text) for document in documents if document.lang != "it")

    # These corpora are one sentence a document, so the check needs no sentence splitter.
    names = ("meantime", "uw", "rp", "uds-ih2")
    sentences = {
        normalise(d.text) for name in names for split in ("dev", "test") for d in corpora.published(name, split)
    }
    before, after = squeezed(corpora.published), squeezed(corpora.read)
    shared = [sentence for sentence in sentences if len(sentence) >= 40 and sentence in before]
    assert len(shared) > 300
    assert [sentence for sentence in shared if sentence in after] == []


def test_translations_of_removed_sentences_go_too(corpora):
    whole = {d.id: d for d in corpora.published("meantime-en", "train")}
    english = {d.id: d for d in corpora.read("meantime-en", "train")}
    dutch = {d.id: d for d in corpora.published("meantime-nl", "train")}
    removed = 0
    for document in corpora.read("meantime-nl", "train"):
        for original, twin in zip(paragraphs(whole[document.id]), paragraphs(dutch[document.id]), strict=False):
            if not english[document.id].text[slice(*original)].strip():
                removed += 1
                assert not document.text[slice(*twin)].strip()
    assert removed > 50


def test_the_projects_own_sentences_parse(root):
    documents = [document for path in (root / "data").glob("*.txt") for document in read_marked(path, None)]
    assert len(documents) > 1500
    for text in ("ha rassegnato ieri le dimissioni", "nominato un amministratore delegato"):
        assert not any(text in document.text for document in documents)


@pytest.mark.parametrize("line", ["It [fell|xx+].", "It [fell.", "It [fell|@1]."])
def test_broken_markup_names_its_line(line):
    with pytest.raises(FactwhenError, match=r"^a\.txt:3: "):
        parse_marked(line, "en", "a.txt:3")
