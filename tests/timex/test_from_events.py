"""A length that counts from an event is a duration, and a date once that event has one."""

from dataclasses import replace

import pytest

from factwhen.document import Anchor
from factwhen.timex.from_events import counted_from_events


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
        ("en", "He died {ten years|DURATION} after the end of the [war|cn+].", "1945-05", "ten years", "1955"),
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
        ("it", "Partì {pochi giorni|DURATION} dopo il [voto|cn+].", "2024-03-01"),
        ("it", "Piovve per {due giorni|DURATION} dopo il [voto|cn+].", "2024-03-01"),
        ("it", "{Due giorni dopo|DATE} la nave [affondò|cn+].", "2024-03-01"),
        ("it", "{Due giorni|DURATION} dopo la nave [affondò|cn+].", "2024-03-01"),
    ],
)
def test_what_is_vague_or_has_no_such_event_gives_nothing(dated, lang, line, anchor):
    assert counted(dated(line, lang), anchor) == {}
