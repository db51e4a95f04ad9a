"""What the chooser knows of a reading, as named numbers of about -1 to 1. Those left out are 0."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from math import log1p

from factwhen.timex.candidates import Candidate
from factwhen.timex.expressions import Expression, Need
from factwhen.timex.operations import Clock, InWeek, Pick, Shift, first_of
from factwhen.timex.periods import ERA, Period, Unit
from factwhen.timex.story import Reached, Role, Story, reached

Features = dict[str, float]

_CYCLES = {Need.DAY: 2, Need.WEEK: 7, Need.MONTH: 31, Need.YEAR: 365, Need.YEAR_OF_A_DAY: 365}
"""In days. A distance counts in these, so that what is learned of weekdays holds for months."""
_NEAREST = (Role.LAST, Role.SECOND_LAST, Role.WITH_YEAR, Role.NEXT_WITH_YEAR)
_RELATIVE = (Need.WEEK, Need.SPEAKERS_DATE)


def features_of(story: Story, i: int, candidates: Sequence[Candidate]) -> list[Features]:
    shared, around = _of_the_expression(story, i), story.around(i)
    of_values = {
        values: _of_the_value(story, i, reached(i, ends[0]), around)
        for values, ends in {candidate.values: candidate.ends for candidate in candidates}.items()
    }
    # How far the text is from the day of writing tells only for or against reading from that day.
    ages = {f"{role.name} is old": _age(story, around.get(role)) for role in _NEAREST}
    of_the_text = ages | {name: value for name, value in shared.items() if name.startswith(("text", "needs"))}
    from_the_writing = {f"from the writing, and {name}": value for name, value in of_the_text.items()}
    return [
        shared
        | of_values[candidate.values]
        | _of_the_reference(story, i, candidate)
        | (from_the_writing if candidate.reference is None and reached(i, candidate.ends[0]) else {})
        for candidate in candidates
    ]


def _of_the_expression(story: Story, i: int) -> Features:
    expression, needs = story.expressions[i], story.needs
    dated = len(story.expressions) - needs[Need.NOTHING] + 1
    shift, pick = first_of(expression.operations, Shift), first_of(expression.operations, Pick)
    return {
        f"needs {expression.need.name}": 1,
        **expression.layout._asdict(),
        "has a clock": first_of(expression.operations, Clock) is not None,
        "counts": _sign(shift.count if shift else pick.order if pick else 0),
        "opens a range": expression.opens_range,
        "chance": expression.chance,
        "text is undated": story.today is None,
        "text has old dates": story.old_dates / dated,
        "text has weekdays": needs[Need.WEEK] / dated,
        "text has yesterdays": needs[Need.SPEAKERS_DATE] / dated,
        "text has clocks": needs[Need.DAY] / dated,
        "text has entries": min(story.entries, 3) / 3,
        "text has one entry": story.entries == 1,
        "counts days": shift is not None and shift.unit == Unit.DAY,
        "text opens as news": any(other.need in _RELATIVE for other in story.expressions[:2]),
        "is first": not story.kept,
    }


def _of_the_value(story: Story, i: int, value: Reached | None, around: Mapping[Role, Reached]) -> Features:
    if value is None:
        return {"is unknown": 1}
    expression, period = story.expressions[i], value.period
    cycle = _CYCLES.get(expression.need, 31)
    features: Features = {
        "is named": period in story.named,
        "year is named": period.start.year in story.years,
        "was told": _size(story.told[period], 5),
    }
    if (weekday := first_of(expression.operations, InWeek)) and expression.need != Need.WEEK:
        features["misses its weekday"] = period.unit == Unit.DAY and period.start.weekday() != weekday.weekday
    if story.today:
        days = _days(period, story.today)
        side = _sign(days)
        features |= _distance("today", days, cycle)
        words = expression.cues.past_words + expression.cues.future_words
        features["in this year"] = period.start.year == story.today.year
        # What is to come in a history is behind the writer all the same.
        if abs(days) <= cycle * (1 + expression.opens_range):
            features |= {f"agrees with {cue}": side * value for cue, value in expression.cues._asdict().items()}
            features["goes far against the words"] = -abs(days) / cycle * min(0, side * words)
            features["goes far with the words"] = abs(days) / cycle * max(0, side * words)
        features[f"is past but to come in {expression.lang}"] = side < 0 < expression.cues.tense
        features["is to come but past"] = side > 0 > expression.cues.vote
        for role in (Role.LAST, Role.NEXT_DAY):
            if (other := around.get(role)) and story.expressions[other.place].sentence == expression.sentence:
                features[f"on the side of {role.name}"] = side * _sign(_days(other.period, story.today))
    for role in (Role.LAST, Role.NEXT_DAY, Role.NEXT_WITH_YEAR):
        if other := around.get(role):
            features |= _distance(role.name, _apart(period, other.period), cycle)
    for role in (Role.HEADING, Role.DECLARED, Role.STAMP):
        if other := around.get(role):
            features[f"in {role.name}" if other.period.holds(period) else f"outside {role.name}"] = 1
    for role in (Role.CLOCK, Role.STAMP, Role.NEXT_DAY):
        if value.moment and (other := around.get(role)) and other.moment:
            features |= _clock_order(role.name, value.moment, other.moment)
    if value.moment:
        features |= {"in the small hours": value.moment.hour < 6}
        features |= _clock_order("now", value.moment, story.now) if story.now else {}
    return features


def _of_the_reference(story: Story, i: int, candidate: Candidate) -> Features:
    reference, value = candidate.reference, reached(i, candidate.ends[0])
    if reference is None or value is None:
        return {"from the writing": value is not None}
    expression, source = story.expressions[i], story.expressions[reference.place]
    days = _apart(value.period, reference.period)
    features: Features = {
        **{f"from {role.name}": 1 for role in candidate.roles},
        **{f"from one that {name}": holds for name, holds in source.layout._asdict().items()},
        **_distance("its reference", days, _CYCLES.get(expression.need, 31)),
        **_between(expression, source),
        "from a day": reference.period.unit == Unit.DAY,
        "from a year or more": reference.period.unit.rank <= Unit.YEAR.rank,
        "from a decade or more": reference.period.unit.rank < Unit.YEAR.rank,
        "from a written year": source.need == Need.ERA,
        "from a relative date": source.need in _RELATIVE,
        "from a look back": (shift := first_of(source.operations, Shift)) is not None and shift.count < 0,
        "from an event's date": source.chance,
        "from a plan": max(0, source.cues.vote),
        "from a common date": _size(story.told[reference.period], 5),
        "from dates away": _size(abs(i - reference.place) - 1, 10),
        "in its reference's year": value.period.start.year == reference.period.start.year,
        "step agrees with vote": _sign(days) * expression.cues.vote,
        "step agrees with tense": _sign(days) * expression.cues.tense,
        "step agrees with since": _sign(days) * expression.cues.since,
        "step agrees with deadline": _sign(days) * expression.cues.deadline,
    }
    if expression.need == Need.SPEAKERS_DATE:
        features["said in a diary"] = story.entries > 1 and Role.DATED_STAMP in candidate.roles
        features["said under a heading"] = Role.HEADING in candidate.roles
    if story.today:
        age = -_days(reference.period, story.today)
        features |= {"from an old date": _size(max(0, age), 3650), "from a date to come": age < 0}
    if heading := story.kept.get(Role.HEADING):
        features["from above the heading"] = reference.place < heading.place
    return features


def _between(expression: Expression, source: Expression) -> Features:
    return {
        "from its sentence": source.sentence == expression.sentence,
        "from its line": source.line == expression.line,
        "from sentences away": _size(abs(source.sentence - expression.sentence), 20),
        "from lines away": _size(abs(source.line - expression.line), 20),
    }


def _distance(name: str, days: int, cycle: int) -> Features:
    side = "at" if not days else "after" if days > 0 else "before"
    return {
        f"{side} {name}": 1,
        f"cycles {side} {name}": min(abs(days) / cycle, 1.5),
        f"days from {name}": _size(abs(days), 3650),
    }


def _clock_order(name: str, moment: datetime, other: datetime) -> Features:
    if not (moment.tzinfo and other.tzinfo):
        moment, other = moment.replace(tzinfo=None), other.replace(tzinfo=None)
    hours = (moment - other).total_seconds() / 3600
    side = "before" if hours < 0 else "after"
    return {f"clock {side} {name}": 1, f"hours {side} {name}": min(abs(hours) / 16, 1.5)}


def _days(period: Period, day: date) -> int:
    return _apart(period, Period(Unit.DAY, day))


def _apart(period: Period, other: Period) -> int:
    """The days from the other to the period; 0 if they overlap."""
    eras = (other.before_christ - period.before_christ) * date(ERA, 1, 1).toordinal()
    return max(0, (period.start - other.end).days + eras) + min(0, (period.end - other.start).days + eras)


def _age(story: Story, found: Reached | None) -> float:
    """0 within a year of the writing, and about 1 from thirty years before it."""
    return _size(max(0, -_days(found.period, story.today)) // 365, 30) if found and story.today else 0


def _size(count: int, large: int) -> float:
    return min(log1p(count) / log1p(large), 1.5)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
