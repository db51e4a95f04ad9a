"""The figures of status, sources and participants, from gold documents and a system's. No model is run here."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from factwhen.document import Role, Status
from factwhen.evaluation import roles, statuses
from factwhen.evaluation.measures import Measured, of_both_shares, of_counts, of_shares
from factwhen.evaluation.metrics import Counts, Documents, Share

_PATIENT = frozenset({Role.PATIENT})


def first_participants(gold: Documents, system: Documents) -> Measured:
    """Events given."""
    agents, patients = ([*map(partial(roles.first_found, role=r), gold, system)] for r in (Role.AGENT, Role.PATIENT))
    both = [Share(a.hits + b.hits, a.total + b.total) for a, b in zip(agents, patients, strict=True)]
    yield from of_shares("agents and patients found", both)
    yield from of_shares("agents found", agents)
    yield from of_shares("patients found", patients)


def arguments(gold: Documents, system: Documents) -> Measured:
    """Events given. Clauses and places are scored only if the corpus labels any."""

    def counts(*groups: Iterable[Role]) -> list[Counts]:
        return [
            sum((roles.by_head(expected, found, frozenset(group)) for group in groups), Counts(0, 0, 0))
            for expected, found in zip(gold, system, strict=True)
        ]

    labelled = {own.role for document in gold for event in document.events or () for own in event.participants}
    arg1 = roles.ARG1 if Role.CONTENT in labelled else _PATIENT
    yield from of_counts("Arg0 and Arg1", counts(roles.ARG0, arg1))
    yield from islice(of_counts("Arg0", counts(roles.ARG0)), 1)
    yield from islice(of_counts("Arg1", counts(arg1)), 1)
    if Role.CONTENT in labelled:
        yield from islice(of_counts("Arg0 and Arg1 without clauses", counts(roles.ARG0, _PATIENT)), 1)
    if Role.PLACE in labelled:
        yield from islice(of_counts("place", counts({Role.PLACE})), 1)


def sources(gold: Documents, system: Documents) -> Measured:
    """Events given."""
    return of_counts("source", [*map(roles.sources, gold, system)])


def sources_of_stretches(gold: Documents, system: Documents) -> Measured:
    """From raw text."""
    return of_both_shares("source", [*map(roles.sources_of_stretches, gold, system)])


def names(gold: Documents, system: Documents) -> Measured:
    """Events given."""
    return islice(of_both_shares("name", [*map(roles.names, gold, system)]), 1, None)


def shown_as_happened(gold: Documents, system: Documents, suffix: str = "") -> Measured:
    """Events given, or from raw text."""
    yield from of_shares(f"non-facts not shown as happened{suffix}", [*map(statuses.non_facts_held_back, gold, system)])
    yield from of_shares(f"facts shown as happened{suffix}", [*map(statuses.facts_shown, gold, system)])


def status(gold: Documents, system: Documents) -> Measured:
    """Events given."""
    yield from shown_as_happened(gold, system)
    yield from of_shares("status accuracy", [*map(statuses.accuracy, gold, system)])
    for value in Status:
        figure = next(of_counts(value, [*map(partial(statuses.counts, status=value), gold, system)]))
        if figure[2]:
            yield figure


def status_and_date(gold: Documents, system: Documents) -> Measured:
    """Events given."""
    return of_shares("status and date both right", [*map(statuses.with_date, gold, system)])
