"""Queries on matches and their logs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from gin_rummy.engine.moves import Seat
from gin_rummy.game import notation
from gin_rummy.game.friends import Friend
from gin_rummy.game.log import Step, taken_back
from gin_rummy.game.players import Kind
from gin_rummy.game.record import FRIEND, Record
from gin_rummy.store import usage
from gin_rummy.store.errors import TryAgain
from gin_rummy.store.packing import pack, unpack
from gin_rummy.store.rows import COLUMNS, record_of, row_of
from gin_rummy.store.tables import FRIENDSHIPS, MATCHES, PLAYERS, SEATS, STEPS, TOKENS


class PlayerMatch(NamedTuple):
    """A stored match, from one player's seat."""

    key: int
    seat: Seat
    player_id: str
    record: Record
    friend: Friend | None = None
    """The player in the other seat, if there is one."""


RECORD_COLUMNS = [MATCHES.c[name] for name in COLUMNS]
_OTHER_SEAT = SEATS.alias("other_seat")
PLAYER_MATCHES = (
    select(SEATS.c.match_key, SEATS.c.seat, SEATS.c.player_id, *RECORD_COLUMNS)
    .add_columns(PLAYERS.c.name, PLAYERS.c.kind, _OTHER_SEAT.c.seen_at)
    .add_columns(FRIENDSHIPS.c.id.label("friend_id"), FRIENDSHIPS.c.nickname, FRIENDSHIPS.c.removed)
    .join_from(SEATS, MATCHES)
    .outerjoin(_OTHER_SEAT, (_OTHER_SEAT.c.match_key == SEATS.c.match_key) & (_OTHER_SEAT.c.seat != SEATS.c.seat))
    .outerjoin(PLAYERS, PLAYERS.c.id == _OTHER_SEAT.c.player_id)
    .outerjoin(FRIENDSHIPS, FRIENDSHIPS.c.id == SEATS.c.friend_id)
)
"""The query for every `PlayerMatch`. Narrow it, and run it with `fetch`."""

_FIND = PLAYER_MATCHES.join(TOKENS, TOKENS.c.player_id == SEATS.c.player_id).where(
    MATCHES.c.id == bindparam("id"), TOKENS.c.token_hash == bindparam("token_hash")
)
_WITH_KEYS = PLAYER_MATCHES.where(
    SEATS.c.player_id == bindparam("player_id"), SEATS.c.match_key.in_(bindparam("keys", expanding=True))
).order_by(SEATS.c.match_key.desc())
# A hint marks a match without raising its version, and a database put back to a backup reaches a version twice.
_CHECKED = ("id", "version", "assisted", "updated_at")
_UPDATE_IF_UNCHANGED = update(MATCHES).where(
    *(MATCHES.c[name] == bindparam(f"seen_{name}") for name in ("key", *_CHECKED))
)
_STEPS = select(*(STEPS.c[name] for name in Step._fields))
_ADD_STEP = insert(STEPS)
_RECENT_STEPS = 64
"""How much of the log is read to judge a late request. A repeat comes within a few steps."""


def fetch(connection: Connection, query: Select[*tuple[Any, ...]], **values: object) -> list[PlayerMatch]:
    return [
        PlayerMatch(
            row["match_key"],
            Seat(row["seat"]),
            row["player_id"],
            record_of(row),
            None if row["kind"] is None else _friend_in(row),
        )
        for row in connection.execute(query, values).mappings()
    ]


def _friend_in(row: Mapping[Any, Any]) -> Friend:
    friend_id = None if row["removed"] else row["friend_id"]
    return Friend(row["nickname"] or row["name"], row["seen_at"], Kind(row["kind"]), friend_id)


def find(connection: Connection, token_hash: str, match_id: str) -> PlayerMatch | None:
    """Returns the match, if the holder of the token has a seat in it."""
    return next(iter(fetch(connection, _FIND, id=match_id, token_hash=token_hash)), None)


def of_player(connection: Connection, player_id: str, match_id: str) -> PlayerMatch | None:
    query = PLAYER_MATCHES.where(MATCHES.c.id == match_id, SEATS.c.player_id == player_id)
    return next(iter(fetch(connection, query)), None)


def with_keys(connection: Connection, player_id: str, keys: Iterable[int]) -> list[PlayerMatch]:
    """Returns those of the matches that are the player's, newest first."""
    return fetch(connection, _WITH_KEYS, player_id=player_id, keys=list(keys))


def by_key(connection: Connection, key: int) -> Record | None:
    row = connection.execute(select(*RECORD_COLUMNS).where(MATCHES.c.key == key)).mappings().first()
    return None if row is None else record_of(row)


def exists(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(MATCHES.c.key).where(MATCHES.c.id == match_id)) is not None


def family(connection: Connection, player_id: str, record: Record) -> list[PlayerMatch]:
    """Returns the player's matches that are this one, its ancestor or a fork of either, oldest first."""
    ancestor = record.fork_of or record.id
    is_kin = or_(MATCHES.c.id.in_([record.id, ancestor]), MATCHES.c.fork_of == ancestor)
    is_own = select(SEATS).where(SEATS.c.match_key == MATCHES.c.key, SEATS.c.player_id == player_id).exists()
    return with_keys(connection, player_id, connection.scalars(select(MATCHES.c.key).where(is_kin, is_own)))[::-1]


