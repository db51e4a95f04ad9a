"""The page: one HTML file that holds a timeline, its style and its script, and loads nothing."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from html import escape
from importlib import resources
from string import Template
from typing import TextIO

from factwhen.chronology.corrections import Correction
from factwhen.chronology.entries import Timeline
from factwhen.views.page.content import content_of, page_title

_SCRIPTS = (
    *("elements.js", "unpacking.js", "pane.js", "typed_dates.js", "amending.js", "review.js", "download.js"),
    *("filters.js", "chart.js", "list.js", "article.js", "reader.js", "live.js", "page.js"),
)


def write_page(timeline: Timeline, out: TextIO, *, corrections: Sequence[Correction] = (), all: bool = False) -> None:
    """`timeline` has its minor entries, which show at first only with `all`. `corrections` are those that made it."""
    out.write(_page(page_title(timeline), content_of(timeline, corrections=corrections, all=all), None))


def live_page(limits: Mapping[str, int]) -> str:
    """The page with no timeline, and a form that gets one from the service."""
    return _page("factwhen", "null", limits)


def _page(title: str, content: str, limits: Mapping[str, int] | None) -> str:
    def read(name: str) -> str:
        return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")

    def allowed(source: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

    style, script = read("page.css"), "\n".join(map(read, _SCRIPTS))
    policy = f"default-src 'none'; img-src data:; style-src {allowed(style)}; script-src {allowed(script)}"
    return Template(read("page.html")).substitute(
        title=escape(title),
        policy=policy + "; connect-src 'self'" * bool(limits),
        style=style,
        script=script,
        limits=escape(json.dumps(limits)),
        # With no "<" in it, nothing in a text can close the element that holds it.
        content=content.replace("<", "\\u003c"),
    )
