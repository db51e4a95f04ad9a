"""The timelines here are written out, so that the figures depend on no merger."""

import re
from dataclasses import replace

import pytest

from factwhen.chronology.mentions import Mention, works_of
from factwhen.chronology.summary import entry_of
from factwhen.chronology.timeline import in_order
from factwhen.document import Anchor, Document, Event, Participant, Role, Status
from factwhen.evaluation import chronology_figures

TEXT = "Acme sank the barge. Bob saw the sinking, and said that he swam and may rest."


def event(words, *dates, by=None, status=Status.HAPPENED):
    participants = (Participant(Role.AGENT, *re.search(by, TEXT).span(), by),) if by else ()
    anchors = tuple(map(Anchor, dates))
    return Event(*re.search(words, TEXT).span(), words, status=status, anchors=anchors, participants=participants)


def document(name, *events, **meta):
    events = tuple(event(own) if isinstance(own, str) else own for own in events)
    return Document(TEXT, id=name, lang="en", events=events, meta=meta)


def values(measured):
    return {name: estimate.value for name, estimate, _ in measured}


@pytest.fixture
def merge(monkeypatch):
    """Sets the words that are one event, and those that are minor. Gives the ids of each timeline that is made."""
    made = []

    def set_timeline(same="", minor=""):
        def timeline(documents, *, all=False):
            works, groups = works_of(documents), {}
            made.append([work.name for work in works])
            for mention in (Mention(work, own) for work in works for own in work.document.events):
                groups.setdefault(mention.event.text in same.split() or mention, []).append(mention)
            return in_order([entry_of(own) for own in groups.values() if all or own[0].event.text not in minor.split()])

        monkeypatch.setattr(chronology_figures, "timeline", timeline)
        monkeypatch.setattr(
            chronology_figures, "is_about", lambda name: lambda m: name in [p.text for p in m.event.participants]
        )
        return made

    return set_timeline


def test_a_topic_is_one_timeline_and_its_minor_mentions_count(merge):
    made = merge(same="sank sinking", minor="said")
    gold = [
        document("a", "sank", "said", topic=1, chains=("wreck", "a/1")),
        document("c", "sank", topic=2, chains=("other wreck",)),
        document("b", "sinking", "said", topic=1, chains=("wreck", "b/1")),
    ]
    figures = values(chronology_figures.merging(gold, gold))
    assert made == [["a", "b"], ["c"]]
    assert (figures["CoNLL F1"], figures["link precision"], figures["link recall"]) == (1, 1, 1)
    assert figures["baseline: no merging"] == pytest.approx((0 + 8 / 9 + 22 / 27) / 3)
    assert figures["baseline: same word"] == pytest.approx((0 + 4 / 5 + 7 / 12) / 3)


def test_a_document_without_a_topic_is_merged_alone(merge):
    made = merge(same="sank saw sinking")
    gold = [document(name, "sank", "saw", "sinking", chains=(1, 2, 1)) for name in "ab"]
    figures = values(chronology_figures.merging(gold, gold))
    assert (made, figures["link precision"], figures["link recall"]) == ([["a"], ["b"]], pytest.approx(1 / 3), 1)


def test_the_products_own_timeline_keeps_unrelated_events_apart():
    texts = {"a": ("Acme sank a barge.", "2020-01-05"), "b": ("Bob sang in Rome.", "2024-06-01")}
    gold = [
        Document(text, id=name, lang="en", date=day, meta={"topic": 1, "chains": (name,)})
        for name, (text, day) in texts.items()
    ]
    for i, (start, end) in enumerate([(5, 9), (4, 8)]):
        own = Event(start, end, gold[i].text[start:end], status=Status.HAPPENED, anchors=(Anchor(gold[i].date),))
        gold[i] = replace(gold[i], events=(own,))
    assert values(chronology_figures.merging(gold, gold))["CEAF-e F1"] == 1


@pytest.mark.parametrize("words", ["Checked into", "checks", "checking"])
def test_the_baselines_stem(words):
    assert chronology_figures.stem(words) == "check"


def test_a_key_chain_counts_once_and_is_kept_by_any_of_its_mentions(merge):
    merge(same="sinking saw", minor="sank said swam may")
    gold = document("a", "sank", "the sinking", "said", "swam", chains=(1, 1, 2, 3), key=(True, False, False, True))
    found = document("a", "sank", "saw", "sinking", "said", "swam", event("may", status=None))
    assert values(chronology_figures.key_entries([gold], [found])) == {
        "key events kept": 1 / 2,
        "mentions kept": 2 / 5,
        "entries for each mention": 1 / 5,
    }


def test_where_only_key_events_are_labelled_one_that_is_not_found_is_not_kept(merge):
    merge()
    gold = document("a", "sank", "swam", only_key=True)
    assert values(chronology_figures.key_entries([gold], [document("a", "sank")]))["key events kept"] == 1 / 2


def listing(name, *listed, words=None):
    events, about = zip(*listed, strict=True) if listed else ((), ())
    words = words or [[(own.start, own.end)] for own in events]
    return document(name, *events, topic="port", entities=("Acme", "Bob"), about=about, words=words)


def test_an_entitys_timeline_shows_every_mention_of_an_entry_with_the_entrys_date(merge):
    made = merge(same="sank sinking", minor="said")
    gold = [
        listing("a", (event("sank", "2024-03-11"), "Acme"), (event("said"), "Bob"), (event("swam", "2024"), "Bob")),
        listing("b", (event("sinking", "2024-03-11"), "Acme")),
        listing("c"),
    ]
    found = [
        document("a", event("sank", "2024-03-11", by="Acme"), event("said", "2024-03-12", by="Bob")),
        document("b", "sinking"),
        document("c", event("swam", by="Bob")),
    ]
    figures = values(chronology_figures.about(gold, found))
    assert made == [["a", "b", "c"]] * 2
    names = ("event precision", "event recall", "dated event precision", "dated event recall", "dates right")
    assert [figures[f"key entries about: {name}"] for name in names] == pytest.approx([2 / 3, 2 / 4, 1, 2 / 3, 1])
    assert [figures[f"all entries about: {name}"] for name in names] == pytest.approx([3 / 4, 3 / 4, 2 / 3, 2 / 3, 1])


@pytest.mark.parametrize(
    ("labelled", "given", "right"),
    [
        ("2024-03-11", "2024-03-11TEV", 1),
        ("2024-03", "2024-03", 1),
        ("2024-03", "2024-W11", 1),
        ("2024", "2024-Q2", 1),
        ("2024-03", "2024-03-11", 0),
        ("2024-03-11", "2024-03", 0),
        ("2024", "202", 0),
        ("2024-03-11", "XXXX-03-11", 0),
    ],
)
def test_a_date_is_right_only_in_the_labels_own_unit(merge, labelled, given, right):
    merge()
    gold, found = listing("a", (event("sank", labelled), "Acme")), document("a", event("sank", given, by="Acme"))
    assert values(chronology_figures.about([gold], [found]))["all entries about: dated event F1"] == right


def test_mentions_on_one_events_words_count_once_and_one_between_them_is_another(merge):
    merge()
    saw, said, swam = (event(word, by="Bob") for word in ("saw", "said", "swam"))
    gold = listing("a", (saw, "Bob"), words=[[(saw.start, saw.end), (swam.start, swam.end)]])
    figures = values(chronology_figures.about([gold], [document("a", saw, said, swam)]))
    assert (figures["all entries about: event precision"], figures["all entries about: event recall"]) == (1 / 2, 1)
