from dataclasses import replace

import pytest
from depot_files import document, told

import factwhen
from factwhen import Participant, Role
from factwhen.chronology.about import is_about
from factwhen.chronology.mentions import Mention, works_of


def concerned(name, *clauses):
    """Each clause is an agent and a verb. A name for the agent may follow."""
    text = " ".join(f"{agent} {verb}." for agent, verb, *_ in clauses)
    events = []
    for agent, verb, *named in clauses:
        start = text.index(f"{agent} {verb}")
        party = Participant(Role.AGENT, start, start + len(agent), agent, name=next(iter(named), None))
        events.append(replace(told(verb, "happened")(text), participants=(party,)))
    (work,) = works_of(replace(document("d", text), events=tuple(events)))
    return [event.text for event in events if is_about(name)(Mention(work, event))]


def test_a_surname_a_title_and_a_pronoun():
    clauses = (
        ("Robert Dunn", "resigned"),
        ("He", "left"),
        ("Ann Okafor", "spoke"),
        ("She", "wept"),
        ("Mr. Dunn", "sued"),
    )
    assert concerned("Robert Dunn", *clauses) == ["resigned", "left", "sued"]
    assert concerned("okafor", *clauses) == ["spoke", "wept"]


def test_a_namesake_keeps_the_bare_surname_unsure():
    clauses = ("Robert Dunn", "resigned"), ("Ann Dunn", "spoke"), ("Dunn", "sued")
    assert concerned("Robert Dunn", *clauses) == ["resigned"]


def test_a_surname_alone_in_another_document_may_be_anyones():
    assert concerned("Robert Dunn", ("Dunn", "sued")) == []


def test_initials_both_ways_and_a_legal_form():
    clauses = ("Pellam Motors Corp", "merged"), ("Ford", "lost"), ("PM", "grew"), ("The company", "hired")
    assert concerned("Pellam Motors Inc.", *clauses) == ["merged", "grew", "hired"]
    assert concerned("P.M.", *clauses) == ["merged", "grew", "hired"]


def test_a_labelled_name_outranks_the_last_subject_and_accents_do_not_count():
    clauses = ("Niccolò Verdi", "spoke"), ("He", "left", "Robert Dunn")
    assert concerned("Niccolo Verdi", *clauses) == ["spoke"]
    assert concerned("Dunn", *clauses) == ["left"]


def test_a_name_is_whole_words():
    assert concerned("Ann", ("Joanna", "spoke")) == []


def test_an_empty_name_is_refused():
    with pytest.raises(factwhen.FactwhenError, match="a name needs"):
        factwhen.timeline([], about=" ")
