"""Requests that wait for a friend's move, and who is at the table. They hold no thread and no connection.

A write on this worker wakes its waiters at once. Other workers' writes are found by asking the database.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from math import inf
from typing import NamedTuple

from gin_rummy.play.errors import Busy
from gin_rummy.store import friends
from gin_rummy.store.database import Database
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.store.friends import Chair
from gin_rummy.store.matches import Seated
from gin_rummy.system import now_ms

WAIT_SECONDS = 25
WAITING_EACH, WAITING_TOTAL = 16, 4000
_TICK_SECONDS = 0.25
_TICKS_TO_PRESENCE = 8
_TICKS_TO_MARK = 16


class _Waiter(NamedTuple):
    chair: Chair
    version: int
    present: bool | None
    """Whether the waiter takes the other player to be there, if it wants to hear otherwise."""


class Watcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[int, dict[asyncio.Event, _Waiter]] = {}
        """By the match's key."""
        self._counts: Counter[str] = Counter()
        self._total = 0
        self._arrived: set[Chair] = set()
        self._marked: set[Chair] = set()
        """Those marked as present in this round of ticks, who need no second write."""
        self._task: asyncio.Task[None] | None = None
        self._is_closed = False

    def saw(self, seated: Seated) -> None:
        if (place := (seated.key, seated.seat)) not in self._marked:
            self._marked.add(place)
            self._arrived.add(place)
            self._watch()

    def changed(self, key: int) -> None:
        for woken in self._waiting.get(key, ()):
            woken.set()

    async def wait(self, seated: Seated, present: bool | None) -> None:
        """Return when the match has changed from this version, and after a while anyway."""
        if self._is_closed:
            return
        player = seated.player_id
        if self._counts[player] >= WAITING_EACH:
            raise Busy(f"One player may have {WAITING_EACH} requests waiting. Try again shortly.")
        if self._total >= WAITING_TOTAL:
            raise Busy(f"The server has {WAITING_TOTAL:,} requests waiting, which is the most. Try again shortly.")
        woken, waiters = asyncio.Event(), self._waiting.setdefault(seated.key, {})
        waiters[woken] = _Waiter((seated.key, seated.seat), seated.record.version, present)
        self._counts[player] += 1
        self._total += 1
        self._watch()
        try:
            with suppress(TimeoutError):
                # On a whole second, as requests that end together share their trips to the database.
                async with asyncio.timeout_at(int(asyncio.get_running_loop().time()) + WAIT_SECONDS):
                    await woken.wait()
        finally:
            del waiters[woken]
            if not waiters:
                del self._waiting[seated.key]
            self._total -= 1
            self._counts[player] -= 1
            if not self._counts[player]:
                del self._counts[player]

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            for key in self._waiting:
                self.changed(key)

    def _watch(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        # Each kind of query runs apart, so that a slow write of who is present delays no move.
        running: dict[Callable[[], Awaitable[None]], asyncio.Task[None]] = {}
        for tick in count(1):
            await asyncio.sleep(_TICK_SECONDS)
            if self._is_closed or not (self._waiting or self._arrived):
                self._marked.clear()
                return
            if tick % _TICKS_TO_MARK == 0:
                self._marked = {waiter.chair for _, waiter in self._waiters()}
                self._arrived |= self._marked
            due = [self._check_versions, self._mark_arrivals]
            if tick % _TICKS_TO_PRESENCE == 0:
                due.append(self._check_presence)
            for check in due:
                if check not in running or running[check].done():
                    running[check] = asyncio.create_task(_despite_outage(check))

    def _waiters(self) -> list[tuple[asyncio.Event, _Waiter]]:
        return [pair for waiters in self._waiting.values() for pair in waiters.items()]

    async def _check_versions(self) -> None:
        seen: dict[int, int] = {}
        for key, waiters in self._waiting.items():
            for waiter in waiters.values():
                if waiter.version < seen.get(key, inf):
                    seen[key] = waiter.version
        versions = await self._database.read(friends.versions_unless, seen) if seen else None
        if versions is None:
            return
        for key in seen:
            for woken, waiter in self._waiting.get(key, {}).items():
                # One that began during the read may hold a later version than was read.
                if versions.get(key, inf) > waiter.version:
                    woken.set()

    async def _mark_arrivals(self) -> None:
        if arrived := self._arrived:
            self._arrived = set()
            await self._database.write(friends.mark_seen, arrived, now_ms())

    async def _check_presence(self) -> None:
        if curious := [(woken, waiter) for woken, waiter in self._waiters() if waiter.present is not None]:
            here = await self._database.read(friends.present, list(self._waiting), now_ms())
            for woken, ((key, seat), _, present) in curious:
                if ((key, seat.other) in here) is not present:
                    woken.set()


async def _despite_outage(check: Callable[[], Awaitable[None]]) -> None:
    """The outage is logged, and each waiter learns of it when its own time is up."""
    with suppress(DatabaseUnavailable):
        await check()
