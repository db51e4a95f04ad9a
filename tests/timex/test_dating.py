"""Values that depend on the event, on the other end of a range, or on the story."""

import pytest


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        ("en", "It [shut|cn+ @1] on {Friday|DATE}, and will [open|cf+ @2] on {Monday|DATE}.", "2024-03-08 2024-03-18"),
        ("en", "They [said|cn+] they will [pay|cf+] by {Monday|DATE}.", "2024-03-18"),
        ("en", "They will [mend|cf+] what has been broken since {Thursday|DATE}.", "2024-03-07"),
        ("en", "It [ran|cn+] from {3|DATE} to {7 June 2020|DATE}.", "2020-06-03 2020-06-07"),
        ("en", "It [ran|cn+] from {22 December|DATE} to {4 January 2020|DATE}.", "2019-12-22 2020-01-04"),
        (
            "en",
            "On {1 May 1901|DATE} it [sailed|cn+ @1]; {two days later|DATE} it [sank|cn+ @2].",
            "1901-05-01 1901-05-03",
        ),
        ("en", "In {1990|DATE}, as {a year earlier|DATE} and {a year later|DATE}, it [fell|cn+].", "1990 1989 1991"),
        ("en", "It [ran|cn+] from {June 3|DATE} to {7, 2020|DATE}.", "2020-06-03 2020-06-07"),
        ("it", "[Piovve|cn+] {il 3|DATE} e {il 4 giugno scorso|DATE}.", "2023-06-03 2023-06-04"),
        ("it", "{Ieri|DATE} il treno è [partito|cn+ @2] alle {15|TIME}.", "2024-03-12 2024-03-12T15:00"),
        ("en", "It [ran|cn+] from {22 December|DATE} to {4 January|DATE}.", "2023-12-22 2024-01-04"),
        ("en", "It will be [shut|cf+] from {1 March|DATE} to {20 March|DATE}.", "2024-03-01 2024-03-20"),
        ("en", "It will be [shut|cf+] from {28 December|DATE} to {2 January|DATE}.", "2024-12-28 2025-01-02"),
        ("en", "It [ran|cn+] from {November|DATE} to {February last year|DATE}.", "2022-11 2023-02"),
        ("en", "It [ran|cn+] {3-7 June 2020|DATE}.", "2020-06-03 2020-06-07"),
        ("en", "It [ran|cn+] {June 3–7, 2020|DATE}.", "2020-06-03 2020-06-07"),
        ("en", "It [ran|cn+] from {2020-01-05|DATE} on.", "2020-01-05"),
        ("en", "It [opens|cf+] from {five to six pm|TIME}.", "2024-03-13T17:00 2024-03-13T18:00"),
        ("en", "It [ran|cn+] in {1914-18|DATE}.", "1914 1918"),
        ("en", "It [ran|cn+] in {499-493|DATE} BC.", "BC0499 BC0493"),
        ("en", "A Boeing {737|DATE} [landed|cn+] on {Friday|DATE}.", "2024-03-08"),
        ("en", "In {711|DATE} they [landed|cn+].", "0711"),
        (
            "en",
            "On {3 May 1961|DATE} she [planned|cn+ @1] a [tour|cf+ @2] in {1962|DATE}. She [fell|cn+] on {9 May|DATE}.",
            "1961-05-03 1962 1961-05-09",
        ),
        ("en", "It [ran|cn+] from {264|DATE} to {241 BC|DATE}.", "BC0264 BC0241"),
        ("en", "They [struck|cn+] on {2|DATE}, {9|DATE} and {16 May 2015|DATE}.", "2015-05-02 2015-05-09 2015-05-16"),
        ("en", "We [meet|cf+] from {2|TIME} to {4 pm tomorrow|TIME}.", "2024-03-14T14:00 2024-03-14T16:00"),
        ("en", "It [rained|cn+] from {11 pm on Monday|TIME} to {2 am|TIME}.", "2024-03-11T23:00 2024-03-12T02:00"),
        ("it", "[Apre|cf+] {domani|DATE} dalle {9 alle 13|DATE}.", "2024-03-14 2024-03-14T09:00 2024-03-14T13:00"),
        ("it", "[Chiuderà|cf+] dall'{8|DATE} all'{11 giugno|DATE}.", "2024-06-08 2024-06-11"),
        ("en", "The bus did not [come|cn-] on {Thursday|DATE}.", "2024-03-07"),
        ("en", "The [results|cn+] are due on {Monday|DATE}.", "2024-03-18"),
        ("en", "The [attack|cn+ @1] on {Thursday|DATE} [hurt|cn+] two.", "2024-03-07"),
        ("en", "The [attack|cn+ @1] on {20 March|DATE} [hurt|cn+ @1] two.", "2023-03-20"),
        ("en", "The {April|DATE} [merger|cn+ @1] will [cut|cf+] costs.", "2024-04"),
        ("it", "Si [attende|cn+] l'[offerta|cn+ @1] di {fine aprile|DATE}.", "2024-04"),
        ("en", "They will [fight|cf+ @1] {Monday|DATE}'s [ruling|cn+].", "2024-03-11"),
        ("en", "He will [leave|cf+] on {Friday|DATE}, she [said|cn+ @1].", "2024-03-15"),
        ("en", "He will [leave|cf+], but on {Friday|DATE}, she [said|cn+ @1] no.", "2024-03-08"),
        ("en", "It was [planned|cn+] for early {April|DATE}.", "2024-04"),
        ("en", "She [ran|cn+ @1] it {in three hours|TIME}.", "PT3H"),
        ("en", "She will [run|cf+ @1] it {in three days|DATE}.", "2024-03-16"),
        ("en", "He was [seen|cn+ @1] {ten days before|DATE} the fire.", "P10D"),
        ("it", "Fu [visto|cn+ @1] {una settimana prima|DATE} dell'incendio.", "P1W"),
        ("en", "It ended {the nine-day|DATE} strike.", "P9D"),
        ("en", "It will [run|cf+] from {Monday|DATE} to {Friday|DATE}.", "2024-03-18 2024-03-22"),
        ("it", "È [durato|cn+] da {lunedì|DATE} a {venerdì|DATE}.", "2024-03-04 2024-03-08"),
        ("en", "It will [end|cf+ @1] {tonight at 1 am|TIME}.", "2024-03-14T01:00"),
        ("en", "It will [end|cf+ @1] {at 1 am tonight|TIME}.", "2024-03-14T01:00"),
        ("en", "It [burned|cn+ @1] {last night at 1:30 am|TIME}.", "2024-03-13T01:30"),
        ("en", "It [burned|cn+ @1] {last night at 11|TIME}.", "2024-03-12T23:00"),
        ("it", "È [partito|cn+ @1] {stanotte alle 2|TIME}.", "2024-03-13T02:00"),
        ("it", "È [partito|cn+ @1] {ieri alle 2 di notte|TIME}.", "2024-03-12T02:00"),
        ("it", "[Combatté|cn+] nel {'15|DATE}-{18|DATE}.", "2015 2018"),
        ("en", "It [ran|cn+] from {10 pm|TIME} to {2 am on Saturday|TIME}.", "2024-03-08T22:00 2024-03-09T02:00"),
        ("it", "[Chiuderà|cf+] dalle {22|TIME} alle {6 di sabato|TIME}.", "2024-03-15T22:00 2024-03-16T06:00"),
        (
            "en",
            "It [burned|cn+] at {2:49 am|TIME} ({7:49 UTC|TIME}) on {Monday|DATE}.",
            "2024-03-11T02:49 2024-03-11T07:49Z 2024-03-11",
        ),
        ("en", "He is [sentenced|cn+ @1] on {7 April|DATE}.", "2024-04-07"),
        ("en", "He was at [large|cf+ @1] until {7 February|DATE}.", "2024-02-07"),
        (
            "en",
            "He [won|cn+] on {Monday|DATE} as in {2023|DATE}, and [left|cn+] {the next day|DATE}.",
            "2024-03-11 2023 2024-03-12",
        ),
        ("en", "He [finished|cn+] in {3:45|TIME}.", ""),
        ("en", "She [ran|cn+ @1] it in {2:15 on Sunday|TIME}.", "2024-03-10"),
        ("en", "It was a sad {day|DATE}.", ""),
        ("en", "The ward was full on {Thursday|DATE}.", "2024-03-07"),
        ("it", "Il museo sarà gratuito {martedì|DATE}.", "2024-03-19"),
        ("en", "It [burned|cn+ @1] {yesterday|DATE}. At {3 pm|TIME} it [fell|cn+ @2].", "2024-03-12 2024-03-12T15:00"),
        (
            "en",
            "It [began|cn+ @1] at {9:40 pm on Monday|TIME}, and [ended|cn+ @2] {three hours later|TIME}.",
            "2024-03-11T21:40 2024-03-12T00:40",
        ),
    ],
)
def test_values_in_context(dated, lang, line, expected):
    assert [timex.value for timex in dated(line, lang).timexes] == expected.split()


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        (
            "en",
            "They [left|cn+ @1] on {3 May 1812|DATE}. On {14 June|DATE} they [met|cn+ @2].",
            "1812-05-03 1812-06-14",
        ),
        ("en", "They [left|cn+ @1] in {December 1812|DATE}. In {February|DATE} they [met|cn+ @2].", "1812-12 1813-02"),
        (
            "en",
            "In {June 1940|DATE} came the first [raid|cn+ @1] since {1918|DATE}. In {July|DATE} it [ended|cn+].",
            "1940-06 1918 1940-07",
        ),
        (
            "en",
            "It [fell|cn+ @1] on {9 May 1940|DATE}. By {the end of the year|DATE} all had [left|cn+].",
            "1940-05-09 1940",
        ),
        ("en", "He [sailed|cn+ @1] in {480 BC|DATE}. {Two years later|DATE} he [died|cn+ @2].", "BC0480 BC0478"),
        ("en", "He was [born|cn+ @1] in {3 BC|DATE}. {Five years later|DATE} they [left|cn+ @2].", "BC0003 0003"),
        ("en", "He [sailed|cn+ @1] in {480 BC|DATE}. In {August|DATE} he [fought|cn+ @2].", "BC0480 BC0480-08"),
        ("it", "[Partì|cn+ @1] nel {1848|DATE}. Nel {'59|DATE} [tornò|cn+ @2].", "1848 1859"),
        ("it", "[Partì|cn+ @1] {il 5 maggio 1860|DATE}. {L'11|DATE} [sbarcò|cn+ @2].", "1860-05-05 1860-05-11"),
        (
            "en",
            "It [began|cn+] in {1998|DATE}. In {January|DATE} it [shut|cn+ @2]. {Yesterday|DATE} it [burned|cn+ @3].",
            "1998 2024-01 2024-03-12",
        ),
        ("en", "It [opened|cn+ @1] in {May 1898|DATE}. It will [shut|cf+ @2] in {June|DATE}.", "1898-05 2024-06"),
        ("en", "It [opened|cn+ @1] in {May 2023|DATE}. In {January|DATE} it [shut|cn+ @2].", "2023-05 2024-01"),
    ],
)
def test_a_history_is_read_from_its_own_dates_and_news_from_the_day_of_writing(dated, lang, line, expected):
    assert [timex.value for timex in dated(line, lang).timexes] == expected.split()


