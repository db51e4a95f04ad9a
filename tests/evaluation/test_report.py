from dataclasses import replace
from types import SimpleNamespace

import pytest

from factwhen.corpora.marked import parse_marked
from factwhen.corpora.overlap import ByEvent
from factwhen.document import Event, Participant, Role, Source, Status
from factwhen.evaluation import report

MODEL = SimpleNamespace(config=SimpleNamespace(layers=("events", "timexes", "profile", "anchors")))
MARKED = parse_marked("Ann said that Bob [left|cn+].", "en", "here")
LEFT = replace(
    MARKED.events[0],
    status=Status.CLAIMED,
    source=Source(0, 3),
    participants=(Participant(Role.AGENT, 14, 17, name="Bob Lee"),),
)
GOLD = replace(MARKED, events=(LEFT,))


def evaluated(monkeypatch, corpus, gold, found=LEFT):
    """The figures of a system that always finds this event, and whether each of its runs was given events."""
    runs = []

    def run(_, documents):
        runs.append(documents[0].events is not None)
        return [replace(document, events=(found,)) for document in documents]

    monkeypatch.setattr(report, "_run", run)
    return {f.measure: f.estimate.value for f in report.evaluate(MODEL, corpus, "dev", [gold])}, sorted(runs)


def test_all_the_measures_of_a_corpus_share_two_analyses(monkeypatch):
    figures, runs = evaluated(monkeypatch, "documents-en", replace(GOLD, meta={"chains": "a", "key": [True]}))
    assert {"CoNLL F1", "key events kept"} < figures.keys()
    measures = ("Arg0 and Arg1 F1", "source F1", "name precision", "claimed F1", "status and date both right")
    assert {figures[name] for name in (*measures, "non-facts not shown as happened, from raw text")} == {1}
    assert runs == [False, True]


@pytest.mark.parametrize(
    ("corpus", "gold", "measure", "runs"),
    [
        ("timeset", GOLD, "agents and patients found", [True]),
        ("propbank", replace(GOLD, meta={"tree": [(14, 17, 1), (18, 22, -1)]}), "Arg0 and Arg1 F1", [True]),
        ("polnear", replace(GOLD, events=(replace(LEFT, start=14),)), "source F1", [False]),
    ],
)
def test_each_corpus_gets_its_measure_from_one_analysis(monkeypatch, corpus, gold, measure, runs):
    figures, made = evaluated(monkeypatch, corpus, gold)
    assert (next(iter(figures.items())), made) == ((measure, 1), runs)


@pytest.mark.parametrize(
    ("corpus", "meta", "measure", "runs"),
    [
        ("ecbplus", {"chains": "a"}, "CoNLL F1", [True]),
        ("timeset", {"only_key": True}, "key events kept", [False, True]),
        (
            "timeline2015",
            {"entities": ["Bob"], "about": ["Bob"], "words": [[]]},
            "all entries about: event F1",
            [False],
        ),
    ],
)
def test_the_chronology_is_measured_where_it_is_labelled(monkeypatch, corpus, meta, measure, runs):
    figures, made = evaluated(monkeypatch, corpus, replace(GOLD, meta=meta))
    assert (measure in figures, made) == (True, runs)


def test_no_chain_reaches_a_result(monkeypatch):
    monkeypatch.setattr(report, "Analyzer", lambda _: SimpleNamespace(pipe=iter))
    assert report._run(MODEL, [replace(GOLD, meta={"topic": 1, "chains": ByEvent("a")})])[0].meta == {"topic": 1}


def test_no_gold_label_reaches_the_analyser(monkeypatch):
    monkeypatch.setattr(report, "Analyzer", lambda _: SimpleNamespace(pipe=iter))
    assert report.evaluate(MODEL, "timeset", "dev", [GOLD]) == []


@pytest.mark.parametrize("corpus", ["timeset", "polnear"])
def test_a_model_without_the_layer_gets_no_figure(monkeypatch, corpus):
    assert evaluated(monkeypatch, corpus, GOLD, Event(18, 22))[0] == {}
