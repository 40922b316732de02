"""Offering a friend a match or a rematch. An offer is accepted or canceled as any match is changed."""

from gin_rummy.game.decisions import decide
from gin_rummy.game.log import Command
from gin_rummy.play.changes import is_repeated
from gin_rummy.play.matches import MatchRef, find, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.quota import require_room
from gin_rummy.play.services import Services
from gin_rummy.store import offers
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms, random_hex


async def make(services: Services, caller: Caller, friend_id: str, match_id: str | None) -> PlayerMatch:
    """Offers a friend a match, or accepts theirs. A repeat of `match_id` is answered even at the quota."""
    if match_id is None or await find(services, MatchRef(caller, match_id, with_friend=True)) is None:
        await require_room(services, (await identify(services, caller)).id)
    match = await services.database.write(offers.make, caller, friend_id, match_id)
    services.watcher.look_now()
    return match


async def rematch(services: Services, ref: MatchRef, version: int | None) -> PlayerMatch:
    """Offers a rematch, or accepts the friend's. Returns the finished match as it then stands."""
    while True:
        match = await load(services, ref)
        if await is_repeated(services, match, Command.REMATCH, version):
            return match
        asking = decide(match.record, match.seat, Command.REMATCH, now_ms(), random_hex)
        if asking is None:
            return match
        await require_room(services, match.player_id)
        if await services.database.write(offers.rematch, match, asking):
            services.watcher.look_now()
            return await load(services, ref)
