"""Starting, finding and listing a player's matches."""

from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.game import reviews
from gin_rummy.game.errors import NoSuchMatch
from gin_rummy.game.record import Record
from gin_rummy.game.restoring import MATCH_ID
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import friends, ledger, matches
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms


class Address(NamedTuple):
    """A match, as a request names it."""

    caller: Caller
    match_id: str
    with_friend: bool | None = False
    """The kind that the route serves. None for either."""


async def start(services: Services, caller: Caller, record: Record) -> Seated:
    return await services.database.write(ledger.add, caller, record)


async def find(services: Services, address: Address) -> Seated | None:
    is_an_id = MATCH_ID.fullmatch(address.match_id)
    seated = await services.database.read(_find, address) if is_an_id else None
    return seated if seated and address.with_friend in (None, seated.record.policy.two_players) else None


def _find(connection: Connection, address: Address) -> Seated | None:
    seated = matches.find(connection, address.caller, address.match_id)
    return seated and friends.with_friend(connection, seated, now_ms())


async def load(services: Services, address: Address) -> Seated:
    seated = await find(services, address)
    if seated is None:
        await identify(services, address.caller)
        raise NoSuchMatch("friend-matches" if address.with_friend else "matches")
    if address.with_friend:
        services.watcher.saw(seated)
    return seated


async def page(
    services: Services, caller: Caller, cursor: str | None, limit: int, *, with_friends: bool
) -> tuple[list[Seated], str | None]:
    """The caller's matches of one kind, newest first, and the cursor for the next page if there is one."""
    player = await identify(services, caller)

    def read(connection: Connection) -> list[Seated]:
        before = None if cursor is None else int(cursor)
        found = matches.newest_first(connection, player.id, before, limit + 1, friends=with_friends)
        return [friends.with_friend(connection, seated, now_ms()) for seated in found]

    found = await services.browse(player.id, read)
    return found[:limit], str(found[limit - 1].key) if len(found) > limit else None


async def review(services: Services, seated: Seated, hand_number: int) -> reviews.Review:
    reviews.require_finished(seated.record, hand_number)
    steps = await services.database.read(matches.steps, seated.key, seated.record, hand_number=hand_number)
    return reviews.review(seated.record, hand_number, steps)
