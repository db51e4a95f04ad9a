from datetime import UTC, date, datetime

import pytest

from factwhen import Block, Document, FactwhenError
from factwhen.intake import admit, check_date


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (" 2024-03-13 ", "2024-03-13"),
        ("20240313", "2024-03-13"),
        (date(2024, 3, 13), "2024-03-13"),
        ("2024-03-13 00:00:00", "2024-03-13"),
        ("2024-03-13 09:30", "2024-03-13T09:30:00"),
        ("2024-03-13T23:30:05.250-05:00", "2024-03-13T23:30:05-05:00"),
        ("2024-03-13 09:30 +0100", "2024-03-13T09:30:00+01:00"),
        ("2024-03-13 09:30 GMT", "2024-03-13T09:30:00+00:00"),
        (datetime(2024, 3, 13, tzinfo=UTC), "2024-03-13T00:00:00+00:00"),
    ],
)
def test_a_date_keeps_its_time_and_zone(written, kept):
    assert check_date(written) == kept
    assert check_date(kept) == kept


@pytest.mark.parametrize("written", ["2024-03-13T25:00", "2024-03-13T09:30+99:00", "2023-02-29T09:30Z"])
def test_an_impossible_timestamp(written):
    with pytest.raises(FactwhenError, match="is impossible"):
        check_date(written)


FRONT_MATTER, DATELINE = "---\ndate: 2003-01-01\n---\n", "Published 1 January 2004\n\n"


@pytest.mark.parametrize(
    ("text", "own", "option", "year", "source"),
    [
        (FRONT_MATTER, None, "2002-01-01", "2001", "record"),
        (FRONT_MATTER, "mail_header", "2002-01-01", "2001", "mail_header"),
        (FRONT_MATTER, "metadata", "2002-01-01", "2002", "option"),
        (FRONT_MATTER, "metadata", None, "2003", "front_matter"),
        (DATELINE, "metadata", None, "2001", "metadata"),
        (DATELINE, "file_name", None, "2004", "dateline"),
        ("", "file_name", None, "2001", "file_name"),
    ],
)
def test_the_strongest_source_gives_the_date(text, own, option, year, source):
    document = admit(Document(f"{text}It closed.", date="2001-01-01", date_source=own), date=option)
    assert (document.date[:4], document.date_source) == (year, source)


def test_a_documents_own_date_order_stays():
    assert [admit(Document("It fell.", date_order=own), date_order="dmy").date_order for own in (None, "mdy")] == [
        "dmy",
        "mdy",
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"date_order": "ymd"}, "a date order is dmy or mdy"),
        ({"date_source": "me"}, "a date's source is"),
        ({"blocks": ((0, 2),)}, "must be a Block"),
        ({"blocks": (Block(0, 99),)}, "lies outside"),
        ({"blocks": (Block(0, 5), Block(3, 8))}, "starts before the end"),
        ({"blocks": (Block(0, 5, quoted=True, date="May"),)}, "is not written"),
        ({"unread": ((5, 2),)}, "lies outside"),
        ({"unread": (5, 2)}, "needs whole numbers"),
    ],
)
def test_bad_structure(fields, message):
    with pytest.raises(FactwhenError, match=message):
        admit(Document("It fell.", **fields))


def test_an_undetermined_language_is_detected():
    assert admit(Document("Il ponte è crollato ieri sera.", lang="und")).lang == "it"
