"""Runs queries for async code, on threads that hold a connection only while a query runs."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from gin_rummy.store.connection import PATIENCE_SECONDS, POOL_SIZE, first_line, open_engine, transaction
from gin_rummy.store.errors import DatabaseUnavailable

P = ParamSpec("P")
T = TypeVar("T")

_log = logging.getLogger("gin_rummy")


class Database:
    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        # SQLite has one writer at a time, and a queue is a fairer wait than its lock.
        threads = 1 if self._engine.dialect.name == "sqlite" else POOL_SIZE // 2
        self._readers = ThreadPoolExecutor(threads, "database-read")
        self._writers = ThreadPoolExecutor(threads, "database-write")
        self._failed_at = float("-inf")

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(self._readers, self._engine.connect, lambda link: query(link, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query as one transaction, committed by the time that this returns."""
        begin = partial(transaction, self._engine)
        return await self._run(self._writers, begin, lambda link: query(link, *args, **kwargs))

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self._engine.dispose()

    async def _run(
        self,
        threads: ThreadPoolExecutor,
        connect: Callable[[], AbstractContextManager[Connection]],
        query: Callable[[Connection], T],
    ) -> T:
        queued_at = time.monotonic()

        def run() -> T:
            # Otherwise every request queued behind a failure would sit out a timeout of its own, one by one.
            if queued_at < self._failed_at and time.monotonic() - queued_at > PATIENCE_SECONDS / 2:
                raise DatabaseUnavailable
            try:
                with connect() as connection:
                    return query(connection)
            except (IntegrityError, DataError):
                raise
            except DBAPIError as error:
                self._failed_at = time.monotonic()
                _log.warning("The database is unavailable: %s", first_line(error))
                raise DatabaseUnavailable from error

        return await asyncio.get_running_loop().run_in_executor(threads, run)
