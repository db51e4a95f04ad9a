"""A request's body, within a limit."""

from typing import Any

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from factwhen.errors import FactwhenError
from factwhen.readers import json as json_records


async def body_of(request: Request, limit: int, refusal: str = "") -> bytes:
    too_large = HTTPException(413, refusal or f"the body is over the limit of {limit:,} bytes")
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


def parsed(body: bytes) -> Any:
    try:
        return json_records.parse(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise FactwhenError(f"the body is not UTF-8 at byte {error.start + 1}") from error
