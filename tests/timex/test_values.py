"""A rule's test is a row: the expression, the type that the model saw, and its value."""

from datetime import date

import pytest

from factwhen import TimexType
from factwhen.languages import LANGUAGES
from factwhen.timex.feasts import day_of
from factwhen.timex.operations import Holiday
from factwhen.timex.parser import parse
from factwhen.timex.periods import Period, Unit
from factwhen.timex.resolution import Context, resolve

WEDNESDAY = date(2024, 3, 13)


def value(text, lang, kind="DATE", today=WEDNESDAY, **context):
    resolved = resolve(parse(text, LANGUAGES[lang], TimexType(kind)), Context(today=today, **context))
    return resolved and resolved.value


def rows(lang, kind, table):
    return [(lang, kind, *(cell.strip() for cell in row.split("=>"))) for row in table.strip().splitlines()]


ROWS = [
    *rows("en", "DATE", """
        March 5, 1946 => 1946-03-05
        the 2nd day of April, 2010 => 2010-04-02
        nineteen fifty-six => 1956
        week 12 => 2024-W12
        week 53 of 2020 => 2020-W53
        2021-W01 => 2021-W01
        the first week of 2021 => 2021-W01
        the last week of 2020 => 2020-W53
        the week of 4 March => 2024-W10
        the last day of 2019 => 2019-12-31
        the first Monday of 2024 => 2024-01-01
        the second Tuesday of next month => 2024-04-09
        the third Friday in June next year => 2025-06-20
        a week from today => 2024-03-20
        a year ago today => 2023-03-13
        the Friday before last => 2024-03-01
        the month after next => 2024-05
        Q3 23 => 2023-Q3
        the latter half of 2008 => 2008-H2
        the second half of June => 2024-06
        the 470s BC => BC047
        15 March 44 BC => BC0044-03-15
        Saturday 16 September => 2023-09-16
        5 March 1946 => 1946-03-05
        the twenty-first of June 2001 => 2001-06-21
        Tuesday, Nov. 7th, 2023 => 2023-11-07
        27-Aug-2019 => 2019-08-27
        28FEB23 => 2023-02-28
        2020-04-09 => 2020-04-09
        7/8/07 => 2007-07-08
        19/05/2019 => 2019-05-19
        01.06.2025 => 2025-06-01
        03/2016 => 2016-03
        October 1921 => 1921-10
        1874 => 1874
        '74 => 1974
        410 BC => BC0410
        AD 383 => 0383
        the late 1980s => 198
        the '90s => 199
        the early nineties => 199
        the nineteenth century => 18
        today => 2024-03-13
        earlier today => 2024-03-13
        the day before yesterday => 2024-03-11
        last week => 2024-W10
        early next month => 2024-04
        later this year => 2024
        the end of the year => 2024
        last quarter => 2023-Q4
        the third quarter of last year => 2023-Q3
        the last quarter of 2019 => 2019-Q4
        the first nine months of 2019 => 2019
        3Q 2023 => 2023-Q3
        H1 2024 => 2024-H1
        FY23 => 2023
        March '24 => 2024-03
        2011-12 => 2011
        earlier Wednesday => 2024-03-13
        earlier in March => 2024-03
        the year before last => 2022
        the last day of February => 2024-02-29
        the last day of the month => 2024-03-31
        the day after Christmas => 2023-12-26
        two weeks from tomorrow => 2024-03-28
        Memorial Day => 2024-05-27
        a Monday in 2019 => 2019
        Q3 2021 => 2021-Q3
        the second half of next year => 2025-H2
        this weekend => 2024-W11-WE
        last weekend => 2024-W10-WE
        last summer => 2023-SU
        last winter => 2023-WI
        the spring of 1921 => 1921-SP
        last Wednesday => 2024-03-06
        next Wednesday => 2024-03-20
        Friday last week => 2024-03-08
        last March => 2023-03
        next May => 2024-05
        the last Friday of March => 2024-03-29
        the first week of June => 2024-W23
        the 3rd of next month => 2024-04-03
        two days ago => 2024-03-11
        a fortnight ago => 2024-W09
        twenty-five years ago => 1999
        a decade ago => 2014
        two and a half years ago => 2021-09
        in six weeks => 2024-W17
        two years from now => 2026
        a few weeks ago => PAST_REF
        right now => PRESENT_REF
        the near future => FUTURE_REF
        Christmas Eve 2001 => 2001-12-24
        Good Friday => 2024-03-29
        last Thanksgiving => 2023-11-23
        two weeks and three days ago => 2024-02-25
        a year, two months and 3 days ago => 2023-01-10
        in a year and two months => 2025-05
        two weeks and a day after Christmas => 2024-01-09
        in two and a half years => 2026-09
        a week's time => 2024-W12
        two Fridays ago => 2024-03-01
        three summers ago => 2021-SU
        the summer before last => 2022-SU
        the day before last Tuesday => 2024-03-11
        the second Monday after Easter => 2024-04-08
        the week after Easter => 2024-W14
        the weekend before Christmas => 2023-W51-WE
        the eve of 4 July 2020 => 2020-07-03
        Thanksgiving eve 2020 => 2020-11-25
        the third month of next year => 2025-03
        the penultimate day of February => 2024-02-28
        the 60th day of 2023 => 2023-03-01
        the 12th week of next year => 2025-W12
        the third Monday of 2024 => 2024-01-15
        the first three months of 2019 => 2019-Q1
        the last six months of 2019 => 2019-H2
        the last few days of March => 2024-03
        the second half of the 1980s => 198
        the 13th centuries => 12
        the nineteen sixties => 196
        May nineteen nineteen seventy-two => 1972-05-19
        nineteen oh five => 1905
        ten sixty-six => 1066
        the 2014 fiscal year => 2014
        Tuesday the 12th => 2024-03-12
        the 14th last month => 2024-02-14
        this past week => 2024-W10
        the same period of 2019 => 2019
        more than two years ago => 2022
        two or three days ago => PAST_REF
        Black Friday 2019 => 2019-11-29
        Ash Wednesday 2023 => 2023-02-22
        Christmas week 2020 => 2020-W52
        Labor Day 1700 => XXXX-XX-XX
        31 February 2020 => XXXX-XX-XX
    """),
    *rows("en", "TIME", """
        seven thirty p.m. => 2024-03-13T19:30
        six oh five am => 2024-03-13T06:05
        730pm => 2024-03-13T19:30
        12 noon => 2024-03-13T12:00
        half seven => 2024-03-13T07:30
        20 minutes to 2pm => 2024-03-13T13:40
        25 to 3 pm => 2024-03-13T14:35
        ten minutes past midnight => 2024-03-13T00:10
        two hours before 1 am on 5 March => 2024-03-04T23:00
        09:15 -0800 => 2024-03-13T09:15-08:00
        9:15 pm -05:00 => 2024-03-13T21:15-05:00
        01:19 hrs => 2024-03-13T01:19
        two nights ago => 2024-03-11TNI
        the night before Christmas => 2023-12-24TNI
        the early hours of Tuesday morning => 2024-03-12TMO
        six thirty pm => 2024-03-13T18:30
        9-11 am => 2024-03-13T09:00
        earlier this morning => 2024-03-13TMO
        shortly after 2 pm => 2024-03-13T14:00
        6:25 PM => 2024-03-13T18:25
        12 a.m. => 2024-03-13T00:00
        9am tomorrow => 2024-03-14T09:00
        10 p.m. on 15 December 2020 => 2020-12-15T22:00
        Dec. 3, 9 pm => 2023-12-03T21:00
        noon yesterday => 2024-03-12T12:00
        ten past four => 2024-03-13T04:10
        quarter to nine => 2024-03-13T08:45
        about half past six => 2024-03-13T06:30
        11 o'clock => 2024-03-13T11:00
        6:25 PM EST => 2024-03-13T18:25-05:00
        9 am ET on 1 July 2024 => 2024-07-01T09:00-04:00
        9 am ET on 1 January 2024 => 2024-01-01T09:00-05:00
        14:00 UTC+5:30 => 2024-03-13T14:00+05:30
        14:00 local time => 2024-03-13T14:00
        2017-08-30T22:15:07+02:00 => 2017-08-30T22:15:07+02:00
        2017-08-30T22:15:07.250Z => 2017-08-30T22:15:07Z
        2017-08-30T22:15-05:00 => 2017-08-30T22:15-05:00
        six thirty tomorrow evening => 2024-03-14T18:30
        0347 GMT => 2024-03-13T03:47Z
        4 in the afternoon => 2024-03-13T16:00
        2020-11-03T09:14:00 => 2020-11-03T09:14:00
        this morning => 2024-03-13TMO
        last night => 2024-03-12TNI
        the night of 17 August 1888 => 1888-08-17TNI
    """),
    *rows("en", "DURATION", """
        three business days => P3D
        three long years => P3Y
        a few weeks later => PXW
        the last year => P1Y
        0.004 days => P0.004D
        2-3 weeks => P3W
        two to three weeks => P3W
        a quarter of an hour => PT15M
        one night => P1D
        three days => P3D
        the past 20 years => P20Y
        the past year => P1Y
        five-hour => PT5H
        in six years => P6Y
        several months => PXM
        an hour and a half => PT1.5H
        two centuries => P200Y
    """),
    *rows("en", "SET", """
        daily => P1D
        Tuesday afternoons => XXXX-WXX-2TAF
        every two weeks => P2W
        every Monday => XXXX-WXX-1
    """),
    *rows("it", "DATE", """
        la settimana 12 del 2023 => 2023-W12
        la dodicesima settimana del 2023 => 2023-W12
        gli anni Venti del Novecento => 192
        l'ultimo giorno del 2019 => 2019-12-31
        il weekend di Pasqua => 2024-W13-WE
        il 21 ottobre 2022 => 2022-10-21
        il 1° marzo 1994 => 1994-03-01
        il primo maggio => 2024-05-01
        il ventitré aprile => 2024-04-23
        Il 22 luglio del 92 => 1992-07-22
        31 dicembre 85 => 1985-12-31
        domenica 19/05/19 => 2019-05-19
        03/04/2024 => 2024-04-03
        12-GEN-2023 => 2023-01-12
        mar 16 aprile => 2024-04-16
        primi mesi del 1986 => 1986
        stesso periodo dell'anno passato => 2023
        i primi di marzo => 2024-03
        il 15 del mese prossimo => 2024-04-15
        l'ultimo dell'anno => 2023-12-31
        l'11 aprile => 2024-04-11
        il '900 => 19
        due giorni prima di Natale => 2023-12-23
        marzo '92 => 1992-03
        44 a.C. => BC0044
        XII secolo => 11
        il Trecento => 13
        anni Ottanta => 198
        anni '70 => 197
        ieri => 2024-03-12
        l’altro ieri => 2024-03-11
        dopodomani => 2024-03-15
        l’anno scorso => 2023
        quest' anno => 2024
        la settimana prossima => 2024-W12
        fine mese => 2024-03
        il mese di febbraio => 2024-02
        scorso mese di marzo => 2023-03
        giugno dello scorso anno => 2023-06
        il 7 luglio u.s. => 2023-07-07
        venerdi' scorso => 2024-03-08
        lunedì prossimo => 2024-03-18
        primo trimestre 1994 => 1994-Q1
        la prima metà del 2021 => 2021-H1
        primo quadrimestre del 94 => 1994-Qu1
        l'ultima domenica di febbraio => 2024-02-25
        lo scorso fine settimana => 2024-W10-WE
        l'estate scorsa => 2023-SU
        tre giorni fa => 2024-03-10
        vent'anni fa => 2004
        un anno e mezzo fa => 2022-09
        tra sei mesi => 2024-09
        la vigilia di Capodanno => 2023-12-31
        martedì grasso => 2024-02-13
        tra un anno e due mesi => 2025-05
        il penultimo venerdì di marzo => 2024-03-22
        lo scorso 5 marzo 2023 => 2023-03-05
        dopo domani => 2024-03-15
        l'altroieri => 2024-03-11
        millenovecentosettantadue => 1972
        Pasquetta => 2024-04-01
        lo scorso Natale => 2023-12-25
        ora => PRESENT_REF
        qualche giorno fa => PAST_REF
    """),
    *rows("it", "TIME", """
        domani alle 15.45 => 2024-03-14T15:45
        16 ora italiana di ieri => 2024-03-12T16:00+01:00
        primo pomeriggio => 2024-03-13TAF
        prima serata => 2024-03-13TEV
        prime ore del mattino => 2024-03-13TMO
        poco prima delle 8 => 2024-03-13T08:00
        poco dopo le 20 => 2024-03-13T20:00
        la sera prima => 2024-03-12TEV
        sabato 16 alle 21 => 2024-03-16T21:00
        sabato 16 sera => 2024-03-16TEV
        la notte tra il 5 e il 6 marzo => 2024-03-05TNI
        un quarto alle otto => 2024-03-13T07:45
        mezzogiorno e dieci => 2024-03-13T12:10
        alle otto e venti minuti => 2024-03-13T08:20
        sette e trenta di sera => 2024-03-13T19:30
        21,30 => 2024-03-13T21:30
        otto e mezza => 2024-03-13T08:30
        11 e 30 => 2024-03-13T11:30
        ieri alle otto meno un quarto => 2024-03-12T07:45
        le sette di sera => 2024-03-13T19:00
        stasera alle 9 => 2024-03-13T21:00
        ore 20 del 3 agosto 1990 => 1990-08-03T20:00
        tarda serata di ieri => 2024-03-12TEV
        stamattina => 2024-03-13TMO
        la scorsa notte => 2024-03-12TNI
    """),
    *rows("it", "DURATION", """
        un mese => P1M
        ultimi tre mesi => P3M
        prossimi giorni => PXD
        mezz'ora => PT30M
        sei anni e quattro mesi => P6Y4M
    """),
    *rows("it", "SET", """
        tutti i giorni => P1D
        ogni venerdì => XXXX-WXX-5
    """),
]  # fmt: skip


