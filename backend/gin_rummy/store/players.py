"""Queries on players, their tokens and their link codes."""

from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.errors import UnknownPlayer
from gin_rummy.game.players import Player
from gin_rummy.store import changes
from gin_rummy.store.tables import LINK_CODES, MATCHES, PLAYERS, SEATS, TOKENS

_MOST_NAMED = 10_000
_PLAYERS = select(*(PLAYERS.c[name] for name in Player._fields))
_HOLDER = _PLAYERS.where(
    PLAYERS.c.id == select(TOKENS.c.player_id).where(TOKENS.c.token_hash == bindparam("key")).scalar_subquery()
)
_LOCK_HOLDER = _HOLDER.with_for_update(key_share=True)
_WITH_ID = _PLAYERS.where(PLAYERS.c.id == bindparam("key"))
_LOCK = _WITH_ID.with_for_update(key_share=True)
_SEATS = select(SEATS.c.seat, SEATS.c.player_id).where(SEATS.c.match_key == bindparam("key"))
_LOCK_SEATS = _SEATS.with_for_update()


def add(connection: Connection, player: Player, token_hash: str) -> None:
    connection.execute(insert(PLAYERS), player._asdict())
    connection.execute(insert(TOKENS), {"token_hash": token_hash, "player_id": player.id})
    changes.restart(connection, player.id)


def _one(connection: Connection, query: Select[*tuple[Any, ...]], key: str) -> Player | None:
    return next(map(Player._make, connection.execute(query, {"key": key}).all()), None)


def find(connection: Connection, token_hash: str) -> Player | None:
    return _one(connection, _HOLDER, token_hash)


def with_id(connection: Connection, player_id: str) -> Player | None:
    return _one(connection, _WITH_ID, player_id)


def lock_holder(connection: Connection, token_hash: str) -> Player | None:
    # Asked twice, since a merge that ends during the first wait gives the token to another player.
    return _one(connection, _LOCK_HOLDER, token_hash) or _one(connection, _LOCK_HOLDER, token_hash)


def lock_caller(connection: Connection, token_hash: str) -> Player:
    return known(lock_holder(connection, token_hash))


def lock(connection: Connection, player_id: str) -> Player | None:
    """Holds a player until the transaction ends, so that their wins, merges and erasure come one at a time."""
    return _one(connection, _LOCK, player_id)


def seated(connection: Connection, match_key: int) -> dict[Seat, str]:
    """Returns the id of whoever has each seat."""
    return {Seat(seat): player_id for seat, player_id in connection.execute(_SEATS, {"key": match_key})}


def lock_seated(connection: Connection, match_key: int) -> dict[Seat, Player]:
    """Locks whoever has each seat now: a merge may have changed that since the match was read."""
    seats = connection.execute(_LOCK_SEATS, {"key": match_key}).all()
    return {Seat(seat): known(lock(connection, player_id)) for seat, player_id in seats}


def known(player: Player | None) -> Player:
    if player is None:
        raise UnknownPlayer
    return player


def rename(connection: Connection, token_hash: str, name: str | None) -> Player:
    player = lock_caller(connection, token_hash)
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player.id).values(name=name))
    changes.add(connection, [player.id], None)
    return player._replace(name=name)


def search(connection: Connection, text: str, limit: int) -> list[tuple[Player, int, int | None]]:
    """Finds players by id, by part of a name or by a match's id. Each has their count of matches, and last start."""
    has_match = select(SEATS.c.player_id).join_from(SEATS, MATCHES).where(MATCHES.c.id == text)
    # Not in SQL, where SQLite knows the case of ASCII letters alone.
    names = connection.execute(select(PLAYERS.c.id, PLAYERS.c.name).where(PLAYERS.c.name.is_not(None)))
    named = [player_id for player_id, name in names if text.casefold() in name.casefold()][:_MOST_NAMED]
    last_start = func.max(SEATS.c.started_at)
    query = _PLAYERS.add_columns(func.count(SEATS.c.seat), last_start).outerjoin(SEATS).group_by(PLAYERS.c.id)
    fits = query.where(PLAYERS.c.id.in_([text, *named]) | PLAYERS.c.id.in_(has_match))
    rows = connection.execute(fits.order_by(last_start.desc().nulls_last()).limit(limit))
    return [(Player._make(player), matches, started_at) for *player, matches, started_at in rows]


def add_link_code(connection: Connection, owner: Player, code_hash: str, now: int, expires_at: int) -> None:
    connection.execute(delete(LINK_CODES).where(LINK_CODES.c.expires_at <= now))
    code = {"code_hash": code_hash, "player_id": owner.id, "expires_at": expires_at, "used": False}
    connection.execute(insert(LINK_CODES), code)


def lock_code_owner(connection: Connection, code_hash: str, user: Player, now: int) -> Player | None:
    """Locks and returns a link code's owner. A used code answers only to the player that it made, as a repeat."""
    query = select(LINK_CODES).where(LINK_CODES.c.code_hash == code_hash, LINK_CODES.c.expires_at > now)
    code = connection.execute(query.with_for_update()).first()
    if code is not None and code.player_id == user.id:
        return user
    return None if code is None or code.used else lock(connection, code.player_id)


def use_link_code(connection: Connection, code_hash: str) -> None:
    connection.execute(update(LINK_CODES).filter_by(code_hash=code_hash).values(used=True))


def ping(connection: Connection) -> None:
    connection.execute(select(PLAYERS.c.id).limit(1)).all()
