"""Every figure that a corpus can give for a model, beside the published one."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from factwhen.analyzer import Analyzer
from factwhen.corpora.overlap import ByEvent
from factwhen.corpora.registry import CORPORA
from factwhen.corpora.scored import FOLDERS
from factwhen.document import Document, Event, Factuality
from factwhen.evaluation import chronology_figures, days, intervals, invariance, metrics, role_figures
from factwhen.evaluation.intervals import Estimate
from factwhen.evaluation.measures import Measured, of_counts, of_shares
from factwhen.evaluation.metrics import Counts, Documents, Share
from factwhen.evaluation.published import MEAN, PUBLISHED, Published
from factwhen.formats.xml.facta_anchors import facta_anchors
from factwhen.languages import language_of
from factwhen.model.config import GENERAL
from factwhen.model.heads import anchors, events, profile, score, timexes
from factwhen.model.heads.head import Mention
from factwhen.model.model import Model
from factwhen.model.role_layers import PARTICIPANTS, SOURCE, STATUS


@dataclass(frozen=True)
class Figure:
    corpus: str
    split: str
    measure: str
    estimate: Estimate
    count: int
    """The number of gold items behind it."""
    published: Published | None
    is_model_labelled: bool = False


Analysis = Callable[[], Documents]


def evaluate(model: Model, corpus: str, split: str, gold: Documents) -> list[Figure]:
    """The corpus is analysed at most once from raw text, and once with its events given."""
    given = cache(lambda: _run(model, gold))
    raw = cache(lambda: _run(model, [replace(document, events=None) for document in gold]))
    measured = [
        *(_layers(model, corpus, gold, given, raw) if corpus in CORPORA else ()),
        *(_chronology(model, gold, given, raw) if profile.LAYER in model.config.layers else ()),
    ]
    return [_figure(corpus, split, *each) for each in measured]


def evaluate_invariance(model: Model, lang: str, split: str, gold: Documents) -> list[Figure]:
    """On a sample of these documents' sentences."""
    measured = invariance.measure(partial(_run, model), gold) if profile.LAYER in model.config.layers else ()
    return [_figure(f"{invariance.NAME}-{lang}", split, *each) for each in measured]


def mean_correlations(figures: Sequence[Figure]) -> Iterator[Figure]:
    """The mean r of the 2021 paper's six corpora, for each head that was measured on them all."""
    for measure in ("r, general head", "r, own head"):
        six = [figure for figure in figures if figure.corpus in FOLDERS and figure.measure == measure]
        if len(six) == len(FOLDERS):
            mean = intervals.mean_of([figure.estimate for figure in six])
            yield _figure(MEAN, six[0].split, measure, mean, sum(figure.count for figure in six))


def _figure(corpus: str, split: str, measure: str, estimate: Estimate, count: int) -> Figure:
    published = PUBLISHED.get((corpus, measure)) if split == "test" else None
    is_model_labelled = corpus in CORPORA and CORPORA[corpus].is_model_labelled
    return Figure(corpus, split, measure, estimate, count, published, is_model_labelled)


def _run(model: Model, documents: Documents) -> list[Document]:
    # The Dutch corpus is there to train on. The model reads it as it reads English.
    inputs = (replace(_unlabelled(d), lang=language_of(d).code) for d in documents)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return list(Analyzer(model).pipe(inputs))


def _unlabelled(document: Document) -> Document:
    """Given events keep only their spans, so that no gold label can reach a result."""
    spans = document.events and tuple(Event(event.start, event.end, event.text) for event in document.events)
    meta = {key: own for key, own in document.meta.items() if not isinstance(own, ByEvent)}
    return replace(document, events=spans, timexes=(), meta=meta)


def _each(gold: Documents, system: Documents) -> list[tuple[Documents, Documents]]:
    return [([expected], [found]) for expected, found in zip(gold, system, strict=True)]


def _layers(model: Model, corpus: str, gold: Documents, given: Analysis, raw: Analysis) -> Measured:
    layers = CORPORA[corpus].layers.intersection(model.config.layers)
    if score.LAYER in layers:
        yield from _scores(model, corpus, gold)
    if events.LAYER in layers:
        yield from _from_raw_text(corpus, layers, gold, raw())
    elif timexes.LAYER in layers:
        yield from _dates(gold, given())
    if layers & {profile.LAYER, anchors.LAYER}:
        yield from _on_given_events(corpus, layers, gold, given())
    yield from _roles(model, corpus, gold, given, raw)


def _chronology(model: Model, gold: Documents, given: Analysis, raw: Analysis) -> Measured:
    labelled = gold[0].meta.keys()
    if "chains" in labelled:
        yield from chronology_figures.merging(gold, given())
    if events.LAYER in model.config.layers:
        if labelled & {"key", "only_key"}:
            yield from chronology_figures.key_entries(gold, raw())
        if "about" in labelled:
            yield from chronology_figures.about(gold, raw())


def _scores(model: Model, corpus: str, gold: Documents) -> Measured:
    readings = list(model.read(gold))
    for head, name in ((GENERAL, "general head"), (corpus, "own head")):
        if head in model.config.heads:
            pairs = [
                np.array(
                    [(e.score, _score(m, head)) for e, m in zip(d.events or (), reading.mentions, strict=True)],
                    dtype=float,
                )
                for d, reading in zip(gold, readings, strict=True)
            ]
            pairs = [rows[~np.isnan(rows[:, 0])] for rows in pairs if len(rows)]
            sizes = [len(rows) for rows in pairs]
            yield f"r, {name}", intervals.pearson(pairs), sum(sizes)
            yield f"MAE, {name}", intervals.ratio([np.abs(np.diff(rows)).sum() for rows in pairs], sizes), sum(sizes)


