"""Erasing a player."""

from contextlib import suppress

from gin_rummy.game.decisions import decide
from gin_rummy.game.log import Command
from gin_rummy.play.changes import store_change
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.store import erasing
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.system import now_ms, random_hex


async def erase(services: Services, caller: Caller) -> None:
    await _finish(services, await services.database.write(erasing.begin, caller))


async def finish_interrupted(services: Services) -> None:
    """Run at each start. If the database is away, the next start does it."""
    with suppress(DatabaseUnavailable):
        for player_id in await services.database.read(erasing.unfinished):
            await _finish(services, player_id)


async def _finish(services: Services, player_id: str) -> None:
    while True:
        for seated in await services.database.read(erasing.live_with_friends, player_id):
            if resigned := decide(seated.record, seated.seat, Command.RESIGN, now_ms(), random_hex):
                await store_change(services, seated, resigned)
        if await services.database.write(erasing.erase_some, player_id):
            return
