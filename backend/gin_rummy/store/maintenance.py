"""Prunes the matches that hold nothing of value. It is safe to run beside a live server."""

import time

from sqlalchemy import Engine, select

from gin_rummy.game import friends
from gin_rummy.game.record import Record
from gin_rummy.store import matches, usage
from gin_rummy.store.connection import transaction
from gin_rummy.store.matches import RECORD_COLUMNS
from gin_rummy.store.rows import record_of
from gin_rummy.store.tables import MATCHES

_BATCH = 50
_PAUSE_SECONDS = 0.1


def prune(engine: Engine, idle_since: int, now: int, *, dry_run: bool) -> int:
    """Deletes the empty matches that nobody has touched since `idle_since`, and returns how many they were."""
    idle = (MATCHES.c.updated_at < idle_since, MATCHES.c.winner.is_(None), MATCHES.c.earlier_results == "")
    with engine.connect() as connection:
        keys = connection.scalars(select(MATCHES.c.key).where(*idle)).all()
    pruned = 0
    for start in range(0, len(keys), _BATCH):
        # Small batches with pauses between them leave the write lock to the players.
        time.sleep(_PAUSE_SECONDS)
        batch = select(MATCHES.c.key, *RECORD_COLUMNS).where(MATCHES.c.key.in_(keys[start : start + _BATCH]), *idle)
        with transaction(engine) as connection:
            rows = connection.execute(batch.with_for_update()).mappings().all()
            empty = [row["key"] for row in rows if _is_empty(record_of(row), now)]
            if not dry_run:
                for key in empty:
                    usage.give_back(connection, key)
                matches.remove(connection, empty)
        pruned += len(empty)
    return pruned


def _is_empty(record: Record, now: int) -> bool:
    """Tells whether a match that nobody won has no finished hand, and nothing that a friend may come back to."""
    is_promised = record.policy.two_players and not record.abandoned and not friends.has_lapsed(record, now)
    return not record.match.results and not is_promised
