"""Invitations, and waiting for a friend."""

from gin_rummy.game import friends as rules
from gin_rummy.game.codes import CODE_LENGTH, read_code
from gin_rummy.game.decisions import decide
from gin_rummy.game.errors import NotFound
from gin_rummy.game.log import Command
from gin_rummy.game.record import Record
from gin_rummy.play.matches import Address, find, load
from gin_rummy.play.players import Caller, identify
from gin_rummy.play.services import Services
from gin_rummy.store import friends, ledger
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms, random_hex


async def _invitation(services: Services, typed: str) -> tuple[Seated, str | None]:
    code = read_code(typed)
    found = await services.database.read(friends.invitation, code, now_ms()) if len(code) == CODE_LENGTH else None
    if found is None:
        raise NotFound(f"There is no invitation with that code. A code has {CODE_LENGTH} letters and digits.")
    return found


async def preview(services: Services, code: str) -> tuple[Record, str | None]:
    """The invitation, and the name of its host."""
    host, name = await _invitation(services, code)
    rules.require_standing_invitation(host.record, now_ms())
    return host.record, name


async def accept(services: Services, caller: Caller, code: str) -> Seated:
    await identify(services, caller)
    while True:
        host, _ = await _invitation(services, code)
        if own := await find(services, Address(caller, host.record.id, with_friend=True)):
            return own
        joined = decide(host.record, rules.GUEST, Command.JOIN, now_ms(), random_hex)
        if joined is not None and await services.database.write(ledger.seat_guest, caller, host, joined):
            services.watcher.changed(host.key)


async def wait(services: Services, address: Address, after: int | None, present: bool | None) -> Seated:
    """The match, once its version has passed `after` or the friend's presence is not `present`."""
    seated = await load(services, address)
    is_present = seated.friend is not None and seated.friend.present
    if after is None or seated.record.version > after or present is (not is_present):
        return seated
    await services.watcher.wait(seated, present)
    return await load(services, address)
