"""Queries on the running totals behind statistics. Whoever writes one holds its player's lock."""

from sqlalchemy import Connection, bindparam, or_, select

from gin_rummy.game.tallies import Counts, Streaks
from gin_rummy.store.prebuilt import Prebuilt, upsert
from gin_rummy.store.tables import HANDS, MATCHES, SEATS, TALLIES

NOTHING = (Counts(), Streaks())
_FIGURES = Counts._fields + Streaks._fields
_OWN = TALLIES.c.player_id == bindparam("id")
_OF_PLAYER = Prebuilt(select(TALLIES.c.opponent, *(TALLIES.c[name] for name in _FIGURES)).where(_OWN))
_KEEP = upsert(TALLIES)


def of_player(connection: Connection, player_id: str) -> dict[str, tuple[Counts, Streaks]]:
    """By opponent."""
    rows, split = _OF_PLAYER.run(connection, {"id": player_id}).fetchall(), len(Counts._fields)
    return {opponent: (Counts(*figures[:split]), Streaks(*figures[split:])) for opponent, *figures in rows}


def add(connection: Connection, player_id: str, opponent: str, more: Counts, *, is_latest: bool = True) -> None:
    """Count more. Unless it is the latest to have been played, the streaks are worked out again."""
    counts, streaks = of_player(connection, player_id).get(opponent, NOTHING)
    if more.matches_played:
        streaks = streaks.after([bool(more.matches_won)]) if is_latest else _streaks(connection, player_id, opponent)
    figures = counts.plus(more)._asdict() | streaks._asdict()
    _KEEP.run(connection, {"player_id": player_id, "opponent": opponent, **figures})


def absorb(connection: Connection, kept_id: str, moved_id: str) -> None:
    """Add up two players' totals, once their matches all belong to the first."""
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
