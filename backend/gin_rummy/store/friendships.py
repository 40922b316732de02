"""Queries on friendships. Each pair of friends has two rows, and whoever changes one holds both players' locks."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, tuple_, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.errors import NoSuchFriend
from gin_rummy.game.players import Friendship
from gin_rummy.game.study import Totals
from gin_rummy.store import changes, players
from gin_rummy.store.errors import TryAgain
from gin_rummy.store.tables import FRIEND_ALIASES, FRIENDSHIPS, PLAYERS, SEATS
from gin_rummy.system import random_hex

_ID_LENGTH = 20
LATEST_MATCHES = 50
"""How many of two friends' matches are sent again when a name changes, or searched for hands to analyse."""
_SUMMED = ("won", "lost", *Totals._fields)
_FRIENDSHIPS = select(
    *((PLAYERS if name in ("name", "kind") else FRIENDSHIPS).c[name] for name in Friendship._fields)
).join_from(FRIENDSHIPS, PLAYERS, PLAYERS.c.id == FRIENDSHIPS.c.other_id)


def _one(connection: Connection, *which: ColumnElement[bool]) -> Friendship | None:
    return next(map(Friendship._make, connection.execute(_FRIENDSHIPS.where(*which)).all()), None)


def _change(connection: Connection, which: object, **values: object) -> None:
    connection.execute(update(FRIENDSHIPS).where(FRIENDSHIPS.c.id == which).values(values))


def _add_to(connection: Connection, which: object, more: Mapping[str, Any]) -> None:
    _change(connection, which, **{name: FRIENDSHIPS.c[name] + value for name, value in more.items()})


def _at(key: int, seat: Seat) -> object:
    """Names the friendship of whoever has a seat."""
    return select(SEATS.c.friend_id).filter_by(match_key=key, seat=int(seat)).scalar_subquery()


def between(connection: Connection, player_id: str, other_id: str) -> Friendship | None:
    return _one(connection, FRIENDSHIPS.c.player_id == player_id, FRIENDSHIPS.c.other_id == other_id)


def load(connection: Connection, token_hash: str, friend_id: str, *, or_removed: bool = False) -> Friendship:
    """Finds a friend of the token's holder, by any id that they have had, or raises."""
    player = players.known(players.find(connection, token_hash))
    present_id = connection.scalar(select(FRIEND_ALIASES.c.friend_id).filter_by(id=friend_id)) or friend_id
    found = _one(connection, FRIENDSHIPS.c.id == present_id, FRIENDSHIPS.c.player_id == player.id)
    if found is None or (found.removed and not or_removed):
        raise NoSuchFriend
    return found


def lock(connection: Connection, seen: Friendship) -> tuple[Friendship, Friendship]:
    """Locks both players, and returns the friendship as it now stands from each side."""
    # In one order, so that two offers that cross don't deadlock.
    for player_id in sorted((seen.player_id, seen.other_id)):
        players.lock(connection, player_id)
    own, theirs = between(connection, seen.player_id, seen.other_id), between(connection, seen.other_id, seen.player_id)
    if own is None or theirs is None:
        # One of them has been merged or erased since.
        raise TryAgain
    return own, theirs


def latest_first(
    connection: Connection, player_id: str, before: tuple[int, str] | None, limit: int
) -> list[Friendship]:
    """Lists a player's friends. `before` is the `played_at` and id of the last one of the page before."""
    query = _FRIENDSHIPS.where(FRIENDSHIPS.c.player_id == player_id, ~FRIENDSHIPS.c.removed)
    if before is not None:
        query = query.where(tuple_(FRIENDSHIPS.c.played_at, FRIENDSHIPS.c.id) < before)
    query = query.order_by(FRIENDSHIPS.c.played_at.desc(), FRIENDSHIPS.c.id.desc()).limit(limit)
    return list(map(Friendship._make, connection.execute(query)))


def latest_match_keys(connection: Connection, friend_id: str) -> Sequence[int]:
    query = select(SEATS.c.match_key).filter_by(friend_id=friend_id).order_by(SEATS.c.started_at.desc())
    return connection.scalars(query.limit(LATEST_MATCHES)).all()


def totals(connection: Connection, player_id: str, other_id: str) -> Totals:
    query = select(*(FRIENDSHIPS.c[name] for name in Totals._fields)).filter_by(player_id=player_id, other_id=other_id)
    return Totals(*connection.execute(query).first() or ())


