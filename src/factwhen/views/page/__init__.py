"""The page: one HTML file that holds its results, its style and its script, and loads nothing."""

import base64
import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from importlib import resources
from string import Template
from typing import TextIO

from factwhen.document import Document
from factwhen.formats.results import to_record

_SCRIPTS = (
    "events.js",
    "dates.js",
    "parties.js",
    "panes.js",
    "chart.js",
    "detail.js",
    "download.js",
    "live.js",
    "page.js",
)


def write_page(documents: Iterable[Document], out: TextIO) -> None:
    before, after = _around_results(is_live=False)
    out.write(before)
    for number, document in enumerate(documents):
        # The page is passed on, so it holds nothing that it does not show, such as the input's other columns.
        record = to_record(replace(document, id=_exact(document.id), meta={}))
        # With no "<" in it, nothing in a text can close the element that holds it.
        out.write(",\n" * (number > 0) + json.dumps(record, ensure_ascii=False).replace("<", "\\u003c"))
    out.write(after)


def _exact(id: str | int | None) -> str | int | None:
    """JavaScript rounds a whole number as long as a tweet's id, so the page gets it as a string."""
    return str(id) if isinstance(id, int) and abs(id) > 2**53 else id


def live_page() -> str:
    """The page with no results, and a form that gets them from the service."""
    return "".join(_around_results(is_live=True))


def _around_results(*, is_live: bool) -> list[str]:
    def read(name: str) -> str:
        return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")

    def allowed(source: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

    style, script = read("page.css"), "\n".join(map(read, _SCRIPTS))
    policy = f"default-src 'none'; img-src data:; style-src {allowed(style)}; script-src {allowed(script)}"
    page = Template(read("page.html")).substitute(
        policy=policy + "; connect-src 'self'" * is_live,
        style=style,
        script=script,
        live=json.dumps(is_live),
        results="\0",
    )
    return page.split("\0")
