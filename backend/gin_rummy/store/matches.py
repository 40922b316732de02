"""Queries on matches and their logs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, insert, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game import notation
from gin_rummy.game.friends import Friend
from gin_rummy.game.log import Step
from gin_rummy.game.record import FRIEND, Record
from gin_rummy.store.prebuilt import Prebuilt
from gin_rummy.store.rows import COLUMNS, record_of, row_of
from gin_rummy.store.tables import MATCHES, SEATS, STEPS, TOKENS


class Seated(NamedTuple):
    """A stored match, and the seat that a request acts for."""

    key: int
    seat: Seat
    player_id: str
    record: Record
    friend: Friend | None = None


RECORD_COLUMNS = [MATCHES.c[name] for name in COLUMNS]
SEATED = select(SEATS.c.match_key, SEATS.c.seat, SEATS.c.player_id, *RECORD_COLUMNS).join_from(SEATS, MATCHES)
_FIND = Prebuilt(
    SEATED.join(TOKENS, TOKENS.c.player_id == SEATS.c.player_id).where(
        MATCHES.c.id == bindparam("id"), TOKENS.c.token_hash == bindparam("token_hash")
    )
)
_APPEND_STEP = Prebuilt(insert(STEPS))
_CHECKED = ("id", "version", "assisted", "updated_at")
"""A hint marks a match without raising its version, and a database put back to a backup reaches a version twice."""


def _seated(row: Sequence[Any]) -> Seated:
    return Seated(row[0], Seat(row[1]), row[2], record_of(row[3:]))


def all_seated(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Seated]:
    """Run a narrowing of `SEATED`."""
    return list(map(_seated, connection.execute(query)))


def find(connection: Connection, token_hash: str, match_id: str) -> Seated | None:
    """The match, if the holder of the token has a seat in it."""
    rows = _FIND.run(connection, {"id": match_id, "token_hash": token_hash}).fetchall()
    return _seated(rows[0]) if rows else None


def by_key(connection: Connection, key: int) -> Record | None:
    row = connection.execute(select(*RECORD_COLUMNS).where(MATCHES.c.key == key)).first()
    return None if row is None else record_of(row)


def exists(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(MATCHES.c.key).where(MATCHES.c.id == match_id)) is not None


def newest_first(
    connection: Connection, player_id: str, before_key: int | None, limit: int, *, friends: bool
) -> list[Seated]:
    if friends:
        # Few beside the rest, so they are found by their own index and then sorted.
        own = select(SEATS.c.match_key).where(SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND)
        of_kind: ColumnElement[bool] = SEATS.c.match_key.in_(own.correlate(None))
    else:
        of_kind = SEATS.c.opponent != FRIEND
    query = SEATED.where(SEATS.c.player_id == player_id, of_kind).order_by(SEATS.c.match_key.desc()).limit(limit)
    return all_seated(connection, query if before_key is None else query.where(SEATS.c.match_key < before_key))


@cache
def _advance(columns: tuple[str, ...], *, checks_token: bool) -> Prebuilt:
    unchanged = [MATCHES.c[name] == bindparam(f"seen_{name}") for name in ("key", *_CHECKED)]
    if checks_token:
        unchanged.append(select(TOKENS.c.player_id).where(TOKENS.c.token_hash == bindparam("token_hash")).exists())
    return Prebuilt(update(MATCHES).where(*unchanged).values({name: bindparam(name) for name in columns}))


def advance(connection: Connection, key: int, seen: Record, changed: Record, token_hash: str | None = None) -> bool:
    """Store a change. False, with nothing written, if the match is no longer as it was seen or the token is gone."""
    row = row_of(changed, seen)
    check = {f"seen_{name}": getattr(seen, name) for name in _CHECKED} | {"seen_key": key}
    statement = _advance(tuple(row), checks_token=token_hash is not None)
    return statement.run(connection, row | check | {"token_hash": token_hash}).rowcount > 0


def add(connection: Connection, record: Record, players: Mapping[Seat, str]) -> int:
    """Store a new match with its players seated, and give its key."""
    key: int = connection.execute(insert(MATCHES).returning(MATCHES.c.key), row_of(record)).scalar_one()
    for seat, player_id in players.items():
        add_seat(connection, key, record, seat, player_id)
    return key


def add_seat(connection: Connection, key: int, record: Record, seat: Seat, player_id: str) -> None:
    place = {"match_key": key, "seat": int(seat), "player_id": player_id, "analysed": False}
    connection.execute(insert(SEATS), place | {"opponent": record.opponent, "started_at": record.started_at})


def remove(connection: Connection, keys: Iterable[int]) -> None:
    connection.execute(delete(MATCHES).where(MATCHES.c.key.in_(keys)))


def _step_row(key: int, step: Step) -> dict[str, Any]:
    return step._asdict() | {"match_key": key, "seat": int(step.seat), "moves": notation.write_explained(step.moves)}


def append_step(connection: Connection, key: int, step: Step) -> None:
    _APPEND_STEP.run(connection, _step_row(key, step))


def replace_log(connection: Connection, key: int, log: Sequence[Step]) -> None:
    connection.execute(delete(STEPS).where(STEPS.c.match_key == key))
    if log:
        connection.execute(insert(STEPS), [_step_row(key, step) for step in log])


def steps(
    connection: Connection, key: int, record: Record, *, hand_number: int | None = None, since: int | None = None
) -> list[Step]:
    """The log that led to this record, in order: all of it, one hand's part, or the part since a version."""
    wanted: list[ColumnElement[bool]] = [STEPS.c.match_key == key]
    # A finished hand's steps never change, though a restore may number them anew.
    wanted.append(STEPS.c.version < record.version if hand_number is None else STEPS.c.hand_number == hand_number)
    if since is not None:
        wanted.append(STEPS.c.version >= since)
    query = select(*(STEPS.c[name] for name in Step._fields)).where(*wanted).order_by(STEPS.c.version)
    return [
        Step(version, number, Seat(seat), request, tuple(notation.read_explained(moves)))
        for version, number, seat, request, moves in connection.execute(query)
    ]
