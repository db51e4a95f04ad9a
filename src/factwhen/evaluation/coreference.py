"""How well two ways of grouping the same mentions agree. A mention that stands alone is a group too.

MUC is from Vilain et al. (1995), B³ from Bagga & Baldwin (1998), and CEAF-e from Luo (2005). CoNLL F1 is their mean.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from factwhen.evaluation import intervals
from factwhen.evaluation.assignment import best_total
from factwhen.evaluation.intervals import Floats
from factwhen.evaluation.measures import Measured, of_counts
from factwhen.evaluation.metrics import Counts

Labels = Sequence[Hashable]
"""One for each mention. Those with the same label are one event."""


class Tally(NamedTuple):
    """The sums of one topic or document, which add up over several."""

    mentions: int
    gold_groups: int
    system_groups: int
    overlaps: int
    """The pairs of a gold group and a system's that share a mention."""
    b3_recall: float
    b3_precision: float
    aligned: float
    """The similarity of the groups that CEAF-e pairs."""
    links: Counts


def tally(gold: Labels, system: Labels) -> Tally:
    shared, expected, found = Counter(zip(gold, system, strict=True)), Counter(gold), Counter(system)
    similarity = {(a, b): 2 * size / (expected[a] + found[b]) for (a, b), size in shared.items()}
    return Tally(
        len(gold),
        len(expected),
        len(found),
        len(shared),
        sum(size**2 / expected[a] for (a, _), size in shared.items()),
        sum(size**2 / found[b] for (_, b), size in shared.items()),
        _aligned(similarity),
        Counts(*(sum(comb(size, 2) for size in sizes.values()) for sizes in (shared, found, expected))),
    )


def figures(tallies: Sequence[Tally]) -> Measured:
    """Pooled, with CoNLL F1 first. A link is a pair of mentions in one group."""
    mentions, gold, system, overlaps, recall, precision, aligned = np.array([own[:-1] for own in tallies]).T
    muc = intervals.ratio(2 * (mentions - overlaps), 2 * mentions - gold - system)
    b3 = intervals.estimate(_harmonic_mean, recall, precision, mentions)
    ceaf = intervals.ratio(2 * aligned, gold + system)
    scores = {"CoNLL": intervals.mean_of([muc, b3, ceaf]), "MUC": muc, "B³": b3, "CEAF-e": ceaf}
    yield from ((f"{name} F1", score, int(mentions.sum())) for name, score in scores.items())
    yield from of_counts("link", [own.links for own in tallies])


def _harmonic_mean(recall: Floats, precision: Floats, mentions: Floats) -> Floats:
    return 2 * recall * precision / (mentions * (recall + precision))


def _aligned(similarity: dict[tuple[Hashable, Hashable], float]) -> float:
    """Equal groups overlap no others, so only the rest need the solver."""
    rest = [pair for pair, value in similarity.items() if value < 1]
    rows, columns = ({label: i for i, label in enumerate({pair[side]: None for pair in rest})} for side in (0, 1))
    gains = np.zeros((len(rows), len(columns)))
    for a, b in rest:
        gains[rows[a], columns[b]] = similarity[a, b]
    return len(similarity) - len(rest) + best_total(gains)
