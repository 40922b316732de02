"""Queries on drills."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, func, insert, select, update

from gin_rummy.game.drills import Drill, DrillOffer, Origin
from gin_rummy.store.tables import DRILLS, MATCHES

MOST_COUNTED = 100
"""Drills that are due are counted up to this many."""
_DRILLS = select(*(DRILLS.c[name] for name in Drill._fields))
_WITH_ORIGINS = _DRILLS.add_columns(MATCHES.c.id, MATCHES.c.opponent, DRILLS.c.hand_number).join_from(DRILLS, MATCHES)


def replace(connection: Connection, player_id: str, key: int, hand_number: int, offers: Sequence[DrillOffer]) -> None:
    """Replaces a hand's drills. One that it had keeps its schedule for as long as its move is an error at all."""
    hand = {"player_id": player_id, "match_key": key, "hand_number": hand_number}
    of_hand = DRILLS.c.match_key == key, DRILLS.c.hand_number == hand_number
    ids = select(DRILLS.c.id, DRILLS.c.player_id, DRILLS.c.due_at, DRILLS.c.solves).where(*of_hand)
    schedules = {
        row.id: {"due_at": row.due_at, "solves": row.solves}
        for row in connection.execute(ids)
        if row.player_id == player_id
    }
    if schedules:
        connection.execute(delete(DRILLS).where(DRILLS.c.id.in_(schedules)))
    drills = [drill for drill, is_worth_starting in offers if is_worth_starting or drill.id in schedules]
    if drills:
        connection.execute(insert(DRILLS), [drill._asdict() | hand | schedules.get(drill.id, {}) for drill in drills])


def listed(
    connection: Connection, player_id: str, kind: str | None, now: int, limit: int
) -> list[tuple[Drill, Origin]]:
    """Those due, the latest to fall due first, so that no backlog buries a missed one. Then the rest, soonest first."""
    own = _WITH_ORIGINS.where(DRILLS.c.player_id == player_id, *([DRILLS.c.kind == kind] if kind else []))
    due = connection.execute(own.where(DRILLS.c.due_at <= now).order_by(DRILLS.c.due_at.desc()).limit(limit)).all()
    later = own.where(DRILLS.c.due_at > now).order_by(DRILLS.c.due_at).limit(limit - len(due))
    size = len(Drill._fields)
    return [(Drill._make(row[:size]), Origin._make(row[size:])) for row in [*due, *connection.execute(later)]]


def count_due(connection: Connection, player_id: str, kind: str | None, now: int) -> int:
    own = select(DRILLS.c.due_at).where(DRILLS.c.player_id == player_id, *([DRILLS.c.kind == kind] if kind else []))
    some = own.where(DRILLS.c.due_at <= now).limit(MOST_COUNTED).subquery()
    return connection.execute(select(func.count()).select_from(some)).scalar_one()


def find(connection: Connection, player_id: str, drill_id: str) -> Drill | None:
    row = connection.execute(_DRILLS.where(DRILLS.c.id == drill_id, DRILLS.c.player_id == player_id)).first()
    return None if row is None else Drill._make(row)


def reschedule(connection: Connection, drill: Drill) -> None:
    connection.execute(update(DRILLS).where(DRILLS.c.id == drill.id).values(solves=drill.solves, due_at=drill.due_at))