@pytest.mark.parametrize(("lang", "kind", "text", "expected"), ROWS)
def test_value(lang, kind, text, expected):
    assert value(text, lang, kind) == expected


@pytest.mark.parametrize(
    ("text", "direction", "expected"),
    [
        ("Friday", -1, "2024-03-08"),
        ("Monday", 1, "2024-03-18"),
        ("Wednesday", -1, "2024-03-13"),
        ("Friday", 0, "2024-03-15"),
        ("April", -1, "2023-04"),
        ("April", 0, "2024-04"),
        ("August", -1, "2023-08"),
        ("29 February", 1, "2028-02-29"),
    ],
)
def test_direction(text, direction, expected):
    assert value(text, "en", direction=direction) == expected


@pytest.mark.parametrize(
    ("text", "lang", "earlier", "expected"),
    [
        ("two days later", "en", Period(Unit.DAY, date(1900, 2, 27)), "1900-03-01"),
        ("the next morning", "en", Period(Unit.DAY, date(1900, 2, 27)), "1900-02-28TMO"),
        ("the following July", "en", Period(Unit.MONTH, date(1900, 9, 1)), "1901-07"),
        ("a year earlier", "en", Period(Unit.QUARTER, date(2023, 10, 1)), "2022-Q4"),
        ("due anni dopo", "it", Period(Unit.YEAR, date(1874, 1, 1)), "1876"),
        ("l'anno precedente", "it", Period(Unit.MONTH, date(1991, 5, 1)), "1990"),
        ("two days later", "en", Period(Unit.YEAR, date(1874, 1, 1)), "XXXX-XX-XX"),
    ],
)
def test_counting_from_an_earlier_date(text, lang, earlier, expected):
    assert value(text, lang, earlier=earlier) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("yesterday", "XXXX-XX-XX"), ("last year", "XXXX-XX-XX"), ("5 March", "XXXX-03-05"), ("May 2001", "2001-05")],
)
def test_without_a_document_date(text, expected):
    assert value(text, "en", today=None) == expected


