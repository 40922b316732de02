"""Reads a request's body within its limit, as JSON whatever its Content-Type."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from gin_rummy.api.limits import BODY_BYTES, TRANSCRIPT_BYTES, TooLarge
from gin_rummy.api.problems import InvalidRequest, describe_faults
from gin_rummy.play.errors import InvalidTranscript

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class JsonRoute(APIRoute):
    """FastAPI's own reading has no nesting limit, and its 400 and 413 replies aren't problems."""

    body_limit = BODY_BYTES

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            body = await _read(request, self.body_limit)
            return await handle(_ParsedRequest(request, body))

        return handle if self.body_field is None else handle_json


class TranscriptRoute(JsonRoute):
    """Takes a larger body, and any fault in it is the transcript's."""

    body_limit = TRANSCRIPT_BYTES

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_transcript(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError as error:
                raise InvalidTranscript(describe_faults(error)) from None
            except InvalidRequest as error:
                raise InvalidTranscript(str(error)) from None

        return handle_transcript


class _ParsedRequest(Request):
    def __init__(self, request: Request, body: bytes) -> None:
        # With no cookies to abuse, `curl -d` may as well work without a header.
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._content = body
        self._parsed = _parse(body) if body else None

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> object:
        return self._parsed


async def _read(request: Request, limit: int) -> bytes:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise TooLarge(limit)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise TooLarge(limit)
    except ClientDisconnect:
        raise InvalidRequest("The connection closed before the body arrived.") from None
    return bytes(body)


def _parse(body: bytes) -> object:
    try:
        # Editors on Windows save with a byte-order mark, or as UTF-16.
        return from_json(body.decode(json.detect_encoding(body)), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise InvalidRequest(f"The body is not UTF-8 text: see byte {error.start}.") from None
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "it is nested more than 200 deep")
        raise InvalidRequest(f"The body can't be read as JSON: {cause}.") from None
