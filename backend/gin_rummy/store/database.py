"""Runs queries for async code, on a few threads that each hold a connection."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from gin_rummy.store.connection import PATIENCE_SECONDS, open_engine
from gin_rummy.store.errors import DatabaseUnavailable, TryAgain
from gin_rummy.store.sqlite_files import FileWatch
from gin_rummy.store.threads import QueryThread, log_outage

P = ParamSpec("P")
T = TypeVar("T")

_DEADLINE_SECONDS = 2 * PATIENCE_SECONDS
_PAUSE_SECONDS = 0.05


class Database:
    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        files = FileWatch.of(self._engine)
        self._reads = QueryThread(self._engine, files, writes=False)
        self._scans = QueryThread(self._engine, files, writes=False)
        self._writes = QueryThread(self._engine, files, writes=True)
        # A write that has met a locked row tries again apart, where it holds up no other.
        self._retries = QueryThread(self._engine, files, writes=True)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(self._reads, lambda connection: query(connection, *args, **kwargs))

    async def scan(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a longer read, which no move waits behind."""
        return await self._run(self._scans, lambda connection: query(connection, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a query whole or not at all. It is committed by the time that this returns.

        It may be rolled back and run again, so it must change nothing but the database.
        """
        return await self._run(self._writes, lambda connection: query(connection, *args, **kwargs))

    def close(self) -> None:
        for thread in (self._reads, self._scans, self._writes, self._retries):
            thread.close()

    async def _run(self, thread: QueryThread, query: Callable[[Connection], T]) -> T:
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                while True:
                    try:
                        return await thread.run(query)
                    except TryAgain:
                        thread = self._retries
                        await asyncio.sleep(_PAUSE_SECONDS)
        except TimeoutError:
            log_outage("a row stayed locked" if thread is self._retries else f"no answer in {_DEADLINE_SECONDS} s")
            raise DatabaseUnavailable from None
