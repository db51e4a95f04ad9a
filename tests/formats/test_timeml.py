import re
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from factwhen import Anchor, Document, Event, FactwhenError, Relation, Timex, TimexType
from factwhen.formats.xml.attributes import Edition
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import Input, read_inputs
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


def plain(content):
    """As TempEval-3's own files are."""
    return re.sub(r' certainty="\w+" time="\w+"', "", content)


def new(document, edition=None):
    return as_xml(Input("a", document, Path("a")), document, XML_FORMATS["timeml"], edition)[1]


@pytest.mark.parametrize("respell", [str, without_instances, nested])
def test_reading_and_writing_back(opened, annotated, mill, respell):
    content = respell(mill)
    assert opened(content).document == GOLD
    written = annotated(content, "timeml", events=EVENTS, timexes=TIMEXES)
    assert opened(written).document == GOLD
    assert tree(written).xpath("TLINK/@lid") == ["l5", "l6"]
    assert tree(written).xpath("MAKEINSTANCE/@eiid") == ["ei11", "ei12", "ei13"]


@pytest.mark.parametrize("respell", [str, plain, nested])
def test_the_rest_of_a_file_stays_as_it_was(annotated, mill, respell):
    def besides_results(content):
        return re.sub(r'<(TLINK|PROFILE).*\n| functionInDocument="NONE"', "", content)

    written = annotated(respell(mill), "timeml", events=EVENTS, timexes=TIMEXES)
    assert besides_results(written) == besides_results(plain(respell(mill)))


@pytest.mark.parametrize("respell", [str, plain])
@pytest.mark.parametrize("edition", Edition)
def test_an_annotated_file_comes_back_valid_and_stays_the_same_thereafter(annotated, faults, mill, respell, edition):
    written = annotated(respell(mill), "timeml", edition, events=EVENTS, timexes=TIMEXES)
    assert faults(written) == []
    assert tree(written).xpath("PROFILE/@time") == [{"2015": "NON_FUTURE", "2016": "PAST/PRESENT"}[edition]] * 3
    assert tree(written).xpath("MAKEINSTANCE/@polarity") == ["POS", "POS", "NEG"]
    again = annotated(written, "timeml", events=EVENTS, timexes=TIMEXES)
    assert re.sub(r'lid="\w+"', "", again) == re.sub(r'lid="\w+"', "", written)


def test_no_gold_label_outlives_an_empty_result(annotated, faults, mill):
    second = '<MAKEINSTANCE eventID="e3" eiid="ei14" polarity="NEG"/>'
    title = '<TITLE>Closed <TIMEX3 tid="t7" type="DATE" value="2024">this year</TIMEX3></TITLE>'
    content = mill.replace("<TEXT>", title + "<TEXT>").replace("<SLINK", second + "<SLINK")
    written = annotated(content.replace('eid="e3"', 'eid="e3" polarity="NEG"'), "timeml")
    root = tree(written)
    assert root.xpath("//@certainty | //@time | //@polarity") == [""] * 9
    assert (root.xpath("//TIMEX3/@tid"), root.findall("TLINK"), faults(written)) == (["t0"], [], [])
    assert (root.findtext("TITLE"), root.xpath("string(TEXT)")) == ("Closed this year", TEXT)


def test_an_event_in_the_headline_is_given_too(opened, annotated, mill):
    content = mill.replace("<TEXT>", '<TITLE>Mill <EVENT eid="e9">shuts</EVENT></TITLE>\n<TEXT>')
    given = opened(content, labelled=False).document.events
    assert [event.text for event in given] == ["shuts", "closed", "said", "sold"]
    written = annotated(content, "timeml", events=tuple(replace(event, time="future") for event in given))
    assert [(e.text, e.time) for e in opened(written).document.events] == [(e.text, "future") for e in given]
    assert tree(written).xpath("MAKEINSTANCE[@eventID='e9']/@eiid") == ["ei14"]


@pytest.mark.parametrize(
    ("span", "tagged"), [((17, 26), ["Friday"]), ((5, 16), ["mill"]), ((10, 16), []), ((11, 14), []), ((17, 19), [])]
)
def test_a_timex_that_meets_a_tag_is_valid_and_reads_back_whole(opened, annotated, faults, mill, span, tagged):
    timexes = (Timex(*span, TEXT[slice(*span)], value="2024-03-08"),)
    written = annotated(mill, "timeml", events=EVENTS, timexes=timexes)
    assert (tree(written).xpath("TEXT//TIMEX3/text()"), faults(written)) == (tagged, [])
    assert opened(written).document == replace(GOLD, timexes=timexes)


def test_a_valid_file_with_markup_of_its_own_stays_valid(opened, annotated, faults, mill):
    raw = re.sub(r"</?(EVENT|SIGNAL)[^>]*>|<(MAKE|.LINK).*\n", "", mill)
    raw = raw.replace("The mill", "<P>The mill").replace(". It", ".</P> It")
    written = annotated(raw, "timeml", events=EVENTS, timexes=TIMEXES)
    assert (faults(raw), faults(written), opened(written).document) == ([], [], GOLD)
    assert tree(written).xpath("TEXT/P/*/text()") == ["closed", "Friday", "said"]


