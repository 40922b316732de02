"""Brings a database up to this release's schema."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import DBAPIError, OperationalError

from gin_rummy.store.backups import back_up_before_upgrade
from gin_rummy.store.connection import PATIENCE_SECONDS, begun, first_line, open_engine, supported_url
from gin_rummy.store.errors import BackupFailed, DatabaseUnusable

_VERSIONS = Path(__file__).with_name("migrations") / "versions"
_MIGRATION_LOCK = int.from_bytes(b"ginrummy")
_MIGRATION_WAIT_MS = 600_000
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)


class Migration(NamedTuple):
    """What `migrate` found and did."""

    is_new: bool = False
    is_upgraded: bool = False
    backup: Path | None = None
    """The copy that was made before the upgrade."""


def migrate(database_url: str, *, back_up: bool = True) -> Migration:
    """Makes or upgrades the tables. Raises `DatabaseUnusable` if the game couldn't be played on this database."""
    with _opened(database_url) as engine:
        on_sqlite = engine.dialect.name == "sqlite"
        if on_sqlite:
            _require_recent_sqlite()
            # Private, as it holds the seeds of live matches. SQLite itself reports a path that can't be used.
            with suppress(OSError):
                Path(engine.url.database or "").touch(0o600, exist_ok=False)
        else:
            _require_unicode(engine)
        migration = _upgrade(engine, back_up=back_up and on_sqlite)
        if on_sqlite:
            _use_write_ahead_log(engine)
        with engine.connect() as connection, begun(connection, _MIGRATION_WAIT_MS):
            # Fails now if the database is read-only, and not at the first player's first move.
            connection.exec_driver_sql("UPDATE players SET id = id WHERE 1 = 0")
        return migration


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


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise DatabaseUnusable(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the game needs 3.35 or later. "
            "Use PostgreSQL, or a Python that brings its own SQLite, as uv's and conda's do."
        )


def _require_unicode(engine: Engine) -> None:
    with engine.connect() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
    # SQL_ASCII keeps whatever bytes it is sent.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise DatabaseUnusable(
            f"its encoding is {encoding}, which has no card suits and few alphabets. "
            "Use one made by `createdb --template=template0 --encoding=UTF8 --locale=C`."
        )


def _upgrade(engine: Engine, *, back_up: bool) -> Migration:
    with engine.connect() as connection:
        if _is_current(connection):
            return Migration()
        on_sqlite = engine.dialect.name == "sqlite"
        if on_sqlite:
            # SQLite drops a column by copying its table, and would delete the rows that refer to the old one.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_MIGRATION_WAIT_MS}")
        # Servers that start together queue here, and those that come second find the work done.
        with begun(connection, _MIGRATION_WAIT_MS):
            if not on_sqlite:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            if _is_current(connection):
                return Migration()
            # Alembic is slow to import, and most starts don't need it.
            from gin_rummy.store.revisions import upgrade

            is_new = not inspect(connection).has_table("alembic_version")
            backup = _back_up(Path(engine.url.database or "")) if back_up and not is_new else None
            upgrade(connection)
            return Migration(is_new, not is_new, backup)


def _back_up(file: Path) -> Path:
    try:
        return back_up_before_upgrade(file)
    except (BackupFailed, OSError) as error:
        raise DatabaseUnusable(
            f"it couldn't be copied before its upgrade, so it was left untouched. {error} "
            "If you have a copy of your own, GIN_RUMMY_BACKUPS=off goes without."
        ) from None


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
