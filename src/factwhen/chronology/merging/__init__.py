"""Which mentions tell of one event, and which events belong on a chronology."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from factwhen.chronology.choosing import are_key
from factwhen.chronology.disagreements import disagreement_between
from factwhen.chronology.entries import Disagreement
from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.merging.clusters import Cluster, Links, clusters_of
from factwhen.chronology.merging.limits import Circumstances, circumstances_of, limited
from factwhen.chronology.merging.neighbours import partners_of
from factwhen.chronology.merging.pairs import PAIRS, Pairs, Side, pairs_of, side_of
from factwhen.chronology.network import read_network
from factwhen.chronology.passages import passages_of
from factwhen.chronology.vocabulary import LEARNED
from factwhen.chronology.weighing import weights_of


class Group(NamedTuple):
    mentions: list[Mention]
    """In the order of their ranks."""
    elsewhere: list[Disagreement]
    is_key: bool


def groups_of(works: Sequence[Work]) -> list[Group]:
    """`works` are in the order of their ranks."""
    mentions: list[Mention] = []
    sides = []
    for passage in (passage for work in works for passage in passages_of(work)):
        weights = weights_of(passage)
        mentions += (Mention(passage.work, *own) for own in zip(passage.events, weights.tolist(), strict=True))
        sides.append(side_of(passage, weights))
    if not mentions:
        return []
    known = circumstances_of(mentions)
    links = _joined(_links(sides, known))
    del sides
    days = np.where(known.is_stated, known.first, -np.inf), np.where(known.is_stated, known.last, np.inf)
    clusters = sorted(clusters_of(links, *days), key=lambda cluster: min(cluster.members))
    groups = [[mentions[i] for i in sorted(cluster.members)] for cluster in clusters]
    elsewhere = (_elsewhere(cluster, mentions, known) for cluster in clusters)
    return [Group(*own) for own in zip(groups, elsewhere, are_key(groups), strict=True)]


def compared(sides: Sequence[Side]) -> Iterator[tuple[int, int, Pairs]]:
    """The numbers of two passages, and their pairs."""
    for i, partners in enumerate(partners_of([side.passage for side in sides])):
        vectors = sides[i].passage.vectors()
        for j in partners:
            yield i, j, pairs_of(sides[i], vectors, sides[j], vectors if i == j else sides[j].passage.vectors())


def _links(sides: Sequence[Side], known: Circumstances) -> Iterator[Links]:
    network = read_network(LEARNED / PAIRS)
    offsets = np.cumsum([0, *(len(side.passage.events) for side in sides)])
    for i, j, pairs in compared(sides):
        ones, others = (offsets[i] + pairs.ones).astype(np.int32), (offsets[j] + pairs.others).astype(np.int32)
        chances = limited(network.logits(pairs.traits), known.of(ones), known.of(others))
        yield Links(ones, others, np.where(pairs.clash, np.minimum(chances, 0), chances).astype(np.float32))


def _joined(parts: Iterable[Links]) -> Links:
    """There are millions, so they are never held twice."""
    columns = [bytearray() for _ in Links._fields]
    for part in parts:
        for column, own in zip(columns, part, strict=True):
            column += own.tobytes()
    ones, others, chances = columns
    return Links(np.frombuffer(ones, np.int32), np.frombuffer(others, np.int32), np.frombuffer(chances, np.float32))


def _elsewhere(cluster: Cluster, mentions: Sequence[Mention], known: Circumstances) -> list[Disagreement]:
    """A document that tells of both knows them to be two events."""

    def dating(own: Cluster) -> int:
        return min((i for i in own.members if known.is_stated[i]), key=lambda i: (known.last[i] - known.first[i], i))

    found = []
    for rival in sorted(cluster.rivals, key=dating):
        if {mentions[i].work for i in cluster.members}.isdisjoint(mentions[i].work for i in rival.members):
            found.append(disagreement_between(mentions[dating(cluster)], mentions[dating(rival)]))
    return [own for own in found if own]