def test_a_file_without_text_element_or_date(opened, annotated):
    content = '<TimeML>It <EVENT eid="e1">fell</EVENT><TLINK lid="l1"/> <TIMEX3 tid="t0">today</TIMEX3>.</TimeML>'
    events = (Event(3, 7, "fell", anchors=(Anchor("2001-02-03"),)),)
    document = opened(annotated(content, "timeml", date="2001-02-03", events=events)).document
    assert (document.text.strip(), document.date, document.events) == ("It fell today.", "2001-02-03", events)


def test_offsets_hold_where_links_stand_amid_the_text(opened, annotated):
    content = '<TimeML><B>It</B> <TLINK lid="l1"/> <EVENT eid="e1">fell</EVENT> today.</TimeML>'
    timexes = (Timex(4, 14, "fell today", value="2001"),)
    assert opened(annotated(content, "timeml", timexes=timexes)).document.timexes == timexes


@pytest.mark.parametrize("spans", [[(0, 7), (3, 12)], [(3, 12), (3, 7)], [(3, 7)] * 300, [(8, 10), (10, 12)]])
def test_events_that_cross_nest_or_share_a_word(opened, annotated, faults, spans):
    text, anchors = "It fell down.", (Anchor("2024-03-13", Relation.SIMULTANEOUS),)
    events = tuple(Event(*span, text[slice(*span)], **PAST, anchors=anchors) for span in spans)
    document = Document(text, id="a", lang="en", date="2024-03-13", events=events)
    for written in (new(document), annotated(new(document), "timeml", events=events)):
        assert (faults(written), opened(written).document) == ([], document)


def test_dates_and_events_that_share_a_word(opened, faults):
    timexes = (
        Timex(3, 7, "1990", value="1990"),
        Timex(8, 12, "1995", value="1995"),
        Timex(15, 19, "1874", value="1874"),
    )
    anchors = tuple(Anchor(timex.value, timex=i) for i, timex in enumerate(timexes))
    events = (Event(20, 25, "built", anchors=anchors),)
    document = Document("In 1990-1995 a 1874-built mill.", id="a", lang="en", events=events, timexes=timexes)
    written = new(document)
    assert (faults(written), opened(written).document) == ([], document)
    assert tree(written).xpath("TEXT/*/text() | TLINK/@relatedToTime") == ["1990", "1995", "built", "t2"]


@pytest.mark.parametrize("date", [None, "2024-03-13", "2024-03-13T09:30:00+01:00"])
@pytest.mark.parametrize(
    ("kind", "value"),
    [("DATE", "XXXX-XX-XX"), ("DATE", "BC0753"), ("TIME", "2024-03-08TMO"), ("DURATION", "PXY"), ("SET", "XXXX-WXX-5")],
)
def test_a_new_file_is_valid_with_any_date_or_none(opened, faults, date, kind, value):
    timexes = (Timex(8, 12, "then", type=TimexType(kind), value=value),)
    events = (Event(3, 7, "fell", certainty="possible", time="future", polarity="underspecified"),)
    document = Document('It fell then, "<R&D>".', id='"a"', lang="en", date=date, events=events, timexes=timexes)
    source = opened(new(document))
    assert (faults(new(document)), source.document, source.markup.notes) == ([], document, [])


def test_an_undated_file_takes_a_date_later(opened, annotated):
    undated = new(Document("It fell.", lang="en"))
    written = annotated(undated, "timeml", date="2024-03-13T09:30:00")
    assert tree(written).xpath("DCT/TIMEX3/@type | DCT/TIMEX3/@value") == ["TIME", "2024-03-13T09:30:00"]
    assert opened(written).document.date == "2024-03-13T09:30:00"


@pytest.mark.parametrize("edit", [("It ", "It soon "), ('end="12"', 'end="99"'), ('end="12"', 'end="x"')])
def test_offsets_that_no_longer_fit_are_refused(opened, edit):
    written = new(Document("It fell down.", lang="en", events=(Event(3, 12), Event(3, 7))))
    with pytest.raises(FactwhenError, match=r"line \d+: this MENTION's start and end do not fit"):
        opened(written.replace(*edit))


def test_the_last_releases_file_opens_whole_and_comes_back_valid(opened, annotated, faults, released):
    content = (released / "results.tml").read_text(encoding="utf-8")
    old, (cat,) = opened(content).document, read_inputs(str(released / "results.xml"), labelled=True)

    def labels(document):
        return [(e.text, e.certainty, e.time, e.polarity, e.anchors) for e in document.events]

    assert labels(old) == labels(cat.document)
    assert labels(old)[7] == ("cracked", "possible", "non_future", "positive", ())
    assert labels(old)[0] == ("struck", "certain", "non_future", "positive", (Anchor("2024-03-08", timex=0),))
    assert "EVENT has eid" in faults(content)
    written = annotated(content, "timeml", events=old.events, timexes=old.timexes)
    assert (faults(written), opened(written).document) == ([], old)
