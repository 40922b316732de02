"""What routes ask for: the services, the caller, the match that is meant and a rate limit."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

from fastapi import Depends, Path, Query, Request, params
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from gin_rummy.api.limits import Rate, client_of
from gin_rummy.api.problems import MissingToken
from gin_rummy.play import players, services
from gin_rummy.play.matches import Address
from gin_rummy.wire.limits import PAGE_SIZE
from gin_rummy.wire.problems import InvalidRequest

T = TypeVar("T")


def services_of(request: Request) -> services.Services:
    running: services.Services = request.scope["state"]["services"]
    return running


async def _services(request: Request) -> services.Services:
    return services_of(request)


MatchId = Annotated[str, Path(description="The match's `id`.")]


class _Bearer(HTTPBearer):
    def __init__(self) -> None:
        super().__init__(scheme_name="token", description="The `token` from `POST /api/v1/players`.", auto_error=False)

    def caller(self, request: Request) -> players.Caller:
        """The token is checked by each use case's first query, which saves a move a trip to the database."""
        scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
        if scheme.lower() != "bearer" or not token:
            raise MissingToken
        return players.caller_of(token)


class _SignedIn(_Bearer):
    async def __call__(self, request: Request) -> players.Caller:  # type: ignore[override]
        return self.caller(request)


class _AtMatch(_Bearer):
    def __init__(self, *, with_friend: bool) -> None:
        super().__init__()
        self._with_friend = with_friend

    async def __call__(self, request: Request, match_id: MatchId) -> Address:  # type: ignore[override]
        return Address(self.caller(request), match_id, self._with_friend)


caller_in = _SignedIn()
with_computer = _AtMatch(with_friend=False)

Services = Annotated[services.Services, Depends(_services)]
Caller = Annotated[players.Caller, Depends(caller_in)]
HandNumber = Annotated[int, Path(description="The hand's number, from 1.", examples=[1])]
Cursor = Annotated[str | None, Query(pattern="^[0-9]{1,18}$", description="The `next_cursor` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=PAGE_SIZE, description="The most items to return.")]
WithComputer = Annotated[Address, Depends(with_computer)]
WithFriend = Annotated[Address, Depends(_AtMatch(with_friend=True))]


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
