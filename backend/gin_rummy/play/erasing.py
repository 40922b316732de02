"""Erasing a player."""

import asyncio
from contextlib import suppress

from gin_rummy.game.decisions import decide
from gin_rummy.game.log import Command
from gin_rummy.play.changes import store_change
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.store import erasing, players
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.system import now_ms, random_hex

_REPLY_SECONDS, _SWEEP_SECONDS = 3, 600


async def erase(services: Services, caller: Caller) -> None:
    """Erases a player, who is out of sight at once. What is left of a long history goes after the reply."""
    player_id = await services.database.write(lambda db: erasing.begin(db, players.lock_caller(db, caller).id))
    await asyncio.wait([services.in_background(finish(services, player_id))], timeout=_REPLY_SECONDS)


async def finish_interrupted(services: Services) -> None:
    """Takes up the erasures that an outage or a stopped server left half done, for as long as the server runs."""
    while True:
        with suppress(DatabaseUnavailable):
            for player_id in await services.database.scan(erasing.unfinished):
                await finish(services, player_id)
        await asyncio.sleep(_SWEEP_SECONDS)


async def finish(services: Services, player_id: str) -> None:
    """Resigns the live friend matches of a player whose erasure has begun, and deletes all that is theirs."""
    with suppress(DatabaseUnavailable):
        erased: int | None = 0
        while erased is not None:
            # Finding the live ones reads all the player's friend matches, so it is repeated only if one is in the way.
            for match in [] if erased else await services.database.scan(erasing.live_with_friends, player_id):
                if resigned := decide(match.record, match.seat, Command.RESIGN, now_ms(), random_hex):
                    await store_change(services, match, resigned)
            erased = await services.database.write(erasing.erase_some, player_id)