def newest_first(
    connection: Connection, player_id: str, before_key: int | None, limit: int, *, friends: bool | None = None
) -> list[PlayerMatch]:
    """Lists a player's matches: with `friends`, only those against friends, or only the others."""
    query = PLAYER_MATCHES.where(SEATS.c.player_id == player_id).order_by(SEATS.c.match_key.desc()).limit(limit)
    if friends:
        # Few beside the rest, so they are found by their own index and then sorted.
        own = select(SEATS.c.match_key).where(SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND)
        query = query.where(SEATS.c.match_key.in_(own.correlate(None)))
    elif friends is not None:
        query = query.where(SEATS.c.opponent != FRIEND)
    return fetch(connection, query if before_key is None else query.where(SEATS.c.match_key < before_key))


def update_if_unchanged(connection: Connection, key: int, seen: Record, changed: Record) -> bool:
    """Stores a change by optimistic concurrency. Returns False, and writes nothing, if another came first."""
    check = {f"seen_{name}": getattr(seen, name) for name in _CHECKED} | {"seen_key": key}
    return connection.execute(_UPDATE_IF_UNCHANGED, row_of(changed, seen) | check).rowcount > 0


def add(connection: Connection, record: Record, players: Mapping[Seat, str]) -> int:
    """Stores a new match with its players seated, and returns its key."""
    try:
        key: int = connection.execute(insert(MATCHES).returning(MATCHES.c.key), row_of(record)).scalar_one()
    except IntegrityError:
        # Another transaction has stored the id since this one looked for it. The next try sees that.
        raise TryAgain from None
    for seat, player_id in players.items():
        add_seat(connection, key, record, seat, player_id)
    return key


def add_seat(connection: Connection, key: int, record: Record, seat: Seat, player_id: str) -> None:
    place = {"match_key": key, "seat": int(seat), "player_id": player_id}
    connection.execute(insert(SEATS), place | {"opponent": record.opponent, "started_at": record.started_at})
    usage.add(connection, player_id, usage.MATCH_BYTES)


def remove(connection: Connection, keys: Iterable[int]) -> None:
    connection.execute(delete(MATCHES).where(MATCHES.c.key.in_(keys)))


def _step_row(key: int, step: Step) -> dict[str, Any]:
    moves = pack(notation.write_explained(step.moves))
    return step._asdict() | {"match_key": key, "seat": int(step.seat), "moves": moves}


def append_step(connection: Connection, key: int, step: Step) -> int:
    """Adds a step to a match's log, and returns its size."""
    connection.execute(_ADD_STEP, row := _step_row(key, step))
    return usage.size_of_steps([row["moves"]])


def replace_log(connection: Connection, key: int, log: Sequence[Step]) -> int:
    """Replaces a match's log, and returns the change in its size."""
    freed = _delete_steps(connection, STEPS.c.match_key == key)
    if rows := [_step_row(key, step) for step in log]:
        connection.execute(_ADD_STEP, rows)
    return usage.size_of_steps(row["moves"] for row in rows) - freed


def forget_undone(connection: Connection, key: int, record: Record) -> int:
    """Deletes this hand's undos, with what they took back, once too old to be repeated. Returns the size freed."""
    old = (STEPS.c.hand_number == record.match.hand.number) & (STEPS.c.version < record.version - _RECENT_STEPS)
    versions = [step.version for step in taken_back(_steps(connection, key, old))]
    return _delete_steps(connection, STEPS.c.match_key == key, STEPS.c.version.in_(versions)) if versions else 0


def _delete_steps(connection: Connection, *which: ColumnElement[bool]) -> int:
    size = usage.size_of_stored_steps(connection, *which)
    connection.execute(delete(STEPS).where(*which))
    return size


def steps(connection: Connection, key: int, record: Record, *, hand_number: int | None = None) -> list[Step]:
    """Returns the log that led to this record, in order: all of it, or one hand's part."""
    # A finished hand's steps never change, though an upload may number them anew.
    wanted = STEPS.c.version < record.version if hand_number is None else STEPS.c.hand_number == hand_number
    return _steps(connection, key, wanted)


def steps_without_reasons(connection: Connection, key: int, record: Record) -> list[Step]:
    """Returns the whole log with its moves alone, which take a fraction of the memory."""
    return [
        step._replace(moves=tuple(notation.ExplainedMove(move) for move, _ in step.moves))
        for step in steps(connection, key, record)
    ]


def steps_since(connection: Connection, key: int, record: Record, version: int) -> list[Step]:
    """Returns the first few steps from a version on."""
    return _steps(connection, key, STEPS.c.version.between(version, min(version + _RECENT_STEPS, record.version) - 1))


def _steps(connection: Connection, key: int, wanted: ColumnElement[bool]) -> list[Step]:
    query = _STEPS.where(STEPS.c.match_key == key, wanted).order_by(STEPS.c.version)
    return [
        Step(version, hand_number, Seat(seat), request, tuple(notation.read_explained(unpack(moves))))
        for version, hand_number, seat, request, moves in connection.execute(query)
    ]
