from fastapi import APIRouter

from gin_rummy.api.bodies import JsonRoute
from gin_rummy.api.dependencies import Caller, Services, limited
from gin_rummy.api.documentation import SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.problems import Code
from gin_rummy.api.schemas.players import NewPlayer, NewPlayerRequest, Player, Rename
from gin_rummy.play import players

router = APIRouter(prefix="/players", tags=["players"], route_class=JsonRoute)


@router.post(
    "",
    status_code=201,
    summary="Create a player",
    dependencies=limited(Rate.PLAYERS),
    responses=refusals(*WITH_BODY, Code.RATE_LIMITED, Code.UNAVAILABLE),
)
async def create_player(services: Services, body: NewPlayerRequest = NewPlayerRequest()) -> NewPlayer:
    """Gives the bearer token that the other routes need. Keep it: the server stores only its hash."""
    player, token = await players.register(services, body.name, body.kind)
    return NewPlayer.of(player, token=token)


@router.get("/me", summary="Show your player", responses=refusals(*SIGNED_IN))
async def get_player(services: Services, caller: Caller) -> Player:
    """The holder of the token."""
    return Player.of(await players.identify(services, caller))


@router.patch("/me", summary="Change your name", responses=refusals(*SIGNED_IN, *WITH_BODY))
async def rename_player(services: Services, caller: Caller, body: Rename) -> Player:
    """The Top 10s show the new name at once, on earlier wins too."""
    return Player.of(await players.rename(services, caller, body.name))


@router.delete("/me", status_code=204, summary="Erase your player", responses=refusals(*SIGNED_IN))
async def erase_player(services: Services, caller: Caller) -> None:
    """Erases the player with all their matches and records. The token stops working."""
    await players.erase(services, caller)
