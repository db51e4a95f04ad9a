"""ECB+, and SemEval-2015's timelines."""

from functools import cache

import pytest

from factwhen.corpora.eventstoryline import BLIND_TOPICS
from factwhen.corpora.fetch import read_sources
from factwhen.corpora.overlap import normalise
from factwhen.corpora.splits import Corpora
from factwhen.errors import FactwhenError
from factwhen.structure.inference import infer
from factwhen.structure.plain import plain_words

STORY = ["http : / / port . example", "Barge sinks", "Crews shut it down , and did not swim .", "They left ."]
LABELS = """<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="2.1"/><token_anchor t_id="2.3"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2"><token_anchor t_id="1.1"/></ACTION_OCCURRENCE>
<NEG_ACTION_OCCURRENCE m_id="3"><token_anchor t_id="2.8"/></NEG_ACTION_OCCURRENCE>
<ACTION_STATE m_id="4"><token_anchor t_id="2.6"/></ACTION_STATE>
<ACTION_OCCURRENCE m_id="5"><token_anchor t_id="3.1"/></ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="6"><token_anchor t_id="2.0"/></HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="7" instance_id="ACT1"/>
</Markables><Relations>
<CROSS_DOC_COREF r_id="1" note="ACT1"><source m_id="2"/><target m_id="7"/></CROSS_DOC_COREF>
<INTRA_DOC_COREF r_id="2"><source m_id="3"/><source m_id="4"/><target m_id="8"/></INTRA_DOC_COREF>
</Relations>"""


