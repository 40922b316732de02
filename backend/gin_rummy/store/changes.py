"""The change log: a row for each player whenever one of their matches, or the player, changes.

Whoever adds a row holds that player's lock, so a player's rows commit in the order of their keys.
"""

import random
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from gin_rummy.store.tables import CHANGES, TOKENS
from gin_rummy.system import now_ms

KEPT_MS, KEPT_ROWS = 30 * 86_400_000, 2000
"""A device that is further behind than either lists the matches afresh."""
_TRIM_CHANCE = 1 / 100
"""Trimming now and then bounds a log as well as trimming at each row would, and needs no count."""


class Entry(NamedTuple):
    key: int
    at: int
    """With `key`, it names the row in any copy of the database: one put back to a backup gives out keys again."""
    player_id: str
    match_key: int | None
    client: str | None


_ADD = insert(CHANGES)
_ENTRIES = select(*(CHANGES.c[name] for name in Entry._fields))
_OWN = _ENTRIES.where(CHANGES.c.player_id == bindparam("player_id"))
_OWN_FROM = _OWN.where(CHANGES.c.key >= bindparam("key")).order_by(CHANGES.c.key).limit(bindparam("limit"))
_OWN_LATEST = _OWN.order_by(CHANGES.c.key.desc()).limit(1)
_ALL_AFTER = _ENTRIES.where(CHANGES.c.key > bindparam("key"))
_HIGHEST_KEY = select(func.max(CHANGES.c.key))
_HOLDERS_HIGHEST_KEY = select(func.max(CHANGES.c.key)).where(
    CHANGES.c.player_id == select(TOKENS.c.player_id).filter_by(token_hash=bindparam("token_hash")).scalar_subquery()
)


def add(connection: Connection, player_ids: Iterable[str], match_key: int | None, client: str | None = None) -> None:
    """Logs a change of a match, or with none of the players themselves. `client` is the one that made it."""
    change = {"at": now_ms(), "match_key": match_key, "client": client}
    if rows := [change | {"player_id": player_id} for player_id in player_ids]:
        connection.execute(_ADD, rows)
    if random.random() < _TRIM_CHANCE:
        for row in rows:
            _trim(connection, str(row["player_id"]))


def restart(connection: Connection, player_id: str) -> None:
    """Starts a player's log afresh, which makes every device of theirs list the matches again."""
    connection.execute(delete(CHANGES).where(CHANGES.c.player_id == player_id))
    add(connection, [player_id], None)


def _trim(connection: Connection, player_id: str) -> None:
    """Drops a player's old rows. Call it after adding one, as a log is never empty."""
    own = CHANGES.c.player_id == player_id
    newest = select(CHANGES.c.key, CHANGES.c.at).where(own).order_by(CHANGES.c.key.desc()).limit(KEPT_ROWS).subquery()
    first_kept = connection.scalar(select(func.min(newest.c.key)).where(newest.c.at > now_ms() - KEPT_MS))
    connection.execute(delete(CHANGES).where(own, CHANGES.c.key < first_kept))


def latest(connection: Connection, player_id: str) -> Entry:
    return Entry._make(connection.execute(_OWN_LATEST, {"player_id": player_id}).one())


def latest_key_of_holder(connection: Connection, token_hash: str) -> int:
    """Returns the key of the latest row of a token's player, or 0 for an unknown token."""
    return connection.scalar(_HOLDERS_HIGHEST_KEY, {"token_hash": token_hash}) or 0


def starting_at(connection: Connection, player_id: str, key: int, limit: int) -> list[Entry]:
    return list(map(Entry._make, connection.execute(_OWN_FROM, {"player_id": player_id, "key": key, "limit": limit})))


def highest_key(connection: Connection) -> int:
    return connection.scalar(_HIGHEST_KEY) or 0


def after(connection: Connection, key: int) -> list[Entry]:
    """Returns every player's rows after a key."""
    return list(map(Entry._make, connection.execute(_ALL_AFTER, {"key": key})))
