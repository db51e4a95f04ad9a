"""The routes."""

import json
from importlib import metadata, resources
from ipaddress import ip_address
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.requests import ClientDisconnect

from factwhen.document import Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.results import from_record, to_line
from factwhen.intake import admit
from factwhen.readers import json as json_records
from factwhen.readers.fields import with_iso_date
from factwhen.readers.remarks import with_remarks
from factwhen.readers.streams import decode
from factwhen.server import cost
from factwhen.server.queue import Queue
from factwhen.server.sharing import SharedModel
from factwhen.server.turns import Turn
from factwhen.views.page import live_page


def make_app(model: SharedModel, *, max_body: int, max_queue: int, is_local: bool) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from another host.
    app = FastAPI(
        title="factwhen",
        version=metadata.version("factwhen"),
        docs_url=None,
        redoc_url=None,
        # Its OpenTelemetry export, which an environment variable can start, would hold error messages that quote texts.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        dependencies=[Depends(_same_site), *([Depends(_local_name)] if is_local else [])],
    )
    queue, page = Queue(max_queue), live_page()

    @app.exception_handler(FactwhenError)
    def refuse(_: Request, error: FactwhenError) -> Response:
        return Response(json.dumps({"detail": str(error)}), 422, media_type="application/json")

    @app.post("/v1/analyze", openapi_extra=_OPERATION)
    async def analyze(
        request: Request,
        explain: Annotated[bool, Query(description="Give cues, for some hundred sentences at most.")] = False,
    ) -> Response:
        """One document gives one result, and an array gives an array."""
        body = await _body(request, max_body)
        answer = await queue.run(request, len(body), lambda turn: _answer(model, turn, body, explain))
        return Response(answer, media_type="application/json")

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however long the queue is."""
        return {"status": "ok", "queue": queue.size}

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers={"X-Frame-Options": "DENY"})

    @app.post("/page/text", include_in_schema=False)
    async def text_of_a_dropped_file(request: Request) -> JSONResponse:
        body = await _body(request, max_body)
        text, remarks = await queue.run(request, len(body), lambda _: with_remarks(lambda: decode(body)))
        return JSONResponse({"text": text, "warnings": remarks})

    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(_schemas())
    return app


def _answer(model: SharedModel, turn: Turn, body: bytes, explain: bool) -> bytes:
    try:
        given = json_records.parse(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise FactwhenError(f"the body is not UTF-8 at byte {error.start + 1}") from error
    if isinstance(given, list):
        documents = []
        for number, value in enumerate(given, 1):
            turn.wait()
            with at(f"item {number}"):
                documents.append(_document(value))
                admit(documents[-1])  # so that a bad item is named, and refused before the model runs
    else:
        documents = [_document(given)]
    if explain:
        cost.check_foreseen_cost(map(admit, documents))
    results = model.analyzer(turn).pipe(documents)
    if explain:
        results = map(model.analyzer(turn, cost.Allowance(cost.MOST_TOKENS).spend).explain, results)
    lines = []
    for result in results:
        turn.wait()
        lines.append(to_line(result).encode(errors="backslashreplace"))
    return b"[%s]" % b",".join(lines) if isinstance(given, list) else lines[0]


def _document(value: Any) -> Document:
    return from_record(with_iso_date(json_records.as_record(value), lambda: None), labelled=False)


async def _body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"the body is over the limit of {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async for part in request.stream():
            body += part
            if len(body) > limit:
                raise too_large
    except ClientDisconnect as error:
        raise HTTPException(400, "the body was cut short") from error
    return bytes(body)


def _host_of(address: str) -> tuple[str, str]:
    try:
        parts = urlsplit(address)
        return parts.netloc, parts.hostname or ""
    except ValueError as error:
        raise HTTPException(400, "a malformed Host or Origin") from error


async def _same_site(request: Request) -> None:
    """Any page that the user visits could otherwise post here."""
    if (origin := request.headers.get("origin")) and _host_of(origin)[0] != request.headers.get("host"):
        raise HTTPException(403, "requests from other sites' pages are refused")


async def _local_name(request: Request) -> None:
    """Another site can point its own name at the loopback address, and so pass for the same site."""
    name = _host_of(f"//{request.headers.get('host', '')}")[1]
    try:
        is_local = name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        is_local = False
    if not is_local:
        raise HTTPException(403, "this service answers only as localhost or a loopback address")


def _schemas() -> dict[str, Any]:
    """The published JSON Schema, with its definitions where OpenAPI keeps them."""
    published = resources.files("factwhen.formats").joinpath("result.schema.json").read_text(encoding="utf-8")
    result = json.loads(published.replace("#/$defs/", "#/components/schemas/"))
    del result["$schema"]
    definitions: dict[str, Any] = result.pop("$defs")
    return definitions | {"Result": result}


def _one_or_many(name: str) -> dict[str, Any]:
    one = {"$ref": f"#/components/schemas/{name}"}
    return {"content": {"application/json": {"schema": {"oneOf": [one, {"type": "array", "items": one}]}}}}


_OPERATION = {
    "requestBody": {"required": True, **_one_or_many("Input")},
    "responses": {
        "200": _one_or_many("Result"),
        "408": {"description": "The request took too long to arrive"},
        "413": {"description": "The body is over the limit"},
        "422": {
            "description": "Bad input; `detail` names the cause",
            "content": {"application/json": {"schema": {"type": "object", "required": ["detail"]}}},
        },
        "503": {"description": "The queue is full; see Retry-After"},
    },
}
