"""Queries on the lessons that players have finished."""

from sqlalchemy import Connection, select

from gin_rummy.game.lessons import Lessons
from gin_rummy.store.tables import LESSONS
from gin_rummy.store.upsert import upsert


def find(connection: Connection, player_id: str) -> Lessons:
    row = connection.execute(select(LESSONS).filter_by(player_id=player_id)).first()
    return Lessons(frozenset(row.chapters.split()), frozenset(map(int, row.positions.split()))) if row else Lessons()


def add(connection: Connection, player_id: str, more: Lessons) -> Lessons:
    """Adds to a locked player's lessons, and returns them all."""
    before = find(connection, player_id)
    after = before.joined(more)
    if after != before:
        columns = {name: " ".join(map(str, sorted(done))) for name, done in after._asdict().items()}
        upsert(connection, LESSONS, {"player_id": player_id, **columns})
    return after
