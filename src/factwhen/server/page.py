"""The page and its routes, which are no part of the API.

Nothing is kept between requests. The page has each file read, then has the documents analysed a few at a time, and then
sends all the results for their timeline.
"""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import asdict

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, Response

from factwhen.analyzer import lacks_its_date
from factwhen.chronology.timeline import timeline
from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.formats.results import checked_result, from_record, is_judged, objects_in, to_line, to_record
from factwhen.intake import check_date, check_date_order, check_language
from factwhen.readers.fields import Columns
from factwhen.server.bodies import body_of, parsed
from factwhen.server.queue import LARGE, Queue
from factwhen.server.sharing import SharedModel
from factwhen.server.turns import Turn
from factwhen.server.uploads import Limits, Options, read_upload
from factwhen.views.page import live_page
from factwhen.views.page.content import content_of

_MOST_LARGE_BODIES = 4
"""Held at once, of those that are over the limit for other requests."""
_UNDATED = (
    "Some documents do not say when they were written, so dates such as “yesterday” could not be worked out. "
    "Give the day under Options, as “Written on”."
)


def page_routes(model: SharedModel, queue: Queue, max_body: int) -> APIRouter:
    routes, limits = APIRouter(include_in_schema=False), Limits.of(max_body)
    page, large_bodies = live_page(asdict(limits)), asyncio.Semaphore(_MOST_LARGE_BODIES)

    async def answer(request: Request, limit: int, work: Callable[[bytes, Turn], str], least: int = 0) -> Response:
        is_large = int(request.headers.get("content-length", limit)) > max_body
        if is_large and large_bodies.locked():
            raise HTTPException(503, "the service is busy; try again shortly", {"Retry-After": "1"})
        async with large_bodies if is_large else nullcontext():
            body = await body_of(request, limit, f"This is over the limit of {limit / 1e6:g} MB. Give less at once.")
            text = await queue.run(request, max(len(body), least), lambda turn: work(body, turn))
        return Response(text.encode(errors="backslashreplace"), media_type="application/json")

    @routes.get("/")
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers={"X-Frame-Options": "DENY"})

    @routes.post("/page/documents")
    async def documents(
        request: Request,
        name: str | None = None,
        lang: str | None = None,
        date: str | None = None,
        date_order: str | None = None,
        text_column: str | None = None,
        date_column: str | None = None,
        id_column: str | None = None,
    ) -> Response:
        columns = Columns(text=text_column, date=date_column, id=id_column, order=check_date_order(date_order))
        options = Options(check_language(lang) if lang else None, check_date(date) if date else None, columns)

        def work(body: bytes, turn: Turn) -> str:
            found, notes = read_upload(name, body, options, limits, turn.wait)
            return json.dumps({"documents": [*map(_handed_back, found)], "notes": notes}, ensure_ascii=False)

        # A small file may unpack to much, so all wait in the queue's lanes.
        return await answer(request, limits.file_bytes, work, least=LARGE)

    @routes.post("/page/results")
    async def results(request: Request) -> Response:
        def work(body: bytes, turn: Turn) -> str:
            found = list(model.analyzer(turn).pipe(list(_documents(body, turn, limits, labelled=False))))
            notes = [_UNDATED] * any(map(lacks_its_date, found))
            return json.dumps({"results": [*map(to_line, found)], "notes": notes}, ensure_ascii=False)

        return await answer(request, limits.result_bytes, work)

    @routes.post("/page/timeline")
    async def merged(request: Request) -> Response:
        def work(body: bytes, turn: Turn) -> str:
            found = map(checked_result, _documents(body, turn, limits, labelled=True))
            return content_of(timeline(found, all=True), pause=turn.wait)

        return await answer(request, limits.result_bytes, work)

    return routes


def _handed_back(document: Document) -> dict[str, object]:
    record = to_record(document) | ({"events": None} if document.events is None else {})
    line = json.dumps(record, ensure_ascii=False)
    return {"line": line, "characters": len(document.text), "is_result": is_judged(document)}


def _documents(body: bytes, turn: Turn, limits: Limits, *, labelled: bool) -> Iterator[Document]:
    if not isinstance(given := parsed(body), list):
        raise FactwhenError("the body must be an array of documents")
    records = objects_in({"documents": given}, "documents")
    limits.check(len(records), sum(len(str(record.get("text"))) for record in records))
    for record in records:
        turn.wait()
        yield from_record(record, labelled=labelled)
