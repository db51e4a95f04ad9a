import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factwhen import Anchor, Document, Timex
from factwhen.chronology.spoken_dates import spoken, spoken_date


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("2024-03-11", "11 March 2024"),
        ("2024-03-11TEV", "11 March 2024, evening"),
        ("2024-03-11T14:05Z", "11 March 2024, 14:05 UTC"),
        ("2024-03-11T14:05:09-05:00", "11 March 2024, 14:05:09 UTC-05:00"),
        ("2024-03-11T09", "11 March 2024, 09:00"),
        ("2024-03-11TXX:XX", "11 March 2024"),
        ("2024-W10", "week of 4 March 2024"),
        ("2020-W01", "week of 30 December 2019"),
        ("2024-W10-WE", "weekend of 9 March 2024"),
        ("2024-03", "March 2024"),
        ("2024-SP", "spring 2024"),
        ("1999-WI", "winter 1999–00"),
        ("2021-Q3", "third quarter of 2021"),
        ("2021-H2", "second half of 2021"),
        ("2021-Qu2", "May–August 2021"),
        ("2021-B1", "January–February 2021"),
        ("2024", "2024"),
        ("0079", "AD 79"),
        ("199", "the 1990s"),
        ("199X", "the 1990s"),
        ("190", "1900–1909"),
        ("11", "the 12th century"),
        ("20", "the 21st century"),
        ("02", "the 3rd century AD"),
        ("BC0044", "44 BC"),
        ("BC0044-03-15", "15 March 44 BC"),
        ("BC004", "the 40s BC"),
        ("BC04", "the 5th century BC"),
        ("XXXX-02-29", "29 February (year unknown)"),
        ("XXXX-03-11TMO", "11 March, morning (year unknown)"),
        ("XXXX-03", "March (year unknown)"),
        ("XXXX-WI", "winter (year unknown)"),
        ("XXXX-Q1", "first quarter (year unknown)"),
        ("XXXX-W12", "week 12 (year unknown)"),
        ("XXXX-XX-22", "the 22nd (month unknown)"),
        ("XXXX-WXX-5", "a Friday (date unknown)"),
        ("2024-XX-XX", "2024 (day unknown)"),
        ("2024-03-XX", "March 2024 (day unknown)"),
        ("XXXX-XX-XXT14:05Z", "14:05 UTC (day unknown)"),
    ],
)
def test_a_value_in_words(value, words):
    assert spoken(value).words == words


@pytest.mark.parametrize(
    ("value", "phrase"),
    [("2024-03-11", "on 11 March 2024"), ("2024-W10", "in the week of 4 March 2024"), ("199", "in the 1990s")],
)
def test_each_has_its_preposition(value, phrase):
    assert spoken(value).as_phrase == phrase


@pytest.mark.parametrize(
    ("text", "lang", "value", "words"),
    [
        ("Recently", "en", "PAST_REF", "recently (as of 13 March 2024)"),
        ("presto", "it", "FUTURE_REF", "in the future (as of 13 March 2024)"),
        ("last\nFriday", "en", "XXXX-XX-XX", "“last Friday” (date unknown)"),
        ("three days", "en", "P3D", "“three days” (date unknown)"),
    ],
)
def test_the_text_speaks_where_the_value_cannot(text, lang, value, words):
    document = Document(text, lang=lang, date="2024-03-13T09:30", timexes=(Timex(0, len(text), text, value=value),))
    assert spoken_date(Anchor(value, timex=0), document, 0).words == words


@given(
    st.from_regex(
        r"(BC)?[0129X]{2,4}(-(W|Q|H|SP|WI)?[013X]{0,2}(-(WE|[013X]{1,2}))?)?(T(EV|10:30Z|XX))?", fullmatch=True
    )
)
def test_no_value_shows_raw(value):
    assert not re.search(r"X|\d-|T\d|TEV|W\d", spoken_date(Anchor(value), Document(""), 0).words)