def note_start(connection: Connection, key: int, seated: Mapping[Seat, str], now: int) -> None:
    """Makes friends of two players whose match has just begun, even if one had removed the other."""
    for seat, player_id in seated.items():
        if known := between(connection, player_id, seated[seat.other]):
            _change(connection, friend_id := known.id, played_at=now, removed=False)
        else:
            pair = {"player_id": player_id, "other_id": seated[seat.other], "played_at": now}
            connection.execute(insert(FRIENDSHIPS), pair | {"id": (friend_id := random_hex()[:_ID_LENGTH])})
        own_seat = update(SEATS).filter_by(match_key=key, seat=int(seat))
        connection.execute(own_seat.values(friend_id=friend_id, started_at=now))


def count_win(connection: Connection, key: int, winner: Seat) -> None:
    _add_to(connection, _at(key, winner), {"won": 1})
    _add_to(connection, _at(key, winner.other), {"lost": 1})


def count_marks(connection: Connection, key: int, seat: Seat, before: Totals, after: Totals) -> None:
    """Replaces what one hand adds to a seat's totals."""
    gained = {name: new - old for name, old, new in zip(Totals._fields, before, after, strict=True)}
    _add_to(connection, _at(key, seat), gained)


def last_answer(connection: Connection, own: Friendship, requested_id: str) -> str | None:
    """Returns the id of the match that the player's last offer gave, if it requested that id."""
    answered: str | None = connection.scalar(
        select(FRIENDSHIPS.c.answered_id).filter_by(id=own.id, requested_id=requested_id)
    )
    return answered


def note_answer(connection: Connection, own: Friendship, requested_id: str, answered_id: str) -> None:
    _change(connection, own.id, requested_id=requested_id, answered_id=answered_id)


def rename(connection: Connection, own: Friendship, nickname: str | None) -> Friendship:
    _change(connection, own.id, nickname=nickname)
    _tell_devices(connection, own)
    return own._replace(nickname=nickname)


def remove(connection: Connection, own: Friendship) -> None:
    """Hides a friend. The tally is kept, in case the two play again."""
    _change(connection, own.id, removed=True)
    _tell_devices(connection, own)


def _tell_devices(connection: Connection, own: Friendship) -> None:
    for key in latest_match_keys(connection, own.id):
        changes.add(connection, [own.player_id], key)


def forget(connection: Connection, player_id: str) -> None:
    """Takes a player who is being erased out of every list."""
    for column in (FRIENDSHIPS.c.player_id, FRIENDSHIPS.c.other_id):
        connection.execute(delete(FRIENDSHIPS).where(column == player_id))


def absorb(connection: Connection, kept_id: str, moved_id: str) -> list[str]:
    """Gives one player another's friends, under the same ids. Returns the players who were friends of both."""
    of_both = []
    for other_id in connection.scalars(select(FRIENDSHIPS.c.other_id).filter_by(player_id=moved_id)).all():
        if other_id == kept_id:
            # These two rows go with the moved player.
            continue
        players.lock(connection, other_id)
        _move(connection, (other_id, moved_id), (other_id, kept_id))
        if _move(connection, (moved_id, other_id), (kept_id, other_id)):
            of_both.append(other_id)
    return of_both


def _move(connection: Connection, source: tuple[str, str], target: tuple[str, str]) -> bool:
    """Makes a friendship that of another pair. If they have one already, it is added to that, and True is returned."""
    query = select(FRIENDSHIPS).filter_by(player_id=source[0], other_id=source[1])
    moved, kept = connection.execute(query).mappings().first(), between(connection, *target)
    if moved is None:
        return False
    if kept is None:
        _change(connection, moved["id"], player_id=target[0], other_id=target[1])
        return False
    _add_to(connection, kept.id, {name: moved[name] for name in _SUMMED})
    _change(
        connection,
        kept.id,
        nickname=kept.nickname or moved["nickname"],
        removed=kept.removed or moved["removed"],
        played_at=max(kept.played_at, moved["played_at"]),
    )
    for table in (SEATS, FRIEND_ALIASES):
        connection.execute(update(table).filter_by(friend_id=moved["id"]).values(friend_id=kept.id))
    connection.execute(insert(FRIEND_ALIASES), {"id": moved["id"], "friend_id": kept.id})
    connection.execute(delete(FRIENDSHIPS).filter_by(id=moved["id"]))
    return True
