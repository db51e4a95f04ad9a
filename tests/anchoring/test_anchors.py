import pytest

from factwhen import Anchor, Relation


def test_an_anchor_indexes_the_timexes_that_remain(dated):
    document = dated("On {payday|DATE}, that is {yesterday|DATE}, it [rained|cn+ @2].")
    assert document.events[0].anchors == (Anchor("2024-03-12", Relation.IS_INCLUDED, 0),)


@pytest.mark.parametrize(
    "line",
    [
        "It did not [rain|cn- @1] {yesterday|DATE}.",
        "It [rained|cn+ @1] for {two days|DURATION}.",
        "It [said|cn+ @1] so {tomorrow|DATE}.",
        "It has been [shut|cn+ @1] since {Monday|DATE}.",
        "It will [rain|cf+ @0].",
        "It did not [rain|cn- @0].",
        "It [rained|cn+] before {yesterday|DATE}.",
    ],
)
def test_no_anchor(dated, line):
    assert dated(line).events[0].anchors == ()


def values(document):
    return [event.anchors[0].value if event.anchors else None for event in document.events]


def test_the_documents_date_anchors_without_a_timex(dated):
    (anchor,) = dated("Police are [asking|cn+ @0=].", date="2024-03-13T09:00:00+01:00").events[0].anchors
    assert anchor == Anchor("2024-03-13", Relation.SIMULTANEOUS, None)
    assert anchor.latest.isoformat() == "2024-03-13T23:59:59+01:00"


def test_an_undated_document_lends_no_date(dated):
    assert values(dated("Police are [asking|cn+ @0=].", date=None)) == [None]


def test_a_named_date_goes_before_an_implied_one(dated):
    assert values(dated("It [sank|cn+ @0 @1] on {Monday|DATE}.")) == ["2024-03-11"]


def test_a_story_keeps_its_date_while_it_uses_it(dated):
    document = dated("It [sank|cn+ @1] on {Monday|DATE}." + " Men [swam|cn+ @1]." * 6 + " It was [old|cn+].")
    assert values(document) == ["2024-03-11"] * 7 + [None]
    assert document.events[6].anchors[0].timex == 0


def test_a_story_forgets_a_date_that_it_has_left(dated):
    document = dated("It [sank|cn+ @1] on {Monday|DATE}." + " The sea is cold." * 3 + " Men [swam|cn+ @1].")
    assert values(document) == ["2024-03-11", None]


def test_a_date_that_anchors_nothing_is_not_the_storys(dated):
    document = dated("It [sank|cn+ @1] on {Monday|DATE}. It is the worst since {1990|DATE}. Men [swam|cn+ @1].")
    assert values(document) == ["2024-03-11", "2024-03-11"]


@pytest.mark.parametrize(("opening", "expected"), [("{Monday|DATE}", []), ("{3 May 1960|DATE}", ["1961"])])
def test_a_report_does_not_carry_on_a_background_date(dated, opening, expected):
    line = f"She [spoke|cn+ @1] on {opening}. She [came|cn+ @2] in {{1961|DATE}}. She [smiled|cn+ @2]."
    assert [anchor.value for anchor in dated(line).events[-1].anchors] == expected
