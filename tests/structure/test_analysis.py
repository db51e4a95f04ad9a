"""Structure as it shows in results, on the shipped model."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factwhen import Document, Event, FactwhenError
from factwhen.formats.results import from_record, to_line, to_record

MARKED = """---
title: Mill
date: 2021-06-02
---
# Mill
The mill did **not** close on *Friday*. It was [not sold](https://example.org/2019/05/04/sold). \
~~The owner resigned.~~ The quay will reopen on **18** March.

<!-- The mayor lied. -->

```
server.crashed("2020-01-01")
```
"""


def verdicts(document):
    return {event.text: (event.factuality, *(anchor.value for anchor in event.anchors)) for event in document.events}


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("Il ponte **non** è crollato.", "crollato"),
        ("Il ponte non &egrave; <b>crollato</b>.", "crollato"),
        ("The minister did <em>not</em> resign.", "resign"),
        ("<p>The mill closed.</p><p>It wasn&rsquo;t sold.</p>", "sold"),
        ("The mill didnâ€™t close on Friday.", "close"),
        ("They didnt pay. We couldnʼt leave.", "leave"),
    ],
)
def test_a_marked_up_denial(analyzer, text, event):
    assert verdicts(analyzer.analyze(text, date="2024-03-13"))[event] == ("counterfactual",)


def test_markdown(analyzer):
    document = analyzer.analyze(MARKED, explain=True)
    assert verdicts(document) == {
        "close": ("counterfactual",),
        "sold": ("counterfactual",),
        "reopen": ("non_factual", "2022-03-18"),
    }
    assert [timex.text for timex in document.timexes] == ["Friday", "18** March"]
    assert document.events[0].cues[0].start == MARKED.index("not")


def test_each_item_keeps_its_own_date(analyzer):
    text = "- 3 March 2021: the mill closed\n- 9 June 2022: the owners sold the machines\n- 4 May 2023: a museum opened"
    assert [when for _, when in verdicts(analyzer.analyze(text)).values()] == ["2021-03-03", "2022-06-09", "2023-05-04"]


TICKET = "- 08:12 UTC – A ticket about slow search was opened\n- 09:30 UTC – The index was rebuilt\n"
TICKET += "- 10:05 UTC – The ticket was closed\n"
CANARY = "13:01 UTC Canary started\n13:09 UTC Canary aborted\n13:30 UTC Traffic restored\n"
CACHE = "- 06:20 UTC – The cache was flushed\n- 06:55 UTC – The workers were restarted\n"


@pytest.mark.parametrize("text", [TICKET, CANARY, CACHE])
def test_no_item_takes_another_items_time(analyzer, text):
    document = analyzer.analyze(text, date="2024-08-05")
    links = [
        (event, document.timexes[a.timex]) for event in document.events for a in event.anchors if a.timex is not None
    ]
    assert len(document.timexes) == len(document.blocks) == text.count("\n")
    assert all(text.count("\n", 0, event.start) == text.count("\n", 0, timex.start) for event, timex in links)


@pytest.mark.parametrize(
    ("text", "event", "when"),
    [
        (TICKET, "opened", "08:12Z"),
        (CANARY, "aborted", "13:09Z"),
        (CACHE, "flushed", "06:20Z"),
    ],
)
def test_an_item_takes_its_own_time(analyzer, text, event, when):
    assert verdicts(analyzer.analyze(text, date="2024-08-05"))[event] == ("factual", f"2024-08-05T{when}")


def test_an_abbreviation_does_not_part_an_event_from_its_date(analyzer):
    document = analyzer.analyze("Il 5 maggio 2023 la legge n. 50 ha abolito la tassa.", lang="it", date="2024-03-13")
    assert verdicts(document)["abolito"] == ("factual", "2023-05-05")


def test_one_note_a_line(analyzer):
    text = "Supplier did not deliver\nServer crashed on Monday\nTeam will migrate the database on Friday\nNo data lost"
    assert verdicts(analyzer.analyze(text, date="2024-03-13")) == {
        "deliver": ("counterfactual",),
        "crashed": ("factual", "2024-03-11"),
        "migrate": ("non_factual", "2024-03-15"),
        "lost": ("counterfactual",),
    }


@pytest.mark.parametrize(
    ("text", "event", "when"),
    [
        (
            "See below.\n\n----- Forwarded message -----\nFrom: Ann Reyes\nDate: March 5, 2020\nSubject: lease\n\n"
            "We signed the lease yesterday.",
            "signed",
            "2020-03-04",
        ),
        (
            "Ti inoltro il messaggio.\n\n-----Messaggio originale-----\nDa: Luca Neri\nInviato: 3 marzo 2020\n"
            "Oggetto: merce\n\nAbbiamo spedito la merce ieri.",
            "spedito",
            "2020-03-02",
        ),
    ],
)
def test_a_forwarded_message_counts_from_its_own_date(analyzer, text, event, when):
    document = analyzer.analyze(text, date="2020-03-12")
    assert verdicts(document)[event] == ("factual", when)
    assert (len(document.events), len(document.timexes)) == (2, 1)


@pytest.mark.parametrize(
    "text", ["<!-- It was not sold. -->", "Fine.\n\n```\nIt was not sold.\n```\n\nFine.", "So ~~it was not sold~~."]
)
def test_a_given_event_is_judged_wherever_it_is(analyzer, text):
    start = text.index("sold")
    document = analyzer.analyze(Document(text, events=(Event(start, start + 4),)), lang="en", explain=True)
    assert verdicts(document) == {"sold": ("counterfactual",)}


def test_the_language_is_that_of_the_words(analyzer):
    code = "if the server is down then restart the server and tell the whole team about it\n" * 9
    assert analyzer.analyze(f"```\n{code}```\nIl ponte è crollato.").lang == "it"


def test_a_result_is_an_equivalent_input(analyzer):
    text = f"{MARKED}\nIt shut on 03/04/2021.\nSecret sold.\n\nOn 5 May 2021, Ann wrote:\n> It fell yesterday."
    start = text.index("Secret")
    result = analyzer.analyze(Document(text, unread=((start, start + 12),)), date_order="dmy")
    record = json.loads(to_line(result))
    assert from_record(record, labelled=True) == result
    assert analyzer.analyze(from_record(record, labelled=False)) == result
    assert analyzer.analyze(from_record(record | {"events": None}, labelled=False)) == result


def test_the_new_keys_are_the_users_own_in_an_input():
    record = {"text": "It fell.", "blocks": ["a"], "unread": 3, "date_source": "me"}
    assert from_record(record, labelled=False).meta == {"blocks": ["a"], "unread": 3, "date_source": "me"}


def test_a_damaged_block_in_a_result():
    with pytest.raises(FactwhenError, match=r"block at 0\.\.99 lies outside"):
        from_record(to_record(Document("It fell.")) | {"blocks": [{"start": 0, "end": 99}]}, labelled=True)


PIECES = "**|_|`|~~|\n|\n\n|- |# |> | | |<p>|<i>|&#39;|&egrave;|[|](a)|not |closed |It |on |3 |May |2020|ieri |."


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map("".join))
def test_every_mention_is_its_stretch_of_the_text(analyzer, text):
    document = analyzer.analyze(text, lang="en", date="2024-03-13", explain=True)
    assert document.text == text
    for mention in (*document.events, *document.timexes, *(cue for event in document.events for cue in event.cues)):
        assert text[mention.start : mention.end] == mention.text != ""
