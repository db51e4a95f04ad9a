"""The days of movable holidays, which the `holidays` library knows."""

from datetime import date, timedelta
from functools import lru_cache

from factwhen.timex.operations import Holiday


def day_of(holiday: Holiday, year: int) -> date:
    """Its first day. Raises ValueError for a year in which it is not known to have been kept."""
    for day, names in _calendar(holiday.country, year):
        if holiday.name in names:
            return day + timedelta(days=holiday.days)
    raise ValueError(f"no {holiday.name} in {year}")


@lru_cache(maxsize=256)
def _calendar(country: str, year: int) -> list[tuple[date, str]]:
    from holidays import country_holidays

    country, _, region = country.partition("-")
    categories = country_holidays(country).supported_categories
    return sorted(
        country_holidays(country, region or None, year, observed=False, language="en_US", categories=categories).items()
    )
