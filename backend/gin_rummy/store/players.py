"""Queries on players, their tokens and their link codes."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.errors import UnknownPlayer
from gin_rummy.game.players import Player
from gin_rummy.store.tables import LINK_CODES, PLAYERS, SEATS, TOKENS

_PLAYERS = select(*(PLAYERS.c[name] for name in Player._fields))


def add(connection: Connection, player: Player, token_hash: str) -> None:
    connection.execute(insert(PLAYERS), player._asdict())
    connection.execute(insert(TOKENS), {"token_hash": token_hash, "player_id": player.id})


def _holding(token_hash: str) -> ColumnElement[bool]:
    return PLAYERS.c.id == select(TOKENS.c.player_id).where(TOKENS.c.token_hash == token_hash).scalar_subquery()


def find(connection: Connection, token_hash: str) -> Player | None:
    row = connection.execute(_PLAYERS.where(_holding(token_hash))).first()
    return None if row is None else Player._make(row)


def _lock(connection: Connection, which: ColumnElement[bool]) -> list[Player]:
    """Hold players until the transaction ends, so that their wins, merges and erasure come one at a time."""
    return list(map(Player._make, connection.execute(_PLAYERS.where(which).with_for_update(key_share=True))))


def lock_holder(connection: Connection, token_hash: str) -> Player | None:
    # Asked twice, since a merge that ends during the first wait gives the token to another player.
    found = _lock(connection, _holding(token_hash)) or _lock(connection, _holding(token_hash))
    return found[0] if found else None


def lock_caller(connection: Connection, token_hash: str) -> Player:
    return known(lock_holder(connection, token_hash))


def lock(connection: Connection, player_ids: Iterable[str]) -> dict[str, Player]:
    return {player.id: player for player in _lock(connection, PLAYERS.c.id.in_(player_ids))}


def lock_seated(connection: Connection, match_key: int) -> dict[Seat, Player]:
    """Who has each seat now: a merge may have changed that since the match was read."""
    query = select(SEATS.c.seat, SEATS.c.player_id).where(SEATS.c.match_key == match_key).with_for_update()
    seats = connection.execute(query).all()
    players = lock(connection, [player_id for _, player_id in seats])
    return {Seat(seat): players[player_id] for seat, player_id in seats}


def known(player: Player | None) -> Player:
    if player is None:
        raise UnknownPlayer
    return player


def rename(connection: Connection, token_hash: str, name: str | None) -> Player:
    player = lock_caller(connection, token_hash)
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player.id).values(name=name))
    return player._replace(name=name)


def add_link_code(connection: Connection, token_hash: str, code_hash: str, now: int, expires_at: int) -> None:
    owner = lock_caller(connection, token_hash)
    connection.execute(delete(LINK_CODES).where(LINK_CODES.c.expires_at <= now))
    code = {"code_hash": code_hash, "player_id": owner.id, "expires_at": expires_at, "used": False}
    connection.execute(insert(LINK_CODES), code)


def use_link_code(connection: Connection, code_hash: str, user: Player, now: int) -> Player | None:
    """The code's owner, locked. Once used, a code answers only to the player that it made, whose repeat is harmless."""
    is_it = LINK_CODES.c.code_hash == code_hash
    code = connection.execute(select(LINK_CODES).where(is_it, LINK_CODES.c.expires_at > now).with_for_update()).first()
    if code is not None and code.player_id == user.id:
        return user
    if code is None or code.used:
        return None
    connection.execute(update(LINK_CODES).where(is_it).values(used=True))
    return lock(connection, [code.player_id]).get(code.player_id)


def ping(connection: Connection) -> None:
    connection.execute(select(PLAYERS.c.id).limit(1)).all()
