import re
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from factwhen import Anchor, Document, Event, FactwhenError, Timex
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import Input
from factwhen.writers.xml import as_xml

TEXT = "\nThe mill closed on Friday, its owners said. It was not sold.\n"
PAST = {"certainty": "certain", "time": "non_future"}
EVENTS = (
    Event(10, 16, "closed", **PAST, polarity="positive", anchors=(Anchor("2024-03-08", timex=0),)),
    Event(39, 43, "said", **PAST, polarity="positive", anchors=(Anchor("2024-03-13T09:30"),)),
    Event(56, 60, "sold", **PAST, polarity="negative"),
)
TIMEXES = (Timex(20, 26, "Friday", value="2024-03-08"),)
GOLD = Document(TEXT, id="mill", date="2024-03-13T09:30:00", events=EVENTS, timexes=TIMEXES)


def tree(content):
    return etree.fromstring(content.encode())


def without_instances(content):
    """ISO-TimeML puts the attributes on the event itself."""
    for eid, attributes in re.findall(r'<MAKEINSTANCE eventID="(\w+)"(.*)/>', content):
        content = content.replace(f'eid="{eid}"', f'eid="{eid}"{attributes}')
    return re.sub(r"<MAKEINSTANCE.*\n", "", content)


def nested(content):
    content = content.replace("The mill ", "<s>The <ENAMEX>mi<!-- sic -->ll</ENAMEX> ").replace(". It", ".</s> It")
    return content.replace(' <EVENT eid="e3" class="OCCURRENCE">', '<EVENT eid="e3" class="OCCURRENCE"> ')


@pytest.mark.parametrize("respell", [str, without_instances, nested])
def test_reading_and_writing_back(opened, annotated, mill, respell):
    content = respell(mill)
    assert opened(content).document == GOLD
    written = annotated(content, "timeml", events=EVENTS, timexes=TIMEXES)
    assert opened(written).document == GOLD

    def besides_links(content):
        return re.sub(r'<TLINK.*\n| functionInDocument="NONE"', "", content)

    assert besides_links(written) == besides_links(content)
    assert tree(written).xpath("TLINK/@lid") == ["l5", "l6"]


def test_no_gold_label_outlives_an_empty_result(annotated, mill):
    second = '<MAKEINSTANCE eventID="e3" eiid="ei14" polarity="NEG"/><MAKEINSTANCE eventID="e9" polarity="NEG"/>'
    title = '<TITLE>Closed <TIMEX3 tid="t7" type="DATE" value="2024">this year</TIMEX3></TITLE>'
    root = tree(annotated(mill.replace("<TEXT>", title + "<TEXT>").replace("<SLINK", second + "<SLINK"), "timeml"))
    assert root.xpath("//@certainty | //@time | //@polarity") == [""] * 13
    assert (root.xpath("//TIMEX3/@tid"), root.findall("TLINK")) == (["t0"], [])
    assert (root.findtext("TITLE"), root.xpath("string(TEXT)")) == ("Closed this year", TEXT)


def test_an_event_in_the_headline_is_given_too(opened, annotated, mill):
    content = mill.replace("<TEXT>", '<TITLE>Mill <EVENT eid="e9">shuts</EVENT></TITLE>\n<TEXT>')
    given = opened(content, labelled=False).document.events
    assert [event.text for event in given] == ["shuts", "closed", "said", "sold"]
    written = annotated(content, "timeml", events=tuple(replace(event, time="future") for event in given))
    assert [(e.text, e.time) for e in opened(written).document.events] == [(e.text, "future") for e in given]
    assert tree(written).xpath("MAKEINSTANCE[@eventID='e9']/@eiid") == ["ei14"]


def test_a_timex_that_would_cross_a_tag_keeps_its_longest_part_and_its_value(opened, annotated, mill):
    written = annotated(nested(mill), "timeml", timexes=(Timex(39, 51, value="2020"),))
    assert opened(written).document.timexes == (Timex(45, 51, "It was", value="2020"),)
    assert tree(written).xpath("TEXT//TIMEX3/@tid") == ["t2"]


def test_a_file_without_text_element_or_date(opened, annotated):
    content = '<TimeML>It <EVENT eid="e1">fell</EVENT><TLINK lid="l1"/> <TIMEX3 tid="t0">today</TIMEX3>.</TimeML>'
    events = (Event(3, 7, "fell", anchors=(Anchor("2001-02-03"),)),)
    document = opened(annotated(content, "timeml", date="2001-02-03", events=events)).document
    assert (document.text.strip(), document.date, document.events) == ("It fell today.", "2001-02-03", events)


@pytest.mark.parametrize(
    ("spans", "message"),
    [([(0, 7), (3, 12)], r"the events at 0\.\.7 and 3\.\.12 cross"), ([(3, 7)] * 300, "too deep for XML")],
)
def test_events_that_inline_tags_cannot_hold(spans, message):
    document = Document("It fell down.", lang="en", events=tuple(Event(*span) for span in spans))
    with pytest.raises(FactwhenError, match=message):
        as_xml(Input("a", document, Path("a")), document, XML_FORMATS["timeml"], None)
