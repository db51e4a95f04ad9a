"""A document's date as people write it in a table."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from factwhen.document import DateOrder
from factwhen.errors import FactwhenError
from factwhen.languages.italian import ITALIAN

_NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2}) ?([./ -]) ?(\d{1,2}) ?\2 ?(\d{4}|\d\d)(?!\d)")
_ISO = re.compile(r"today|(\d{4}-\d\d-\d\d|(1[6-9]|20)\d{6})([T ]\d\d(:?\d\d)*([.,]\d{3,})? ?(Z|UTC|GMT|[+-][\d:]+)?)?")
_COMPACT = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(([01]\d|2[0-3])([0-5]\d){0,2})?")
_EPOCH_DIGITS = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}
"""Unix time from 1973 to 2099: by the number's digits, how many of its units make a second."""
_HOURS = {"CET": 1, "CEST": 2, "BST": 1, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6}
_HOURS |= {"PST": -8, "PDT": -7, "UTC": 0, "GMT": 0, "Z": 0}


def order_shown(cells: Iterable[object]) -> DateOrder | None:
    """The order of day and month, if some of a column's dates show it and none contradicts them."""
    shown = {order for cell in cells if (numbers := _NUMERIC.search(str(cell))) and (order := _order(numbers))}
    return shown.pop() if len(shown) == 1 else None


def _order(numbers: re.Match[str]) -> DateOrder | None:
    first, second = int(numbers[1]), int(numbers[3])
    return DateOrder.DAY_FIRST if first > 12 >= second else DateOrder.MONTH_FIRST if second > 12 >= first else None


def read_date(cell: object, order: Callable[[], DateOrder | None]) -> str:
    """In ISO 8601. `order` is asked only where day and month could be either way round."""
    written = " ".join(str(cell).split())
    if _ISO.fullmatch(written):
        return written
    if re.fullmatch(r"[\d.,]+([eE]\+?\d+)?", written) and not re.search(r"\..*\.", written):
        return _counted(written)
    known = None
    if numbers := _NUMERIC.search(written):
        known = DateOrder.DAY_FIRST if int(numbers[1]) == int(numbers[3]) else _order(numbers) or order()
        if not known and max(int(numbers[1]), int(numbers[3])) <= 12:
            advice = "give --date-order, or write YYYY-MM-DD"
            raise FactwhenError(f"in the date {written[:40]!r}, day and month cannot be told apart: {advice}")
    return _parse(written, day_first=known == DateOrder.DAY_FIRST)


def _counted(written: str) -> str:
    """A date that is one number. The spans of years that each kind may cover keep the kinds apart."""
    whole, _, fraction = written.replace(",", ".").partition(".")
    if (whole + fraction).isdecimal():
        if len(whole) == 5 and 25569 <= int(whole) < 73051:  # a spreadsheet's days, from 1970 to 2099
            seconds = round(float(f"{whole}.{fraction}") * 86400)
            return (datetime(1899, 12, 30) + timedelta(seconds=seconds)).isoformat()
        if _COMPACT.fullmatch(whole):
            if len(whole) != 10:  # 2024031309 is an hour of 2024, and a second of 2034
                return f"{whole[:8]}T{whole[8:] or '00'}"
        elif len(whole) in _EPOCH_DIGITS and (seconds := int(whole) // _EPOCH_DIGITS[len(whole)]) < 4_102_444_800:
            return (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat()
    raise FactwhenError(f"the date {written[:40]!r} is a bare number that gives no one day; write YYYY-MM-DD")


def _parse(written: str, *, day_first: bool) -> str:
    from dateutil import parser

    spelt = re.sub(r"(?<=\s)(\d{1,2})\.(\d\d)(?:\.(\d\d))?$", lambda m: ":".join(filter(None, m.groups())), written)
    # dateutil reads GMT+1 as POSIX does, an hour behind; and the end of "16:05-17:00" as a zone.
    spelt = re.sub(r"(?:GMT|UTC)(?=[+-])|(?<=:\d\d)-(?:1[3-9]|2\d):\d\d$|(?<=\d) \([^()]*\)$", "", spelt)
    options = {"dayfirst": day_first, "tzinfos": lambda name, offset: _HOURS[name] * 3600 if name else offset}
    try:
        moment, other = (
            parser.parse(re.sub("[°º]", "", spelt), _names(), default=default, **options)  # type: ignore[call-overload]
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        moment.utcoffset()  # raises if it is a day or more
    except (ValueError, OverflowError, KeyError) as error:
        raise FactwhenError(f"the date {written[:40]!r} is impossible, or in a spelling that is not read") from error
    if moment != other:
        raise FactwhenError(f"the date {written[:40]!r} lacks its day, its month or its year")
    return str(moment.isoformat())


@cache
def _names() -> Any:
    from dateutil.parser import parserinfo

    months = zip(parserinfo.MONTHS, ITALIAN.months, strict=True)
    english_and_italian = [(*names, name, name[:3]) for names, name in months]
    # "mar" is March, so Tuesday has no short form.
    days = [day for name in ITALIAN.weekdays for day in (name, name.replace("ì", "i"), name[:3]) if day != "mar"]

    class Names(parserinfo):
        MONTHS = english_and_italian  # type: ignore[assignment]
        JUMP = [*parserinfo.JUMP, *days, "ore", "alle", "il", "del"]  # noqa: RUF012

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            """As in POSIX. dateutil's own rule reads the clock."""
            return year if century_specified or year > 99 else year + (2000 if year < 69 else 1900)

    return Names()
