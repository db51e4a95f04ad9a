"""Which events are key. One statement makes one row, though it may hold several events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from math import log

from factwhen.chronology.mentions import Mention, Work
from factwhen.document import Event, Role, Status

LEAST_KEY = 0.2
FOR_MORE_MENTIONS = 0.04
"""Added to the greatest weight for each e-fold of the mentions. Both were chosen on the dev documents."""
_MOST_IN_A_SENTENCE = 40
"""A longer run of events is no sentence, and comparing them all would be slow."""


def are_key(groups: Sequence[Sequence[Mention]]) -> list[bool]:
    """Each document has a key event, if it has any with a status."""
    judged = [[own for own in group if own.event.status] for group in groups]
    weights = [_weight(group) for group in judged]
    numbers = {own: i for i, group in enumerate(judged) for own in group}
    hidden = {
        one
        for one, other in _neighbours(numbers)
        if numbers[one] != numbers[other] and _says_it(one, other, weights[numbers[one]], weights[numbers[other]])
    }
    shown = [[own for own in group if own not in hidden] for group in judged]
    keys = [
        2 * len(some) >= len(group) and _weight(some) >= LEAST_KEY for some, group in zip(shown, judged, strict=True)
    ]
    cited = {own.work for own, number in numbers.items() if keys[number]}
    for own in sorted((own for own in numbers if own.work not in cited), key=lambda own: -own.weight):
        if own.work not in cited:
            keys[numbers[own]] = True
            cited.add(own.work)
    return keys


def _weight(mentions: Sequence[Mention]) -> float:
    return max(own.weight for own in mentions) + FOR_MORE_MENTIONS * log(len(mentions)) if mentions else 0


def _neighbours(mentions: Iterable[Mention]) -> Iterator[tuple[Mention, Mention]]:
    sentences: dict[tuple[Work, int], list[Mention]] = defaultdict(list)
    for own in mentions:
        if own.event.statement:
            sentences[own.work, own.work.sentence_at(own.event.start)].append(own)
    for together in sentences.values():
        yield from permutations(together[:_MOST_IN_A_SENTENCE], 2)


def _says_it(one: Mention, other: Mention, weight: float, their_weight: float) -> bool:
    """Whether the other's row says all that this one's would. The weights are their events'."""
    own, theirs = one.event, other.event
    if their_weight < LEAST_KEY or (own.when and own.when.stated and own.when != theirs.when):
        return False
    if one.statement == other.statement:
        if _governs(own, theirs, weight, their_weight) or _governs(theirs, own, their_weight, weight):
            return weight < their_weight
        return weight < LEAST_KEY or _claim_to_a_row(own, weight) < _claim_to_a_row(theirs, their_weight)
    is_its_report = other.statement in one.statement and theirs.source is not None and own.source is None
    return is_its_report or (weight < their_weight and one.statement in other.statement and own.status == theirs.status)


def _governs(one: Event, other: Event, weight: float, their_weight: float) -> bool:
    """In "he was convicted of stealing", the conviction is the news."""
    return (
        one.status == Status.HAPPENED and bool(one.participants) and one.start < other.start and weight > their_weight
    )


def _claim_to_a_row(event: Event, weight: float) -> tuple[bool, int, float, int]:
    """As the rain's row, "the rain may have loosened it" would be a fact. A verb has the most participants."""
    roles = sum(own.role in (Role.AGENT, Role.PATIENT) for own in event.participants)
    return event.status != Status.HAPPENED, roles, weight, event.start
