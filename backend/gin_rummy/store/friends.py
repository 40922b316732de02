"""Queries that only matches between two players need."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, select

from gin_rummy.engine.moves import Seat
from gin_rummy.game.friends import HOST, Friend
from gin_rummy.store import matches
from gin_rummy.store.matches import SEATED, Seated
from gin_rummy.store.prebuilt import Prebuilt
from gin_rummy.store.tables import MATCHES, PLAYERS, SEATS

Chair = tuple[int, Seat]
"""A match's key, and a seat in it."""
PRESENT_MS = 12_000
"""How long a player counts as present after they were last seen."""

_SEATS = tuple(Seat)
_IN_SEAT = Prebuilt(
    select(PLAYERS.c.name, SEATS.c.seen_at)
    .join_from(SEATS, PLAYERS)
    .where(SEATS.c.match_key == bindparam("key"), SEATS.c.seat == bindparam("seat"))
)


def player_in(connection: Connection, key: int, seat: Seat, now: int) -> Friend | None:
    rows = _IN_SEAT.run(connection, {"key": key, "seat": int(seat)}).fetchall()
    return next((Friend(name, (seen_at or 0) > now - PRESENT_MS) for name, seen_at in rows), None)


def with_friend(connection: Connection, seated: Seated, now: int) -> Seated:
    if not seated.record.policy.two_players:
        return seated
    return seated._replace(friend=player_in(connection, seated.key, seated.seat.other, now))


def invitation(connection: Connection, code: str, now: int) -> tuple[Seated, str | None] | None:
    """The match from its host's seat, and the host's name."""
    for host in matches.all_seated(connection, SEATED.where(MATCHES.c.invite == code, SEATS.c.seat == int(HOST))):
        named = player_in(connection, host.key, HOST, now)
        return host, named.name if named else None
    return None


def _listed(keys: Collection[int]) -> str:
    """Written into the statement, as SQLAlchemy takes longer to bind hundreds than the database does to find them."""
    return ",".join(map(str, keys))


def versions_unless(connection: Connection, seen: Mapping[int, int]) -> dict[int, int] | None:
    """The matches' versions by key, or None if all are as seen. Versions only rise, so their sum tells that."""
    those = f"FROM matches WHERE key IN ({_listed(seen)})"
    if connection.exec_driver_sql(f"SELECT count(*), sum(version) {those}").one() == (len(seen), sum(seen.values())):
        return None
    return dict(connection.exec_driver_sql(f"SELECT key, version {those}").tuples().all())


def present(connection: Connection, keys: Collection[int], now: int) -> set[Chair]:
    query = f"SELECT match_key, seat FROM seats WHERE match_key IN ({_listed(keys)}) AND seen_at > {now - PRESENT_MS:d}"
    return {(key, _SEATS[seat]) for key, seat in connection.exec_driver_sql(query).all()}


def mark_seen(connection: Connection, places: Collection[Chair], now: int) -> None:
    for seat in Seat:
        if keys := [key for key, taken in places if taken is seat]:
            those = f"match_key IN ({_listed(keys)}) AND seat = {seat:d}"
            connection.exec_driver_sql(f"UPDATE seats SET seen_at = {now:d} WHERE {those}")
