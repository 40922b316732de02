"""What routes ask for: the services, the caller, the match that is meant and a rate limit."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

from fastapi import Depends, Path, Query, Request, params
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from fastapi.security.utils import get_authorization_scheme_param

from gin_rummy.api.limits import Rate, client_of
from gin_rummy.api.problems import MissingToken
from gin_rummy.play import players, services
from gin_rummy.play.matches import MatchRef
from gin_rummy.wire.limits import PAGE_SIZE
from gin_rummy.wire.problems import InvalidRequest

T = TypeVar("T")


def services_of(request: Request) -> services.Services:
    running: services.Services = request.scope["state"]["services"]
    return running


async def _services(request: Request) -> services.Services:
    return services_of(request)


MatchId = Annotated[str, Path(description="The match's `id`.")]


_CLIENT_LENGTH = 32


def token_in(request: Request) -> str:
    """Returns the request's token. The page sends it in a header of its own, which leaves a proxy's password alone."""
    scheme, bearer = get_authorization_scheme_param(request.headers.get("authorization"))
    if token := request.headers.get("gin-rummy-token") or (scheme.lower() == "bearer" and bearer):
        return token
    raise MissingToken


def caller_in(request: Request) -> players.Caller:
    """Returns the token's hash. Each use case checks it in its first query."""
    return players.caller_of(token_in(request))


def client_in(request: Request) -> str | None:
    """Returns the name that the sender goes by, so that the feed needn't wake it for its own moves."""
    return request.headers.get("gin-rummy-client", "")[:_CLIENT_LENGTH] or None


class _NeedsToken(SecurityBase):
    """A dependency that reads the token. It marks its routes as needing one in the OpenAPI document."""

    scheme_name = "token"
    model = HTTPBearer(description="The `token` from `POST /api/v1/players`.")


class _FindCaller(_NeedsToken):
    async def __call__(self, request: Request) -> players.Caller:
        return caller_in(request)


class _FindMatch(_NeedsToken):
    async def __call__(self, request: Request, match_id: MatchId) -> MatchRef:
        with_friend = "/api/v1/friend-matches/" in request.scope["path"]
        return MatchRef(caller_in(request), match_id, with_friend, client_in(request))


Services = Annotated[services.Services, Depends(_services)]
Caller = Annotated[players.Caller, Depends(_FindCaller())]
HandNumber = Annotated[int, Path(description="The hand's number, from 1.", examples=[1])]
Cursor = Annotated[str | None, Query(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=PAGE_SIZE, description="The most items to return.")]
OwnMatch = Annotated[MatchRef, Depends(_FindMatch())]


def _host_of(request: Request) -> str:
    return request.client.host if request.client else ""


def address_of(request: Request) -> str:
    """Names whose turn a request with no token takes in a queue."""
    return client_of(_host_of(request))


async def unless_hung_up(request: Request, work: Awaitable[T]) -> T:
    """Drops work that waits, if its client leaves."""

    async def hanging_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.ensure_future(work), asyncio.ensure_future(hanging_up())
    try:
        await asyncio.wait((working, listening), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise InvalidRequest("The connection closed before the answer was ready.")
        return working.result()
    finally:
        working.cancel()
        listening.cancel()


def count_request(request: Request, rate: Rate, cost: int = 1) -> None:
    request.state.rate_limiter.count(rate, _host_of(request), cost)


def limited(rate: Rate) -> list[params.Depends]:
    async def count(request: Request) -> None:
        count_request(request, rate)

    return [Depends(count)]
