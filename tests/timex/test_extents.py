import pytest

from factwhen import Timex, TimexType
from factwhen.languages import LANGUAGES
from factwhen.timex.extents import mend_extents
from factwhen.timex.proposals import proposed


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        ("it", "Partì {il 3|DATE} {marzo|DATE} {1992 .|DATE}", ["il 3 marzo 1992"]),
        ("it", "Partì nella {tarda sera|TIME} di {ieri|DATE}.", ["tarda sera di ieri"]),
        ("it", "Partì {l'anno|DATE} scorso.", ["l'anno scorso"]),
        ("it", "Dal 17 {maggio|DATE} piove.", ["17 maggio"]),
        ("it", "Partì nell{' ottobre|DATE} buio.", ["ottobre"]),
        ("en", "It left {two days|DATE} ago.", ["two days ago"]),
        ("en", "It left on {19/05|DATE}/2019.", ["19/05/2019"]),
        ("en", "It left {Thursday|DATE}, {April 6|DATE}.", ["Thursday, April 6"]),
        ("en", "It rose {Monday|DATE}, {Tuesday|DATE} and {Friday|DATE}.", ["Monday", "Tuesday", "Friday"]),
        ("en", "They said {Monday|DATE} {last year|DATE} was hard.", ["Monday", "last year"]),
        ("en", "It opened in {1998|DATE}. {Yesterday|DATE} it shut.", ["1998", "Yesterday"]),
        ("en", "It opened in {May|DATE}. {2019|DATE} was hard.", ["May", "2019"]),
        ("en", "It opened on {Feb|DATE}. {27|DATE}.", ["Feb. 27"]),
        ("it", "Chiuso nel {2019|DATE}, {domani|DATE} riapre.", ["2019", "domani"]),
        ("en", "The vote on {June 5|DATE} may fail.", ["June 5"]),
        ("it", "Da {due anni|DURATION} fa il medico.", ["due anni"]),
        ("it", "{Domenica|DATE} ultima giornata.", ["Domenica"]),
        ("en", "It ran {1990|DATE}-{1995|DATE}.", ["1990", "1995"]),
        ("en", "They met on {Friday|DATE} next to the gate.", ["Friday"]),
        ("en", "It was on the last {Sunday|DATE} of {March 2021|DATE}.", ["last Sunday of March 2021"]),
        ("en", "It came {two days|DURATION} before {Christmas|DATE}.", ["two days before Christmas"]),
        ("en", "It came {ten days|DURATION} before the vote.", ["ten days"]),
        ("en", "It came {the day before|DATE} {yesterday|DATE}.", ["the day before yesterday"]),
        ("en", "It came at {4|TIME} in {the afternoon|TIME}.", ["4 in the afternoon"]),
        ("en", "On {Monday|DATE} 3 people left.", ["Monday"]),
        ("en", "On {7 February|DATE}, forty-nine jets left.", ["7 February"]),
        ("en", "They said that {March|DATE} was dry.", ["March"]),
        ("en", "In {2019|DATE}, {March|DATE} was dry.", ["2019", "March"]),
        ("en", "It was {30 June 2010.|DATE} {The next morning|TIME} we left.", ["30 June 2010", "The next morning"]),
        ("it", "Si farà fra {tre giorni|DURATION}.", ["fra tre giorni"]),
        ("en", "It will reopen in {two weeks|DURATION}.", ["in two weeks"]),
        ("en", "Results are due in {a fortnight|DURATION}.", ["in a fortnight"]),
        ("en", "She ran it in {three hours|DURATION}.", ["three hours"]),
        ("en", "It will be the hottest summer in {ten years|DURATION}.", ["ten years"]),
        ("en", "It will grow in {the next two years|DURATION}.", ["the next two years"]),
        ("it", "Lo costruiranno in {due anni|DURATION}.", ["due anni"]),
        ("en", "The {august|DATE} body met.", []),
        ("en", "see you in {august|DATE}", ["august"]),
        ("en", "They {march|DATE} on the capital.", []),
        ("it", "Tu {sei|TIME} qui.", []),
        ("it", "Parte alle {sei|TIME}.", ["sei"]),
        ("it", "Si applica la {104/1992|DATE}.", []),
        ("it", "Si applica la legge {5/1992|DATE}.", []),
        ("it", "Scade nel {05/2027|DATE}.", ["05/2027"]),
        ("en", "It cites (EU) {2016/679|DATE}.", []),
        ("en", "It lasted until {the fall|DATE} of Budapest.", []),
        ("en", "It lasted until {the fall|DATE} of 1944.", ["the fall of 1944"]),
        ("en", "It will {start at 3 pm on Saturday|TIME}.", ["3 pm on Saturday"]),
        ("en", "Go to room {2015|DATE}.", []),
        ("en", "Read the {Sunday|DATE} Times.", []),
        ("en", "Ping {10.12.20|DATE}.15 again.", []),
        ("it", "Abita in via {XX Settembre|DATE}.", []),
        ("it", "Prenderà il via {il 20 settembre|DATE}.", ["il 20 settembre"]),
        ("it", "Andrà via {domani|DATE}.", ["domani"]),
        ("en", "It left {two weeks|DURATION} and {three days ago|DATE}.", ["two weeks and three days ago"]),
        ("en", "It left at 20 minutes to {2pm|TIME} with us.", ["20 minutes to 2pm"]),
        ("en", "He was born in {nineteen|DATE} seventy-two and left.", ["nineteen seventy-two"]),
        ("en", "It opens in {the third month|DATE} of the year.", ["the third month of the year"]),
        ("it", "Crollò la vigilia di {Capodanno|DATE}.", ["vigilia di Capodanno"]),
        ("en", "It was the lowest in {over a decade on Monday|DATE}.", ["over a decade", "Monday"]),
        ("en", "It grew, {and that as of February|DATE} it led.", ["as of February"]),
        ("en", "It came {20 minutes shy of noon|TIME}.", []),
        ("en", "It made its first flight {Tuesday|DATE}.", ["Tuesday"]),
        ("en", "The strike on Gaza {Monday|DATE} killed four.", ["Monday"]),
        ("en", "It fell {last|DATE} fall.", ["last fall"]),
        ("en", "They fear {Meltdown Monday|DATE}.", []),
        ("en", "They met on {Tuesday|DATE} and {next week|DATE} will sign.", ["Tuesday", "next week"]),
        ("en", "They won 3-1 on {Saturday|DATE}.", ["Saturday"]),
        ("en", "It was written by {Jan|DATE} Erik Holm.", []),
        ("en", "It was opposed by Theresa {May|DATE}.", []),
        ("en", "He said good {evening|TIME}.", []),
        ("it", "Disse buona {sera|TIME}.", []),
        ("en", "It rose from {11|DATE} to {33|DATE} deaths.", []),
        ("en", "It reached {the 12th|DATE} and {13th|DATE} floors.", []),
        ("en", "He fell in {the last month|DATE} of the war.", []),
        ("en", "Trying to verify {first|DATE}", []),
        ("en", "Id. at 350, {28 S.|DATE}Ct. 722.", []),
        ("en", "It does so every {now|DATE} and again.", []),
        ("en", "It tested those aged {10 years, from|DATE} 88 schools.", ["10 years"]),
        ("en", "They retire for {the night.|TIME}", ["the night"]),
        ("it", "Si è tenuta {ieri|DATE} all'{una|TIME}.", ["ieri all'una"]),
        ("it", "Scesero in piazza {sabato 4 maggio|DATE}.", ["sabato 4 maggio"]),
    ],
)
def test_cut_expressions_are_mended(dated, lang, line, expected):
    document = dated(line, lang)
    assert [timex.text for timex in document.timexes] == expected
    assert [document.text[timex.start : timex.end] for timex in document.timexes] == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "It shut last fall, and on 3 May 2021 it burned.", ["last fall", "3 May 2021"]),
        ("en", "USA Today cites logs/2021-05-03/a and today's youth.", []),
        ("en", "15:30\n\nThe score was 12:10 at 16:35 UTC.", ["15:30", "16:35 UTC"]),
        ("it", "Riapre lunedi dopo i lavori.", ["lunedi"]),
        ("it", "Date: 03/11/21 (n. 3) e 23/10/21 (n. 1), scheda 12/10/21/7.", ["03/11/21", "23/10/21"]),
    ],
)
def test_sure_dates_that_the_model_missed(lang, text, expected):
    seeds = list(proposed(text, LANGUAGES[lang], [], (0, len(text))))
    assert [timex.text for timex in mend_extents(text, LANGUAGES[lang], seeds)[0]] == expected


def test_a_bracket_is_no_part_of_a_time():
    seed = Timex(1, 7, "08:47]", type=TimexType.TIME)
    assert [timex.text for timex in mend_extents("[08:47] It failed.", LANGUAGES["en"], [seed])[0]] == ["08:47"]


def test_such_a_date_anchors_its_event(analyzer):
    (event, *_) = analyzer.analyze("L'ufficio riaprirà lunedi dopo i lavori.", lang="it", date="2024-03-13").events
    assert [anchor.value for anchor in event.anchors] == ["2024-03-18"]
