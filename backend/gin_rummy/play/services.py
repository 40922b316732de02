"""What every use case works with: the database, threads to think on, recent positions and the clock."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from cachetools import LRUCache

from gin_rummy.engine.match import Match
from gin_rummy.store import players
from gin_rummy.store.database import Database

T = TypeVar("T")
Args = TypeVarTuple("Args")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Services:
    def __init__(self, database_url: str) -> None:
        self.database = Database(database_url)
        self.positions: LRUCache[tuple[str, str, str], Match] = LRUCache(maxsize=1024)
        """Saves a replay. The key is the seed and the moves, so no other process can make an entry stale."""
        # Two queues, so that no opponent's answer waits behind somebody's analysis.
        self._opponents = ThreadPoolExecutor(1, "opponent")
        self._studies = ThreadPoolExecutor(1, "study")

    async def think(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Run a few milliseconds of work away from the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._opponents, work, *args)

    async def study(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Run longer work, which no move waits for."""
        return await asyncio.get_running_loop().run_in_executor(self._studies, work, *args)

    async def check_database(self) -> None:
        await self.database.read(players.ping)

    def close(self) -> None:
        self._opponents.shutdown()
        self._studies.shutdown()
        self.database.close()
