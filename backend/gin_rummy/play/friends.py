"""Invitations, and waiting for a friend."""

from gin_rummy.game import friends as rules
from gin_rummy.game.codes import CODE_LENGTH, read_code
from gin_rummy.game.decisions import decide
from gin_rummy.game.errors import NotFound
from gin_rummy.game.log import Command
from gin_rummy.game.players import Player
from gin_rummy.game.record import Record
from gin_rummy.play.matches import MatchRef, find, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.play.waiting import WAIT_SECONDS, Interest
from gin_rummy.store import changes, friends, ledger
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms, random_hex


async def _invitation(services: Services, typed: str) -> tuple[PlayerMatch, Player]:
    code = read_code(typed)
    found = await services.database.read(friends.invitation, code) if len(code) == CODE_LENGTH else None
    if found is None:
        raise NotFound(f"There is no invitation with that code. A code has {CODE_LENGTH} letters and digits.")
    return found


async def preview(services: Services, code: str) -> tuple[Record, Player]:
    """Returns the invitation, and its host."""
    host, player = await _invitation(services, code)
    rules.require_standing_invitation(host.record, now_ms())
    return host.record, player


async def accept(services: Services, caller: Caller, code: str) -> PlayerMatch:
    await identify(services, caller)
    while True:
        host, _ = await _invitation(services, code)
        if own := await find(services, MatchRef(caller, host.record.id, with_friend=True)):
            return own
        joined = decide(host.record, rules.GUEST, Command.JOIN, now_ms(), random_hex)
        if joined is not None and await services.database.write(ledger.seat_guest, caller, host, joined):
            services.watcher.look_now()


async def wait(services: Services, ref: MatchRef, after: int | None, present: bool | None) -> PlayerMatch:
    """Returns the match once its version has passed `after`, or the friend's presence is not `present`."""
    if after is None:
        return await load(services, ref)
    ends_at = now_ms() + 1000 * WAIT_SECONDS
    while True:
        # Read first, so that a change that the match doesn't show yet comes after it.
        seen_key = await services.database.read(changes.latest_key_of_holder, ref.caller)
        match = await load(services, ref)
        present_for = match.friend.present_for_ms(now_ms()) if match.friend else 0
        left = ends_at - now_ms()
        if match.record.version > after or present is (not present_for) or left <= 0 or services.watcher.is_closed:
            return match
        with services.presence.staying((match.key, match.seat)):
            wait_ms = min(left, present_for) if present else left
            await services.watcher.wait(Interest(match.player_id, seen_key, match.key), wait_ms / 1000)
