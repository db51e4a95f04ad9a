import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from factwhen import Anchor, Document, Event, FactwhenError, Relation, Timex
from factwhen.document import Block
from factwhen.formats.xml.attributes import Edition
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import Input
from factwhen.writers.xml import as_xml

TEXT = "Il porto ha chiuso ieri .\n\nLa nave non è partita .\n\nIl sindaco potrebbe mandare tutti via venerdì ."
PAST = {"certainty": "certain", "time": "non_future"}
EVENTS = (
    Event(12, 18, "chiuso", **PAST, polarity="positive", anchors=(Anchor("2024-03-12", timex=0),)),
    Event(41, 48, "partita", **PAST, polarity="negative"),
    Event(
        72,
        89,
        "mandare tutti via",
        certainty="possible",
        time="future",
        polarity="positive",
        anchors=(Anchor("2024-03-15", timex=1),),
    ),
)
TIMEXES = (Timex(19, 23, "ieri", value="2024-03-12"), Timex(90, 97, "venerdì", value="2024-03-15"))
GOLD = Document(TEXT, id="porto", lang="it", date="2024-03-13", events=EVENTS, timexes=TIMEXES)


def tree(content):
    return etree.fromstring(content.encode())


def newsreader(content):
    content = re.sub(r"(</?)EVENT\b", r"\1EVENT_MENTION", content).replace("relType", "reltype")
    content = content.replace("NON_CERTAIN", "POSSIBLE").replace("PAST/PRESENT", "NON_FUTURE")
    return content.replace("</Markables>", '<EVENT m_id="90" TAG_DESCRIPTOR="chiusura"/></Markables>')


def plain_ids(content):
    return re.sub(r"\b[tmr]_id=", "id=", content)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "respell",
    [
        str,
        newsreader,
        plain_ids,
        lambda content: content.replace('"POS"', '"positive"').replace("NON_CERTAIN", "non certain"),
        lambda content: content.replace(">ieri<", ">\n  ieri\n<").replace('lang="it"', 'lang="ITA"'),
        lambda content: content.replace('"2024-03-13"', '"20240313"'),
        lambda content: content.replace('"2024-03-13"', '"2024-03-13TMO"'),
        lambda content: re.sub(r"(?s)(<TLINK r_id=.1.*?</TLINK>)", r"\1\1", content),
    ],
)
def test_every_dialect_gives_the_same_document(opened, porto, respell):
    assert opened(respell(porto)).document == GOLD


def test_a_system_is_given_the_extents_and_the_date_alone(opened, porto):
    given = opened(porto.replace("NON_CERTAIN", "nonsense"), labelled=False).document
    extents = tuple(Event(e.start, e.end, e.text) for e in EVENTS)
    assert given == replace(GOLD, events=extents, timexes=(), date_source="record")


def test_a_link_to_the_creation_time_is_an_anchor_and_one_to_an_empty_timex_is_not(opened, porto):
    content = porto.replace('<target m_id="5"/>', '<target m_id="1"/>').replace('<token_anchor t_id="19"/>', "")
    assert [event.anchors for event in opened(content).document.events] == [(Anchor("2024-03-13"),), (), ()]


def test_an_ambiguous_date_is_not_guessed(opened, porto):
    with pytest.warns(UserWarning, match=r"a\.xml: line 24: the document's date '03-02-2024' is not a day written"):
        assert opened(porto.replace("2024-03-13", "03-02-2024")).document.date is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"NON_CERTAIN"', '"MAYBE"', "line 31: certainty is 'MAYBE'; it must be empty or one of CERTAIN"),
        ('anchor t_id="11"', 'anchor t_id="99"', "line 29: there is no token with the t_id '99'"),
        ('<token t_id="2"', '<token t_id="1"', "line 4: the t_id '1' is already used on line 3"),
        ('<EVENT m_id="3"', '<EVENT m_id="2"', "line 28: the m_id '2' is already used on line 25"),
        ('<EVENT m_id="3"', "<EVENT", "line 28: this EVENT has no m_id"),
        ('m_id="5" type="DATE"', 'm_id="5" type="DAY"', "line 35: type is 'DAY'"),
        ("token", "word", "this CAT document has no tokens"),
    ],
)
def test_a_fault_is_named_with_its_line(opened, porto, old, new, message):
    with pytest.raises(FactwhenError, match=rf"a\.xml: {message}"):
        opened(porto.replace(old, new))


@pytest.mark.parametrize("respell", [str, newsreader, plain_ids])
def test_results_come_back_in_the_files_own_dialect(opened, annotated, porto, respell):
    content = respell(porto)
    written = annotated(content, "cat", events=EVENTS, timexes=TIMEXES)
    assert opened(written).document == GOLD
    for path in ("token", "Markables/EVENT", "Markables/EVENT_MENTION"):
        before, after = ([etree.tostring(e).strip() for e in tree(x).findall(path)] for x in (content, written))
        assert before == after
    assert tree(written).find(".//TLINK").keys() == tree(content).find(".//TLINK").keys()
    assert tree(written).xpath("//TIMEX3/@m_id | //TIMEX3/@id") == ["1", "5", "6"]


