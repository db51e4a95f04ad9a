import warnings
from dataclasses import replace

import pytest

from factwhen.corpora.marked import parse_marked
from factwhen.document import DateOrder
from factwhen.errors import DateOrderWarning
from factwhen.timex.reading import read_dates


def values(line, lang="en", date="2024-06-20", order=None):
    document = replace(parse_marked(line, lang, "test"), date=date, date_order=order)
    return " ".join(timex.value for timex in read_dates(document)[0].timexes)


@pytest.mark.parametrize(
    ("line", "options", "expected"),
    [
        ("On {03/04/2024|DATE}.", {"order": DateOrder.DAY_FIRST}, "2024-04-03"),
        ("On {03/04/2024|DATE} and {13/04/2024|DATE}.", {"order": DateOrder.MONTH_FIRST}, "2024-03-04 2024-04-13"),
        ("On {03.04.2024|DATE}.", {"order": DateOrder.MONTH_FIRST}, "2024-03-04"),
        ("On {03.04.2024|DATE}.", {}, "2024-04-03"),
        ("Il {03/04/2024|DATE}.", {"lang": "it", "order": DateOrder.MONTH_FIRST}, "2024-04-03"),
        ("On {04/04/2024|DATE} and {2024-03-04|DATE}.", {}, "2024-04-04 2024-03-04"),
        ("On {03/04/2024|DATE} and {13/04/2024|DATE}.", {}, "2024-04-03 2024-04-13"),
        ("On {03/04/24|DATE} and {4/13/24|DATE}.", {}, "2024-03-04 2024-04-13"),
        ("On {Wednesday 03/04/2024|DATE} and {01/02/2024|DATE}.", {}, "2024-04-03 2024-02-01"),
        ("On {Monday 03/04/2024|DATE}.", {}, "2024-03-04"),
        ("On {03/04/2024|DATE}.", {"date": "2024-04-03"}, "2024-04-03"),
        ("On {03/04/2024|DATE}, that is on {April 3, 2024|DATE}.", {}, "2024-04-03 2024-04-03"),
        ("On {03/04/2024|DATE} and {the 9th of May|DATE}.", {}, "2024-04-03 2024-05-09"),
        ("On {03/04/2024|DATE} and {May 9|DATE}.", {}, "2024-03-04 2024-05-09"),
        ("On {03/04/2024|DATE} and {9 May 2024 10:15|TIME}.", {}, "2024-04-03 2024-05-09T10:15"),
    ],
)
def test_the_option_or_the_documents_evidence_settles_the_order(line, options, expected):
    with warnings.catch_warnings(action="error"):
        assert values(line, **options) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("On {03/04/2024|DATE}.", "2024-XX-XX"),
        ("On {03/04/24 at 10:30|TIME}.", "2024-XX-XXT10:30"),
        ("On {03/04/2024|DATE} it sailed, and {two days later|DATE} it sank.", "2024-XX-XX 2024-XX-XX"),
        ("On {03/04/2024|DATE}, {13/04/2024|DATE} and {04/14/2024|DATE}.", "2024-XX-XX 2024-04-13 2024-04-14"),
        ("On {03/04/2024|DATE}, as in {May 2020|DATE}.", "2024-XX-XX 2020-05"),
    ],
)
def test_without_evidence_the_doubtful_parts_stay_unknown(line, expected):
    with pytest.warns(DateOrderWarning, match="--date-order") as caught:
        assert values(line) == expected
    assert len(caught) == 1
