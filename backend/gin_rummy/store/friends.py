"""Queries that only matches between two players need."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select, update

from gin_rummy.engine.moves import Seat
from gin_rummy.game.friends import HOST, INVITATION_MS, PRESENT_MS
from gin_rummy.game.players import Player
from gin_rummy.game.record import FRIEND
from gin_rummy.store import changes, matches, players
from gin_rummy.store.matches import PLAYER_MATCHES, PlayerMatch
from gin_rummy.store.tables import MATCHES, SEATS

SeatKey = tuple[int, Seat]
"""A match's key, and a seat in it."""
_TOLD_OF_A_NAME = 50
"""How many of a player's latest matches are sent to their friends again when the name changes."""
_SEARCHED_FOR_INVITES = 1000


def invitation(connection: Connection, code: str) -> tuple[PlayerMatch, Player] | None:
    """Returns the match from its host's seat, and the host."""
    for host in matches.fetch(connection, PLAYER_MATCHES.where(MATCHES.c.invite == code, SEATS.c.seat == int(HOST))):
        if player := players.with_id(connection, host.player_id):
            return host, player
    return None


def count_invitations(connection: Connection, player_id: str, now: int) -> int:
    """Counts the standing invitations among a player's latest friend matches, however many came before."""
    recent = (SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND, SEATS.c.started_at > now - INVITATION_MS)
    latest = select(SEATS.c.match_key).where(*recent).order_by(SEATS.c.started_at.desc()).limit(_SEARCHED_FOR_INVITES)
    standing = (MATCHES.c.inviting, ~MATCHES.c.abandoned, MATCHES.c.invite.is_not(None))
    count = select(func.count()).where(MATCHES.c.key.in_(latest), *standing)
    return connection.execute(count).scalar_one()


def mark_seen(connection: Connection, places: Collection[SeatKey], now: int) -> None:
    """Marks players as present. The friend of one who has just arrived is told."""
    for seat in Seat:
        if keys := [key for key, taken in places if taken is seat]:
            those = (SEATS.c.match_key.in_(keys), SEATS.c.seat == int(seat))
            was_away = func.coalesce(SEATS.c.seen_at, 0) <= now - PRESENT_MS
            for key in connection.scalars(select(SEATS.c.match_key).where(*those, was_away)).all():
                tell_other_seat(connection, key, seat)
            connection.execute(update(SEATS).where(*those).values(seen_at=now))


def tell_of_name(connection: Connection, player_id: str) -> None:
    """Logs a change of name for the player's latest friends."""
    own = select(SEATS.c.match_key, SEATS.c.seat).where(SEATS.c.player_id == player_id, SEATS.c.opponent == FRIEND)
    for key, seat in connection.execute(own.order_by(SEATS.c.started_at.desc()).limit(_TOLD_OF_A_NAME)).all():
        tell_other_seat(connection, key, Seat(seat))


def tell_other_seat(connection: Connection, key: int, seat: Seat) -> None:
    if other := players.lock_seated(connection, key).get(seat.other):
        changes.add(connection, [other.id], key)