@pytest.mark.parametrize(
    ("respell", "edition", "labels"),
    [
        (str, None, ["NON_CERTAIN", "PAST/PRESENT"]),
        (str, Edition.PAPER, ["PROBABLE", "NON_FUTURE"]),
        (newsreader, None, ["PROBABLE", "NON_FUTURE"]),
        (newsreader, Edition.TASK, ["NON_CERTAIN", "PAST/PRESENT"]),
    ],
)
def test_the_edition_of_the_labels(annotated, porto, respell, edition, labels):
    events = tuple(replace(event, certainty="probable", anchors=()) for event in EVENTS)
    (first,) = tree(annotated(respell(porto), "cat", edition, events=events)).xpath("Markables/*[@m_id=2]")
    assert [first.get("certainty"), first.get("time")] == labels


def test_no_gold_label_outlives_an_empty_result(annotated, porto):
    empty = '<EVENT m_id="7" certainty="CERTAIN" time="FUTURE" polarity="NEG" factuality="NON_FACTUAL"/>'
    relations = '<SLINK r_id="8"><source m_id="2"/><target m_id="3"/></SLINK><X r_id="9"><target m_id="5"/></X>'
    content = porto.replace("</Markables>", f"{empty}</Markables>").replace("</Relations>", f"{relations}</Relations>")
    with pytest.warns(UserWarning, match="line 41: the event 7 has no tokens"):
        root = tree(annotated(content.replace('TAG_DESCRIPTOR="DCT"', 'beginPoint="5"'), "cat"))
    assert root.xpath("//@certainty | //@time | //@polarity | //@factuality") == [""] * 13
    assert [dict(timex.attrib) for timex in root.iter("TIMEX3")] == [
        {"m_id": "1", "type": "DATE", "value": "2024-03-13", "functionInDocument": "CREATION_TIME"}
    ]
    assert [relation.tag for relation in root.find("Relations")] == ["SLINK"]


def test_a_new_timex_takes_whole_tokens_and_an_unused_id(annotated, porto):
    events = (replace(EVENTS[0], anchors=(Anchor("2020", Relation.SIMULTANEOUS, 0), Anchor("2024-03-13"))),)
    events += tuple(replace(event, anchors=()) for event in EVENTS[1:])
    root = tree(annotated(porto, "cat", events=events, timexes=(Timex(5, 11, value="2020"),)))
    assert root.xpath("//TIMEX3[@m_id=7]/token_anchor/@t_id") == ["2", "3"]
    links = [(link.get("relType"), *link.xpath("*/@m_id")) for link in root.iter("TLINK")]
    assert links == [("SIMULTANEOUS", "2", "7"), ("IS_INCLUDED", "2", "1")]


def test_a_dateline_is_not_marked_twice(annotated, porto):
    content = porto.replace('TAG_DESCRIPTOR="DCT"/>', '><token_anchor t_id="1"/></TIMEX3>')
    assert tree(annotated(content, "cat", timexes=(Timex(0, 2, value="2024-03-13"),))).xpath("//TIMEX3/@m_id") == ["1"]


def test_a_file_of_tokens_alone_gets_events_and_a_date(opened, annotated, porto):
    bare = re.sub(r"(?s)<Markables>.*</Relations>", "", porto)
    assert opened(bare, labelled=False).document.events is None
    assert opened(annotated(bare, "cat", date=GOLD.date, events=EVENTS, timexes=TIMEXES)).document == GOLD


@pytest.mark.parametrize(
    ("text", "lang", "sentences"),
    [
        ("L'aereo è partito alle 15.45. Poi più nulla!", "it", ["L' aereo è partito alle 15.45 .", "Poi più nulla !"]),
        ("Ann's firm didn't pay $1,200 (R&D <net>).", "en", ["Ann 's firm did n't pay $ 1,200 ( R & D < net > ) ."]),
    ],
)
def test_the_tokens_of_a_new_file(opened, text, lang, sentences):
    document = Document(text, lang=lang, events=())
    _, content = as_xml(Input("a", document, Path("a")), document, XML_FORMATS["cat"], None)
    assert opened(content).document.text.split("\n\n") == sentences


@pytest.mark.parametrize(
    ("lang", "text", "values"),
    [
        ("it", "Roma fu fondata nel 753 a.C.", ["BC0753"]),
        ("en", "The server crashed at 2024-03-12T23:15:00Z.", ["2024-03-12T23:15:00Z"]),
        ("en", "He left the firm in '14.", ["2014"]),
    ],
)
def test_a_date_survives_its_tokens(cli, tmp_path, lang, text, values):
    cli("analyze", "--text", text, "--lang", lang, "--date", "2024-03-13", "-o", str(tmp_path / "out.xml"))
    _, output, _ = cli("analyze", str(tmp_path / "out.xml"), "--format", "jsonl")
    assert [timex["value"] for timex in json.loads(output)["timexes"]] == values


def test_a_block_ends_its_sentence(opened):
    document = Document("Mill shuts\nIt was sold.", lang="en", blocks=(Block(0, 10), Block(11, 23)))
    _, content = as_xml(Input("a", document, Path("a")), document, XML_FORMATS["cat"], None)
    assert opened(content).document.text == "Mill shuts\n\nIt was sold ."
