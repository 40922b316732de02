"""What routes ask for: the services, the caller, the match that is meant and a rate limit."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

from fastapi import Depends, Path, Query, Request, params
from fastapi.security import HTTPBearer

from gin_rummy.api.limits import Rate, client_of
from gin_rummy.api.problems import MissingToken
from gin_rummy.play import players, services
from gin_rummy.play.matches import Address
from gin_rummy.wire.limits import PAGE_SIZE
from gin_rummy.wire.problems import InvalidRequest

T = TypeVar("T")


async def _services(request: Request) -> services.Services:
    running: services.Services = request.state.services
    return running


class _Bearer(HTTPBearer):
    async def __call__(self, request: Request) -> players.Caller:  # type: ignore[override]
        """The token is checked by each use case's first query, which saves a move a trip to the database."""
        credentials = await super().__call__(request)
        if credentials is None:
            raise MissingToken
        return players.caller_of(credentials.credentials)


caller_in = _Bearer(scheme_name="token", description="The `token` from `POST /api/v1/players`.", auto_error=False)

Services = Annotated[services.Services, Depends(_services)]
Caller = Annotated[players.Caller, Depends(caller_in)]
MatchId = Annotated[str, Path(description="The match's `id`.")]
HandNumber = Annotated[int, Path(description="The hand's number, from 1.", examples=[1])]
Cursor = Annotated[str | None, Query(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=PAGE_SIZE, description="The most items to return.")]


async def _with_computer(caller: Caller, match_id: MatchId) -> Address:
    return Address(caller, match_id)


async def _with_friend(caller: Caller, match_id: MatchId) -> Address:
    return Address(caller, match_id, with_friend=True)


WithComputer = Annotated[Address, Depends(_with_computer)]
WithFriend = Annotated[Address, Depends(_with_friend)]


def _host_of(request: Request) -> str:
    return request.client.host if request.client else ""


def address_of(request: Request) -> str:
    """Whose turn a request with no token takes in a queue."""
    return client_of(_host_of(request))


async def unless_hung_up(request: Request, work: Awaitable[T]) -> T:
    """Drop work that waits, if its client leaves."""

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


def count_request(request: Request, rate: Rate) -> None:
    request.state.rate_limiter.count(rate, _host_of(request))


def limited(rate: Rate) -> list[params.Depends]:
    async def count(request: Request) -> None:
        count_request(request, rate)

    return [Depends(count)]
