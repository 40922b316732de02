"""A player's friends: listing, renaming, removing and comparing them."""

from sqlalchemy import Connection

from gin_rummy.coach import MODEL_VERSION
from gin_rummy.game.players import Friendship
from gin_rummy.play import analyses
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import friendships, hands, offers
from gin_rummy.store.hands import Place
from gin_rummy.wire.friends import Friend, FriendPage
from gin_rummy.wire.history import FriendComparison

_ANALYSES_AT_A_TIME = 4


async def page(services: Services, caller: Caller, cursor: str | None, limit: int) -> FriendPage:
    player = await identify(services, caller)
    played_at, _, friend_id = (cursor or "").partition("-")
    before = None if cursor is None else (int(played_at), friend_id)
    found = await services.browse(player.id, friendships.latest_first, player.id, before, limit + 1)
    following = f"{found[limit - 1].played_at}-{found[limit - 1].id}" if len(found) > limit else None
    return FriendPage(items=list(map(Friend.of, found[:limit])), next_cursor=following)


async def load(services: Services, caller: Caller, friend_id: str) -> Friendship:
    return await services.database.read(friendships.load, caller, friend_id)


async def rename(services: Services, caller: Caller, friend_id: str, nickname: str | None) -> Friendship:
    def run(connection: Connection) -> Friendship:
        own, _ = friendships.lock(connection, friendships.load(connection, caller, friend_id))
        return friendships.rename(connection, own, nickname)

    return await services.database.write(run)


async def remove(services: Services, caller: Caller, friend_id: str) -> None:
    def run(connection: Connection) -> None:
        own, _ = friendships.lock(connection, friendships.load(connection, caller, friend_id, or_removed=True))
        if not own.removed:
            offers.withdraw_between(connection, own.player_id, own.other_id)
            friendships.remove(connection, own)

    await services.database.write(run)


async def comparison(services: Services, caller: Caller, friend_id: str) -> FriendComparison:
    """Analyses a few of two friends' hands, and returns their totals.

    An earlier coach's marks are replaced too, or the one who studies more would be graded by another coach.
    """
    own = await load(services, caller, friend_id)

    def lacking(connection: Connection) -> list[Place]:
        return hands.unanalysed_in(connection, friendships.latest_match_keys(connection, own.id), MODEL_VERSION)

    wanted = await services.browse(own.player_id, lacking)
    await analyses.analyse_all(services, own.player_id, wanted[:_ANALYSES_AT_A_TIME])
    pair = (own.player_id, own.other_id)
    totals = [await services.database.read(friendships.totals, *side) for side in (pair, pair[::-1])]
    return FriendComparison.of(*totals, pending=len(wanted[_ANALYSES_AT_A_TIME:]))
