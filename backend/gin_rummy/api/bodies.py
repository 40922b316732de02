"""Reads a request's body within its limit, as JSON whatever its Content-Type."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from gin_rummy.api.dependencies import caller_in, count_request
from gin_rummy.api.limits import BODY_BYTES, TRANSCRIPT_BYTES, Rate, TooLarge
from gin_rummy.api.problems import InvalidRequest, describe_faults
from gin_rummy.api.schemas.transcripts import Transcript
from gin_rummy.play.errors import InvalidTranscript
from gin_rummy.play.players import identify
from gin_rummy.play.services import Services

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class JsonRoute(APIRoute):
    """FastAPI's own reading has no nesting limit, and its 400 and 413 replies aren't problems."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            return await handle(await self.parsed(request))

        return handle if self.body_field is None else handle_json

    async def parsed(self, request: Request) -> Request:
        body = await _read(request, BODY_BYTES)
        return _ParsedRequest(request, body, _parse(body) if body else None)


class TranscriptRoute(JsonRoute):
    """A transcript can be large, so it is read only for a known player within their rate, and off the event loop."""

    async def parsed(self, request: Request) -> Request:
        count_request(request, Rate.IMPORTS)
        services: Services = request.state.services
        await identify(services, await caller_in(request))
        body = await _read(request, TRANSCRIPT_BYTES)
        return _ParsedRequest(request, body, await services.study(_parse_transcript, body))


class _ParsedRequest(Request):
    def __init__(self, request: Request, body: bytes, parsed: object) -> None:
        # With no cookies to abuse, `curl -d` may as well work without a header.
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._content = body
        self._parsed = parsed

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


def _parse_transcript(body: bytes) -> Transcript:
    try:
        return Transcript.model_validate(_parse(body))
    except ValidationError as error:
        raise InvalidTranscript(describe_faults(error.errors())) from None
    except InvalidRequest as error:
        raise InvalidTranscript(str(error)) from None


def _parse(body: bytes) -> object:
    try:
        # Editors on Windows save with a byte-order mark, or as UTF-16.
        return from_json(body.decode(json.detect_encoding(body)), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise InvalidRequest(f"The body is not UTF-8 text: see byte {error.start}.") from None
    except ValueError as error:
        cause = str(error).replace("recursion limit exceeded", "it is nested more than 200 deep")
        raise InvalidRequest(f"The body can't be read as JSON: {cause}.") from None
