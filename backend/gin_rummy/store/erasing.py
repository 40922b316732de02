"""Erasing a player: out of sight at once, and then a few matches at a time, so that nobody else's move waits."""

from sqlalchemy import Connection, delete, select, update

from gin_rummy.game.record import FRIEND
from gin_rummy.store import matches, players
from gin_rummy.store.matches import SEATED, Seated
from gin_rummy.store.tables import BOARD_ROWS, DRILLS, HANDS, LINK_CODES, MATCHES, PLAYERS, SEATS, TOKENS

_BATCH = 10


def begin(connection: Connection, token_hash: str) -> str:
    """Take a player's tokens, name and Top 10 rows, and give their id."""
    player_id = players.lock_caller(connection, token_hash).id
    for table in (TOKENS, LINK_CODES, BOARD_ROWS):
        connection.execute(delete(table).where(table.c.player_id == player_id))
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player_id).values(name=None))
    return player_id


def unfinished(connection: Connection) -> list[str]:
    """The players whose erasure a stopped server left half done."""
    has_token = select(TOKENS).where(TOKENS.c.player_id == PLAYERS.c.id).exists()
    return list(connection.scalars(select(PLAYERS.c.id).where(~has_token)))


def live_with_friends(connection: Connection, player_id: str) -> list[Seated]:
    live = (SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND, MATCHES.c.finished_at.is_(None))
    return matches.all_seated(connection, SEATED.where(*live))


def erase_some(connection: Connection, player_id: str) -> bool:
    """Whether the player is now gone. A live match with a friend stays until it has been resigned."""
    players.lock(connection, player_id)
    query = select(SEATS.c.match_key, SEATS.c.opponent, MATCHES.c.finished_at).join_from(SEATS, MATCHES)
    seats = connection.execute(query.where(SEATS.c.player_id == player_id).limit(_BATCH).with_for_update()).all()
    if not seats:
        connection.execute(delete(HANDS).where(HANDS.c.player_id == player_id))
        connection.execute(delete(PLAYERS).where(PLAYERS.c.id == player_id))
        return True
    keys = [key for key, opponent, finished_at in seats if opponent != FRIEND or finished_at is not None]
    for table in (SEATS, DRILLS):
        connection.execute(delete(table).where(table.c.match_key.in_(keys), table.c.player_id == player_id))
    still_seated = connection.scalars(select(SEATS.c.match_key).where(SEATS.c.match_key.in_(keys)))
    matches.remove(connection, set(keys) - set(still_seated))
    return False
