"""Model-labelled sentences through the default model, whose spans are often partial. Never train on them.

A row gives the values of all of a sentence's expressions. The document's date is Wednesday 2024-03-13.
"""

import re

import pytest

ENGLISH = """
    The ship left port two weeks and three days ago. => 2024-02-25
    He resigned a year and two months ago. => 2023-01
    The lease was signed 1 year, 2 months and 3 days ago. => 2023-01-10
    The trial will start in two weeks and two days. => 2024-03-29
    We spoke two Fridays ago. => 2024-03-01
    The roof leaked three summers ago. => 2021-SU
    She called two nights ago. => 2024-03-11TNI
    It will open in three days' time. => 2024-03-16
    The plant closed in the fourth month of 2020. => 2020-04
    The tax will rise in the third month of next year. => 2025-03
    Sales fell in the last month of 2019. => 2019-12
    The rent will be paid on the 15th day of next month. => 2024-04-15
    The dam broke on the 100th day of 2020. => 2020-04-09
    They will meet in the second week of next year. => 2025-W02
    They met on the second to last Friday of January. => 2024-01-19
    He was hurt in the last week of the war. =>
    In May 30 people died. =>
    The name 2019-nCoV was dropped. =>
    He told Kamloops This Week that it failed. =>
    Protests grew later in June 2020. => 2020-06
    We met on the last weekend of July 2019 — July 27–28, 2019 — here. => 2019-W30-WE 2019-07-27 2019-07-28
    Temperatures will be in the 90s. =>
    She quit in the third month of the strike. =>
    The shop opened on the Monday after Christmas. => 2024-01-01
    He arrived on the eve of Thanksgiving. => 2023-11-22
    It snowed the week before Christmas. => 2023-W51
    The bus left yesterday at 20 minutes to 2pm. => 2024-03-12T13:40
    The alarm rang at ten minutes past four yesterday. => 2024-03-12T04:10
    He died yesterday at five minutes to midnight. => 2024-03-12T23:55
    We will leave tomorrow at a quarter to six pm. => 2024-03-14T17:45
    The server failed on 6 February 2024 at 09:15 -0800 and was restarted. => 2024-02-06T09:15-08:00
    The job ran on 1 March 2024 at 23:10 +0530 and failed. => 2024-03-01T23:10+05:30
    It was sent on Tue, 5 Mar 2024 16:02:11 -0500 by the clerk. => 2024-03-05T16:02:11-05:00
    The shop was open 09:15-10:00 only. => 2024-03-13T09:15 2024-03-13T10:00
    The abbey grew in the 12th and 13th centuries. => 11 12
    The town was sacked in the 9th, 10th and 11th centuries. => 08 09 10
    The wall was raised in the fifth or fourth century BC. => BC04 BC03
    The plant will open in the third or fourth quarter of 2025. => 2025-Q3 2025-Q4
    Profits fell in the first and second quarters of 2023. => 2023-Q1 2023-Q2
    The fire spread to the 12th and 13th floors. =>
    They marked the 25th anniversary of the ruling. =>
    The court sat on the 4th and 5th of March. => 2024-03-04 2024-03-05
    The coach left yesterday at four fifteen p.m. with forty people aboard. => 2024-03-12T16:15
    We will meet tomorrow at seven thirty p.m. in the hall. => 2024-03-14T19:30
    The train left yesterday at six oh five am. => 2024-03-12T06:05
    She called at eleven forty-five last night. => 2024-03-12T23:45
    The mill was sold on the ninth of May nineteen seventy-two. => 1972-05-09
    He was born in nineteen seventy-two and never left. => 1972
    The school opened in June nineteen oh five. => 1905-06
    They married on March third, twenty twenty-one. => 2021-03-03
    It closed in two thousand and five. => 2005
    The shop's website crashed on Black Friday 2019. => 2019-11-29
    Orders doubled on Cyber Monday. => 2023-11-27
    The church was full on Ash Wednesday. => 2024-02-14
    The bank was shut on Martin Luther King Day. => 2024-01-15
    The parade will be held on St Patrick's Day. => 2024-03-17
    Factories closed for Chinese New Year. => 2024-02-10
    Thirteen people died on Bloody Sunday. =>
    She won six states on Super Tuesday. =>
    Shares crashed on Black Monday. =>
    The pound collapsed on Meltdown Wednesday. =>
    The minister arrived in Boston Tuesday. => 2024-03-12
    The porter wished us good evening and took our bags. =>
    Good morning, everyone, and happy Friday. =>
    They wished us a merry Christmas. =>
    The report was written by Jan Erik Holm. =>
    April Jones and June Carter signed the letter. =>
    The bill was opposed by Theresa May. =>
    In May Smith resigned. => 2023-05
    The toll rose to 14 last month. => 2024-02
    Between 10 and 15 families were moved. =>
    The ferry carries about 1850 passengers. =>
    The mill closed on 13/03/2024. The owners sold the machines on 03/04/2024. => 2024-03-13 2024-04-03
    They met on Tuesday and next week they will sign. => 2024-03-12 2024-W12
    Prices rose over the last year. => P1Y
    This past week marked the opening. => 2024-W10
    The fire broke out in the early hours of Sunday morning. => 2024-03-10TMO
    Jackson is due in court on April 17. => 2024-04-17
    It failed a year ago last Friday. => 2023-03-08
    It failed ten years ago this month. => 2014-03
    He quit two years ago, in May. => 2022-05
    It was upgraded on 17. November 2020. => 2020-11-17
    Deaths rose to 17. November was worse. => 2023-11
    The log was printed 18.03.2023, 11:55. => 2023-03-18T11:55
    The API failed at 11:21a and came back at 12:28p. => 2024-03-13T11:21 2024-03-13T12:28
    The shop will be open from 4 to 9 tonight. => 2024-03-13T16:00 2024-03-13T21:00
    He arrived on 3 May 2010 and the next day he left. => 2010-05-03 2010-05-04
    Three years later, he refused the offer. => XXXX-XX-XX
    For three days last week, the court heard arguments. => P3D 2024-W10
    It sold 22 units in the past year and a half. => P1.5Y
    Tokyo is nine hours ahead. => PT9H
    The runner finished ten seconds back. => PT10S
    It can be between one and five million years old. =>
    They are about 50 thousand years old. =>
    They met on the third Friday of the trial. =>
    On the last night, he gave a long speech. =>
    She was elected at the 2010 BC Green Party meeting. =>
    Since day one, he has helped. =>
    It legalized terminations up to week 22 of a pregnancy. =>
    It confirmed five new deaths due to COVID-19 on the day. =>
    It happened on Orthodox Easter. =>
    It happened on Canadian Thanksgiving. =>
    As with all new year celebrations, there was food. =>
    The request took 30s and then 10s. =>
    See id. at 1413. =>
    The index closed at 1999. =>
"""
ITALIAN = """
    La nave è partita due settimane e tre giorni fa. => 2024-02-25
    Il cantiere chiuderà tra un anno e due mesi. => 2025-05
    La tassa salirà nel terzo mese del prossimo anno. => 2025-03
    Si sono visti il penultimo venerdì di gennaio. => 2024-01-19
    Il ponte è crollato la vigilia di Capodanno. => 2023-12-31
    È partito alla vigilia di Ferragosto. => 2023-08-14
    È tornato l'antivigilia di Natale. => 2023-12-23
    Il negozio riaprirà il lunedì dopo Pasqua. => 2024-04-01
    Il treno è partito ieri alle otto e venti. => 2024-03-12T08:20
    Il treno è partito ieri alle sette e trenta di sera. => 2024-03-12T19:30
    È arrivato ieri alle nove meno dieci. => 2024-03-12T08:50
    La scossa è avvenuta ieri a mezzogiorno e dieci. => 2024-03-12T12:10
    Il server si è fermato il 6 febbraio 2024 alle 09:15 -0800. => 2024-02-06T09:15-08:00
    L'abbazia crebbe tra il XII e il XIII secolo. => 11 12
    Il borgo fu distrutto nel quinto o quarto secolo a.C. dai Galli. => BC04 BC03
    La città fiorì nei secoli XIV e XV. => 13 14
    Gli utili sono calati nel primo e secondo trimestre del 2023. => 2023-Q1 2023-Q2
    È nato nel millenovecentosettantadue. => 1972
    Si sposarono il nove maggio duemilaventuno. => 2021-05-09
    La sfilata si è tenuta martedì grasso. => 2024-02-13
    Il sito è andato in tilt durante il Black Friday 2019. => 2019-11-29
    La messa si terrà la domenica delle Palme. => 2024-03-24
    La borsa crollò nel giovedì nero. =>
    Sono state sgomberate tra le 10 e le 15 famiglie. =>
    La piena ha trascinato tra le 25 e le 40 auto. =>
    Ospita dalle 8 alle 12 persone. =>
    Il museo è aperto dalle 8 alle 12. => 2024-03-13T08:00 2024-03-13T12:00
    Alle 15 parte il corteo. => 2024-03-13T15:00
    I morti sono saliti a 14 il mese scorso. => 2024-02
    Ci ha augurato buona sera ed è uscito. =>
    Buon Natale e buona domenica a tutti. =>
    Ha firmato la signora Domenica Russo. =>
    L'ufficio riaprirà lunedi dopo i lavori. => 2024-03-18
    Il sindaco ha firmato venerdi. => 2024-03-08
    Il cantiere aprirà dopo domani. => 2024-03-15
    È successo l'altroieri. => 2024-03-11
    Lo ha detto l'altro ieri. => 2024-03-11
    Partiremo sta sera. => 2024-03-13TEV
    Fuggì due giorni dopo la strage. => P2D
    Morì tre giorni dopo essere stato ricoverato. => P3D
    Arrivò il 3 maggio 2010. Due giorni dopo la strage di Capaci, fuggì. => 2010-05-03 P2D
    Arrivò il 3 maggio 2010. Due giorni dopo la nave affondò. => 2010-05-03 2010-05-05
    Arrivò il 3 maggio 2010 e il giorno dopo la polizia lo arrestò. => 2010-05-03 2010-05-04
    Arrivò il 3 maggio 2010. La sera prima aveva venduto la casa. => 2010-05-03 2010-05-02TEV
    Arrivò il 3 maggio 2010. Aveva pagato il 5 del mese precedente. => 2010-05-03 2010-04-05
    Fuggì all'indomani della strage. => P1D
    Fuggì la sera prima del matrimonio. =>
    Fuggì la notte dell'attacco. =>
    Nella notte tra sabato 30 e domenica 31 gennaio è morto il regista. => 2024-01-30TNI
    È morto nella notte tra il 31 gennaio e il 1° febbraio. => 2024-01-31TNI
    È morto nella notte tra il 31 dicembre e il 1° gennaio 2020. => 2019-12-31 2020-01-01
    È accaduto alle 2 della notte scorsa. => 2024-03-13T02:00
    È accaduto l'altra notte. => 2024-03-11TNI
    È stato arrestato questa mattina presto. => 2024-03-13TMO
    È accaduto tre anni fa, a marzo. => 2021-03
    Aprirà il 20 c.m. => 2024-03-20
    È successo due domeniche fa. => 2024-03-03
    Il mercato si tiene tutti i sabati. => XXXX-WXX-6
    Fino a quel momento nessuno aveva parlato. => PAST_REF
    Apre dal lunedì al venerdì. =>
    È accaduto a Pasqua ortodossa. =>
"""


