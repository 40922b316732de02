"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError
from sqlmodel import Session, create_engine

from gin_rummy.store.errors import DatabaseUnusable

PATIENCE_SECONDS = 3
"""How long to wait for a lock or a connection before reporting the database unavailable."""
POOL_SIZE = 10

_URL_FORMS = "give sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE"
_SESSION_SETTINGS = {
    # FULL: a move is on disk before it is acknowledged.
    "sqlite": ["PRAGMA foreign_keys = ON", "PRAGMA synchronous = FULL"],
    "postgresql": [f"SET lock_timeout = '{PATIENCE_SECONDS}s'"],
}

P = ParamSpec("P")
T = TypeVar("T")


def open_engine(database_url: str) -> Engine:
    """An engine that connects on first use. A statement commits by itself unless it is in a `transaction`."""
    url = supported_url(database_url)
    on_sqlite = url.get_backend_name() == "sqlite"
    timeouts = (
        {"timeout": PATIENCE_SECONDS}
        if on_sqlite
        else {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 3000 * PATIENCE_SECONDS}
    )
    try:
        engine = create_engine(
            url,
            connect_args=timeouts,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_size=POOL_SIZE,
            pool_pre_ping=not on_sqlite,
        )
    except ImportError:
        raise DatabaseUnusable('PostgreSQL needs a driver: pip install "psycopg[binary]"') from None

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        cursor = connection.cursor()
        for statement in _SESSION_SETTINGS[engine.dialect.name]:
            cursor.execute(statement)
        cursor.close()

    return engine


def supported_url(database_url: str) -> URL:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        # The text isn't quoted, as it may hold a password.
        raise DatabaseUnusable(f"That is not a database URL: {_URL_FORMS}.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise DatabaseUnusable(f"{url.get_backend_name()} databases aren't supported: {_URL_FORMS}.")
    if not url.database or url.database == ":memory:" or url.host:
        raise DatabaseUnusable(f"A SQLite database must be a file: {_URL_FORMS}.")
    return url.set(drivername="sqlite", database=os.path.expanduser(url.database))  # noqa: PTH111 (never raises)


@contextmanager
def transaction(engine: Engine) -> Iterator[Connection]:
    """Commits on the way out, and rolls back on an error."""
    with engine.begin() as connection:
        # SQLite takes its write lock up front: upgrading a read later fails at once, whatever the timeout.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.dialect.name == "sqlite" else "BEGIN")
        yield connection


def with_session(query: Callable[Concatenate[Session, P], T]) -> Callable[Concatenate[Connection, P], T]:
    """Lets a query written for a SQLModel session run on a connection, inside its transaction if it has one."""

    @wraps(query)
    def run(connection: Connection, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with Session(connection, join_transaction_mode="rollback_only") as session:
            result = query(session, *args, **kwargs)
            session.flush()
            return result

    return run


def first_line(error: BaseException) -> str:
    """The driver's own words for a failure, without the statement."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
