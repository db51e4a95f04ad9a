import os
import re
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwhen import Anchor, Certainty, Document, Event, FactwhenError, Polarity, Relation, Time, Timex
from factwhen.evaluation.facta import score
from factwhen.formats.xml.registry import XML_FORMATS
from factwhen.readers.inputs import Input, read_inputs
from factwhen.writers.xml import as_xml

BOMB = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{i} "{f"&a{i - 1};" * 10}">' for i in range(1, 12))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "the input is empty"),
        (b"<TimeML>\n<TEXT>R&D fell</TEXT></TimeML>", "broken XML: .* line 2"),
        (b"<TimeML><TEXT>It fell", "broken XML: "),
        (b"<TimeML><TEXT>Cos\xec fu.</TEXT></TimeML>", "broken XML: .*save it as UTF-8"),
        (b"<a>" * 5000, "broken XML: .*depth"),
        (b"<html/>", r"the root is <html>, so this is neither CAT XML"),
        (b"<TimeML><TEXT> </TEXT></TimeML>", "this TimeML document has no text"),
        (f"<!DOCTYPE TimeML [{BOMB}]><TimeML>&a11;</TimeML>", "entit"),
        (f'<!DOCTYPE TimeML [{BOMB}]><TimeML x="&a11;">It fell.</TimeML>', "entit"),
        (f'<!DOCTYPE TimeML [<!ENTITY a "{"x" * 50_000}">]><TimeML>{"&a;" * 50_000}</TimeML>', "entit"),
        ('<!DOCTYPE TimeML SYSTEM "TimeML.dtd"><TimeML>Cos&igrave; fu.</TimeML>', "line 1: .*'igrave'.* no entities"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused(opened, content, message):
    with pytest.raises(FactwhenError, match=rf"a\.xml: .*{message}"):
        opened(content)


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY own SYSTEM "{text}">]', '[<!ENTITY % outer SYSTEM "{dtd}"> %outer;]', 'SYSTEM "{dtd}"'],
)
def test_no_other_file_is_read(opened, tmp_path, doctype):
    (tmp_path / "own.txt").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY own "private"> <!BROKEN')
    doctype = doctype.format(text=(tmp_path / "own.txt").as_uri(), dtd=(tmp_path / "own.dtd").as_uri())
    with pytest.raises(FactwhenError, match="expands no entities"):
        opened(f"<!DOCTYPE TimeML {doctype}><TimeML>It is &own;.</TimeML>")


@pytest.mark.parametrize(
    "save",
    [
        lambda content: content.encode("utf-8-sig"),
        lambda content: content.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda content: content.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        lambda content: content.replace("\n", "\r\n"),
        lambda content: content.replace("<Document", '<!DOCTYPE Document SYSTEM "absent.dtd"><Document'),
        lambda content: content.partition("\n")[2].replace("è", "&#232;"),
    ],
)
@pytest.mark.parametrize("name", ["a.XML", "a.txt"])
def test_a_file_as_people_save_it(opened, porto, save, name):
    assert opened(save(porto), name=name, labelled=False).document == opened(porto, labelled=False).document


@pytest.mark.parametrize("format", XML_FORMATS)
def test_characters_that_xml_cannot_hold_keep_their_places(opened, format):
    document = Document("\x00a\x0c<b>\ufffe fell.", id="\x01", lang="en", events=(Event(8, 12, "fell"),))
    with pytest.warns(UserWarning, match="here: characters that XML cannot hold were replaced"):
        _, content = as_xml(Input("here", document, Path("a")), document, XML_FORMATS[format], None)
    read = opened(content).document
    assert (read.text.replace(" ", ""), read.events[0].text) == ("\ufffda<b>\ufffdfell.", "fell")