@pytest.mark.parametrize(
    ("lang", "row"),
    [(lang, row.strip()) for lang, table in (("en", ENGLISH), ("it", ITALIAN)) for row in table.strip().splitlines()],
)
def test_values(analyzer, lang, row):
    text, _, expected = row.partition(" =>")
    assert [timex.value for timex in analyzer.analyze(text, lang=lang, date="2024-03-13").timexes] == expected.split()


WITH_ITS_ARTICLE = pytest.mark.xfail(strict=True, reason='the span takes "the", as the TimeML guidelines say')


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        pytest.param("en", "The wall was raised in the {fifth} or {fourth century BC}.", marks=WITH_ITS_ARTICLE),
        ("it", "L'ufficio riaprirà {lunedi} dopo i lavori."),
        ("en", "The coach left {yesterday at four fifteen p.m.} with forty people aboard."),
        ("en", "The shop's website crashed on {Black Friday 2019}."),
        ("en", "The ship left port {two weeks and three days ago}."),
        ("en", "The server failed on {6 February 2024 at 09:15 -0800} and was restarted."),
        pytest.param("en", "The plant closed in the {fourth month of 2020}.", marks=WITH_ITS_ARTICLE),
        pytest.param("en", "The plant will open in the {third} or {fourth quarter of 2025}.", marks=WITH_ITS_ARTICLE),
        ("en", "The mill was sold on {the ninth of May nineteen seventy-two}."),
        ("en", "The rent will be paid on {the 15th day of next month}."),
        ("en", "The bus left {yesterday at 20 minutes to 2pm}."),
        ("it", "Il cantiere aprirà {dopo domani}."),
        ("it", "I morti sono saliti a 14 {il mese scorso}."),
        ("en", "The mill closed on {13/03/2024}. The owners sold the machines on {03/04/2024}."),
    ],
)
def test_exact_spans(analyzer, lang, marked):
    document = analyzer.analyze(re.sub("[{}]", "", marked), lang=lang, date="2024-03-13")
    assert [timex.text for timex in document.timexes] == re.findall("{(.*?)}", marked)
