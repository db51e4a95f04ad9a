"""With the shipped model, from raw text."""

import random

import pytest

import factwhen
from factwhen import Document
from factwhen.chronology.rows import rows_of
from factwhen.formats.entries import entry_record


@pytest.fixture
def entries(analyzer):
    def of(word, *texts):
        """Those with a mention that starts with this word. A text may come with the day of its writing."""
        pairs = (text if isinstance(text, tuple) else (text, "2024-03-13") for text in texts)
        results = analyzer.pipe(Document(text, id=i, date=date) for i, (text, date) in enumerate(pairs))
        found = factwhen.timeline(results, all=True).entries
        return [own for own in found if any(each.event.text.startswith(word) for each in own.mentions)]

    return of


@pytest.mark.parametrize(
    ("word", "texts"),
    [
        (
            "derail",
            [
                "A freight train derailed near Harwick on Monday. The derailment closed the line.",
                "Investigators reached Harwick, where a freight train derailed on 11 March.",
            ],
        ),
        (
            "deragli",
            [
                "Un treno merci è deragliato lunedì vicino a Valdorsa. Nessuno è rimasto ferito.",
                "I tecnici sono arrivati a Valdorsa, dove l'11 marzo è deragliato un treno merci.",
            ],
        ),
    ],
)
def test_one_event_is_one_entry(entries, word, texts):
    (entry,) = entries(word, *texts)
    assert (entry.anchor.value, entry.status) == ("2024-03-11", "happened")
    assert {own.document.id for own in entry.mentions} == {0, 1}


@pytest.mark.parametrize(
    ("word", "texts"),
    [
        (
            "resigned",
            ["Ann Okafor resigned from the board on Monday.", "Robert Dunn resigned from the board on Monday."],
        ),
        ("closed", ["The paper mill closed on Monday.", "The primary school closed on Monday."]),
        ("bought", ["Corvane bought Tessmar on Monday.", "Corvane bought Ulbrecht on Monday."]),
        ("arrestato", ["La polizia ha arrestato ieri Mario Verdi.", "La polizia ha arrestato ieri Luca Bianchi."]),
        ("failed", ["The pump failed on 4 March. The pump failed on 7 March."]),
        ("restarted", ["Log of 12 March 2024\n\n- 09:10 Ann restarted the server.\n- 11:40 Ann restarted the server."]),
        ("flooded", [("The river flooded Harwick.", "2019-11-02"), ("The river flooded Harwick.", "2024-03-13")]),
    ],
)
def test_other_participants_or_other_times_stay_apart(entries, word, texts):
    assert [len(own.mentions) for own in entries(word, *texts)] == [1, 1]


def test_two_documents_days_are_both_shown(entries):
    texts = [f"The cargo ship Marten sank off Port Ellery on {day} March." for day in (4, 5)]
    found = entries("sank", *texts)
    assert [(own.anchor.value, [each.kind for each in own.disagreements]) for own in found] == [
        ("2024-03-04", ["date"]),
        ("2024-03-05", ["date"]),
    ]


def test_what_was_reported_before_another_day_came_is_no_disagreement(entries):
    texts = [(f"Shares in Corvane fell on {day} March.", f"2024-03-0{day}") for day in (4, 5)]
    assert [own.disagreements for own in entries("fell", *texts)] == [(), ()]


def test_a_claim_and_its_denial(entries):
    texts = "The union alleges that Corvane dumped oil in the bay.", "Corvane denies that it dumped oil in the bay."
    (entry,) = entries("dumped", *texts)
    assert (entry.status, entry.sources, [own.kind for own in entry.disagreements]) == (
        "claimed",
        ("The union",),
        ["disputed"],
    )


@pytest.mark.parametrize(
    ("later", "status", "kind"),
    [
        ("reopened the Harwick bridge on 18 March", "happened", "done"),
        ("did not reopen the Harwick bridge", "denied", "cancelled"),
    ],
)
def test_a_plan_and_its_outcome(entries, later, status, kind):
    plan = "The council will reopen the Harwick bridge on 18 March."
    (entry,) = entries("reopen", plan, (f"The council {later}.", "2024-03-19"))
    assert (entry.status, [own.kind for own in entry.disagreements]) == (status, [kind])


@pytest.fixture(scope="module")
def examples(root, analyzer):
    return [*analyzer.pipe(own for lang in ("en", "it") for own in factwhen.read_documents(root / "examples" / lang))]


def test_the_order_of_the_inputs_changes_nothing(examples):
    def records(results):
        return [entry_record(row) for row in rows_of(factwhen.timeline(results, all=True))]

    shuffled = (random.Random(seed).sample(examples, len(examples)) for seed in range(3))
    assert [*map(records, shuffled)] == [records(examples)] * 3


def test_all_keeps_every_mention_once_and_the_default_no_speech(examples):
    def mentions(**options):
        return [own.event for entry in factwhen.timeline(examples, **options).entries for own in entry.mentions]

    assert sorted(map(id, mentions(all=True))) == sorted(id(event) for own in examples for event in own.events)
    key = {event.text for event in mentions()}
    assert {"struck", "collapsed", "travolto", "evacuato"} <= key
    assert "said" not in key


def test_a_long_document_is_merged_across_its_passages(analyzer):
    filler = " ".join(f"Clerk {i} filed form {i}." for i in range(130))
    sentence = "The tanker Marten sank off Port Ellery on 4 March 2024."
    result = analyzer.analyze(f"{sentence}\n\n{filler}\n\n{sentence}")
    sinkings = [own for own in factwhen.timeline(result).entries if own.event.text == "sank"]
    assert [len(own.mentions) for own in sinkings] == [2]


def test_documents_without_events_or_words():
    assert factwhen.timeline([Document("", events=()), Document("?!", events=())]).entries == ()
    (entry,) = factwhen.timeline(Document("?!", events=(factwhen.Event(0, 1, "?"),)), all=True).entries
    assert entry.status is None


def test_a_denial_is_on_the_timeline_of_whoever_denies(examples):
    statements = [entry.statement for entry in factwhen.timeline(examples, about="Corvane").entries]
    assert statements == ["The port authority sued Corvane Shipping", "the captain ignored two warnings"]
