"""Who is at a friend match's table. Sightings are gathered, and written together."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from gin_rummy.store import friends
from gin_rummy.store.database import Database
from gin_rummy.store.errors import DatabaseUnavailable
from gin_rummy.store.friends import SeatKey
from gin_rummy.system import now_ms

_TICK_SECONDS = 0.25
_TICKS_IN_A_ROUND = 12
"""A seat is written once in a round at most, and one that stays is written in every round."""


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._staying: Counter[SeatKey] = Counter()
        self._unwritten: set[SeatKey] = set()
        self._seen_this_round: set[SeatKey] = set()
        self._task: asyncio.Task[None] | None = None

    def saw(self, seat: SeatKey) -> None:
        if seat not in self._seen_this_round:
            self._seen_this_round.add(seat)
            self._unwritten.add(seat)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write())

    @contextmanager
    def staying(self, seat: SeatKey) -> Iterator[None]:
        """Keeps a seat present while its request waits."""
        self._staying[seat] += 1
        self.saw(seat)
        try:
            yield
        finally:
            self._staying[seat] -= 1
            if not self._staying[seat]:
                del self._staying[seat]

    def close(self) -> None:
        if self._task is not None and not self._task.done():
            self._task.cancel()

    async def _write(self) -> None:
        for tick in count(1):
            await asyncio.sleep(_TICK_SECONDS)
            if tick % _TICKS_IN_A_ROUND == 0:
                self._seen_this_round = self._unwritten | self._staying.keys()
                self._unwritten = set(self._seen_this_round)
            if not self._seen_this_round:
                return
            if seats := self._unwritten:
                self._unwritten = set()
                with suppress(DatabaseUnavailable):
                    await self._database.write(friends.mark_seen, seats, now_ms())
