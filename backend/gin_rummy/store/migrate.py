"""Brings a database up to this release's schema."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import DBAPIError, OperationalError

from gin_rummy.store.connection import PATIENCE_SECONDS, begun, first_line, open_engine, supported_url
from gin_rummy.store.errors import DatabaseUnusable

_VERSIONS = Path(__file__).with_name("migrations") / "versions"
_MIGRATION_LOCK = int.from_bytes(b"ginrummy")
_MIGRATION_WAIT_MS = 600_000


def migrate(database_url: str) -> None:
    with _opened(database_url) as engine:
        if engine.dialect.name == "sqlite":
            # Private, as it holds the seeds of live matches. SQLite itself reports a path that can't be used.
            with suppress(OSError):
                Path(engine.url.database or "").touch(0o600, exist_ok=False)
        _upgrade(engine)
        if engine.dialect.name == "sqlite":
            _use_write_ahead_log(engine)


@contextmanager
def already_migrated(database_url: str) -> Iterator[Engine]:
    """An engine for chores. They never migrate, as an older server may still be running on the database."""
    with _opened(database_url) as engine:
        with engine.connect() as connection:
            if not _is_current(connection):
                raise DatabaseUnusable(
                    "it doesn't have this release's tables. `gin-rummy serve` makes or upgrades them."
                )
        yield engine


@contextmanager
def _opened(database_url: str) -> Iterator[Engine]:
    """Any failure of the database becomes `DatabaseUnusable`."""
    engine = open_engine(database_url)
    try:
        yield engine
    except (DBAPIError, DatabaseUnusable) as error:
        name = engine.url.database if engine.dialect.name == "sqlite" else supported_url(database_url)
        raise DatabaseUnusable(f"Can't use the database {name}: {first_line(error)}") from error
    finally:
        engine.dispose()


def _upgrade(engine: Engine) -> None:
    with engine.connect() as connection:
        if _is_current(connection):
            return
        on_sqlite = engine.dialect.name == "sqlite"
        if on_sqlite:
            # SQLite drops a column by copying its table, and would delete the rows that refer to the old one.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_MIGRATION_WAIT_MS}")
        # Servers that start together queue here, and those that come second find the work done.
        with begun(connection, _MIGRATION_WAIT_MS):
            if not on_sqlite:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            if not _is_current(connection):
                # Alembic is slow to import, and most starts don't need it.
                from gin_rummy.store.revisions import upgrade

                upgrade(connection)


def _is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    stored = set(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars())
    # Each revision's file is named for its number.
    known = {script.name.partition("_")[0] for script in _VERSIONS.glob("[0-9]*.py")}
    if unknown := stored - known:
        raise DatabaseUnusable(
            f"its schema ({min(unknown)}) is from a newer release, so it was left untouched. Upgrade Gin Rummy."
        )
    return stored == {max(known)}


def _use_write_ahead_log(engine: Engine) -> None:
    """Let reads go on during a write. This changes the file, so it comes after the schema is accepted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        except OperationalError:
            # SQLite ignores its busy timeout for this one change.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return
