"""Starting, finding and listing a player's matches."""

from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.game import reviews
from gin_rummy.game.errors import NoSuchMatch, QuotaReached
from gin_rummy.game.log import LoggedMatch
from gin_rummy.game.record import MATCH_ID, Record
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.quota import require_room
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms
from gin_rummy.wire.matches import Match, MatchPage


class MatchRef(NamedTuple):
    """A match, as a request names it."""

    caller: Caller
    match_id: str
    with_friend: bool | None = False
    """The kind that the route serves. None for either."""
    client: str | None = None
    """The name that the sender of the request goes by in the feed."""


async def start(services: Services, caller: Caller, record: Record) -> PlayerMatch:
    """Stores a new match. If the caller has one with its id already, this is a repeat, and returns that."""
    ref = MatchRef(caller, record.id, record.policy.two_players)
    try:
        await require_room(services, (await identify(services, caller)).id)
        return await services.database.write(ledger.add, caller, LoggedMatch(record, ()))
    except IdTaken:
        return await load(services, ref)
    except QuotaReached:
        if repeated := await find(services, ref):
            return repeated
        raise


async def find(services: Services, ref: MatchRef) -> PlayerMatch | None:
    is_an_id = MATCH_ID.fullmatch(ref.match_id)
    match = await services.database.read(matches.find, ref.caller, ref.match_id) if is_an_id else None
    return match if match and ref.with_friend in (None, match.record.policy.two_players) else None


async def load(services: Services, ref: MatchRef) -> PlayerMatch:
    """Finds a match, or raises. Asking for one under /friend-matches shows the caller as present there."""
    match = await find(services, ref)
    if match is None:
        await identify(services, ref.caller)
        raise NoSuchMatch("friend-matches" if ref.with_friend else "matches")
    if ref.with_friend:
        services.presence.saw((match.key, match.seat))
    return match


def shown(match: PlayerMatch) -> Match:
    return Match.of(match.record, match.seat, match.friend, now_ms())


async def page(services: Services, caller: Caller, cursor: str | None, limit: int, *, with_friends: bool) -> MatchPage:
    """Lists the caller's matches of one kind, newest first."""
    player, before = await identify(services, caller), None if cursor is None else int(cursor)

    def read(connection: Connection) -> MatchPage:
        found = matches.newest_first(connection, player.id, before, limit + 1, friends=with_friends)
        following = str(found[limit - 1].key) if len(found) > limit else None
        return MatchPage(items=list(map(shown, found[:limit])), next_cursor=following)

    return await services.browse(player.id, read)


async def review(services: Services, match: PlayerMatch, hand_number: int) -> reviews.Review:
    reviews.require_finished(match.record, hand_number)
    steps = await services.database.read(matches.steps, match.key, match.record, hand_number=hand_number)
    return reviews.review(match.record, hand_number, steps)
