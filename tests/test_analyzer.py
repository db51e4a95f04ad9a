"""The Python API, on the shipped model."""

import datetime
import itertools
import re
import unicodedata
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import factwhen
from factwhen import Document, Event, FactwhenError, UndatedWarning

SMITH = "Smith ha rassegnato ieri le dimissioni; nomineranno il suo successore entro un mese."


def by_text(document):
    return {event.text: event for event in document.events}


def verdicts(document):
    return [(event.factuality, [anchor.value for anchor in event.anchors]) for event in document.events]


def test_the_facta_papers_first_example():
    document = factwhen.analyze(SMITH, date="2015-07-29")
    events = by_text(document)
    assert document.lang == "it"
    assert events["rassegnato"].factuality == "factual"
    assert [(a.value, document.timexes[a.timex].text) for a in events["rassegnato"].anchors] == [("2015-07-28", "ieri")]
    assert events["nomineranno"].factuality == "non_factual"


def test_the_facta_papers_second_example():
    event = by_text(factwhen.analyze("Non ha nominato un amministratore delegato.", date="2015-07-29"))["nominato"]
    assert (event.factuality, event.anchors) == ("counterfactual", ())
    assert event.score < 0


def test_the_governing_event_points_a_weekday(analyzer):
    text = "The museum closed on Friday. It will reopen on Monday."
    events = by_text(analyzer.analyze(text, date=datetime.date(2024, 3, 13)))
    assert [events[word].anchors[0].value for word in ("closed", "reopen")] == ["2024-03-08", "2024-03-18"]


@pytest.mark.parametrize("verb", ["closed", "shut", "reopened", "opened"])
def test_a_simple_past_that_looks_like_a_participle_is_past(analyzer, verb):
    subjects, dates = ("museum", "library", "bridge", "school"), ("on Friday", "on Monday", "in June")
    texts = [f"The {subject} {verb} {date}." for subject, date in itertools.product(subjects, dates)]
    for document in analyzer.pipe(texts, date="2024-03-13"):
        event = by_text(document)[verb]
        assert event.factuality == "factual" and event.anchors[0].value < "2024-03-13", document.text


def test_given_spans_come_back_exactly_and_in_their_order(analyzer):
    text = "She knows that the mill burned. It was old. They sold it."
    spans = [(24, 30), (4, 9), (15, 30), (25, 27), (24, 30), (15, 56)]
    document = analyzer.analyze(Document(text, events=tuple(Event(*span) for span in spans)))
    assert [(e.start, e.end, e.text) for e in document.events] == [(a, b, text[a:b]) for a, b in spans]
    assert all(event.score is not None for event in document.events)


def test_a_date_does_not_depend_on_which_events_are_given(analyzer):
    document = Document("It closed on Friday. It was sold.", date="2024-03-13", events=(Event(28, 32),))
    result = analyzer.analyze(document)
    assert ([event.text for event in result.events], result.timexes[0].value) == (["sold"], "2024-03-08")


def test_an_empty_list_of_events_is_not_a_request_to_find_them(analyzer):
    document = analyzer.analyze(Document("It burned in 1921.", events=()))
    assert (document.events, [timex.value for timex in document.timexes]) == ((), ["1921"])


