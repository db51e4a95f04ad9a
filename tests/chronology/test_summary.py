"""What an entry says of mentions that are given as one event."""

import pytest
from depot_files import document, told

from factwhen.chronology.mentions import Mention, works_of
from factwhen.chronology.summary import entry_of

TEXT = "Ann says that the depot closed."


def entry(*accounts):
    """Each account is the day of its writing, and then its event's status and options."""
    documents = [
        document(f"d{i}", TEXT, told("closed", status, **options), date=f"2024-03-{day:02}", title=f"Title {i}")
        for i, (day, status, options) in enumerate(accounts)
    ]
    return entry_of([Mention(work, *work.document.events) for work in works_of(documents)])


@pytest.mark.parametrize(
    ("accounts", "status", "kinds"),
    [
        ([(1, "happened"), (1, "happened"), (1, "uncertain")], "happened", []),
        ([(1, "happened"), (1, "claimed")], "claimed", []),
        ([(1, "happened"), (2, "happened"), (3, "happened"), (4, "denied")], "claimed", ["disputed"]),
        ([(1, "planned"), (1, "planned"), (5, "happened")], "happened", ["done"]),
        ([(1, "planned"), (5, "denied")], "denied", ["cancelled"]),
        ([(5, "planned"), (1, "happened")], "planned", []),
        ([(1, "planned"), (1, "denied")], "uncertain", ["disputed"]),
        ([(1, None), (1, "planned")], "planned", []),
    ],
)
def test_status_and_disagreements(accounts, status, kinds):
    found = entry(*((*account, {}) for account in accounts))
    assert (found.status, [own.kind for own in found.disagreements]) == (status, kinds)


def test_a_writers_word_against_a_denial_has_its_document_as_the_source():
    assert entry((1, "happened", {}), (2, "denied", {"source": "Ann"})).sources == ("“Title 0”",)


@pytest.mark.parametrize(
    ("dates", "chosen"),
    [
        ([{"day": "2024-02"}, {"day": "2024-02-08"}, {"day": "2024-02-08TEV"}], "2024-02-08TEV"),
        ([{"day": "2024-02"}, {"day": "2024-02-08", "stated": False, "sure": 0.9}], "2024-02-08"),
        ([{"day": "2024-02"}, {"day": "2024-02-08", "stated": False, "sure": 0.55}], "2024-02"),
        (
            [{"day": "2024-02"}, {"day": "2024-03-01", "stated": False}, {"day": "2024-03-01", "stated": False}],
            "2024-02",
        ),
        ([{}, {"day": "2024-03-01", "stated": False}], "2024-03-01"),
    ],
)
def test_the_narrowest_date_that_can_be_trusted(dates, chosen):
    found = entry(*((2, "happened", date) for date in dates))
    assert (found.anchor.value, found.event.when.value) == (chosen, chosen)


def test_a_plans_day_does_not_date_what_happened():
    assert entry((1, "planned", {"day": "2024-03-04"}), (9, "happened", {})).anchor is None
