"""What routes ask for: the services, the caller, the match's id and a rate limit."""

from typing import Annotated

from fastapi import Depends, Path, Request, params
from fastapi.security import HTTPBearer

from gin_rummy.api.limits import Rate
from gin_rummy.api.problems import MissingToken
from gin_rummy.play import players, services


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


def count_request(request: Request, rate: Rate) -> None:
    request.state.rate_limiter.count(rate, request.client.host if request.client else "")


def limited(rate: Rate) -> list[params.Depends]:
    async def count(request: Request) -> None:
        count_request(request, rate)

    return [Depends(count)]
