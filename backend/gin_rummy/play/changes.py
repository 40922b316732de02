"""The one way that a match changes: read it, think outside any transaction, then write under a version check."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.engine.moves import Move
from gin_rummy.play import log, records
from gin_rummy.play.errors import StaleVersion
from gin_rummy.play.game import PLAYER, Game, Mode, position_key
from gin_rummy.play.log import Command
from gin_rummy.play.matches import load, store_new
from gin_rummy.play.players import Caller, known
from gin_rummy.play.services import Services
from gin_rummy.store import matches, players
from gin_rummy.store.matches import MatchRow, StepRow
from gin_rummy.store.records import Win
from gin_rummy.store.tables import Player


class Change(NamedTuple):
    game: Game
    step: StepRow
    successor: MatchRow | None = None
    """The new match that a restart begins."""


class Submission(NamedTuple):
    caller: Caller
    match_id: str
    version: int | None
    """The version that the sender saw, if they said."""


async def change_once(
    services: Services, sent: Submission, request: Move | Command, decide: Callable[[Game], Awaitable[Change]]
) -> Game:
    """Carry out a request, unless it is a repeat of one carried out already. Gives the game as it then stands."""
    version = sent.version
    while True:
        game = await load(services, sent.caller, sent.match_id)
        if version is not None and version != game.row.version:
            await _require_repeat(services, game.row, version, request)
            return game
        if stored := await services.database.write(_store, game.row, await decide(game)):
            services.positions.pop(position_key(game.row), None)
            services.positions[position_key(stored.row)] = stored.match
            return stored
        # Another request got in first. This one was meant for the position just read, and no later one.
        version = game.row.version


async def _require_repeat(services: Services, row: MatchRow, version: int, request: Move | Command) -> None:
    since = await services.database.read(matches.steps, row, since=version)
    was_accepted = since and (since[0].version, since[0].request) == (version, log.request_name(request))
    if not (was_accepted and (request is Command.UNDO or since[0] in log.standing(since))):
        raise StaleVersion(version, row.version)


def _store(connection: Connection, seen: MatchRow, change: Change) -> Game | None:
    row, match = change.game
    is_new_win = match.winner is PLAYER and seen.finished_at is None
    # The player is locked before the match, in the order that erasing them takes, so the two can't deadlock.
    owner = known(players.lock(connection, row.player_id)) if is_new_win or change.successor else None
    if not matches.advance(connection, seen, row, change.step):
        return None
    if change.successor:
        store_new(connection, change.successor)
    if owner and is_new_win:
        gains = records.write_gains(_gains(connection, owner, change.game))
        matches.set_records(connection, row.key, gains)
        row = row._replace(records=gains)
    return Game(row, match)


def _gains(connection: Connection, winner: Player, game: Game) -> records.Gains:
    row = game.row
    if row.assisted or row.finished_at is None:
        return records.NO_GAINS
    win = Win(row.finished_at - row.started_at, len(game.match.results), row.finished_at)
    public = row.mode == Mode.RANKED and row.imported_hands is None
    return records.award(connection, winner, row.opponent, win, public=public)
