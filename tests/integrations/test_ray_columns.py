import pyarrow
from claim_story import CLAIMS
from mill_story import STORY

from factwhen.formats.results import from_record, to_record
from factwhen.intake import admit
from factwhen.integrations.ray import _with_results


def test_new_columns_displace_none_of_the_users():
    text = "Mill\n\nPublished 2 June 2021\n\n<!-- a -->"
    record = to_record(admit(text, lang="en"))
    (row,) = _with_results(pyarrow.table({"text": [text], "date": [None], "blocks": [7]}), [record]).to_pylist()
    assert (row["date"], row["document_date"], row["date_source"]) == (None, "2021-06-02", "dateline")
    assert (row["input_blocks"], row["blocks"], row["unread"]) == (7, record["blocks"], [{"start": 29, "end": 39}])


def test_an_event_keeps_its_dates_and_bounds():
    record = to_record(STORY)
    (row,) = _with_results(pyarrow.table({"text": [STORY.text]}), [record]).to_pylist()
    assert row["events"] == [event | {"cues": None} for event in record["events"]]


def test_an_event_keeps_its_status_source_participants_and_statement():
    (row,) = _with_results(pyarrow.table({"text": [CLAIMS.text]}), [to_record(CLAIMS)]).to_pylist()
    assert from_record(row, labelled=True).events == CLAIMS.events
