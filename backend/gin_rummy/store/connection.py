"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import quote, unquote

from sqlalchemy import URL, Connection, Engine, NullPool, RootTransaction, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from gin_rummy.store.errors import DatabaseUnusable

PATIENCE_SECONDS = 3
"""How long to wait for a lock or a connection before reporting the database unavailable."""

_URL_FORMS = "give sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE"
# The text isn't quoted, as it may hold a password.
_NOT_A_URL = f"That is not a database URL: {_URL_FORMS}."
_POSTGRESQL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?:([^:/]*):(?![^@]*\?\w+=)([^@]*)@)?(.*)", re.DOTALL)
_POSTGRESQL_DEFAULTS = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 3000 * PATIENCE_SECONDS}
# A move is on the disk itself before it is acknowledged. On macOS, that takes the last of these.
_SQLITE_SETTINGS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON")


def open_engine(database_url: str) -> Engine:
    """An engine that connects on first use. A statement commits by itself unless it is in a `transaction`."""
    url = supported_url(database_url)
    on_sqlite = url.get_backend_name() == "sqlite"
    # No setting or prepared statement outlives a transaction on PostgreSQL, so a pooler may stand in between.
    options = {"timeout": PATIENCE_SECONDS} if on_sqlite else {"prepare_threshold": None, **_libpq(database_url)}
    engine = create_engine(
        url if on_sqlite else "postgresql+psycopg://",
        connect_args=options,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        poolclass=NullPool,
    )
    if on_sqlite:
        event.listen(engine, "connect", _configure_sqlite)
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
    return url.set(drivername="sqlite", database=os.path.expanduser(url.database))  # noqa: PTH111 (never raises)


@contextmanager
def begun(connection: Connection, row_lock_wait_ms: int = 1000 * PATIENCE_SECONDS) -> Iterator[RootTransaction]:
    """Commits on the way out, and rolls back on an error."""
    with connection.get_transaction() or connection.begin() as under_way:
        # SQLite takes its write lock up front: upgrading a read later fails at once, whatever the timeout.
        on_sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if on_sqlite else f"BEGIN; SET LOCAL lock_timeout = {row_lock_wait_ms}"
        )
        yield under_way


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection, begun(connection):
        yield connection


def first_line(error: BaseException) -> str:
    """The driver's own words for a failure, without the statement."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
