"""Starting, finding and listing a player's matches."""

import re
from collections.abc import Sequence

from sqlalchemy import Connection

from gin_rummy.play.errors import NotFound
from gin_rummy.play.game import Game, Mode, Table, new_game, position_key
from gin_rummy.play.players import Caller, identify, known
from gin_rummy.play.services import Services
from gin_rummy.store import matches, players
from gin_rummy.store.matches import MatchRow, StepRow

_MATCH_ID = re.compile("[0-9a-f]{32}")


async def start(services: Services, caller: Caller, opponent: str, mode: Mode, number: int | None) -> Table:
    game = new_game((await identify(services, caller)).id, opponent, mode, number)
    await services.database.write(store_new, game.row)
    return game.table()


def store_new(connection: Connection, row: MatchRow, log: Sequence[StepRow] = ()) -> None:
    known(players.lock(connection, row.player_id))
    matches.add(connection, row, log)


async def load(services: Services, caller: Caller, match_id: str) -> Game:
    row = await services.database.read(matches.find, caller, match_id) if _MATCH_ID.fullmatch(match_id) else None
    if row is None:
        await identify(services, caller)
        raise NotFound("You have no match with that id. GET /api/v1/matches lists yours.")
    recent = services.positions.get(position_key(row))
    return Game.replay(row) if recent is None else Game(row, recent)


async def show(services: Services, caller: Caller, match_id: str) -> Table:
    return (await load(services, caller, match_id)).table()


async def page(services: Services, caller: Caller, cursor: int | None, limit: int) -> tuple[list[Table], int | None]:
    """The caller's matches, newest first, and the cursor for the next page if there is one."""
    player = await identify(services, caller)
    rows = await services.database.read(matches.newest_first, player, cursor, limit + 1)
    return [Game.replay(row).table() for row in rows[:limit]], rows[limit - 1].key if len(rows) > limit else None
