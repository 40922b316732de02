"""An operator's chores, safe to run beside a live server."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import ColumnElement, Engine
from sqlmodel import Session, col, delete, func, or_, select

from gin_rummy.store.connection import transaction
from gin_rummy.store.tables import Match

_PRUNE_BATCH = 200
_PRUNE_PAUSE_SECONDS = 0.1


def back_up(source: Path, destination: Path) -> None:
    """Copy a SQLite database, as of one moment, to a new file that stands alone."""
    # Exclusive, so that no backup is overwritten, and private, as it holds the seeds of live matches.
    os.close(os.open(destination, os.O_CREAT | os.O_EXCL, 0o600))
    try:
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", (str(destination),))
    except BaseException:
        destination.unlink()
        raise


def count_abandoned(engine: Engine, idle_since: int) -> int:
    with Session(engine) as session:
        return session.exec(select(func.count()).select_from(Match).where(_abandoned(idle_since))).one()


def prune_abandoned(engine: Engine, idle_since: int) -> int:
    """Delete the matches that nobody won and nobody has touched since then, and say how many they were."""
    with Session(engine) as session:
        keys = session.exec(select(Match.key).where(_abandoned(idle_since))).all()
    pruned = 0
    for start in range(0, len(keys), _PRUNE_BATCH):
        # Small batches with pauses between them leave the write lock to the players.
        time.sleep(_PRUNE_PAUSE_SECONDS)
        batch = col(Match.key).in_(keys[start : start + _PRUNE_BATCH])
        with transaction(engine) as connection:
            pruned += connection.execute(delete(Match).where(batch, _abandoned(idle_since))).rowcount
    return pruned


def _abandoned(idle_since: int) -> ColumnElement[bool]:
    return or_(col(Match.finished_at).is_(None), col(Match.abandoned)) & (col(Match.updated_at) < idle_since)