def _score(mention: Mention, scale: str) -> float:
    return score.shown(score.scores(mention.outputs, scale)[mention.row])


def _from_raw_text(corpus: str, layers: frozenset[str], gold: Documents, system: Documents) -> Measured:
    yield from _matched("event", metrics.event_spans, gold, system)
    if timexes.LAYER in layers:
        yield from _dates(gold, system)
    if anchors.LAYER in layers and CORPORA[corpus].has_markup:
        yield from _days("found events' day", days.by_any_date, gold, system)


def _dates(gold: Documents, system: Documents) -> Measured:
    for name, values in (("date span", False), ("date value", True)):
        yield next(_matched(name, partial(metrics.dates, values=values), gold, system))


def _roles(model: Model, corpus: str, gold: Documents, given: Analysis, raw: Analysis) -> Measured:
    """Every model with profiles has a status. One that gives no source or no participant gets no figure for them."""
    described, finds_events = CORPORA[corpus], events.LAYER in model.config.layers
    if described.marks_stretches:
        if finds_events and any(event.source for event in _events(raw())):
            yield from role_figures.sources_of_stretches(gold, raw())
        return
    if STATUS in described.layers and profile.LAYER in model.config.layers:
        yield from role_figures.status(gold, given())
        if anchors.LAYER in model.config.layers:
            yield from role_figures.status_and_date(gold, given())
        if finds_events:
            yield from role_figures.shown_as_happened(gold, raw(), ", from raw text")
    if SOURCE in described.layers and any(event.source for event in _events(given())):
        yield from role_figures.sources(gold, given())
    if PARTICIPANTS in described.layers and any(event.participants for event in _events(given())):
        by_head = described.has_markup or all("tree" in document.meta for document in gold)
        yield from (role_figures.arguments if by_head else role_figures.first_participants)(gold, given())
        if described.has_markup:
            yield from role_figures.names(gold, given())


def _events(documents: Documents) -> Iterator[Event]:
    return (event for document in documents for event in document.events or ())


def _on_given_events(corpus: str, layers: frozenset[str], gold: Documents, system: Documents) -> Measured:
    if profile.LAYER in layers:
        yield from _values(gold, system)
    if anchors.LAYER not in layers:
        return
    described = CORPORA[corpus]
    if described.by_day:
        yield from _days("day", partial(days.by_calendar, has_values=described.has_values), gold, system)
    elif described.has_markup:
        yield from _days("day", days.by_any_date, gold, system)
        yield from of_counts("bound", [*map(days.bounds, gold, system)])
        shares: dict[str, Callable[[Document, Document], Counts]] = {
            "timed items right": days.timed_items,
            "timed items right, with zone": partial(days.timed_items, with_zone=True),
            "stated right": days.stated,
        }
        for name, count in shares.items():
            yield from _share(name, [*map(count, gold, system)])
    else:
        system = [*map(facta_anchors, system)]
        yield from _matched("anchor", metrics.anchors, gold, system)
        if described.judges_pairs:
            yield from _matched("judged events' anchor", metrics.anchors, gold, [*map(_only_judged, system)])


def _days(
    name: str, outcomes_of: Callable[[Document, Document], Iterable[days.Outcome]], gold: Documents, system: Documents
) -> Measured:
    outcomes = [list(outcomes_of(*pair)) for pair in zip(gold, system, strict=True)]
    yield from of_counts(name, [*map(days.counts_of, outcomes)])
    yield from _share(f"confident {name}s right", [days.counts_of(own, days.CONFIDENT) for own in outcomes])


def _share(name: str, counts: Sequence[Counts]) -> Measured:
    return of_shares(name, [Share(own.correct, own.system) for own in counts])


def _values(gold: Documents, system: Documents) -> Measured:
    pairs = [list(metrics.paired_events(*each)) for each in _each(gold, system)]
    sizes = [len(own) for own in pairs]
    right = [sum(a.factuality == b.factuality for a, b in own) for own in pairs]
    factual = [sum(a.factuality == Factuality.FACTUAL for a, _ in own) for own in pairs]
    yield "value accuracy", intervals.ratio(right, sizes), sum(sizes)
    yield "baseline: all factual", intervals.ratio(factual, sizes), sum(sizes)
    for value in (*Factuality, None):
        figure = next(_matched(value or "no factuality", partial(metrics.value_counts, value=value), gold, system))
        if figure[2]:
            yield figure
    gaps = np.array([metrics.calibration_gaps(*each) for each in _each(gold, system)])
    error = intervals.estimate(lambda size, *bins: np.abs(bins).sum(axis=0) / size, sizes, *gaps.T)
    yield "calibration error", error, sum(sizes)


def _only_judged(document: Document) -> Document:
    events = tuple(event for event in document.events or () if (event.start, event.end) in document.meta["judged"])
    return replace(document, events=events)


def _matched(
    name: str, count: Callable[[Documents, Documents], Counts], gold: Documents, system: Documents
) -> Measured:
    return of_counts(name, [count(*each) for each in _each(gold, system)])
