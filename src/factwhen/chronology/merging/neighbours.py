"""Which passages are compared at all. Each has a few partners, so the cost grows as the number of passages does."""

from collections.abc import Sequence

import numpy as np

from factwhen.chronology.passages import WHOLE, Passage

PARTNERS = 10
_TELLING = 48
"""So many of a passage's words look for its partners."""
_REACH = 32
"""Among the passages that have a word, so many are looked at on each side, in the order of their dates."""


def partners_of(passages: Sequence[Passage]) -> list[list[int]]:
    """For each passage, its partners among those up to it. They include itself, and the one before it in its work."""
    if not passages:
        return []
    bags = [(own.stems[own.phrases == WHOLE], own.weights[own.phrases == WHOLE]) for own in passages]
    sizes = [len(stems) for stems, _ in bags]
    stems, weights = (np.concatenate(column) for column in zip(*bags, strict=True))
    owners = np.repeat(np.arange(len(passages)), sizes)
    _, kinds, counts = np.unique(stems, return_inverse=True, return_counts=True)
    weights = weights * np.log1p(len(passages) / counts[kinds])
    weights /= np.sqrt(np.bincount(owners, weights**2)).clip(min=1e-6)[owners]
    order = np.argsort(kinds, kind="stable")
    places = np.argsort(order)
    steps = np.array([step for step in range(-_REACH, _REACH + 1) if step])

    partners = [{i} for i in range(len(passages))]
    for i, end in enumerate(np.cumsum(sizes)):
        own = np.arange(end - sizes[i], end)
        own = own[counts[kinds[own]] > 1]
        own = own[np.argsort(-weights[own], kind="stable")[:_TELLING]]
        near = order[(places[own, None] + steps).clip(0, len(order) - 1)]
        is_shared = (kinds[near] == kinds[own, None]) & (np.abs(places[near] - places[own, None]) == np.abs(steps))
        others, which = np.unique(owners[near][is_shared], return_inverse=True)
        likeness = np.bincount(which, (weights[near] * weights[own, None])[is_shared], len(others))
        for other in others[np.lexsort((np.abs(others - i), -likeness.round(6)))[:PARTNERS]].tolist():
            partners[max(i, other)].add(min(i, other))
        if i and passages[i - 1].work is passages[i].work:
            partners[i].add(i - 1)
    return [sorted(own) for own in partners]
