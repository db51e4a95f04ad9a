import pytest

from factwhen.document import Anchor, Document, Event, Status
from factwhen.evaluation import role_figures, statuses
from factwhen.evaluation.metrics import Share

STATUSES = {status[0]: status for status in Status}


def document(letters):
    """An event for each letter. A "-" has no status, and a space is no event."""
    events = (Event(i, i + 1, status=STATUSES.get(letter)) for i, letter in enumerate(letters) if letter != " ")
    return Document(letters, events=tuple(events))


def test_the_figures_of_status():
    measured = role_figures.status([document("hhhccd"), document("pu-")], [document("hhchcd"), document("u-h")])
    assert {name: (pytest.approx(estimate.value), count) for name, estimate, count in measured} == {
        "non-facts not shown as happened": (4 / 5, 5),
        "facts shown as happened": (2 / 3, 3),
        "status accuracy": (4 / 8, 8),
        "happened F1": (2 / 3, 3),
        "claimed F1": (1 / 2, 2),
        "planned F1": (0, 1),
        "uncertain F1": (0, 1),
        "denied F1": (1, 1),
    }


def test_from_raw_text_a_missed_event_is_not_shown():
    gold, system = document("hhcd "), document("h h h")
    assert statuses.facts_shown(gold, system) == Share(1, 2)
    assert statuses.non_facts_held_back(gold, system) == Share(1, 2)


@pytest.mark.parametrize(
    ("labelled", "given", "status", "is_right"),
    [
        ("2024-03-11T06:00", "2024-03-11", Status.DENIED, True),
        (None, None, Status.DENIED, True),
        (None, "XXXX-XX-XXT06:00", Status.DENIED, True),
        ("2024-03-11", "2024-03", Status.DENIED, False),
        ("2024-03-11", None, Status.DENIED, False),
        (None, "2024", Status.DENIED, False),
        ("2024", "2024", Status.HAPPENED, False),
    ],
)
def test_status_and_date_both_right(labelled, given, status, is_right):
    gold = Event(0, 1, status=Status.DENIED, denial_time=labelled and Anchor(labelled))
    found = Event(0, 1, status=status, anchors=(Anchor(given),) if given else ())
    assert statuses.with_date(Document("x", events=(gold,)), Document("x", events=(found,))) == Share(is_right, 1)
