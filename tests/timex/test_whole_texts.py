"""Model-labelled texts through the default model: which date a bare one is read from. Never train on them.

`{words=value}` must come out with that value, and ¶ is a line break.
"""

# ruff: noqa: E501
import re

import pytest

_MARK = re.compile(r"\{([^{}=]+)=([^{}]+)\}")

STORIES = """
    en 2025-06-20 On May 6, 2025, a storage node lost power at 03:10 UTC. Replication stalled. Queues grew. We paged the vendor. At {07:45 UTC=2025-05-06T07:45Z} we replaced the node.
    en 2024-04-18 The outage began on April 2, 2024. A certificate had expired. Nobody had been warned. An engineer renewed it at {16:20 UTC=2024-04-02T16:20Z}.
    en 2021-10-01 Our queue stopped on 14 September 2021. Nothing was lost.¶¶We looked for the cause. It was a bad key. The key was rotated at {11:05=2021-09-14T11:05}.
    en 2023-04-05 The jury returned its verdict yesterday. The fire broke out on July 2, 2017. On {July 3=2017-07-03}, inspectors sealed the warehouse.
    en 2020-02-11 The builder was fined on Monday. The balcony fell on 16 June 2015. On {20 June=2015-06-20} the city closed the block. Sentencing of the architect will follow in {April=2020-04}.
    en 2022-09-30 Smoke was noticed at {21:40=2022-09-12T21:40}. The hall was cleared. That was on 12 September 2022.
    it 2023-04-05 2 luglio 2017. Un incendio distrugge il deposito. Il {3 luglio=2017-07-03} si riunisce la giunta. L'inchiesta dovrebbe finire il {prossimo autunno=2023-FA}.
    it 2023-04-05 2 luglio 2017. Alle {21:10=2017-07-02T21:10}, un capannone della zona industriale, vicino alla ferrovia che collega il porto alla città, esplode. Il processo dovrebbe iniziare il prossimo ottobre.
    it 2019-11-20 Il 4 marzo 1933 lascia Torino. Arriverà a Parigi il {9 aprile=1933-04-09} e non tornerà più.
    it 2021-06-10 Il 3 maggio 2021 il portale si è bloccato. Le code sono cresciute. Abbiamo chiamato il fornitore. Alle {17:25=2021-05-03T17:25} il servizio è ripartito.
"""
LOGS = """
    en 2024-08-09 Everything below took place on 2024-08-05, and times are UTC.¶¶- {2024-08-04 22:10=2024-08-04T22:10Z}: the backup job crashed.¶- {03:15=2024-08-05T03:15Z}: the pager fired.¶- {03:40=2024-08-05T03:40Z}: Dana restarted the broker.
    en 2024-08-05 - {08:12 UTC=2024-08-05T08:12Z} – A ticket about slow search was opened¶- {09:30 UTC=2024-08-05T09:30Z} – The index was rebuilt
    en 2023-02-20 Date: 2023-02-07¶¶Date and Time in CET¶¶- 2023-01-30 16:00 The library was upgraded.¶- {09:10=2023-02-07T09:10+01:00} Logins failed.¶- {09:55=2023-02-07T09:55+01:00} The upgrade was undone.
    en 2022-05-30 ### 11 May 2022¶¶- {23:10=2022-05-11T23:10} The disk filled.¶- {0:25=2022-05-12T00:25} It was replaced.¶- {6:00=2022-05-12T06:00} Backups resumed.
    en 2022-05-30 It failed on {3 May 2022 at 10:00=2022-05-03T10:00}.¶¶We will store all timestamps in UTC.
    en 2022-05-30 It failed at {10:00 Central Standard Time on 3 July 2020=2020-07-03T10:00-06:00}.
    en 2022-05-30 All times in PST (UTC-7).¶¶May 3, 2022¶¶[{8:15=2022-05-03T08:15-07:00}] Builds hung.¶[{9:00 UTC=2022-05-03T09:00Z}] A vendor posted a notice.
    en 2022-05-30 Log for 3 May 2022¶¶{2140 hrs=2022-05-03T21:40} A neighbour telephones.¶{0015 hrs=2022-05-04T00:15} The suspect is booked.
    en 2022-05-30 - 2022-05-03 10:00 UTC The job began.¶- {10:20=2022-05-03T10:20Z} It failed.
    en 2022-05-30 The shop was robbed three times in Central Park at {10:20=2022-05-30T10:20}.
    it 2022-07-30 Cronologia del 12 luglio 2022 (orari in ora italiana)¶¶{22.50=2022-07-12T22:50+02:00} Salta la corrente.¶{00.35=2022-07-13T00:35+02:00} Riparte il quadro.
    it 2022-01-30 Data: 12 gennaio 2022¶Tutti gli orari sono UTC.¶¶- {ore 9,20=2022-01-12T09:20Z}: il disco si riempie.
"""
DIARIES = """
    en 2021-12-01 3 October 2021¶¶The roofer came {yesterday=2021-10-02}.¶¶9 October 2021¶¶He will be back {tomorrow=2021-10-10}.
    en 2021-12-01 [2021-11-02 10:14] kim: the invoice went out {yesterday=2021-11-01}¶[2021-11-05 08:30] lou: they paid {today=2021-11-05}
    it 2021-12-01 4 ottobre 2021¶¶{Ieri=2021-10-03} è venuto il perito.¶¶11 ottobre 2021¶¶{Domani=2021-10-12} firmo il contratto.
    en 2021-12-01 The lease was signed on 3 October 2019. The tenant left {yesterday=2021-11-30}.
"""
WEEKDAYS = """
    en 2024-05-15 Half of the villagers had been advised to leave over {the weekend=2024-W19-WE}, before the river rose on {Monday=2024-05-13}.
    en 2024-05-15 The guests were told to leave on {Sunday=2024-05-12}, and the hotel was demolished {yesterday=2024-05-14}.
    en 2024-05-15 Farmers were asked to move their cattle on {Saturday=2024-05-11}, and the dyke gave way on {Monday=2024-05-13}.
    en 2024-05-15 The guests will be told to leave on {Sunday=2024-05-19}.
    it 2024-05-15 Gli ospiti erano stati invitati a partire {domenica=2024-05-12}, e ieri l'albergo è stato demolito.
    it 2024-05-15 Il mercato riapre {sabato=2024-05-18}.
"""
SPANS = """
    en 2024-03-13 He was shot at {9 : 25 p . m . on Saturday=2024-03-09T21:25} .
    en 2024-03-13 It opened on {FEB . 2 , 2009=2009-02-02} .
    en 2024-03-13 Posted {11 / 30 / 09=2009-11-30}
    en 2024-03-13 It lasted from Mar 3 at {18:01=2024-03-03T18:01} to {Mar 5 at 22:21=2024-03-05T22:21}.
    en 2024-03-13 {Two days=P2D} prior to the hearing he fled. {The day=P1D} after the vote she quit.
    it 2024-02-05 Il tetto è crollato {la notte tra il 30 ed il 31=2024-01-30TNI}.
    it 2024-03-13 Si giocherà il {14=2024-09-14} e il {15 settembre=2024-09-15}.
    it 2024-03-20 È arrivato alle {tre di notte dell'8=2024-03-08T03:00}.
    it 2024-03-13 Fu un attore degli {anni cinquanta=195} e {sessanta=196}.
    it 2024-03-13 {1847=1847}¶¶Un medico scopre l'antisepsi.
"""


