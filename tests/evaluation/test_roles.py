import re
from dataclasses import replace

import pytest

from factwhen.document import Document, Event, Participant, Role, Source, Status
from factwhen.evaluation import headwords, role_figures, roles
from factwhen.evaluation.metrics import Counts, Share, Shares


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def event(text, word, source=None, status=None, **parties):
    """A party is its words, and perhaps " = " and its name. An unnamed source opens with "?"."""

    def placed(written):
        words, _, name = written.removeprefix("?").partition(" = ")
        return span(text, words), name or None

    participants = tuple(
        Participant(Role(role), *where, name=name)
        for role, listed in parties.items()
        for where, name in map(placed, listed.split("; "))
    )
    who = source and Source(*placed(source)[0], name=placed(source)[1], unnamed=source.startswith("?"))
    return Event(*span(text, word), participants=participants, source=who, status=status)


def document(text, *events, lang="en", **meta):
    return Document(text, lang=lang, events=tuple(event(text, word, **own) for word, own in events), meta=meta)


def values(measured):
    return {name: (pytest.approx(estimate.value), count) for name, estimate, count in measured}


@pytest.mark.parametrize(
    ("lang", "phrase", "head"),
    [
        ("en", "the old mayor of Dover", "mayor"),
        ("en", "Ann Lee, the mayor", "Lee"),
        ("en", "up to 1,200 dock workers in Hull", "workers"),
        ("en", "the sign-in page", "page"),
        ("en", "the board's", "board"),
        ("en", "The Bank Of England", "Bank"),
        ("en", "of", "of"),
        ("it", "l'uomo di Lodi", "uomo"),
        ("it", "I suoi due figli maggiori", "figli"),
        ("it", "1.200 operai", "operai"),
        ("it", "ventitré feriti", "feriti"),
        ("it", "duecentomila persone", "persone"),
        ("it", "degli operai", "operai"),
        ("it", "il vento forte", "vento"),
        ("it", "i due", "due"),
    ],
)
def test_the_head_by_rule(lang, phrase, head):
    text = f"x {phrase} y"
    assert text[slice(*headwords.by_rule(text, span(text, phrase), lang))] == head


def test_only_the_first_participant_of_a_role_counts_as_found():
    text = "Ann Lee and Bob sold the old van and lent tools."
    gold = document(text, ("sold", {"agent": "Ann Lee; Bob", "patient": "the old van"}), ("lent", {"patient": "tools"}))
    system = document(text, ("sold", {"agent": "Bob; Ann", "patient": "van"}), ("lent", {"agent": "Bob"}))
    assert values(role_figures.first_participants([gold], [system])) == {
        "agents and patients found": (1 / 3, 3),
        "agents found": (0, 1),
        "patients found": (1 / 2, 2),
    }


TREES = 'Rain fell . " Mayors of Kent said ships sank and were old'
PARENTS = (1, -1, 1, 7, 7, 6, 4, -1, 9, 7, 12, 12, 9)
TREE = [(*word.span(), parent) for word, parent in zip(re.finditer(r"\S+", TREES), PARENTS, strict=True)]


@pytest.mark.parametrize(
    ("words", "head"),
    [("Mayors of Kent", "Mayors"), ("of Kent", "Kent"), ('" Mayors', "Mayors"), ("Rain", None), ('. " Mayors', None)],
)
def test_the_head_by_tree(words, head):
    found = headwords.by_tree(TREES, span(TREES, words), TREE, span(TREES, "said"))
    assert (found and TREES[slice(*found)]) == head


def test_arguments_match_by_head_and_a_clause_stands_for_arg1():
    kinds = {TREES.index(word): kind for word, kind in (("said", "verb"), ("sank", "noun"), ("old", "adjective"))}
    gold = document(
        TREES,
        ("said", {"agent": "Mayors of Kent", "content": "ships sank and were old"}),
        ("sank", {"patient": "ships"}),
        ("old", {"patient": "ships"}),
        tree=TREE,
        kinds=kinds,
    )
    system = document(
        TREES, ("said", {"agent": "Mayors", "patient": "sank"}), ("sank", {"agent": "Rain"}), ("old", {"agent": "Kent"})
    )
    assert values(role_figures.arguments([gold], [system])) == {
        "Arg0 and Arg1 F1": (2 / 3, 3),
        "Arg0 and Arg1 precision": (2 / 3, 3),
        "Arg0 and Arg1 recall": (2 / 3, 3),
        "Arg0 F1": (2 / 3, 1),
        "Arg1 F1": (2 / 3, 2),
        "Arg0 and Arg1 without clauses F1": (2 / 5, 2),
    }