@pytest.mark.parametrize("kind", ["DATE", "TIME", "DURATION"])
@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("sabato 07/11/20 alle 15", "it", "2020-11-07T15:00"),
        ("May 5, '98 at 3 pm", "en", "1998-05-05T15:00"),
        ("the week of 5/3/19", "en", "2019-W18"),
    ],
)
def test_a_two_digit_year_counts_whatever_type_the_model_saw(text, lang, kind, expected):
    assert value(text, lang, kind) == expected


def test_a_week_belongs_to_its_iso_year():
    assert value("last week", "en", today=date(2021, 1, 6)) == "2020-W53"


@pytest.mark.parametrize(
    "text", ["20190412", "the", "Election Day", "the first year", "40 candles", "banana", "", "44/55/66", "9" * 5000]
)
def test_no_time_at_all(text):
    assert value(text, "en") is None


@pytest.mark.parametrize("kind", ["DATE", "TIME"])
@pytest.mark.parametrize(
    "text",
    [
        "Bloody Sunday",
        "the third month",
        "the first decade of the 21st century",
        "the fifth month of the quarter",
        "today or tomorrow",
        "3 pm in March",
        "two days three weeks ago",
        "45 March 2020",
        "the week after the week after Easter",
        "10% in May",
    ],
)
def test_what_cannot_all_be_read_has_no_value(text, kind):
    assert value(text, "en", kind) is None


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_library_knows_every_movable_holiday_of_a_lexicon(lang):
    language = LANGUAGES[lang]
    names = [names.split(",")[0] for meaning, names in language.lexicon.entries.items() if "feast=" in meaning]
    movable = [op for name in names for op in parse(name, language, TimexType.DATE) if isinstance(op, Holiday)]
    assert len(movable) >= 5
    assert {day_of(holiday, 2023).year for holiday in movable} == {2023}
