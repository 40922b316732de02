"""An operator's chores, safe to run beside a live server."""

import time

from sqlalchemy import ColumnElement, Engine, func, select

from gin_rummy.store import ledger
from gin_rummy.store.connection import transaction
from gin_rummy.store.matches import RECORD_COLUMNS
from gin_rummy.store.rows import record_of
from gin_rummy.store.tables import MATCHES

_PRUNE_BATCH = 50
_PRUNE_PAUSE_SECONDS = 0.1


def count_abandoned(engine: Engine, idle_since: int) -> int:
    with engine.connect() as connection:
        return connection.execute(select(func.count()).where(_abandoned(idle_since))).scalar_one()


def prune_abandoned(engine: Engine, idle_since: int) -> int:
    """Delete the matches that nobody won and nobody has touched since then, and say how many they were."""
    with engine.connect() as connection:
        keys = connection.scalars(select(MATCHES.c.key).where(_abandoned(idle_since))).all()
    pruned = 0
    for start in range(0, len(keys), _PRUNE_BATCH):
        # Small batches with pauses between them leave the write lock to the players.
        time.sleep(_PRUNE_PAUSE_SECONDS)
        batch = select(MATCHES.c.key, *RECORD_COLUMNS).where(MATCHES.c.key.in_(keys[start : start + _PRUNE_BATCH]))
        with transaction(engine) as connection:
            for row in connection.execute(batch.where(_abandoned(idle_since)).with_for_update()).mappings().all():
                ledger.withdraw(connection, row["key"], record_of(row))
                pruned += 1
    return pruned


def _abandoned(idle_since: int) -> ColumnElement[bool]:
    return MATCHES.c.winner.is_(None) & (MATCHES.c.updated_at < idle_since)
