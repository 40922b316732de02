"""A thread that holds one database connection, and runs queries on it one at a time."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from cachetools.func import ttl_cache
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gin_rummy.store.connection import begun, first_line
from gin_rummy.store.errors import DatabaseUnavailable, TryAgain
from gin_rummy.store.sqlite_files import FilesGone, FileWatch

T = TypeVar("T")

_ROW_LOCK_WAIT_MS = 20
_LOCK_NOT_AVAILABLE, _DEADLOCK = "55P03", "40P01"
_CLOSING_SECONDS = 1


class _Job(NamedTuple):
    query: Callable[[Connection], Any]
    answer: asyncio.Future[Any]
    """It is canceled if the request gives up. Only its own loop may settle it."""


def _settle(answer: asyncio.Future[Any], value: object, error: Exception | None) -> None:
    if answer.cancelled():
        return
    if error is None:
        answer.set_result(value)
    else:
        answer.set_exception(error)


@ttl_cache(ttl=5)
def log_outage(cause: str) -> None:
    """Logs a cause once in a while, however many requests it fails."""
    logging.getLogger("gin_rummy").warning("The database is unavailable: %s", cause)


class QueryThread:
    """With `writes`, each query has a transaction of its own."""

    def __init__(self, engine: Engine, files: FileWatch, *, writes: bool) -> None:
        self._engine, self._files, self._writes = engine, files, writes
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._connection: Connection | None = None
        self._may_have_committed = False
        # A daemon, unlike an executor's, so that a database that never answers can't keep the process alive.
        self._thread = Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    async def run(self, query: Callable[[Connection], T]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(query, answer))
        return await answer

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _serve(self) -> None:
        while (job := self._jobs.get()) is not None:
            if job.answer.cancelled():
                continue
            try:
                value, failure = self._answer(job), None
            except Exception as error:
                value, failure = None, error
            with suppress(RuntimeError):  # The loop has closed.
                job.answer.get_loop().call_soon_threadsafe(_settle, job.answer, value, failure)
        if self._connection is not None:
            self._connection.close()

    def _answer(self, job: _Job) -> object:
        was_idle = self._connection is not None
        try:
            return self._execute(job)
        except (IntegrityError, DataError):
            raise
        except (DBAPIError, FilesGone) as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) in (_LOCK_NOT_AVAILABLE, _DEADLOCK):
                raise TryAgain from None
            was_cut = self._disconnect()
            if was_idle and was_cut and not self._may_have_committed:
                # The database may only have restarted while this connection lay idle.
                return self._answer(job)
            log_outage(first_line(error))
            raise DatabaseUnavailable from None

    def _execute(self, job: _Job) -> object:
        self._may_have_committed = False
        connection = self._connection = self._connection or self._files.connect(self._engine)
        if self._writes:
            with begun(connection, _ROW_LOCK_WAIT_MS) as transaction:
                value = job.query(connection)
                self._may_have_committed = True
                # Its request has been answered as not done.
                if job.answer.cancelled():
                    transaction.rollback()
        else:
            value = job.query(connection)
        self._files.check(connection)
        return value

    def _disconnect(self) -> bool:
        """Drops the connection, and tells whether the database had cut it."""
        connection, self._connection = self._connection, None
        if connection is None:
            return False
        was_cut = connection.invalidated
        connection.invalidate()
        connection.close()
        return was_cut