def test_news_stays_news_whatever_its_background(dated):
    line = "On {Monday|DATE} he recalled {May 1988|DATE} and {July 1990|DATE}. In {January|DATE} he [left|cn+]."
    assert dated(line).timexes[-1].value == "2024-01"


def test_a_year_that_the_next_one_takes_back_is_an_aside(dated):
    line = "On {3 March 1875|DATE} they planned for {1877|DATE}. On {11 March|DATE} it fell. {1875|DATE} ended calmly."
    assert dated(line).timexes[2].value == "1875-03-11"


def test_a_history_needs_no_document_date(dated):
    document = dated("They [left|cn+ @1] on {3 May 1812|DATE}. In {June|DATE} they [met|cn+ @2].", date=None)
    assert [timex.value for timex in document.timexes] == ["1812-05-03", "1812-06"]


@pytest.mark.parametrize(
    ("date", "value", "earliest"),
    [
        ("2024-03-13T01:30:00+01:00", "2024-03-12T23:30+01:00", "2024-03-12T23:30:00+01:00"),
        ("2024-03-13T01:30:00", "2024-03-12T23:30", "2024-03-12T23:30:00+00:00"),
        ("2024-03-13", "2024-03-13", "2024-03-13T00:00:00+00:00"),
    ],
)
def test_hours_count_from_the_documents_time(dated, date, value, earliest):
    (timex,) = dated("It [fell|cn+ @1] {two hours ago|TIME}.", date=date).timexes
    assert (timex.value, timex.earliest.isoformat()) == (value, earliest)
