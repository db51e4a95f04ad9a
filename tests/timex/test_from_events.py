"""A length that counts from an event is a duration, and a date once that event has one."""

from dataclasses import replace

import pytest

from factwhen.corpora.marked import parse_marked
from factwhen.document import Anchor
from factwhen.timex.from_events import counted_from_events
from factwhen.timex.reading import read_dates


def counted(document, anchor):
    """Every event has this anchor."""
    events = [replace(event, anchors=(Anchor(anchor),) if anchor else ()) for event in document.events]
    return counted_from_events(document, events)


@pytest.mark.parametrize(
    ("lang", "line", "anchor", "span", "expected"),
    [
        ("en", "He left {two days|DURATION} after the [vote|cn+].", "2024-03-01", "two days", "2024-03-03"),
        ("en", "He left {two days after|DATE} the [vote|cn+].", "2024-03-01T10:00", "two days", "2024-03-03"),
        ("en", "{Two days prior|DATE} to the [hearing|cn+] he left.", "2024-03-01", "Two days", "2024-02-28"),
        ("en", "{The day|DATE} after the [fire|cn+] he left.", "2023-12-31", "The day", "2024-01-01"),
        ("en", "He left {a week before|DATE} the [trial|cn+].", "2024-03-08", "a week", "2024-03-01"),
        ("en", "He left {the week|DATE} before the [trial|cn+].", "2024-03-08", "the week", "2024-W09"),
        ("en", "He left {two days|DATE} after he was [arrested|cn+].", "2024-03-01", "two days", "2024-03-03"),
        (
            "en",
            "He died {three hours|TIME} after the [crash|cn+].",
            "2024-03-01T22:30Z",
            "three hours",
            "2024-03-02T01:30Z",
        ),
        ("en", "He died {six months|DURATION} after the [crash|cn+].", "2023-08-31", "six months", "2024-02"),
        ("en", "He left {48 hours|DURATION} after the [vote|cn+].", "2024-03-01", "48 hours", "2024-03-03"),
        ("it", "Partì {due giorni dopo|DATE} il [voto|cn+].", "2024-03-01", "due giorni", "2024-03-03"),
        ("it", "{Il giorno dopo|DATE} l'[incendio|cn+] è tornato.", "2024-03-01", "Il giorno", "2024-03-02"),
        ("it", "Fuggì {una settimana prima|DATE} del [processo|cn+].", "2024-03-08", "una settimana", "2024-03-01"),
        ("it", "Fuggì {un mese prima|DATE} dell'[arresto|cn+].", "2024-03", "un mese", "2024-02"),
        ("it", "Si dimise all'{indomani|DATE} del [voto|cn+].", "2024-03-01", "indomani", "2024-03-02"),
        ("it", "Morì {due giorni|DATE} dopo essere stato [ferito|cn+].", "2024-03-01", "due giorni", "2024-03-03"),
    ],
)
def test_it_counts_from_its_events_anchor(dated, lang, line, anchor, span, expected):
    document = dated(line, lang)
    assert [(timex.text, timex.type) for timex in document.timexes] == [(span, "DURATION")]
    timex, event = counted(document, anchor)[0]
    assert (timex.text, timex.value, event.start) == (span, expected, document.events[0].start)
    assert timex.type == ("TIME" if "T" in expected else "DATE")
    assert timex.earliest <= timex.latest


@pytest.mark.parametrize(
    ("lang", "line", "anchor"),
    [
        ("en", "He left {two days|DURATION} after the [vote|cn+].", None),
        ("en", "He left {two days|DURATION} after the [vote|cn+].", "2024-03"),
        ("en", "He left {two days|DURATION} after the [vote|cn+].", "XXXX-03-01"),
        ("en", "He left {two days|DURATION} after the [vote|cn+].", "9999-12-31"),
        ("en", "He died {three hours|DURATION} after the [crash|cn+].", "2024-03-01"),
        ("en", "He left {a few days|DURATION} after the [vote|cn+].", "2024-03-01"),
        ("en", "He left {more than two days|DURATION} after the [vote|cn+].", "2024-03-01"),
        ("en", "It rained for {two days|DURATION} after the [vote|cn+].", "2024-03-01"),
        ("en", "Pay within {30 days|DURATION} after the [sale|cn+].", "2024-03-01"),
        ("en", "{Two days|DURATION} after the feast the mayor [resigned|cn+].", "2024-03-01"),
        ("en", "{Two days|DURATION} after that, Lee [resigned|cn+].", "2024-03-01"),
        ("en", "He died {ten years|DURATION} after the end of the [war|cn+].", "1939-09"),
        ("en", "He was born {two days after the end|DATE} of the [war|cn+].", "1939-09-01"),
        ("en", "He died {two days|DURATION} before the anniversary of the [crash|cn+].", "2020-03-04"),
        ("en", "He left {five business days|DURATION} after the [vote|cn+].", "2024-03-04"),
        ("en", "The strike lasted {two weeks|DURATION} after the [vote|cn+].", "2024-03-04"),
        ("it", "Fu condannato a {due anni|DURATION} dopo aver [confessato|cn+].", "2024-03-04"),
        ("it", "Partì {pochi giorni|DURATION} dopo il [voto|cn+].", "2024-03-01"),
        ("it", "Piovve per {due giorni|DURATION} dopo il [voto|cn+].", "2024-03-01"),
        ("it", "{Due giorni dopo|DATE} la nave [affondò|cn+].", "2024-03-01"),
        ("it", "{Due giorni|DURATION} dopo la nave [affondò|cn+].", "2024-03-01"),
    ],
)
def test_what_is_vague_or_has_no_such_event_gives_nothing(dated, lang, line, anchor):
    assert counted(dated(line, lang), anchor) == {}


def test_only_a_stated_date_is_counted_from_and_not_the_sentences_own(dated):
    def counts(line, *stated):
        document = dated(line)
        anchors = (Anchor("2024-03-11", timex=0, stated=own) for own in stated)
        events = [replace(event, anchors=(anchor,)) for event, anchor in zip(document.events, anchors, strict=True)]
        return bool(counted_from_events(document, events))

    line = "It [crashed|cn+] on {Monday|DATE}. He died {three days|DURATION} after the [crash|cn+]."
    assert counts(line, True, False)
    assert not counts(line, False, False)
    assert not counts(line.replace("crashed", "rained"), True, False)
    assert not counts("He died on {Monday|DATE}, {three days|DURATION} after the [crash|cn+].", True)


def test_the_story_goes_on_from_a_counted_date():
    line = "On {4 March 2024|DATE}. {Two days|DURATION} after the [vote|cn+] he left. {The next day|DATE} he fled."
    document = replace(parse_marked(line, "en", "test"), date="2024-03-13")
    first, _ = read_dates(document)
    known = [timex for timex, _ in counted(first, "2024-03-04").values()]
    assert [t.value for t in read_dates(document, known=known)[0].timexes] == ["2024-03-04", "2024-03-06", "2024-03-07"]