def rows(*tables):
    return [row.strip().split(" ", 2) for table in tables for row in table.strip().splitlines()]


@pytest.mark.parametrize(("lang", "date", "marked"), rows(STORIES, LOGS, DIARIES, WEEKDAYS, SPANS))
def test_values(analyzer, lang, date, marked):
    marked = marked.replace("¶", "\n")
    document = analyzer.analyze(_MARK.sub(r"\1", marked), lang=lang, date=date)
    for mark in _MARK.finditer(marked):
        end = len(_MARK.sub(r"\1", marked[: mark.end()]))
        found = [timex.value for timex in document.timexes if timex.start < end and end - len(mark[1]) < timex.end]
        assert found == [mark[2]], mark[1]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "The man, in his early 30s, was arrested."),
        ("en", "Both were in their late twenties."),
        ("en", "http : / / www . example . com / news / 2013 / 05 / 02 / storm - hits - coast"),
        ("en", "We upgraded the cluster from 1.27 to 1.28 without trouble."),
        ("en", "They opened a store at 1936 Eleventh Street."),
        ("en", "Day after day he worked."),
        ("it", "Fu ferito durante la seconda guerra mondiale."),
        ("it", "Sono intervenuti gli operatori del 118."),
        ("it", "3.9 Oggetto del contratto\n3.10 Obblighi del fornitore\n3.11 Penali"),
    ],
)
def test_what_only_looks_like_a_date(analyzer, lang, text):
    document = analyzer.analyze(text, lang=lang, date="2024-03-13")
    assert [timex.text for timex in document.timexes if timex.type.can_anchor] == []


def times_under(analyzer, heading):
    text = f"| {heading} | Chi | Nota |\n|---|---|---|\n| 21.50 | Neri | Camion |\n| 22.35 | Riva | Cancello |\n"
    return [timex.value for timex in analyzer.analyze(text, lang="it", date="2019-11-16").timexes]


def test_a_rows_first_cell_is_proposed_as_a_time_only_under_such_a_heading(analyzer):
    assert times_under(analyzer, "Ora") == ["2019-11-16T21:50", "2019-11-16T22:35"]
    assert "2019-11-16T21:50" not in times_under(analyzer, "Euro")


def test_a_column_of_prices_has_no_time(analyzer):
    assert times_under(analyzer, "Euro") == []
