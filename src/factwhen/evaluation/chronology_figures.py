"""The figures of timelines, from gold documents and a system's in the same order. No model is run here.

The documents of one `meta["topic"]` make one timeline, and need distinct ids. Any other makes its own.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from factwhen.chronology.about import is_about
from factwhen.chronology.entries import Entry
from factwhen.chronology.timeline import timeline
from factwhen.document import Anchor, Document, Event, Span
from factwhen.evaluation import coreference
from factwhen.evaluation.measures import Measured, of_counts, of_shares
from factwhen.evaluation.metrics import Counts, Documents, Share, overlap, share_of
from factwhen.timex.periods import Period, Unit

_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|e|s)$")
_TASKS_UNITS = (Unit.DAY, Unit.MONTH, Unit.YEAR)

Shown = dict[tuple[str | int | None, str], list[tuple[Event, Entry]]]
"""By a document's id and an entity, the mentions on that entity's timeline."""


class _Outcome(NamedTuple):
    """Of one article, on all entities' timelines."""

    events: Counts
    dated: Counts
    dates_of_found: Share


def merging(gold: Documents, system: Documents) -> Measured:
    """Events given, against `meta["chains"]`."""
    tallies: dict[str, list[coreference.Tally]] = defaultdict(list)
    for expected, found in _topics(gold, system):
        entry_of = {
            (mention.document.id, mention.event.start, mention.event.end): i
            for i, entry in enumerate(timeline(found, all=True).entries)
            for mention in entry.mentions
        }
        chains = [chain for document in expected for chain in document.meta["chains"]]
        mentions = [(document.id, event) for document in expected for event in document.events or ()]
        groupings: dict[str, coreference.Labels] = {
            "": [entry_of[name, event.start, event.end] for name, event in mentions],
            "baseline: same word": [stem(event.text) for _, event in mentions],
            "baseline: no merging": range(len(mentions)),
        }
        for name, labels in groupings.items():
            tallies[name].append(coreference.tally(chains, labels))
    yield from coreference.figures(tallies.pop(""))
    for name, own in tallies.items():
        yield name, *next(coreference.figures(own))[1:]


def stem(words: str) -> str:
    """A crude stand-in for the lemma of a mention's head."""
    return _ENDING.sub("", words.lower().split()[0])


def key_entries(gold: Documents, system: Documents) -> Measured:
    """From raw text, against `meta["key"]` and `meta["chains"]`, or all the events if `meta["only_key"]`."""
    key, mentions, rows = [], [], []
    for expected, found in zip(gold, system, strict=True):
        entries = timeline(found).entries
        kept = [mention.event for entry in entries for mention in entry.mentions]
        chains = _key_chains(expected)
        key.append(share_of(any(overlap(event, own) for event in chain for own in kept) for chain in chains))
        total = sum(event.status is not None for event in found.events or ())
        mentions.append(Share(sum(event.status is not None for event in kept), total))
        rows.append(Share(len(entries), total))
    yield from of_shares("key events kept", key)
    yield from of_shares("mentions kept", mentions)
    yield from of_shares("entries for each mention", rows)


def about(gold: Documents, system: Documents) -> Measured:
    """From raw text, against the entities' timelines of `timeline2015`: the key entries, and then all."""
    for name, every in (("key entries about", False), ("all entries about", True)):
        outcomes = []
        for expected, found in _topics(gold, system):
            shown = _shown(timeline(found, all=every).entries, expected[0].meta["entities"])
            outcomes += [_outcome(document, shown) for document in expected]
        yield from of_counts(f"{name}: event", [own.events for own in outcomes])
        yield from of_counts(f"{name}: dated event", [own.dated for own in outcomes])
        yield from of_shares(f"{name}: dates right", [own.dates_of_found for own in outcomes])


def _topics(gold: Documents, system: Documents) -> Iterator[tuple[Documents, Documents]]:
    topics: dict[object, list[tuple[Document, Document]]] = defaultdict(list)
    for i, pair in enumerate(zip(gold, system, strict=True)):
        topics[pair[0].meta.get("topic", (i,))].append(pair)
    return (([pair[0] for pair in pairs], [pair[1] for pair in pairs]) for pairs in topics.values())


def _key_chains(document: Document) -> list[list[Event]]:
    if document.meta.get("only_key"):
        return [[event] for event in document.events or ()]
    chains: dict[str, list[Event]] = defaultdict(list)
    for event, chain in zip(document.events or (), document.meta["chains"], strict=True):
        chains[chain].append(event)
    key = {chain for chain, is_key in zip(document.meta["chains"], document.meta["key"], strict=True) if is_key}
    return [events for chain, events in chains.items() if chain in key]


def _shown(entries: Sequence[Entry], entities: Iterable[str]) -> Shown:
    """What `timeline(about=entity)` keeps of these entries, without merging again for each entity."""
    shown: Shown = defaultdict(list)
    for entity in entities:
        concerns = is_about(entity)
        for entry in (entry for entry in entries if any(map(concerns, entry.mentions))):
            for mention in entry.mentions:
                shown[mention.document.id, entity].append((mention.event, entry))
    return shown


def _outcome(gold: Document, shown: Shown) -> _Outcome:
    """Mentions on the words of one gold event count as one, since the task names them alike."""
    listed = list(zip(gold.events or (), gold.meta["about"], gold.meta["words"], strict=True))
    strays: list[str | None] = []
    given: dict[int, list[str | None]] = defaultdict(list)
    for entity in gold.meta["entities"]:
        for event, entry in shown.get((gold.id, entity), ()):
            matches = [i for i, (_, own, words) in enumerate(listed) if own == entity and _is_on(event, words)]
            match = min(matches, key=given.__contains__, default=None)
            (strays if match is None else given[match]).append(_tasks_date(entry.anchor))
    dates = {i: next(filter(None, own), None) for i, own in given.items()}
    known = [{anchor.value for anchor in event.anchors} for event, _, _ in listed]
    right = sum(date in known[i] for i, date in dates.items())
    return _Outcome(
        Counts(len(given), len(given) + len(strays), len(listed)),
        Counts(right, sum(map(bool, (*dates.values(), *strays))), sum(map(bool, known))),
        Share(right, sum(bool(known[i]) for i in given)),
    )


def _is_on(event: Event, words: Iterable[Span]) -> bool:
    return any(event.start < end and start < event.end for start, end in words)


def _tasks_date(anchor: Anchor | None) -> str | None:
    """The task has only days, months and years, so this is the narrowest of them that holds the anchor, if any does."""
    if not (period := anchor and Period.of(anchor.value.partition("T")[0])):
        return None
    wider = (Period.around(period.start, unit) for unit in _TASKS_UNITS)
    return next((own.value for own in wider if own.holds(period)), None)
