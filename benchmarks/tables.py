"""Write the tables of the README and the model cards from `results/`. Each stands under a comment that names it."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from factwhen import Status
from factwhen.evaluation.invariance import KINDS, OVERALL, VERDICTS
from factwhen.paper.study import published

ROOT = Path(__file__).parent.parent
PAGES = {
    "README.md": "default",
    "src/factwhen/model/default/README.md": "default",
    "src/factwhen/model/accurate/README.md": "accurate",
}
NAMES = published.NAMES | {
    "mean of six": "Mean r",
    "tempeval3": "TempEval-3 platinum",
    "meantime-gm": "MEANTIME's GM articles",
    "tempeval2-it": "TempEval-2 Italian",
    "facta-pilot": "FacTA's pilot tweets, Italian",
    "wikiwars": "WikiWars, even articles",
    "gum": "GUM",
    "eventstoryline": "EventStoryLine",
    "tdg": "TDG",
    "propbank": "PropBank EWT",
    "timeset": "TimeSET",
    "polnear": "PolNeAR",
    "ecbplus": "ECB+",
    "timeline2015": "SemEval-2015's GM timelines",
    "documents-en": "English documents, model-labelled",
    "documents-it": "Italian documents, model-labelled",
}
LANGUAGES = {"en": "English", "it": "Italian"}
PEERS = ("heideltime", "dateparser")
Figures = dict[tuple[str, str], dict[str, Any]]


def read_figures(system: str) -> Figures:
    lines = (ROOT / "results/evaluation" / f"{system}.jsonl").read_bytes().splitlines()
    return {(figure["corpus"], figure["measure"]): figure for figure in map(json.loads, lines)}


def number(value: float, digits: int = 3) -> str:
    return f"{value:.{digits}f}".removeprefix("0")


def cell(figure: dict[str, Any] | None, digits: int = 3) -> str:
    return number(figure["value"], digits) if figure else ""


def with_interval(figure: dict[str, Any]) -> str:
    return f"{cell(figure)} ({' to '.join(number(end, 2) for end in figure['interval'])})"


def measured(figures: Figures, measure: str) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((corpus, figures[corpus, measure]) for corpus in NAMES if (corpus, measure) in figures)


def headline(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Measure", "Test set", "Items", "factwhen", "Beside it"
    heideltime = read_figures("heideltime")
    for title, measure in {
        "Merging the mentions of one event, CoNLL F1": "CoNLL F1",
        "Key events kept": "key events kept",
        "Finding events, F1": "event F1",
        "Non-facts not shown as `happened`": "non-facts not shown as happened",
        "Agents and patients by head word, F1": "Arg0 and Arg1 F1",
        "Sources, F1": "source F1",
        "Factual, counterfactual or neither, accuracy": "value accuracy",
        "The score, mean r": "r, own head",
        "Date values, F1": "date value F1",
        "Each event's day, F1": "day F1",
        "FacTA's anchors, F1": "anchor F1",
    }.items():
        rows = [row for row in measured(figures, measure) if measure != "r, own head" or row[0] == "mean of six"]
        for i, (corpus, figure) in enumerate(rows):
            beside = ""
            if measure == "value accuracy":
                beside = f"{cell(figures[corpus, 'baseline: all factual'], 2)} by calling everything a fact"
            elif measure == "non-facts not shown as happened":
                beside = f"{cell(figures[corpus, 'facts shown as happened'], 2)} of the facts are"
            elif measure == "CoNLL F1":
                beside = f"{cell(figures[corpus, 'baseline: same word'], 2)} by merging the same words"
            elif measure == "key events kept":
                beside = f"in {cell(figures[corpus, 'mentions kept'], 2)} of the mentions"
            elif measure == "r, own head":
                beside = f"{cell(figure['published'], 2)} for the paper's BERT-large"
            elif measure == "day F1":
                beside = f"{cell(figures[corpus, 'day precision'], 2)} of the days given are right"
            elif (corpus, measure) in heideltime:
                beside = f"{cell(heideltime[corpus, measure], 2)} for HeidelTime"
            name = "The 2021 paper's six" if corpus == "mean of six" else NAMES[corpus]
            yield title * (i == 0), name, f"{figure['count']:,}", cell(figure, 2), beside


def scores(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Corpus", "General head: r", "MAE", "Own head: r", "MAE", "The paper's best: r", "MAE", "Our r is"
    for corpus, own in measured(figures, "r, own head"):
        error, theirs = figures.get((corpus, "MAE, own head")), own["published"]["value"]
        is_clear = not own["interval"][0] <= theirs <= own["interval"][1]
        yield (
            NAMES[corpus],
            *(cell(figures.get((corpus, f"{measure}, general head"))) for measure in ("r", "MAE")),
            *(with_interval(own), cell(error), number(theirs), cell(error and error["published"])),
            ("higher" if own["value"] > theirs else "lower") + ", beyond its interval" * is_clear,
        )


def values(figures: Figures) -> Iterator[Iterable[str]]:
    yield (
        "Corpus",
        "Events",
        "Accuracy",
        "All factual",
        "F1: factual",
        "Non-factual",
        "Counterfactual",
        "Calibration error",
    )
    for corpus, accuracy in measured(figures, "value accuracy"):
        rare = figures[corpus, "counterfactual F1"]
        yield (
            *(NAMES[corpus], str(accuracy["count"]), with_interval(accuracy)),
            *(cell(figures[corpus, name]) for name in ("baseline: all factual", "factual F1", "non_factual F1")),
            f"{cell(rare)} ({rare['count']} events)",
            with_interval(figures[corpus, "calibration error"]),
        )


def events(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Corpus", "Event F1", "Anchor precision", "Recall", "F1"
    for corpus, found in measured(figures, "event F1"):
        rows = {"anchor": (NAMES[corpus], with_interval(found))}
        rows["judged events' anchor"] = ("The same, on the events that it judged against a date", "")
        for name, opening in rows.items():
            if whole := figures.get((corpus, f"{name} F1")):
                parts = (cell(figures[corpus, f"{name} {part}"]) for part in ("precision", "recall"))
                yield *opening, *parts, with_interval(whole)


def days(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Corpus", "Dated events", "Precision", "Recall", "F1", "Right, from a confidence of 0.8"
    for corpus, whole in measured(figures, "day F1"):
        for name, title in {"day": NAMES[corpus], "found events' day": "The same, from raw text"}.items():
            if sure := figures.get((corpus, f"confident {name}s right")):
                parts = (cell(figures[corpus, f"{name} {part}"]) for part in ("precision", "recall"))
                f1 = with_interval(figures[corpus, f"{name} F1"])
                yield title, f"{whole['count']:,}", *parts, f1, f"{cell(sure)} of {sure['count']}"


def details(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Corpus", "Timed items right", "With their zone", "`stated` right", "Bounds: precision", "Recall"
    for corpus, stated in measured(figures, "stated right"):
        timed, recall = figures.get((corpus, "timed items right")), figures[corpus, "bound recall"]
        yield (
            *(NAMES[corpus], f"{with_interval(timed)} of {timed['count']}" if timed else "None to judge"),
            *(cell(figures.get((corpus, "timed items right, with zone"))), cell(stated)),
            *(cell(figures[corpus, "bound precision"]), f"{cell(recall)} of {recall['count']}"),
        )


def dates(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Corpus", "Dates", "Span F1", "Value F1", "HeidelTime's value F1", "dateparser's"
    peers = [read_figures(peer) for peer in PEERS]
    for corpus, value in measured(figures, "date value F1"):
        own = cell(figures[corpus, "date span F1"]), with_interval(value)
        yield NAMES[corpus], f"{value['count']:,}", *own, *(cell(p.get((corpus, "date value F1"))) for p in peers)


def with_count(figure: dict[str, Any] | None) -> str:
    return f"{with_interval(figure)} of {figure['count']:,}" if figure else ""


def with_parts(figures: Figures, rows: dict[str, tuple[str, dict[str, str]]]) -> Iterator[Iterable[str]]:
    """`rows` gives for each title a measure, and the measures that stand beside it by their short names."""
    yield "Measure", "Test set", "Items", "factwhen", "Its parts"
    for title, (measure, parts) in rows.items():
        for i, (corpus, figure) in enumerate(measured(figures, measure)):
            own = (f"{part} {cell(figures[corpus, name])}" for part, name in parts.items() if (corpus, name) in figures)
            yield title * (i == 0), NAMES[corpus], f"{figure['count']:,}", with_interval(figure), ", ".join(own)


def roles(figures: Figures) -> Iterator[Iterable[str]]:
    rows = {
        "Agents and patients found": (
            "agents and patients found",
            {"agents": "agents found", "patients": "patients found"},
        ),
        "Arg0 and Arg1 by head word, F1": (
            "Arg0 and Arg1 F1",
            {"Arg0": "Arg0 F1", "Arg1": "Arg1 F1", "without clauses": "Arg0 and Arg1 without clauses F1"},
        ),
        "Places by head word, F1": ("place F1", {}),
        "Sources, F1": ("source F1", {"precision": "source precision", "recall": "source recall"}),
        "Names, precision": ("name precision", {"recall": "name recall"}),
    }
    return with_parts(figures, rows)


def chronology(figures: Figures) -> Iterator[Iterable[str]]:
    scorers = {name: f"{name} F1" for name in ("MUC", "B³", "CEAF-e")}
    baselines = {"by the same word": "baseline: same word", "with no merging": "baseline: no merging"}
    shares = {"mentions kept": "mentions kept", "entries for each mention": "entries for each mention"}
    rows = {
        "Merging, CoNLL F1": ("CoNLL F1", scorers | baselines),
        "Merged pairs that are right": ("link precision", {"recall": "link recall"}),
        "Key events kept": ("key events kept", shares),
    }
    for option, entries in {"`--about`": "key entries about", "`--about --all`": "all entries about"}.items():
        for kind in ("event", "dated event"):
            parts = {part: f"{entries}: {kind} {part}" for part in ("precision", "recall")}
            parts |= {"dates right": f"{entries}: dates right"} if kind == "event" else {}
            rows[f"{option}: {kind}s, F1"] = (f"{entries}: {kind} F1", parts)
    return with_parts(figures, rows)


def status(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Model-labelled documents", *LANGUAGES.values()
    for title, measure in {
        "Non-facts not shown as `happened`": "non-facts not shown as happened",
        "Non-facts, from raw text": "non-facts not shown as happened, from raw text",
        "Facts shown as `happened`": "facts shown as happened",
        "Facts, from raw text": "facts shown as happened, from raw text",
        "Accuracy": "status accuracy",
        **{f"`{value}`, F1": f"{value} F1" for value in Status},
        "Status and date both right": "status and date both right",
    }.items():
        yield title, *(with_count(figures.get((f"documents-{lang}", measure))) for lang in LANGUAGES)


def invariance(figures: Figures) -> Iterator[Iterable[str]]:
    yield "Verdicts that change", *(f"{name}: `{verdict}`" for name in LANGUAGES.values() for verdict in VERDICTS)
    for kind in (*KINDS, OVERALL):
        own = [figures[f"invariance-{lang}", f"{v} changed, {kind}"] for lang in LANGUAGES for v in VERDICTS]
        shares = (with_count(figure) if kind == OVERALL else cell(figure) for figure in own)
        yield kind[0].upper() + kind[1:], *shares


TABLES = {
    table.__name__: table
    for table in (headline, scores, values, events, days, details, dates, roles, status, chronology, invariance)
}


def with_tables(page: str) -> str:
    figures = read_figures(PAGES[page])

    def table(found: re.Match[str]) -> str:
        header, *rows = (list(row) for row in TABLES[found[1]](figures))
        lines = [f"| {' | '.join(row)} |".replace("  ", " ") for row in (header, *rows)]
        return "\n".join([f"<!-- results: {found[1]} -->", lines[0], "|---" * len(header) + "|", *lines[1:], ""])

    return re.sub(r"<!-- results: (\w+) -->\n(?:\|.*\n)*", table, (ROOT / page).read_text(encoding="utf-8"))


if __name__ == "__main__":
    for name in PAGES:
        (ROOT / name).write_text(with_tables(name), encoding="utf-8")
