"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from urllib.parse import quote, unquote

from sqlalchemy import URL, Connection, Engine, NullPool, RootTransaction, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.pool import ConnectionPoolEntry

from gin_rummy.store.errors import DatabaseUnusable

PATIENCE_SECONDS = 3
"""How long to wait for a lock or a connection before reporting the database unavailable."""

_URL_FORMS = "give sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE"
# The text isn't quoted, as it may hold a password.
_NOT_A_URL = f"That is not a database URL: {_URL_FORMS}."
_POSTGRESQL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?:([^:/]*):(?![^@]*\?\w+=)([^@]*)@)?(.*)", re.DOTALL)
_POSTGRESQL_DEFAULTS = {
    "connect_timeout": PATIENCE_SECONDS,
    # Of several hosts, the one that takes writes.
    "target_session_attrs": "read-write",
    # A host that dies is noticed within seconds: by the first while sending, and by the others while waiting.
    "tcp_user_timeout": 3000 * PATIENCE_SECONDS,
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "keepalives_count": 3,
}
# A move is on the disk itself before it is acknowledged. On macOS, that takes the last of these.
_SQLITE_SETTINGS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON")


def open_engine(database_url: str) -> Engine:
    """An engine that connects on first use. A statement commits by itself unless it is in a `transaction`."""
    url = supported_url(database_url)
    on_sqlite = url.get_backend_name() == "sqlite"
    # No setting or prepared statement outlives a transaction on PostgreSQL, so a pooler may stand in between.
    always = {"prepare_threshold": None, "client_encoding": "utf8"}
    options = {"timeout": PATIENCE_SECONDS} if on_sqlite else {**_libpq(database_url), **always}
    engine = create_engine(
        url if on_sqlite else "postgresql+psycopg://",
        connect_args=options,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        poolclass=NullPool,
    )
    if on_sqlite:
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "close", _close_write_lock)
    return engine


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    cursor = connection.cursor()
    for setting in _SQLITE_SETTINGS:
        cursor.execute(f"PRAGMA {setting}")
    cursor.close()


def _libpq(database_url: str) -> dict[str, object]:
    """The URL as libpq reads it, with several hosts or a socket too. A password need not be escaped."""
    try:
        import psycopg
    except ImportError:
        raise DatabaseUnusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None
    [(user, password, rest)] = _POSTGRESQL.findall(database_url)
    credentials = f"{user}:{quote(unquote(password), safe='')}@" if user or password else ""
    try:
        return {**_POSTGRESQL_DEFAULTS, **psycopg.conninfo.conninfo_to_dict(f"postgresql://{credentials}{rest}")}
    except psycopg.ProgrammingError:
        raise DatabaseUnusable(_NOT_A_URL) from None


def supported_url(database_url: str) -> URL:
    """A SQLite file's URL, or enough of PostgreSQL's to name the database in a message."""
    if _POSTGRESQL.match(database_url):
        given = {name: str(value) for name, value in _libpq(database_url).items()}
        return URL.create("postgresql", host=given.get("host"), database=given.get("dbname"))
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise DatabaseUnusable(_NOT_A_URL) from None
    if url.get_backend_name() != "sqlite":
        raise DatabaseUnusable(f"{url.get_backend_name()} databases aren't supported: {_URL_FORMS}.")
    if not url.database or url.database == ":memory:" or url.host:
        raise DatabaseUnusable(f"A SQLite database must be a file: {_URL_FORMS}.")
    # Through any symlink, as SQLite keeps its log beside the file itself.
    return url.set(drivername="sqlite", database=os.path.realpath(os.path.expanduser(url.database)))  # noqa: PTH111


@contextmanager
def begun(connection: Connection, row_lock_wait_ms: int = 1000 * PATIENCE_SECONDS) -> Iterator[RootTransaction]:
    """Runs a write transaction, which commits on the way out and rolls back on an error."""
    on_sqlite = connection.dialect.name == "sqlite"
    with (
        _sole_writer(connection, max(1000 * PATIENCE_SECONDS, row_lock_wait_ms)) if on_sqlite else nullcontext(),
        connection.get_transaction() or connection.begin() as under_way,
    ):
        # SQLite takes its write lock up front: upgrading a read later fails at once, whatever the timeout.
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if on_sqlite else f"BEGIN; SET LOCAL lock_timeout = {row_lock_wait_ms}"
        )
        yield under_way


@contextmanager
def _sole_writer(connection: Connection, patience_ms: int) -> Iterator[None]:
    """Holds a file lock through a transaction and the checkpoint that follows its commit.

    SQLite's own lock ends before the checkpoint, and before 3.51.3 another process's write then can corrupt the file.
    A connection keeps the patience of its first transaction.
    """
    try:
        if "write_lock" not in connection.info:
            # An empty database of its own: as portable as a library's lock, and a tenth of the cost on each move.
            file = f"{connection.engine.url.database}-lock"
            lock = sqlite3.connect(file, patience_ms / 1000, isolation_level=None, check_same_thread=False)
            lock.execute("PRAGMA journal_mode = MEMORY")
            connection.info["write_lock"] = lock
        lock = connection.info["write_lock"]
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        raise OperationalError(None, None, error) from None
    try:
        yield
    finally:
        with suppress(sqlite3.ProgrammingError):  # Closed already, with a connection that broke.
            lock.rollback()


def _close_write_lock(_connection: DBAPIConnection, record: ConnectionPoolEntry) -> None:
    if lock := record.info.pop("write_lock", None):
        lock.close()


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection, begun(connection):
        yield connection


def first_line(error: BaseException) -> str:
    """The driver's own words for a failure, without the statement."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
