"""Anchors, bounds and denials' times as XML's links."""

from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree
from mill_story import STORY, anchor, event

from factwhen.formats.xml import facta_anchors
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import Input
from factwhen.writers.xml import as_xml


@pytest.fixture
def _every_anchor(monkeypatch):
    monkeypatch.setattr(facta_anchors, "_is_marked", lambda anchor: True)


def written(document, format):
    return as_xml(Input("a", document, Path("a")), document, XML_FORMATS[format], None)[1]


def found(content, path):
    return etree.fromstring(content.encode()).xpath(path)


@pytest.mark.usefixtures("_every_anchor")
@pytest.mark.parametrize("format", XML_FORMATS)
def test_anchors_read_back_the_same_even_as_the_day_of_a_time(opened, annotated, format):
    first = written(STORY, format)
    read = opened(first).document
    again = opened(annotated(first, format, events=read.events, timexes=read.timexes)).document
    assert [event.anchors for event in read.events] == [event.anchors for event in STORY.events]
    assert ([timex.value for timex in read.timexes], again) == ([timex.value for timex in STORY.timexes], read)


@pytest.mark.parametrize("format", XML_FORMATS)
@pytest.mark.parametrize("value", ["2024-03-13", "2024-03-13T09:30:00"])
def test_the_day_of_a_timed_document_is_a_link_to_its_creation_time(opened, format, value):
    events = (event("left", "cn+", anchors=(anchor(value, None, 0.9),)),)
    content = written(replace(STORY, date="2024-03-13T09:30:00", events=events), format)
    created = found(content, "//TIMEX3[@functionInDocument='CREATION_TIME']/@*[name()='tid' or name()='m_id']")
    assert found(content, "//TLINK/@relatedToTime | //TLINK/target/@m_id") == created
    assert opened(content).document.events[0].anchors == events[0].anchors


def test_timeml_has_bounds_and_no_link_from_what_did_not_happen(opened, faults):
    content = written(STORY, "timeml")
    assert faults(content) == []
    kinds = "IS_INCLUDED BEFORE BEGUN_BY ENDED_BY BEGUN_BY AFTER IS_INCLUDED"
    assert " ".join(found(content, "TLINK/@relType")) == kinds
    assert found(content, "TLINK[@relType='AFTER']/@relatedToEventInstance") == ["ei1"]
    expected = [() if event.text == "paid" else event.bounds for event in STORY.events]
    assert [event.bounds for event in opened(content).document.events] == expected


def test_a_bound_whose_event_was_filtered_out_links_to_its_date(opened, faults):
    content = written(replace(STORY, events=STORY.events[6:7]), "timeml")
    assert faults(content) == []
    assert opened(content).document.events[0].bounds == (replace(STORY.events[6].bounds[0], event=None),)


def test_the_links_of_other_timeml_are_no_bounds(opened, mill):
    link = '<TLINK lid="l9" eventInstanceID="ei11" relType="BEFORE" relatedToTime="t0"/></TimeML>'
    assert [event.bounds for event in opened(mill.replace("</TimeML>", link)).document.events] == [()] * 3


def test_cat_has_only_the_anchors_that_facta_would_mark(opened):
    content = written(STORY, "cat")
    assert found(content, "//TLINK/@relType") == ["IS_INCLUDED"] * 2
    assert [event.text for event in opened(content).document.events if event.when] == ["closed", "reopen"]
    doubtful = replace(STORY, events=(event("closed", "cn+", anchors=(anchor("2024-03-08T09:00", 0, 0.55),)),))
    assert found(written(doubtful, "cat"), "//TLINK") == []
