"""Which mentions each correction now applies to, however they have been merged since it was made."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from factwhen.chronology.corrections import Correction
from factwhen.chronology.entries import Amendment, Disagreement
from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.merging import Group
from factwhen.chronology.references import Reference, Spot, spots_of
from factwhen.document import Event
from factwhen.errors import CorrectionWarning

_LONGEST_QUOTE = 120


@dataclass(eq=False)
class Review:
    """A correction, with the mentions that it names and those that go with them."""

    correction: Correction
    named: list[Mention]
    others: list[Mention] = field(default_factory=list)
    elsewhere: list[Disagreement] = field(default_factory=list)

    @property
    def mentions(self) -> list[Mention]:
        return sorted((*self.named, *self.others), key=lambda own: own.rank)


def regrouped(
    groups: Sequence[Group], works: Sequence[Work], corrections: Sequence[Correction]
) -> tuple[list[Group], list[Review]]:
    """The groups that are left, and the entries that corrections make. What they drop is in neither.

    Mentions that a correction names stay together, and apart from any other's. It also takes the rest of the group
    that holds most of them, unless it is a split or another correction has the same claim.
    """
    spots = spots_of({reference for own in corrections for reference in own.mentions}, works)
    cited = {spot.work for found in spots.values() for spot in found}
    homes = {own: i for i, group in enumerate(groups) for own in group.mentions if own.work in cited}
    reviews = _reviews(_fitted(corrections, spots, homes))

    heirs: dict[int, list[Review]] = defaultdict(list)
    for review in reviews:
        if not review.correction.split:
            for home, _ in Counter(homes[own] for own in review.named if own in homes).most_common(1):
                heirs[home].append(review)
    taken = {own for review in reviews for own in review.named}
    for home, (review, *rivals) in heirs.items():
        rest = [] if rivals else [own for own in groups[home].mentions if own not in taken]
        # A denial that came later must not vanish with the claim that was dropped.
        statuses = {None, *(own.event.status for own in review.named)}
        review.others = [own for own in rest if not review.correction.drop or own.event.status in statuses]
        taken.update(review.others)

    dropped = {own for review in reviews if review.correction.drop for own in review.mentions}
    for review in reviews:
        around = sorted({homes[own] for own in review.named if own in homes})
        review.elsewhere = _concerning(review.mentions, [own for i in around for own in groups[i].elsewhere], dropped)
    left = (_without(group, taken, dropped) for group in groups)
    return [group for group in left if group.mentions], [review for review in reviews if not review.correction.drop]


def _without(group: Group, taken: set[Mention], dropped: set[Mention]) -> Group:
    if not group.elsewhere and taken.isdisjoint(group.mentions):
        return group
    rest = [own for own in group.mentions if own not in taken]
    return group._replace(mentions=rest, elsewhere=_concerning(rest, group.elsewhere, dropped))


def _concerning(
    mentions: list[Mention], disagreements: Iterable[Disagreement], dropped: set[Mention]
) -> list[Disagreement]:
    distinct = dict.fromkeys(disagreements)
    return [own for own in distinct if dropped.isdisjoint(own.accounts) and not {*own.accounts}.isdisjoint(mentions)]


class _Claim(NamedTuple):
    correction: int
    words: tuple[str, int, int]
    """Where they were when the correction was made."""
    strength: tuple[tuple[int, ...], bool]
    mention: Mention


def _fitted(
    corrections: Sequence[Correction], spots: Mapping[Reference, Sequence[Spot]], mentions: Iterable[Mention]
) -> Iterator[tuple[Correction, list[Mention]]]:
    """Each with the mentions that it names. One that fits none is warned of."""
    within: dict[Work, list[Mention]] = defaultdict(list)
    for mention in mentions:
        within[mention.work].append(mention)
    claims: list[_Claim] = []
    vacant: dict[int, Spot] = {}
    for number, correction in enumerate(corrections):
        for reference in correction.mentions:
            for spot in spots[reference]:
                start, end = spot.span
                near = [own for own in within[spot.work] if own.event.start < end and start < own.event.end]
                exact = [own for own in near if (own.event.start, own.event.end) == spot.span]
                if exact or len(near) == 1:
                    words = str(reference.document), reference.start, reference.end
                    claims.append(_Claim(number, words, (spot.likeness, bool(exact)), (exact or near)[0]))
                elif not near:
                    vacant.setdefault(number, spot)

    named: dict[int, dict[Mention, None]] = defaultdict(dict)
    for claim in _upheld(claims):
        named[claim.correction][claim.mention] = None
    for number, correction in enumerate(corrections):
        has_status = {**correction.seen, **correction.changes}.get(Amendment.STATUS)
        if named[number]:
            yield correction, list(named[number])
        elif number in vacant and has_status and not correction.drop:
            work, (start, end), _ = vacant[number]
            yield correction, [Mention(work, Event(start, end, work.document.text[start:end]))]
        else:
            is_there = any(spots[reference] for reference in correction.mentions)
            warnings.warn(CorrectionWarning(_misfit(number + 1, correction, is_there)), stacklevel=2)


def _upheld(claims: Sequence[_Claim]) -> list[_Claim]:
    """What were two mentions cannot both be this one: the likelier is, and of two corrections as likely, neither's."""
    rivals: dict[Mention, list[_Claim]] = defaultdict(list)
    for claim in claims:
        rivals[claim.mention].append(claim)
    rightful = {}
    for mention, own in rivals.items():
        most = max(claim.strength for claim in own)
        best = [claim for claim in own if claim.strength == most]
        words = {claim.words for claim in best}
        rightful[mention] = words if len(words) == 1 or len({claim.correction for claim in best}) == 1 else set()
    return [claim for claim in claims if claim.words in rightful[claim.mention]]


def _misfit(number: int, correction: Correction, is_there: bool) -> str:
    first = correction.mentions[0]
    quote = first.quote[:_LONGEST_QUOTE] + "…" * (len(first.quote) > _LONGEST_QUOTE)
    kinds = "drop" if correction.drop else ", ".join(correction.amendments)
    why = "those words are no longer one event" if is_there else "that sentence is gone, or cannot be told from another"
    return f"correction {number} ({kinds}) no longer fits “{first.text}” in “{quote}” ({first.document}): {why}"


def _reviews(fitted: Iterable[tuple[Correction, list[Mention]]]) -> list[Review]:
    """Corrections that share a mention are of one entry, unless one splits it off from the other's."""
    owners: dict[Mention, Review] = {}
    for correction, named in fitted:
        review = Review(correction, named)
        for earlier in dict.fromkeys(owners[own] for own in named if own in owners):
            theirs, ours = set(earlier.named), set(review.named)
            if correction.split and not theirs <= ours:
                earlier.named = [own for own in earlier.named if own not in ours]
            elif earlier.correction.split and not correction.split and not ours <= theirs:
                review.named = [own for own in review.named if own not in theirs]
            else:
                review.correction = earlier.correction.then(review.correction)
                review.named = list(dict.fromkeys((*review.named, *earlier.named)))
        owners |= dict.fromkeys(review.named, review)
    return list(dict.fromkeys(owners.values()))
