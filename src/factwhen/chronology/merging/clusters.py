"""From scored pairs to groups, by average linkage. No group holds two different stated days."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factwhen.model.runtime import Floats

LEAST = 0.45
"""The least mean chance of the pairs between two groups that merge."""
UNSCORED = 0.4
"""How much a pair that was never a candidate counts, as a chance of 0."""
LEAST_FOR_A_RIVAL = 0.7
"""The same as `LEAST`, for two that only their days keep apart."""
_AT_ONCE = 2_000_000


class Links(NamedTuple):
    ones: NDArray[np.int32]
    others: NDArray[np.int32]
    chances: Floats


@dataclass(slots=True, eq=False)
class Cluster:
    members: list[int]
    first: float
    last: float
    """The days that all its stated dates hold."""
    ties: dict[int, tuple[float, int]] = field(default_factory=dict)
    """To each other cluster: the sum of the pairs' chances, and their number."""
    rivals: list["Cluster"] = field(default_factory=list)


def clusters_of(links: Links, firsts: NDArray[np.float64], lasts: NDArray[np.float64]) -> Iterator[Cluster]:
    """`firsts` and `lasts` are each mention's stated days, or infinite."""
    roots = _components(links, len(firsts))
    for own in _within(links, roots):
        members = np.union1d(own.ones, own.others).tolist()
        yield from _agglomerated({i: Cluster([i], float(firsts[i]), float(lasts[i])) for i in members}, own)
    for i in np.flatnonzero(np.bincount(roots, minlength=len(roots))[roots] == 1).tolist():
        yield Cluster([i], firsts[i], lasts[i])


def _within(links: Links, roots: NDArray[np.int32]) -> Iterator[Links]:
    """Each component's own links. They are sorted out in rounds, as an index of them all would outweigh them."""
    rounds = 1 + len(links.ones) // _AT_ONCE
    chunks = [slice(first, first + _AT_ONCE) for first in range(0, len(links.ones), _AT_ONCE)]
    for number in range(rounds if chunks else 0):
        chosen = np.where(roots % rounds == number, roots, -1)
        inner = np.concatenate(
            [part.start + np.flatnonzero(chosen[links.ones[part]] == roots[links.others[part]]) for part in chunks]
        )
        inner = inner[np.argsort(roots[links.ones[inner]], kind="stable")]
        for part in np.split(inner, np.flatnonzero(np.diff(roots[links.ones[inner]])) + 1) if len(inner) else ():
            yield Links._make(column[part] for column in links)


def _components(links: Links, count: int) -> NDArray[np.int32]:
    """No mean is above its greatest part, so a group lies within what the likely pairs connect."""
    roots, is_likely = np.arange(count, dtype=np.int32), links.chances >= LEAST
    ones, others = links.ones[is_likely], links.others[is_likely]
    while (differ := roots[ones] != roots[others]).any():
        ones, others = ones[differ], others[differ]
        np.minimum.at(roots, np.maximum(roots[ones], roots[others]), np.minimum(roots[ones], roots[others]))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    return roots


def _mean(one: Cluster, other: Cluster, total: float, count: int) -> float:
    """In a large collection most pairs are never compared, so those count only up to the number that were."""
    return total / (count + UNSCORED * min(count, len(one.members) * len(other.members) - count))


def _are_apart(one: Cluster, other: Cluster) -> bool:
    return one.first > other.last or other.first > one.last


def _agglomerated(clusters: dict[int, Cluster], links: Links) -> Iterator[Cluster]:
    queue = []
    for i, j, chance in zip(*(column.tolist() for column in links), strict=True):
        clusters[i].ties[j] = clusters[j].ties[i] = chance, 1
        if chance >= LEAST:
            queue.append((-chance, i, j))
    heapq.heapify(queue)
    while queue:
        queued, i, j = heapq.heappop(queue)
        if i not in clusters or j not in clusters or _are_apart(clusters[i], clusters[j]):
            continue
        mean = _mean(clusters[i], clusters[j], *clusters[i].ties[j])
        if mean >= -queued:
            kept, gone = (i, j) if len(clusters[i].ties) >= len(clusters[j].ties) else (j, i)
            for k in _merged(clusters, kept, gone):
                if (mean := _mean(clusters[kept], clusters[k], *clusters[kept].ties[k])) >= LEAST:
                    heapq.heappush(queue, (-mean, kept, k))
        elif mean >= LEAST:
            heapq.heappush(queue, (-mean, i, j))
    for own in clusters.values():
        others = ((clusters[k], tie) for k, tie in own.ties.items())
        own.rivals = [
            each for each, tie in others if _are_apart(own, each) and _mean(own, each, *tie) >= LEAST_FOR_A_RIVAL
        ]
        own.ties = {}
        yield own


def _merged(clusters: dict[int, Cluster], kept: int, gone: int) -> list[int]:
    """Returns the clusters whose ties to the kept one have changed."""
    one, other = clusters[kept], clusters.pop(gone)
    one.members += other.members
    one.first, one.last = max(one.first, other.first), min(one.last, other.last)
    del one.ties[gone], other.ties[kept]
    for k, (total, count) in other.ties.items():
        before = one.ties.get(k, (0.0, 0))
        one.ties[k] = clusters[k].ties[kept] = before[0] + total, before[1] + count
        del clusters[k].ties[gone]
    return list(other.ties)