def write_cat(path, sentences, labels):
    tokens = (
        f'<token t_id="{i}.{j}" sentence="{i}">{word}</token>'
        for i, sentence in enumerate(sentences)
        for j, word in enumerate(sentence.split())
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<Document>{''.join(tokens)}{labels}</Document>")


def ecbplus(root, *names):
    for name in names:
        write_cat(root / f"ecbplus/{name.partition('_')[0]}/{name}.xml", STORY, LABELS)
    rows = (f"{name.replace('_', ',')},{sentence}\n" for name in names for sentence in ("1", "2 "))
    (root / "ecbplus/ECBplus_coreference_sentences.csv").write_text("Topic,File,Sentence Number\n" + "".join(rows))
    return Corpora(root)


@pytest.fixture(scope="module")
def read(corpora):
    return cache(corpora.read_collection)


def test_an_article_is_whole_but_for_its_address_and_has_the_events_of_its_validated_sentences(tmp_path):
    old, added = ecbplus(tmp_path, "1_1ecb", "1_1ecbplus").read_collection("ecbplus", "train")
    assert (old.text, added.text, added.date) == ("\n\n".join(STORY), "\n\n".join(STORY[1:]), None)
    assert [event.text for event in added.events] == ["sinks", "shut it down", "did", "swim"]
    assert [(d.meta["topic"], d.meta["subtopic"]) for d in (old, added)] == [(1, "1ecb"), (1, "1ecbplus")]


def test_the_model_sees_where_a_headline_ends(tmp_path):
    (article,) = ecbplus(tmp_path, "1_1ecbplus").read_collection("ecbplus", "train")
    assert plain_words(infer(article).document)[0].text == "\n\n".join(["Barge sinks.", *STORY[2:]])


def test_only_a_link_across_articles_gives_them_a_chain_in_common(tmp_path):
    one, other = ecbplus(tmp_path, "1_1ecb", "1_2ecb").read_collection("ecbplus", "train")
    sinks, shut, did, swim = one.meta["chains"]
    assert (did, len({sinks, shut, swim})) == (swim, 3)
    assert set(one.meta["chains"]) & set(other.meta["chains"]) == {sinks}


def test_topics_are_split_and_no_blind_one_is_read_or_fetched(tmp_path):
    corpora = ecbplus(tmp_path, "1_1ecb", "2_1ecb", "7_1ecb", "36_1ecb")
    splits = [[d.id for d in corpora.read_collection("ecbplus", split)] for split in ("train", "dev", "test")]
    assert splits == [["1_1ecb"], ["2_1ecb"], ["36_1ecb"]]
    folders = {file.split("/")[1] for source in read_sources(["ecbplus"]) for file in source.files}
    assert {"1", "2", "36", "ECBplus_coreference_sentences.csv"} < folders
    assert folders.isdisjoint(map(str, BLIND_TOPICS))


def test_a_collection_that_is_not_in_the_folder(tmp_path):
    with pytest.raises(FactwhenError, match=r"cannot read the corpus ecbplus: .*; see factwhen data fetch"):
        Corpora(tmp_path).read_collection("ecbplus", "dev")
    with pytest.warns(UserWarning, match="has none of their texts: ecbplus"):
        assert Corpora(tmp_path).collections() == []


@pytest.mark.parametrize(("split", "mentions", "chains"), [("dev", 1245, 409), ("test", 1780, 805)])
def test_ecbplus_has_its_published_counts(read, split, mentions, chains):
    labels = [chain for document in read("ecbplus", split) for chain in document.meta["chains"]]
    assert (len(labels), len(set(labels))) == (mentions, chains)


@pytest.mark.parametrize(("earlier", "later"), [("train", "dev"), ("train", "test"), ("dev", "test")])
def test_no_article_or_labelled_sentence_of_ecbplus_is_in_two_splits(read, earlier, later):
    def texts(split):
        for document in read("ecbplus", split):
            yield normalise(document.text)
            for block in document.blocks:
                if any(block.start <= event.start < block.end for event in document.events):
                    yield normalise(document.text[block.start : block.end])

    shared = len(set(texts(earlier)) & set(texts(later)))
    assert shared == 0


NEWS = ["Acme grows", "May 3 , 2012", "Acme rose , Bolt rose and took the lead away .", "It sank ."]
MARKS = """<Markables><TIMEX3 functionInDocument="CREATION_TIME" value="2012-03-05"/><EVENT_MENTION/>
<EVENT_MENTION><token_anchor t_id="2.4"/></EVENT_MENTION><EVENT_MENTION><token_anchor t_id="2.1"/></EVENT_MENTION>
<EVENT_MENTION><token_anchor t_id="0.1"/></EVENT_MENTION></Markables>"""
TIMELINES = {
    "acme_inc": "Amce\n0\tXXXX-XX-XX\t7-3-sank\n1\t2012-XX-XX\t7-0-grows\t7-2-rose\n2\t2012-05-02\t7-2-rose\n\n",
    "b_and_b": "B&B\n1\t2012-05-XX\t7-2-took_away\t77-2-took\t7-3-swam\n",
}


def test_an_entitys_timeline_is_placed_in_the_whole_articles(tmp_path):
    folder = tmp_path / "timeline2015/corpus_2"
    write_cat(folder / "corpus_trackB_CAT/7_Acme_grows.txt.xml", NEWS, MARKS)
    (folder / "list_target_entities_corpus_2.txt").write_text("Acme Inc.\nB&B\n\n")
    (folder / "TimeLines_Gold_Standard").mkdir()
    for name, lines in TIMELINES.items():
        (folder / f"TimeLines_Gold_Standard/{name}.txt").write_text(lines)
    (article,) = Corpora(tmp_path).read_collection("timeline2015", "test")
    assert (article.id, article.date, article.text) == ("gm/7", "2012-05-03", "\n\n".join(NEWS))
    assert (article.meta["entities"], article.meta["unplaced"]) == (("Acme Inc.", "B&B"), 2)
    assert [
        (entity, event.text, [anchor.value for anchor in event.anchors], [article.text[slice(*own)] for own in words])
        for event, entity, words in zip(article.events, article.meta["about"], article.meta["words"], strict=True)
    ] == [
        ("Acme Inc.", "grows", ["2012"], ["grows"]),
        ("Acme Inc.", "rose", ["2012", "2012-05-02"], ["rose", "rose"]),
        ("B&B", "took the lead away", ["2012-05"], ["took", "away"]),
        ("Acme Inc.", "sank", [], ["sank"]),
    ]


@pytest.mark.parametrize(("split", "counts"), [("dev", (60, 26, 652, 6)), ("test", (30, 12, 319, 0))])
def test_the_timelines_articles_entities_and_mentions_placed_and_not(read, split, counts):
    articles = read("timeline2015", split)
    topics = {article.meta["topic"]: article.meta for article in articles}.values()
    entities, unplaced = sum(len(meta["entities"]) for meta in topics), sum(meta["unplaced"] for meta in topics)
    assert (len(articles), entities, sum(len(article.events) for article in articles), unplaced) == counts
