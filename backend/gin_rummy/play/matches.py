"""Starting, finding and listing a player's matches."""

from typing import NamedTuple

from gin_rummy.game import reviews
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.log import LoggedMatch
from gin_rummy.game.record import MATCH_ID, Record
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.errors import IdTaken
from gin_rummy.store.matches import PlayerMatch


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
    try:
        return await services.database.write(ledger.add, caller, LoggedMatch(record, ()))
    except IdTaken:
        return await load(services, MatchRef(caller, record.id, record.policy.two_players))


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


async def page(
    services: Services, caller: Caller, cursor: str | None, limit: int, *, with_friends: bool
) -> tuple[list[PlayerMatch], str | None]:
    """Lists the caller's matches of one kind, newest first, with the cursor for the next page if there is one."""
    player, before = await identify(services, caller), None if cursor is None else int(cursor)
    found = await services.browse(player.id, matches.newest_first, player.id, before, limit + 1, friends=with_friends)
    return found[:limit], str(found[limit - 1].key) if len(found) > limit else None


async def review(services: Services, match: PlayerMatch, hand_number: int) -> reviews.Review:
    reviews.require_finished(match.record, hand_number)
    steps = await services.database.read(matches.steps, match.key, match.record, hand_number=hand_number)
    return reviews.review(match.record, hand_number, steps)
