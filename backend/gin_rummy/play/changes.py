"""The one way that a stored match changes: read it, decide outside any transaction, write under a version check."""

from gin_rummy.game import computer
from gin_rummy.game.decisions import decide, is_repeat
from gin_rummy.game.log import Change, Command, Request
from gin_rummy.game.record import NO_PRESET, Preset
from gin_rummy.play.matches import MatchRef, find, load
from gin_rummy.play.quota import require_room
from gin_rummy.play.services import Services
from gin_rummy.store import ledger, matches
from gin_rummy.store.matches import PlayerMatch
from gin_rummy.system import now_ms, random_hex

# These answer in less time than it takes to hand the work over.
_INSTANT_OPPONENTS = {"learner"}


async def submit(
    services: Services, ref: MatchRef, request: Request, version: int | None, preset: Preset = NO_PRESET
) -> PlayerMatch:
    """Carries out a request, unless it is a repeat. Returns the match as it then stands."""
    while True:
        match = await load(services, ref)
        record = match.record
        if await is_repeated(services, match, request, version):
            return match
        change = decide(record, match.seat, request, now_ms(), random_hex, preset)
        if change is None:
            return match
        if request is Command.RESTART:
            await require_room(services, match.player_id)
        # A restart's reply is the new match, so its client too must hear of the old one from the feed.
        client = None if change.successor else ref.client
        if stored := await store_change(services, match, await _answered(services, match, change), client):
            return stored
        # Another request got in first. This one was meant for the position just read, and no later one.
        version = record.version if version is None else version


async def is_repeated(services: Services, match: PlayerMatch, request: Request, version: int | None) -> bool:
    """Tells whether a request with an old version has been carried out already. Raises if it is stale."""
    if version is None or version == match.record.version:
        return False
    since = await services.database.read(matches.steps_since, match.key, match.record, version)
    return is_repeat(match.record, match.seat, request, version, since)


async def store_change(
    services: Services, seen: PlayerMatch, change: Change, client: str | None = None
) -> PlayerMatch | None:
    """Commits a change. Returns None if another came first."""
    record = await services.database.write(ledger.commit, seen, change, client)
    if record is None:
        return None
    if record.policy.two_players:
        services.watcher.look_now()
    return seen._replace(record=record)


async def restart(services: Services, ref: MatchRef, version: int | None, preset: Preset) -> PlayerMatch:
    """Abandons a match, unless it is over, and starts another of its kind. Asking again gives that same one."""
    record = (await load(services, ref)).record
    if record.successor_id is None or version not in (None, record.version):
        pinned = record.version if version is None else version
        record = (await submit(services, ref, Command.RESTART, pinned, preset)).record
    while (successor := await find(services, ref._replace(match_id=record.successor_id or ""))) is None:
        # The new match has been pruned since, or its id was somebody else's, so another takes its place.
        record = (await submit(services, ref, Command.RESTART, record.version)).record
    return successor


async def mark_seen(services: Services, ref: MatchRef) -> PlayerMatch:
    """Notes that the caller has seen how the match began or ended."""
    while True:
        match = await load(services, ref)
        if match.record.unseen_by is not match.seat:
            return match
        if record := await services.database.write(ledger.mark, match, match.record._replace(unseen_by=None)):
            return match._replace(record=record)


async def _answered(services: Services, match: PlayerMatch, change: Change) -> Change:
    record, turn = change.record, None
    if computer.is_to_move(record) and record.opponent not in _INSTANT_OPPONENTS:
        turn = await services.think(match.player_id, computer.turn_of, record.opponent, record.match)
    return computer.answered(change, turn)
