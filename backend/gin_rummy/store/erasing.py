"""Erasing a player: out of sight at once, and then a few matches at a time, so that nobody else's move waits."""

from sqlalchemy import Connection, delete, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.record import FRIEND
from gin_rummy.store import changes, devices, friends, friendships, matches, players
from gin_rummy.store.matches import PLAYER_MATCHES, PlayerMatch
from gin_rummy.store.tables import BOARD_ROWS, DRILLS, HANDS, LINK_CODES, MATCHES, PLAYERS, SEATS, TOKENS

_BATCH = 10


def begin(connection: Connection, player_id: str) -> str:
    """Takes a locked player's tokens, name, friends and Top 10 rows, and returns their id."""
    devices.revoke(connection, player_id)
    friendships.forget(connection, player_id)
    for table in (LINK_CODES, BOARD_ROWS):
        connection.execute(delete(table).where(table.c.player_id == player_id))
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player_id).values(name=None))
    return player_id


def unfinished(connection: Connection) -> list[str]:
    """Lists the players whose erasure a stopped server left half done."""
    has_token = select(TOKENS).where(TOKENS.c.player_id == PLAYERS.c.id).exists()
    return list(connection.scalars(select(PLAYERS.c.id).where(~has_token)))


def live_with_friends(connection: Connection, player_id: str) -> list[PlayerMatch]:
    live = (SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND, MATCHES.c.finished_at.is_(None))
    return matches.fetch(connection, PLAYER_MATCHES.where(*live))


def erase_some(connection: Connection, player_id: str) -> int | None:
    """Erases a few matches, and returns how many, or None once the player is gone. It leaves a live friend match."""
    players.lock(connection, player_id)
    query = select(SEATS.c.match_key, SEATS.c.opponent, MATCHES.c.finished_at).join_from(SEATS, MATCHES)
    seats = connection.execute(query.where(SEATS.c.player_id == player_id).limit(_BATCH).with_for_update()).all()
    if not seats:
        connection.execute(delete(HANDS).where(HANDS.c.player_id == player_id))
        connection.execute(delete(PLAYERS).where(PLAYERS.c.id == player_id))
        changes.restart(connection, player_id)
        return None
    keys = [key for key, opponent, finished_at in seats if opponent != FRIEND or finished_at is not None]
    for table in (SEATS, DRILLS):
        connection.execute(delete(table).where(table.c.match_key.in_(keys), table.c.player_id == player_id))
    others = connection.execute(select(SEATS.c.match_key, SEATS.c.seat).where(SEATS.c.match_key.in_(keys))).all()
    for key, seat in others:
        friends.tell_other_seat(connection, key, Seat(seat).other)
    matches.remove(connection, set(keys) - {key for key, _ in others})
    return len(keys)
