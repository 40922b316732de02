"""Runs queries for async code, on threads that hold a connection only while there are queries to run."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gin_rummy.store.connection import POOL_SIZE, first_line, open_engine, transaction
from gin_rummy.store.errors import DatabaseUnavailable

P = ParamSpec("P")
T = TypeVar("T")
_Query = Callable[[Connection], Any]

_SQLITE_BATCH = 64
_log = logging.getLogger("gin_rummy")


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Database:
    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        # SQLite has one writer, so the queries that wait share one trip to its thread and one flush to disk.
        # PostgreSQL runs transactions side by side, where sharing one would invite deadlocks.
        threads, batch = (1, _SQLITE_BATCH) if self._engine.dialect.name == "sqlite" else (POOL_SIZE // 2, 1)
        self._reads = _Queue(self._read_all, threads, batch)
        self._writes = _Queue(self._write_all, threads, batch)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._reads.run(lambda connection: query(connection, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query whole or not at all. It is committed by the time that this returns."""
        return await self._writes.run(lambda connection: query(connection, *args, **kwargs))

    def close(self) -> None:
        self._reads.close()
        self._writes.close()
        self._engine.dispose()

    def _read_all(self, queries: Sequence[_Query]) -> list[_Outcome]:
        with self._engine.connect() as connection:
            return [_attempt(query, connection) for query in queries]

    def _write_all(self, queries: Sequence[_Query]) -> list[_Outcome]:
        outcomes = []
        with transaction(self._engine) as connection:
            for query in queries:
                # SQLAlchemy must know of the savepoint, or a session that fails would roll back the whole batch.
                savepoint = connection.begin_nested()
                outcomes.append(_attempt(query, connection))
                if outcomes[-1].error is None:
                    savepoint.commit()
                elif savepoint.is_active:
                    savepoint.rollback()
        return outcomes


def _attempt(query: _Query, connection: Connection) -> _Outcome:
    """A query's own failure is its outcome. A failure of the database ends the whole batch."""
    try:
        return _Outcome(query(connection))
    except Exception as error:
        if isinstance(error, DBAPIError) and not isinstance(error, IntegrityError | DataError):
            raise
        return _Outcome(error=error)


class _Queue:
    """Hands waiting queries to its threads, a batch at a time."""

    def __init__(self, run_batch: Callable[[Sequence[_Query]], list[_Outcome]], threads: int, batch: int) -> None:
        self._run_batch, self._batch = run_batch, batch
        self._threads, self._idle_threads = ThreadPoolExecutor(threads, "database"), threads
        self._waiting: deque[tuple[_Query, asyncio.Future[_Outcome]]] = deque()
        # The event loop holds tasks only weakly.
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, query: Callable[[Connection], T]) -> T:
        answer: asyncio.Future[_Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((query, answer))
        if self._idle_threads:
            self._idle_threads -= 1
            task = asyncio.create_task(self._drain())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        outcome = await answer
        if outcome.error is not None:
            raise outcome.error
        value: T = outcome.value
        return value

    def close(self) -> None:
        self._threads.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._take(self._batch):
            try:
                outcomes = await loop.run_in_executor(self._threads, self._run_batch, [query for query, _ in batch])
            except DBAPIError as error:
                _log.warning("The database is unavailable: %s", first_line(error))
                # Those still waiting fail too, rather than each sit out a timeout of its own.
                batch += self._take(len(self._waiting))
                outcomes = [_Outcome(error=DatabaseUnavailable()) for _ in batch]
            except Exception as error:
                outcomes = [_Outcome(error=error)] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if not answer.cancelled():
                    answer.set_result(outcome)
        self._idle_threads += 1

    def _take(self, most: int) -> list[tuple[_Query, asyncio.Future[_Outcome]]]:
        return [self._waiting.popleft() for _ in range(min(most, len(self._waiting)))]
