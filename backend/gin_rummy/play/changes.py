"""The one way that a stored match changes: read it, decide outside any transaction, write under a version check."""

from gin_rummy.engine.errors import IllegalMove
from gin_rummy.game import computer
from gin_rummy.game.decisions import decide, is_repeat
from gin_rummy.game.log import Change, Command, Request
from gin_rummy.play.matches import Address, find, load
from gin_rummy.play.players import Caller
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms, random_hex

# These answer in less time than it takes to hand the work over.
_INSTANT_OPPONENTS = {"learner"}


async def submit(services: Services, address: Address, request: Request, version: int | None) -> Seated:
    """Carry out a request, unless it is a repeat of one carried out already. Gives the match as it then stands."""
    seated = await _follow_on(services, address, request, version) or await _read_first(
        services, address, request, version
    )
    if not address.with_friend:
        services.last_seen[address] = seated
    return seated


async def _follow_on(services: Services, address: Address, request: Request, version: int | None) -> Seated | None:
    """Spare a move its read, if it is for the version that this worker last saw. The write checks that it still is."""
    seated = services.last_seen.pop(address, None)
    if seated is None or seated.record.version != version or isinstance(request, Command):
        return None
    try:
        change = decide(seated.record, seated.seat, request, now_ms(), random_hex)
    except IllegalMove:
        # Only the stored match can tell whether the move is illegal or stale.
        return None
    return change and await store_change(services, seated, await _answered(services, seated, change), address.caller)


async def _read_first(services: Services, address: Address, request: Request, version: int | None) -> Seated:
    while True:
        seated = await load(services, address)
        record = seated.record
        if version is not None and version != record.version:
            since = await services.database.read(matches.steps, seated.key, record, since=version)
            if is_repeat(record, seated.seat, request, version, since):
                return seated
        change = decide(record, seated.seat, request, now_ms(), random_hex)
        if change is None:
            return seated
        if stored := await store_change(services, seated, await _answered(services, seated, change)):
            return stored
        # Another request got in first. This one was meant for the position just read, and no later one.
        version = record.version if version is None else version


async def store_change(services: Services, seen: Seated, change: Change, caller: Caller | None = None) -> Seated | None:
    record = await services.database.write(ledger.commit, seen, change, caller)
    if record is None:
        return None
    services.watcher.changed(seen.key)
    return seen._replace(record=record)


async def _answered(services: Services, seated: Seated, change: Change) -> Change:
    if computer.is_to_move(change.record) and change.record.opponent not in _INSTANT_OPPONENTS:
        return await services.think(seated.player_id, computer.answered, change)
    return computer.answered(change)


async def restart(services: Services, address: Address, version: int | None) -> Seated:
    """Abandon a match, unless it is over, and start another of its kind. Asking again gives that same one."""
    record = (await load(services, address)).record
    if record.successor_id is None or version not in (None, record.version):
        pinned = record.version if version is None else version
        record = (await submit(services, address, Command.RESTART, pinned)).record
    while (successor := await find(services, address._replace(match_id=record.successor_id or ""))) is None:
        # The new match has been pruned since, so another takes its place.
        record = (await submit(services, address, Command.RESTART, record.version)).record
    return successor
