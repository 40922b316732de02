"""A running total of the bytes that each player's matches take, for the quota."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, update

from gin_rummy.store.tables import PLAYERS, SEATS, STEPS

MATCH_BYTES, _STEP_BYTES = 1000, 100
"""What a match and a step take besides the moves' text: their rows, indexes and share of the hands' marks."""

_ADD = (
    update(PLAYERS)
    .where(PLAYERS.c.id == bindparam("player_id"))
    .values(stored_bytes=PLAYERS.c.stored_bytes + bindparam("size"))
)


def of_player(connection: Connection, player_id: str) -> int:
    return connection.scalar(select(PLAYERS.c.stored_bytes).where(PLAYERS.c.id == player_id)) or 0


def add(connection: Connection, player_id: str, size: int) -> None:
    """Counts more bytes for a player who is locked, or with a negative size, fewer."""
    connection.execute(_ADD, {"player_id": player_id, "size": size})


def size_of_steps(moves: Iterable[str]) -> int:
    """Returns the size of steps, given each one's stored moves."""
    return sum(_STEP_BYTES + len(text) for text in moves)


def size_of_stored_steps(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.sum(_STEP_BYTES + func.length(STEPS.c.moves))).where(*which)) or 0


def size_of_seats_steps(connection: Connection, match_key: int, seat: int) -> int:
    return size_of_stored_steps(connection, STEPS.c.match_key == match_key, STEPS.c.seat == int(seat))


def give_back(connection: Connection, match_key: int) -> None:
    """Takes a match that is about to be deleted out of its players' totals."""
    seats = select(SEATS.c.seat, SEATS.c.player_id).where(SEATS.c.match_key == match_key)
    for seat, player_id in connection.execute(seats).all():
        add(connection, player_id, -(MATCH_BYTES + size_of_seats_steps(connection, match_key, seat)))
