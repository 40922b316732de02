from fastapi import Request

from gin_rummy.api.dependencies import Caller, Services, limited, token_in
from gin_rummy.api.documentation import SIGNED_IN, WITH_BODY, refusals
from gin_rummy.api.limits import Rate
from gin_rummy.api.routers import router_for
from gin_rummy.play import erasing, players
from gin_rummy.wire.players import Claim, NewPlayer, NewPlayerRequest, Player, Rename
from gin_rummy.wire.problems import Code, InvalidRequest

router = router_for("players", "/players")

_SHORTEST_TOKEN = 32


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


@router.put(
    "/me",
    summary="Make your token open a player",
    dependencies=limited(Rate.PLAYERS),
    responses=refusals(*SIGNED_IN, *WITH_BODY, Code.SIGNED_OUT, Code.RATE_LIMITED),
)
async def claim_player(request: Request, services: Services, caller: Caller, body: Claim = Claim()) -> Player:
    """Creates a player for a token that the server has lost, or for 32 or more random characters of your own.

    It is safe to repeat. It also joins your devices again after the server has lost the link between them.
    """
    if len(token_in(request)) < _SHORTEST_TOKEN:
        raise InvalidRequest(f"A token must be at least {_SHORTEST_TOKEN} random characters.")
    return Player.of(
        await players.claim(
            services, caller, body.name, body.kind, body.tokens, body.fingerprints, body.recovery_fingerprint
        )
    )


@router.patch("/me", summary="Change your name", responses=refusals(*SIGNED_IN, *WITH_BODY))
async def rename_player(services: Services, caller: Caller, body: Rename) -> Player:
    """The Top 10s show the new name at once, on earlier wins too."""
    return Player.of(await players.rename(services, caller, body.name))


@router.delete("/me", status_code=204, summary="Erase your player", responses=refusals(*SIGNED_IN))
async def erase_player(services: Services, caller: Caller) -> None:
    """Erases the player with all their matches, records and study. Every token of theirs stops working.

    Live friend matches are resigned. A friend keeps the matches that they shared, without the name.
    """
    await erasing.erase(services, caller)
