import re
from dataclasses import replace
from datetime import date, timedelta

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from factwhen import Document, Timex, TimexType
from factwhen.languages import LANGUAGES
from factwhen.timex.instants import bounds
from factwhen.timex.parser import parse
from factwhen.timex.periods import SECONDS_IN, Period, Unit
from factwhen.timex.ranges import resolve_range
from factwhen.timex.reading import read_dates
from factwhen.timex.resolution import Context, resolve

days = st.dates(date(1200, 1, 1), date(3000, 1, 1))
units = st.sampled_from([unit for unit in Unit if unit not in (*SECONDS_IN, Unit.WEEKEND)])


@given(days, units, st.integers(-9, 9))
def test_periods_tile_the_calendar(day, unit, count):
    period = Period.around(day, unit)
    assert period.start <= day <= period.end
    assert period.shifted(1).start == period.end + timedelta(days=1)
    assert period.shifted(count).shifted(-count) == period
    assert (period.shifted(count).value == period.value) == (count == 0)


@given(days, units | st.just(Unit.WEEKEND), st.booleans())
def test_a_value_reads_back_as_its_period(day, unit, before_christ):
    period = replace(Period.around(day, unit), before_christ=before_christ and unit.rank >= Unit.YEAR.rank)
    assert Period.of(period.value) == period


@given(days, units, st.integers(-9, 9))
def test_the_instants_of_neighbouring_periods_meet(day, unit, count):
    period = Period.around(day, unit).shifted(count)
    (first, last), (following, _) = bounds(period.value), bounds(period.shifted(1).value)
    assert first < last == following - timedelta(seconds=1)


@given(days, st.integers(1, 999), st.sampled_from([("en", "{} days ago", -1), ("it", "tra {} giorni", 1)]))
def test_an_offset_in_days_is_that_many_days(today, count, wording):
    lang, words, sign = wording
    found = resolve(parse(words.format(count), LANGUAGES[lang], TimexType.DATE), Context(today=today))
    assert found.value == (today + timedelta(days=sign * count)).isoformat()


@given(days, days, st.integers(0, 200), st.sampled_from([-1, 0, 1]))
def test_a_range_without_years_keeps_its_length(today, start, length, direction):
    ends = [
        parse(f"{day.day} {day:%B}", LANGUAGES["en"], TimexType.DATE) for day in (start, start + timedelta(days=length))
    ]
    assume(all((op.month, op.day) != (2, 29) for (op,) in ends))
    first, last = resolve_range(*ends, Context(today=today, direction=direction))
    assert abs((last.period.start - first.period.start).days - length) <= 1  # a leap day may come or go


@given(days, st.integers(0, 6))
def test_last_weekday_is_within_the_seven_days_before(today, weekday):
    name = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"][weekday]
    found = resolve(parse(f"last {name}", LANGUAGES["en"], TimexType.DATE), Context(today=today)).period.start
    assert found.weekday() == weekday
    assert 1 <= (today - found).days <= 7


VALUE = re.compile(
    r"(PAST|PRESENT|FUTURE)_REF|P([\d.X]+[YMWD])*(T([\d.X]+[HMS])+)?|(BC)?\d{2,4}"
    r"|((BC)?\d{4}|XXXX)-(W\d\d(-WE)?|WXX-\d|SP|SU|FA|WI|(H|Q|Qu|B)\d|[\dX]{2}(-[\dX]{2})?)"
    r"(T(\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?|[A-Z]{2}))?"
)


@st.composite
def word_salads(draw):
    lang = draw(st.sampled_from(list(LANGUAGES)))
    phrases = [phrase for phrases in LANGUAGES[lang].lexicon.entries.values() for phrase in phrases.split(",")]
    words = (
        st.sampled_from(phrases) | st.text("0123456789", min_size=1, max_size=4) | st.text("0129/-.:,'", max_size=10)
    )
    return lang, " ".join(draw(st.lists(words | st.text(max_size=4), max_size=5)))


@settings(max_examples=1500)
@given(word_salads(), st.sampled_from(TimexType), st.none() | st.dates(), st.integers(-1, 1))
def test_any_words_give_a_well_formed_value_or_none(salad, kind, today, direction):
    lang, text = salad
    resolved = resolve(parse(text, LANGUAGES[lang], kind), Context(today=today, direction=direction))
    assert resolved is None or VALUE.fullmatch(resolved.value)


@settings(max_examples=500)
@given(
    st.lists(st.tuples(word_salads(), st.sampled_from(TimexType), st.sampled_from([" ", " to ", "-", ", ", ". "]))),
    st.none() | st.dates() | st.datetimes(),
)
def test_any_run_of_expressions_gives_ordered_spans_with_well_formed_values(parts, written):
    text, timexes = "", []
    for (_, words), kind, gap in parts[:5]:
        timexes.append(Timex(len(text), len(text) + len(words), words, type=kind))
        text += words + gap
    lang = parts[0][0][0] if parts else "en"
    document = Document(text, lang=lang, date=written and written.isoformat()[:19], timexes=tuple(timexes))
    reached = 0
    for timex in read_dates(document)[0].timexes:
        assert reached <= timex.start < timex.end
        assert text[timex.start : timex.end] == timex.text
        assert VALUE.fullmatch(timex.value)
        assert not (timex.earliest and timex.latest) or timex.earliest <= timex.latest
        reached = timex.end
