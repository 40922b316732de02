"""Queries on the running totals behind statistics. Whoever writes one holds its player's lock."""

from sqlalchemy import Connection, bindparam, or_, select

from gin_rummy.game.tallies import Counts, Streaks
from gin_rummy.store.tables import HANDS, MATCHES, SEATS, TALLIES
from gin_rummy.store.upsert import upsert

NOTHING = (Counts(), Streaks())
_OF_PLAYER = select(TALLIES).where(TALLIES.c.player_id == bindparam("id"))


def of_player(connection: Connection, player_id: str) -> dict[str, tuple[Counts, Streaks]]:
    """Returns a player's totals, by opponent."""
    return {
        row["opponent"]: (Counts._make(map(row.get, Counts._fields)), Streaks._make(map(row.get, Streaks._fields)))
        for row in connection.execute(_OF_PLAYER, {"id": player_id}).mappings()
    }


def add(connection: Connection, player_id: str, opponent: str, more: Counts, *, is_latest: bool = True) -> None:
    """Adds to the totals. Unless the match is the latest to have been played, the streaks are worked out again."""
    counts, streaks = of_player(connection, player_id).get(opponent, NOTHING)
    if more.matches_played:
        streaks = streaks.after([bool(more.matches_won)]) if is_latest else _streaks(connection, player_id, opponent)
    figures = counts.plus(more)._asdict() | streaks._asdict()
    upsert(connection, TALLIES, {"player_id": player_id, "opponent": opponent, **figures})


def absorb(connection: Connection, kept_id: str, moved_id: str) -> None:
    """Adds up two players' totals, once their matches all belong to the first."""
    for opponent, (counts, _) in of_player(connection, moved_id).items():
        add(connection, kept_id, opponent, counts, is_latest=False)


def _streaks(connection: Connection, player_id: str, opponent: str) -> Streaks:
    counted = select(HANDS.c.number).where(HANDS.c.match_key == MATCHES.c.key, HANDS.c.player_id.is_not(None))
    wins = (
        select(MATCHES.c.winner == SEATS.c.seat)
        .join_from(SEATS, MATCHES)
        .where(SEATS.c.player_id == player_id, SEATS.c.opponent == opponent, MATCHES.c.winner.is_not(None))
        .where(or_(MATCHES.c.imported_hands.is_(None), counted.exists()))
        .order_by(MATCHES.c.finished_at, MATCHES.c.key)
    )
    return Streaks().after(connection.scalars(wins))
