"""A cache of the latest analyses, first in and first out. One that has gone is computed again when it is wanted."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from gin_rummy.store.hands import Place
from gin_rummy.store.tables import ANALYSES, HANDS

KEPT = 20_000
_FIND = (
    select(ANALYSES.c.reply)
    .filter_by(**{name: bindparam(name) for name in Place._fields})
    .join(HANDS)
    .where(HANDS.c.model_version == bindparam("model"))
)


def find(connection: Connection, place: Place, model: str) -> bytes | None:
    reply: bytes | None = connection.scalar(_FIND, {**place.columns, "model": model})
    return reply


def add(connection: Connection, place: Place, reply: bytes) -> None:
    """Stores the analysis that gave a hand its present marks, and drops the oldest."""
    connection.execute(delete(ANALYSES).filter_by(**place.columns))
    row = {**place.columns, "reply": reply}
    key = connection.execute(insert(ANALYSES).returning(ANALYSES.c.key), row).scalar_one()
    connection.execute(delete(ANALYSES).where(ANALYSES.c.key <= key - KEPT))
