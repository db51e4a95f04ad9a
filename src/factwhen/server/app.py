"""The routes."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from importlib import metadata, resources
from ipaddress import ip_address
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import Response

from factwhen.chronology.about import is_about
from factwhen.chronology.rows import rows_of
from factwhen.chronology.timeline import timeline
from factwhen.document import Document
from factwhen.errors import FactwhenError, at
from factwhen.formats.entries import entry_line
from factwhen.formats.results import checked_result, from_record, is_analysed, to_line
from factwhen.intake import admit
from factwhen.readers import json as json_records
from factwhen.readers.fields import with_iso_date
from factwhen.server import cost
from factwhen.server.bodies import body_of, parsed
from factwhen.server.page import page_routes
from factwhen.server.queue import Queue
from factwhen.server.sharing import SharedModel
from factwhen.server.turns import Turn

Item = TypeVar("Item")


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
    queue = Queue(max_queue)

    @app.exception_handler(FactwhenError)
    def refuse(_: Request, error: FactwhenError) -> Response:
        return Response(json.dumps({"detail": str(error)}), 422, media_type="application/json")

    @app.post("/v1/analyze", openapi_extra=_operation(_one_or_many("Input"), _one_or_many("Result")))
    async def analyze(
        request: Request,
        explain: Annotated[bool, Query(description="Give cues, for some hundred sentences at most.")] = False,
    ) -> Response:
        """One document gives one result, and an array gives an array."""
        body = await body_of(request, max_body)
        answer = await queue.run(request, len(body), lambda turn: _answer(model, turn, body, explain))
        return Response(answer, media_type="application/json")

    @app.post("/v1/timeline", openapi_extra=_operation(_one_or_many("Input", "Result"), _json(_many("Entry"))))
    async def make_timeline(
        request: Request,
        about: Annotated[str, Query(max_length=200, description="Only this person's or thing's entries.")] = "",
        all: Annotated[bool, Query(description="Minor mentions too, and not only key entries.")] = False,
    ) -> Response:
        """The entries of one chronology of all the documents, in order. Results are not analysed again."""
        if about:
            is_about(about)  # what is no name is refused before the model runs
        body = await body_of(request, max_body)
        answer = await queue.run(request, len(body), lambda turn: _entries(model, turn, body, about or None, all))
        return Response(answer, media_type="application/json")

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however long the queue is."""
        return {"status": "ok", "queue": queue.size}

    app.include_router(page_routes(model, queue, max_body))
    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(_schemas())
    return app


def _answer(model: SharedModel, turn: Turn, body: bytes, explain: bool) -> bytes:
    given = parsed(body)
    documents = [document for document, _ in _documents(given, turn, keeps_results=False)]
    if explain:
        cost.check_foreseen_cost(map(admit, documents))
    results = model.analyzer(turn).pipe(documents)
    if explain:
        results = map(model.analyzer(turn, cost.Allowance(cost.MOST_TOKENS).spend).explain, results)
    lines = [to_line(result).encode(errors="backslashreplace") for result in _in_turns(results, turn)]
    return b"[%s]" % b",".join(lines) if isinstance(given, list) else lines[0]


def _entries(model: SharedModel, turn: Turn, body: bytes, about: str | None, all: bool) -> bytes:
    given = list(_documents(parsed(body), turn, keeps_results=True))
    analysed = model.analyzer(turn).pipe(document for document, is_result in given if not is_result)
    documents = (document if is_result else next(analysed) for document, is_result in given)
    rows = rows_of(timeline(_in_turns(documents, turn), about=about, all=all))
    return b"[%s]" % b",".join(entry_line(row).encode(errors="backslashreplace") for row in _in_turns(rows, turn))


def _in_turns(items: Iterable[Item], turn: Turn) -> Iterator[Item]:
    for item in items:
        turn.wait()
        yield item


def _documents(given: Any, turn: Turn, *, keeps_results: bool) -> Iterator[tuple[Document, bool]]:
    """Each with whether it is a result that has kept its labels."""
    is_many = isinstance(given, list)
    for number, value in enumerate(_in_turns(given if is_many else [given], turn), 1):
        with at(f"item {number}") if is_many else nullcontext():
            record = with_iso_date(json_records.as_record(value), lambda: None)
            is_result = keeps_results and is_analysed(record)
            document = from_record(record, labelled=is_result)
            if is_result:
                document = checked_result(document)
            elif is_many:
                admit(document)  # so that a bad item is named, and refused before the model runs
        yield document, is_result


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
    """The published JSON Schemas, with their definitions where OpenAPI keeps them."""
    schemas: dict[str, Any] = {}
    for name in ("Result", "Entry"):
        published = resources.files("factwhen.formats").joinpath(f"{name.lower()}.schema.json").read_text("utf-8")
        schema = json.loads(re.sub(r"(result\.schema\.json)?#/\$defs/", "#/components/schemas/", published))
        del schema["$schema"]
        schemas |= schema.pop("$defs") | {name: schema}
    return schemas


def _one(*names: str) -> dict[str, Any]:
    choices = [{"$ref": f"#/components/schemas/{name}"} for name in names]
    return {"anyOf": choices} if choices[1:] else choices[0]


def _many(*names: str) -> dict[str, Any]:
    return {"type": "array", "items": _one(*names)}


def _one_or_many(*names: str) -> dict[str, Any]:
    return _json({"oneOf": [_one(*names), _many(*names)]})


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(body: dict[str, Any], answer: dict[str, Any]) -> dict[str, Any]:
    refusal = _json({"type": "object", "required": ["detail"]})
    return {
        "requestBody": {"required": True, **body},
        "responses": {
            "200": answer,
            "408": {"description": "The request took too long to arrive"},
            "413": {"description": "The body is over the limit"},
            "422": {"description": "Bad input; `detail` names the cause", **refusal},
            "503": {"description": "The queue is full; see Retry-After"},
        },
    }
