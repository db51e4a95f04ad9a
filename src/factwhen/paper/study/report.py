"""The report: one HTML file that needs nothing else."""

import base64
import io
from collections.abc import Mapping

import jinja2
import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from factwhen.evaluation.intervals import RESAMPLES
from factwhen.paper.study.categories import CATEGORIES, cut
from factwhen.paper.study.items import Record
from factwhen.paper.study.published import NAMES, PAPER


def render(results: Record, figures: Mapping[str, Figure], top: pd.DataFrame) -> str:
    loader = jinja2.PackageLoader("factwhen.paper.study")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["number"] = _number
    rows = top.astype(object).fillna("").to_dict("records")
    worst = [row | {"parts": cut(row["text"], row["start"], row["end"])} for row in rows]
    return environment.get_template("report.html").render(
        **results,
        figures={name: _data_url(figure) for name, figure in figures.items()},
        worst=worst,
        paper=PAPER,
        names=NAMES,
        categories=CATEGORIES,
        resamples=RESAMPLES,
    )


def _number(value: object, form: str = ".3f") -> str:
    """A dash for a figure that is undefined, or that the paper does not give."""
    return format(value, form.replace(".", "z.")).replace("-", "−") if isinstance(value, int | float) else "–"


def _data_url(figure: Figure) -> str:
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "factwhen"}):  # the same results give the same file
        figure.savefig(picture, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    return "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()
