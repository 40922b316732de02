"""Personal bests and the Top 10s: what a win earns, and reading them back."""

import json
from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.play.players import Caller, Kind, identify
from gin_rummy.play.services import Services
from gin_rummy.store import records
from gin_rummy.store.records import Board, Standing, Win
from gin_rummy.store.tables import PersonalBest, Player


class Gain(NamedTuple):
    improved: bool
    """Whether the win bettered the player's personal best."""
    rank: int | None
    """The place in the Top 10 that this win took."""


Gains = dict[Board, Gain]
NO_GAINS: Gains = dict.fromkeys(Board, Gain(improved=False, rank=None))


def write_gains(gains: Gains) -> str:
    return json.dumps(gains)


def read_gains(text: str) -> Gains:
    return {Board(board): Gain(*gain) for board, gain in json.loads(text).items()}


def award(connection: Connection, player: Player, opponent: str, win: Win, *, public: bool) -> Gains:
    """Count a win toward the player's bests and, if it is public, the Top 10s."""
    improved = records.improve_bests(connection, player.id, opponent, win)
    return {
        board: Gain(board in improved, records.enter(connection, player, opponent, board, win) if public else None)
        for board in Board
    }


async def personal_bests(services: Services, caller: Caller) -> dict[str, PersonalBest]:
    player = await identify(services, caller)
    return {best.opponent: best for best in await services.database.read(records.personal_bests, player.id)}


async def top_tens(services: Services, opponent: str, kind: Kind) -> dict[Board, list[Standing]]:
    return await services.database.read(records.top_tens, opponent, kind.value)