def test_without_trees_clauses_are_not_scored_and_places_stand_apart():
    text = "Il sindaco di Lodi dice che piove a Roma."
    gold = document(text, ("dice", {"agent": "Il sindaco di Lodi"}), ("piove", {"place": "Roma"}), lang="it")
    system = document(text, ("dice", {"agent": "sindaco", "content": "che piove"}), ("piove", {"place": "Lodi"}))
    figures = values(role_figures.arguments([gold], [system]))
    assert (figures["Arg0 and Arg1 F1"], figures["place F1"]) == ((1, 1), (0, 1))


def test_sources_match_by_overlap_and_an_unnamed_one_is_none():
    text = "The police said he allegedly stole, ran and hid. Ann left."
    police = {"source": "The police"}
    gold = document(text, ("stole", police), ("ran", police), ("hid", police), ("left", {}))
    system = document(
        text,
        ("stole", {"source": "?allegedly"}),
        ("ran", {"source": "police"}),
        ("hid", {"source": "Ann"}),
        ("left", {}),
    )
    assert roles.sources(gold, system) == Counts(1, 2, 3)


def test_on_stretches_precision_is_on_all_sources_and_recall_inside_reported_speech():
    text = "Ann said it sank, burned and broke. Bob hopes it floats or drifts. Reportedly it leaked. Cy swam."
    gold = document(
        text,
        ("it sank, burned and broke", {"source": "Ann", "status": Status.CLAIMED}),
        ("it floats or drifts", {"source": "Bob", "status": Status.UNCERTAIN}),
        ("it leaked", {"status": Status.CLAIMED}),
    )
    found = {"sank": "Ann", "burned": None, "broke": "Bob", "floats": "Bob", "drifts": None}
    found |= {"leaked": "?Reportedly", "swam": "Bob"}
    system = document(text, *((word, {"source": source}) for word, source in found.items()))
    assert roles.sources_of_stretches(gold, system) == Shares(Share(2, 4), Share(1, 3))
    assert values(role_figures.sources_of_stretches([gold], [system]))["source F1"] == (0.4, 3)


@pytest.mark.parametrize(
    ("labelled", "given", "is_right"),
    [
        ("Mr. Dunn", "Tom Dunn", True),
        ("a barge from Hull", "the barge", True),
        ("Mr. Dunn", "Mr. Lee", False),
        ("The Senate", "The House", False),
    ],
)
def test_two_names_are_one_if_they_share_a_capitalised_word_or_their_head(labelled, given, is_right):
    gold, system = (document("X left.", ("left", {"agent": f"X = {name}"})) for name in (labelled, given))
    assert roles.names(gold, system) == Shares(Share(is_right, 1), Share(is_right, 1))


def test_a_name_that_the_labels_lack_is_wrong_unless_they_give_it_to_the_same_words():
    text = "She ran. Then she hid it. They saw him."
    gold = document(
        text,
        ("ran", {"agent": "She = Ann Lee"}),
        ("hid", {"agent": "she", "patient": "it", "source": "They = Police"}),
        ("saw", {"patient": "him = Bob"}),
    )
    system = document(
        text,
        ("ran", {"agent": "She"}),
        ("hid", {"agent": "she = Lee", "patient": "it = Lee", "source": "They = Police"}),
        ("saw", {"agent": "him = Bob"}),
    )
    assert roles.names(gold, system) == Shares(Share(2, 3), Share(1, 2))


def test_a_system_that_finds_nothing_gets_zeros():
    gold = document("Ann says it sank.", ("it sank", {"source": "Ann", "status": Status.CLAIMED}))
    figures = values(role_figures.sources_of_stretches([gold], [replace(gold, events=())]))
    assert figures["source F1"] == (0, 0)
