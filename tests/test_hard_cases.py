"""Model-labelled inputs of kinds that users report against other tools. Never train on them."""

import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("hard_cases.jsonl").read_bytes().splitlines()]


FAILING = {"froze": "the encoder takes 'unlawfully' for a negation, so this claim is shown as denied"}


def cases(key):
    def marks(case):
        why = FAILING.get(case.get("event"))
        return [pytest.mark.xfail(strict=True, reason=why)] if why else []

    return [pytest.param(own, id=f"{own['kind']}-{own['lang']}", marks=marks(own)) for own in CASES if key in own]


@pytest.mark.parametrize("case", cases("timexes"))
def test_dates(analyzer, case):
    document = analyzer.analyze(case["text"], lang=case["lang"], date=case["date"])
    assert [{"text": timex.text, "value": timex.value} for timex in document.timexes] == case["timexes"]


@pytest.mark.parametrize("case", cases("factuality"))
def test_factuality(analyzer, case):
    events = analyzer.analyze(case["text"], lang=case["lang"]).events
    assert [event.factuality for event in events if event.text == case["event"]] == [case["factuality"]]


@pytest.mark.parametrize("case", cases("status"))
def test_status(analyzer, case):
    events = analyzer.analyze(case["text"], lang=case["lang"]).events
    assert [(event.status, bool(event.source)) for event in events if event.text == case["event"]] == [
        (case["status"], True)
    ]


def anchors(analyzer, case):
    events = analyzer.analyze(case["text"], lang=case["lang"], date=case["date"]).events
    (event,) = (event for event in events if event.text == case["event"])
    return [anchor.value for anchor in event.anchors]


@pytest.mark.parametrize("case", cases("when"))
def test_when(analyzer, case):
    assert anchors(analyzer, case) == [case["when"]]


@pytest.mark.parametrize("case", cases("not_when"))
def test_not_when(analyzer, case):
    assert case["not_when"] not in anchors(analyzer, case)
