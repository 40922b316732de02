"""Reads a request's body within its limit, as JSON whatever its Content-Type."""

import asyncio
import math
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute

from gin_rummy.api.dependencies import caller_in, count_request, services_of
from gin_rummy.api.limits import Rate
from gin_rummy.play.players import identify
from gin_rummy.play.turns import standing_aside
from gin_rummy.wire.bodies import parse_json, parse_transcript
from gin_rummy.wire.limits import BODY_BYTES, TRANSCRIPT_BYTES, TooLarge
from gin_rummy.wire.problems import InvalidRequest

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class JsonRoute(APIRoute):
    """FastAPI's own reading has no nesting limit, and its 400 and 413 replies aren't problems."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()
        return handle if self.body_field is None else partial(self.read_and_handle, handle)

    async def read_and_handle(self, handle: Handler, request: Request) -> Response:
        body = await _read(request, BODY_BYTES)
        return await handle(_ParsedRequest(request, body, parse_json(body) if body else None))


class TranscriptRoute(JsonRoute):
    """A transcript can be large, so it is read only for a known player within their rate, and parsed in its turn."""

    async def read_and_handle(self, handle: Handler, request: Request) -> Response:
        count_request(request, Rate.IMPORTS)
        services = services_of(request)
        player = await identify(services, caller_in(request))
        body = await _read(request, TRANSCRIPT_BYTES)
        count_request(request, Rate.UPLOADED_KB, math.ceil(len(body) / 1000))

        async def job() -> Response:
            parsed = await asyncio.to_thread(parse_transcript, body, get_type_hints(self.endpoint)["body"])
            return await handle(_ParsedRequest(request, body, parsed))

        return await services.transcripts.run(player.id, job)


class _ParsedRequest(Request):
    def __init__(self, request: Request, body: bytes, parsed: object) -> None:
        # No cookie signs a request, so another site's form gains nothing, and `curl -d` can work without a header.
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
    async with standing_aside():
        while (message := await request.receive())["type"] == "http.request":
            body += message["body"]
            if len(body) > limit:
                raise TooLarge(limit)
            if not message["more_body"]:
                return bytes(body)
    raise InvalidRequest("The connection closed before the body arrived.")