@st.composite
def documents(draw):
    """Any text, with events and timexes in any order that may nest, touch or end inside a word."""
    pieces = st.text("ab1.'<&]> \n\r\x00\x0c\x85\xa0\u200b\u0301è😀", max_size=4).map(lambda piece: f"x{piece}")
    text, timexes, events = "", [], []
    for piece in draw(st.lists(pieces, min_size=1, max_size=8)):
        span = len(text), len(text) + len(piece)
        text += piece + draw(st.sampled_from(["", " ", ". ", "\n\n"]))
        if draw(st.booleans()):
            timexes.append(Timex(*span, value=f"200{len(timexes)}"))
        events += draw(st.lists(st.sampled_from([Event(*span), Event(0, span[1])]), max_size=2))
    targets = [("2024-03-13", None), ("2024-03-01", None), *((timex.value, i) for i, timex in enumerate(timexes))]
    anchors = [Anchor(value, relation, i) for value, i in targets for relation in Relation]
    labelled = [
        replace(
            event,
            certainty=draw(st.sampled_from(Certainty)),
            time=draw(st.none() | st.sampled_from(Time)),
            polarity=draw(st.none() | st.sampled_from(Polarity)),
            anchors=tuple(draw(st.lists(st.sampled_from(anchors), max_size=2))),
        )
        for event in draw(st.permutations(events))
    ]
    lang = draw(st.sampled_from(["en", "it"]))
    return Document(text, id="a", lang=lang, date="2024-03-13", events=tuple(labelled), timexes=tuple(timexes))


def assert_nothing_is_lost(gold, written):
    scores = score([gold], [written])
    assert scores.unmatched == []
    assert all(m.counts.correct == m.counts.system == m.counts.gold for m in scores.measures)
    assert (written.document.date, written.document.id) == (gold.document.date, gold.document.id)


@settings(max_examples=150)
@given(documents(), st.sampled_from(list(XML_FORMATS)))
def test_any_result_survives_being_written(opened, faults, document, format):
    source = Input("a", document, Path("a"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*characters that XML cannot hold")
        _, content = as_xml(source, document, XML_FORMATS[format], None)
    written = opened(content)
    assert_nothing_is_lost(source, written)
    assert [timex.value for timex in written.document.timexes] == [timex.value for timex in document.timexes]
    if format == "timeml":
        assert written.document.text == document.text.translate({0: "\ufffd", 12: " "})
        assert faults(content) == []


@pytest.mark.parametrize("format", XML_FORMATS)
@pytest.mark.parametrize("date", [None, "2024-03-13"])
def test_a_quoted_messages_date_is_not_taken_for_the_documents(opened, annotated, format, date):
    events = (Event(3, 7, "fell", anchors=(Anchor("2024-03-01"),)),)
    document = Document("It fell", id="a", lang="en", date=date, events=events)
    _, content = as_xml(Input("a", document, Path("a")), document, XML_FORMATS[format], None)
    assert opened(content).document == opened(annotated(content, format, events=events)).document == document


@pytest.mark.usefixtures("corpora")
@pytest.mark.parametrize(("folder", "format"), [("meantime/en/corpus_stock", "cat"), ("tempeval3/AQUAINT", "timeml")])
def test_a_corpus_survives_being_written_with_its_own_labels(opened, faults, folder, format):
    name = str(Path(os.environ["FACTWHEN_DATA"], folder))
    for gold, given_ in zip(read_inputs(name, labelled=True), read_inputs(name), strict=True):
        _, content = as_xml(given_, gold.document, XML_FORMATS[format], None)
        assert_nothing_is_lost(gold, opened(content))
        ids = r'<(?:token|EVENT\w*|ENTITY\w*|MAKEINSTANCE|SIGNAL|SLINK) [^>]*?\b(?:[tmr]_id|eii?d|[sl]id)="\w+"'
        before = Path(gold.place).read_text(encoding="utf-8")
        assert len(re.findall(ids, content)) == len(re.findall(ids, before)) > 0
        assert format == "cat" or faults(content, scorer=False) == []
