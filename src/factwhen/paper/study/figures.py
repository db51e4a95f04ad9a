"""The paper's three figures."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#777777"
_POLARITIES = {"positive": (_BLUE, "o"), "negative": (_ORANGE, "x")}
_SIGNATURES = ("+/+", "+/-", "-/+", "+/o", "-/o", "o/+", "o/-", "o/o")
_ENVIRONMENTS = ("negation", "modal", "question", "conditional")
_RP_PANELS = (
    "convince that",
    "decide that",
    "tell that",
    "see that",
    "remember that",
    "wish that",
    "mean to",
    "choose to",
)
"""The paper's first and fourth panels, and other verbs that its section 7 discusses."""
_NAMED = 4


def signature_figure(fitted: pd.DataFrame) -> Figure:
    """Figure 1. Each panel names the verbs and frames that fit worst, of those under 0.5 on average."""
    present = [signature for signature in _SIGNATURES if signature in set(fitted["signature"])]
    figure, panels = _panels(len(present), columns=3, size=(3.7, 3.2))
    jitter = np.random.default_rng(0)
    for axes, signature in zip(panels, present, strict=True):
        for x, (polarity, (colour, marker)) in enumerate(_POLARITIES.items()):
            rows = fitted[(fitted["signature"] == signature) & (fitted["polarity"] == polarity)]
            places = x + jitter.uniform(-0.09, 0.09, len(rows))
            axes.scatter(places, rows["probability"], s=16, color=colour, marker=marker, alpha=0.6, linewidths=1)
            names = rows["verb"] + rows["frame"].str.contains("that").map({True: " that", False: " to"})
            means = rows["probability"].groupby(names).mean()
            height = -1.0
            for name, probability in means[means < 0.5].nsmallest(_NAMED).items():
                height = max(probability, height + 0.075)
                line = {"arrowstyle": "-", "color": _GREY, "linewidth": 0.5, "relpos": (0, 0.5)}
                axes.annotate(
                    str(name), (x + 0.1, probability), (x + 0.24, height), size=8, va="center", arrowprops=line
                )
        axes.axhline(0.5, color=_GREY, linewidth=0.6, linestyle=":")
        axes.set_xticks([0, 1], [f"positive: {signature[0]}", f"negative: {signature[-1]}"])
        axes.set(title=signature, xlim=(-0.3, 1.85), ylim=(-0.05, 1.05))
    figure.supxlabel("Polarity, and the inference that the signature gives")
    figure.supylabel("Fitted probability of that inference")
    return figure


def cb_figure(rows: pd.DataFrame) -> Figure:
    """Figure 2."""
    figure, panels = _panels(len(_ENVIRONMENTS), columns=4, size=(2.8, 3.6))
    raising, factive = rows["construction"] == "neg-raising", rows["factive"].eq(True)
    for axes, environment in zip(panels, _ENVIRONMENTS, strict=True):
        here = rows["environment"] == environment
        for verbs, colour in ((~factive, _ORANGE), (factive, _BLUE)):
            _scatter(axes, rows[here & verbs & ~raising], colour, "o")
            _scatter(axes, rows[here & verbs & raising], colour, "x")
        _diagonal(axes, f"{environment} ({here.sum()})")
    _finish(figure, [("factive verb", _BLUE, "o"), ("nonfactive verb", _ORANGE, "o"), ("neg-raising", _GREY, "x")])
    return figure


def rp_figure(rows: pd.DataFrame, top: pd.DataFrame) -> Figure:
    """Figure 3."""
    figure, panels = _panels(len(_RP_PANELS), columns=4, size=(2.8, 3.2))
    for axes, name in zip(panels, _RP_PANELS, strict=True):
        verb, marker = name.split()
        verbs = [verb, "saw"] if verb == "see" else [verb]  # RP lists this past tense as a verb of its own
        here = rows[rows["verb"].isin(verbs) & rows["frame"].str.contains(marker)]
        for polarity, style in _POLARITIES.items():
            _scatter(axes, here[here["polarity"] == polarity], *style)
        wrong = here[here["id"].isin(top["id"])]
        axes.scatter(wrong["prediction"], wrong["gold"], s=130, facecolors="none", edgecolors="black", linewidths=0.8)
        _diagonal(axes, f"{name} ({len(here)})")
    _finish(figure, [*((name, *style) for name, style in _POLARITIES.items()), ("among the worst 10%", "none", "o")])
    return figure


def _panels(count: int, columns: int, size: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    rows = -(-count // columns)
    figure = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    panels = [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _scatter(axes: Axes, rows: pd.DataFrame, colour: str, marker: str) -> None:
    axes.scatter(rows["prediction"], rows["gold"], s=22, color=colour, marker=marker, alpha=0.65, linewidths=1)


def _diagonal(axes: Axes, title: str) -> None:
    axes.axline((0, 0), slope=1, color=_GREY, linewidth=0.7, zorder=0)
    axes.set(title=title, xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xticks=range(-3, 4), yticks=range(-3, 4), aspect="equal")


def _finish(figure: Figure, keys: Iterable[tuple[str, str, str]]) -> None:
    handles = [
        Line2D([], [], label=name, linestyle="", marker=marker, mfc=colour, mec="black" if colour == "none" else colour)
        for name, colour, marker in keys
    ]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles), frameon=False)
    figure.supxlabel("Prediction")
    figure.supylabel("Gold label")
