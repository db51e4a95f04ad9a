"""EventStoryLine and the temporal dependency graphs."""

import pytest

from factwhen.corpora.eventstoryline import BLIND_TOPICS, read_eventstoryline
from factwhen.corpora.fetch import read_sources
from factwhen.corpora.tdg import read_tdg

SENTENCES = ["3 May 2012", "A barge sank at noon , drifted for hours and was raised", "Nobody drowned or swam"]
MARKS = """<Markables>
<TIME_DATE m_id="1" value="2012-05-03T09:00" DCT="{dated}"><token_anchor t_id="0"/><token_anchor t_id="2"/></TIME_DATE>
<TIME_OF_THE_DAY m_id="2" value="2012-05-02T12:00"><token_anchor t_id="7"/></TIME_OF_THE_DAY>
<TIME_DURATION m_id="3" value="PTXH"><token_anchor t_id="11"/></TIME_DURATION>
<TIME_DATE m_id="4" value="2012-05"/>
<ACTION_OCCURRENCE m_id="5"><token_anchor t_id="5"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="6"><token_anchor t_id="9"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="7"><token_anchor t_id="14"/></ACTION_OCCURRENCE>
<NEG_ACTION_OCCURRENCE m_id="8"><token_anchor t_id="16"/></NEG_ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="9"><token_anchor t_id="18"/></ACTION_OCCURRENCE>
</Markables>"""
LINKS = [(2, 5, "CONTAINS"), (4, 5, "CONTAINS"), (3, 6, "CONTAINS"), (2, 7, "BEFORE"), (2, 8, "CONTAINS")]
GRAPH = """filename:<doc id="{}" url="u" title="t">:SNT_LIST
May 3 , 2012
A barge -LRB- empty -RRB- sank on Wednesday and was raised .
EDGE_LIST
1_7_7\tTimex\t0_0_3\tDepend-on
0_0_3\tTimex\t-1_-1_-1\tDepend-on
1_10_10\tEvent\t1_7_7\tafter
1_5_5\tEvent\t1_7_7\tincluded
1_10_10\tEvent\t1_5_5\tincluded


"""


def write_story(root, topic, number=1, dated="TRUE"):
    words = [(i, word) for i, sentence in enumerate(SENTENCES) for word in sentence.split()]
    tokens = "".join(f'<token t_id="{n}" sentence="{i}">{word}</token>' for n, (i, word) in enumerate(words))
    links = "".join(f'<TLINK relType="{r}"><source m_id="{a}"/><target m_id="{b}"/></TLINK>' for a, b, r in LINKS)
    path = root / f"eventstoryline/{topic}/{topic}_{number}ecbplus.xml.xml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"<Document>{tokens}{MARKS.format(dated=dated)}<Relations>{links}</Relations></Document>")


def test_a_storys_events_are_those_linked_to_a_time_that_the_measure_can_judge(tmp_path):
    write_story(tmp_path, 1)
    (story,) = read_eventstoryline(tmp_path, "train")
    assert (story.id, story.date) == ("1_1ecbplus", "2012-05-03")
    assert [timex.text for timex in story.timexes] == ["3 May 2012", "noon", "hours"]
    assert [(event.text, [(a.value, a.timex) for a in event.anchors]) for event in story.events] == [
        ("sank", [("2012-05-02", 1), ("2012-05", None)]),
        ("raised", []),
    ]


def test_stories_are_split_by_topic_and_neither_undated_nor_blind(tmp_path):
    for topic in (1, 5, 7, 36):
        write_story(tmp_path, topic)
    write_story(tmp_path, 1, number=2, dated="FALSE")
    splits = [[story.id for story in read_eventstoryline(tmp_path, split)] for split in ("train", "dev", "test")]
    assert splits == [["1_1ecbplus"], ["5_1ecbplus"], ["36_1ecbplus"]]


def test_no_blind_topic_is_fetched():
    (source,) = read_sources(["eventstoryline"])
    folders = {file.split("/")[1] for file in source.files}
    assert {"1", "5", "37"} < folders
    assert folders.isdisjoint(map(str, BLIND_TOPICS))


def test_a_graph_dates_the_events_that_are_included_in_a_time(tmp_path):
    (tmp_path / "tdg").mkdir()
    (tmp_path / "tdg/train.txt").write_text("".join(map(GRAPH.format, (30414, 304140, 14651))))
    (article,) = read_tdg(tmp_path, "train")
    assert (article.id, article.date) == ("304140", "2012-05-03")
    assert "( empty )" in article.text
    assert [(event.text, [article.timexes[a.timex].text for a in event.anchors]) for event in article.events] == [
        ("sank", ["Wednesday"]),
        ("raised", []),
    ]


@pytest.mark.parametrize(("split", "dated"), [("dev", 431), ("test", 335)])
def test_eventstorylines_dated_events(corpora, split, dated):
    assert sum(bool(e.anchors) for d in corpora.published("eventstoryline", split) for e in d.events) == dated


def test_tdg_has_its_published_articles_less_meantimes_two(corpora):
    assert [len(corpora.published("tdg", split)) for split in ("train", "dev", "test")] == [398, 50, 50]
