"""A queue of queries, and the thread that runs them. Those that wait together share one trip and one commit."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from cachetools.func import ttl_cache
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gin_rummy.store.connection import begun, first_line
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.store.sqlite_files import FilesGone, FileWatch

T = TypeVar("T")

_BATCH = 64
_ROW_LOCK_WAIT_MS = 20
_LOCK_NOT_AVAILABLE, _DEADLOCK = "55P03", "40P01"
_CLOSING_SECONDS = 1


class Contended(Exception):
    """The query met a row that another transaction holds, and was undone."""


class _Job:
    __slots__ = ("answer", "error", "has_run", "query", "value")

    def __init__(self, query: Callable[[Connection], Any]) -> None:
        self.query = query
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.has_run = False
        self.value: Any = None
        self.error: Exception | None = None


@ttl_cache(ttl=5)
def log_outage(cause: str) -> None:
    """Once in a while for each cause, however many requests it fails."""
    logging.getLogger("gin_rummy").warning("The database is unavailable: %s", cause)


class Lane:
    def __init__(self, engine: Engine, files: FileWatch, *, writes: bool) -> None:
        self._engine, self._files = engine, files
        self._run_all = _write_all if writes else _read_all
        self._waiting: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._gathered: list[_Job] = []
        # A daemon, so that a database that never answers can't keep the process alive.
        self._thread = Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    def run(self, query: Callable[[Connection], T]) -> asyncio.Future[T]:
        job = _Job(query)
        if not self._gathered:
            # Handed over when this turn of the event loop ends, so that the thread wakes once for all of them.
            job.answer.get_loop().call_soon(self._hand_over)
        self._gathered.append(job)
        return job.answer

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _hand_over(self) -> None:
        for start in range(0, len(self._gathered), _BATCH):
            self._waiting.put(self._gathered[start : start + _BATCH])
        self._gathered = []

    def _serve(self) -> None:
        connection = None
        while (jobs := self._take()) is not None:
            if jobs:
                connection = self._run(connection, jobs)
                with suppress(RuntimeError):  # The event loop has closed.
                    jobs[0].answer.get_loop().call_soon_threadsafe(_deliver, jobs)
        if connection is not None:
            connection.close()

    def _take(self) -> list[_Job] | None:
        jobs = self._waiting.get()
        with suppress(Empty):
            while jobs is not None and len(jobs) < _BATCH:
                if (more := self._waiting.get_nowait()) is None:
                    self._waiting.put(None)
                    break
                jobs += more
        return jobs and [job for job in jobs if not job.answer.cancelled()]

    def _run(self, held: Connection | None, jobs: list[_Job]) -> Connection | None:
        """Fill in the jobs, and give the connection to hold until the next ones."""
        connection = held
        try:
            connection = held or self._files.connect(self._engine)
            self._run_all(connection, jobs)
            self._files.check(connection)
        except Exception as error:
            was_cut = connection is not None and _is_cut(connection)
            if connection is not None:
                connection.invalidate()
                connection.close()
            # A write that has run may have been committed, whatever became of the connection.
            if held is not None and was_cut and (self._run_all is _read_all or not jobs[0].has_run):
                # The database may only have restarted while this connection lay idle.
                return self._run(None, jobs)
            is_outage = isinstance(error, DBAPIError | FilesGone)
            if is_outage:
                log_outage(first_line(error))
            for job in jobs:
                job.error = DatabaseUnavailable() if is_outage else error
            return None
        return connection


def _is_cut(connection: Connection) -> bool:
    return connection.invalidated or getattr(connection.connection.driver_connection, "closed", False)


def _read_all(connection: Connection, jobs: list[_Job]) -> None:
    for job in jobs:
        _attempt(job, connection)


def _write_all(connection: Connection, jobs: list[_Job]) -> None:
    """A query that fails takes the transaction with it, and the rest start again. That spares each a savepoint."""
    remaining = list(jobs)
    while remaining:
        with begun(connection, _ROW_LOCK_WAIT_MS) as transaction:
            failed = next((job for job in remaining if not _attempt(job, connection)), None)
            # One that was given up on while it waited has been answered as not done.
            failed = failed or next((job for job in remaining if job.answer.cancelled()), None)
            if failed is None:
                return
            transaction.rollback()
        remaining.remove(failed)


def _attempt(job: _Job, connection: Connection) -> bool:
    """A query's own failure is its outcome. A failure of the database ends the whole batch."""
    job.has_run = True
    try:
        job.value, job.error = job.query(connection), None
    except (IntegrityError, DataError) as error:
        job.error = error
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) not in (_LOCK_NOT_AVAILABLE, _DEADLOCK):
            raise
        job.error = Contended()
    except Exception as error:
        job.error = error
    return job.error is None


def _deliver(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.answer.cancelled():
            continue
        if job.error is None:
            job.answer.set_result(job.value)
        else:
            job.answer.set_exception(job.error)
