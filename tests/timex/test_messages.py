"""A quoted message has its own date, and its own story."""

from dataclasses import replace

from factwhen.corpora.marked import parse_marked
from factwhen.document import Block
from factwhen.timex.reading import read_dates


def values(*paragraphs):
    """Each paragraph comes with its message's date; with None, if that is unknown; or with "own"."""
    document = parse_marked("\n\n".join(words for words, _ in paragraphs), "en", "test")
    blocks, start = [], 0
    for words, (_, date) in zip(document.text.split("\n\n"), paragraphs, strict=True):
        blocks.append(Block(start, start + len(words), quoted=date != "own", date=None if date == "own" else date))
        start += len(words) + 2
    document = replace(document, date="2024-03-13", blocks=tuple(blocks))
    return [timex.value for timex in read_dates(document)[0].timexes]


def test_each_message_counts_from_its_own_date():
    line = "It shut {yesterday|DATE}."
    assert values((line, "own"), (line, "2024-01-05"), (line, None)) == ["2024-03-12", "2024-01-04", "XXXX-XX-XX"]


def test_hours_count_from_the_quoted_messages_time():
    assert values(("It fell {two hours ago|TIME}.", "2024-01-05T09:30:00+01:00")) == ["2024-01-05T07:30+01:00"]


def test_a_story_stays_in_its_message():
    assert values(
        ("It sailed on {1 March 2024|DATE}.", "own"),
        ("It left {the next day|DATE}, as on {3 May 1998|DATE}.", None),
        ("It sank {two days later|DATE}.", "own"),
    ) == ["2024-03-01", "XXXX-XX-XX", "1998-05-03", "2024-03-03"]