@pytest.mark.parametrize("filler", ["The crew repaired the pump. ", "the crew repaired the pump and "])
def test_a_long_text_is_read_to_its_end(analyzer, filler):
    document = analyzer.analyze(filler * 300 + "the dam collapsed in 1921.", lang="en")
    found = [event.start // len(filler) for event in document.events if event.text == "repaired"]
    # The model may miss a word here and there. A lost window would leave a gap of ten repeats or more.
    assert max(after - before for before, after in itertools.pairwise([-1, *found, 300])) <= 4
    assert len(found) == len(set(found))
    assert document.events[-1].text == "collapsed"
    assert document.timexes[-1].value == "1921"


def test_pipe_is_lazy_and_in_order(analyzer):
    texts = (Document(f"The ferry sank in {1900 + n}.", id=n) for n in itertools.count())
    documents = list(itertools.islice(analyzer.pipe(texts, lang="en"), 20))
    assert [(document.id, document.timexes[0].value) for document in documents] == [
        (n, f"{1900 + n}") for n in range(20)
    ]


def test_a_result_does_not_depend_on_its_neighbours(analyzer):
    together = list(factwhen.pipe(["It rained. " * 40, SMITH, "Piove."], date="2015-07-29"))
    assert together[1] == analyzer.analyze(SMITH, date="2015-07-29")


def test_pipe_gives_the_documents_before_a_bad_one(analyzer):
    documents = analyzer.pipe(["It rained.", Document("It snowed.", date="2023-02-29")])
    assert next(documents).text == "It rained."
    with pytest.raises(FactwhenError, match="impossible"):
        next(documents)


def test_one_warning_without_a_date(analyzer):
    with pytest.warns(UndatedWarning) as caught:
        documents = list(analyzer.pipe(["The shop closed yesterday."] * 3))
    assert len(caught) == 1
    assert documents[0].timexes[0].value == "XXXX-XX-XX"
    with warnings.catch_warnings(action="error"):
        analyzer.analyze("The shop closed in 1999.")


def test_a_corpus_head_changes_the_score_alone(analyzer):
    text = "I don't think that the council approved the plan."
    general, cb = analyzer.analyze(text), factwhen.load(head="cb").analyze(text)
    assert verdicts(general) == verdicts(cb)
    assert [event.score for event in general.events] != [event.score for event in cb.events]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" ha ", "\nha "),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_the_way_a_text_was_typed_makes_no_difference(analyzer, root, retype):
    text = (root / "examples/frana.txt").read_text(encoding="utf-8")
    clean, retyped = (analyzer.analyze(version, date="2024-03-13") for version in (text, retype(text)))
    assert verdicts(retyped) == verdicts(clean)


WORDS = [*re.findall(r"\S+", "not never won't closed might ieri non ha chiuso lunedì 3 May 2020 ago . <s> 😀"), "\n\n"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=25), st.sampled_from(["en", "it"]))
def test_the_contract_holds_for_any_text(analyzer, words, lang):
    document = analyzer.analyze(" ".join(words), lang=lang, date="2024-03-13")
    for mention in (*document.events, *document.timexes):
        assert document.text[mention.start : mention.end] == mention.text != ""
    for event in document.events:
        assert -3 <= event.score <= 3
        assert event.factuality != "factual" or event.score >= 0
        assert event.factuality != "counterfactual" or (event.score <= 0 and not event.anchors)
        assert event.factuality == "counterfactual" or not event.denial_time
        if when := event.when:
            named = document.date if when.timex is None else document.timexes[when.timex].value
            assert when.value in (named, named.partition("T")[0])
            assert 0.5 <= when.confidence <= 1
            assert not (when.stated and when.timex is None)


def test_one_word_of_very_many_tokens(analyzer):
    document = Document("ﷺ" * 900 + " burst", lang="en", events=(Event(901, 906),))
    assert analyzer.analyze(document).events[0].score is not None


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Nessuno ha pagato.", "it"),
        ("Domani piove", "it"),
        ("SCIOPERO DEI TRENI ANNULLATO", "it"),
        ("Buy a new phone", "en"),
        ("", "en"),
    ],
)
def test_the_language_of_a_short_text(analyzer, text, lang):
    assert analyzer.analyze(text).lang == lang


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Le président a démissionné hier soir.", "seems to be in 'fr'"),
        (None, "must be a string"),
        (Document("It fell.", events=((3, 7),)), "must be an Event"),
        ("a\ud800", "not valid Unicode"),
        ("a" * 20_000_001, "the limit is"),
        (Document("It fell.", events=(Event(3, 7, "rose"),)), "is 'fell', not 'rose'"),
        (Document("It fell.", events=(Event(5, 3),)), "holds no word"),
    ],
    ids=lambda value: str(value)[:20].encode("ascii", "replace").decode(),
)
def test_bad_input(analyzer, text, message):
    with pytest.raises(FactwhenError, match=message):
        analyzer.analyze(text)
