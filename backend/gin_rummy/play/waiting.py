"""Long polls: requests that wait for a change. They hold no thread and no database connection.

One task in each worker follows the change log, so it makes no difference which worker wrote a change.
"""

import asyncio
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from gin_rummy.play.errors import Busy
from gin_rummy.play.turns import end_turn
from gin_rummy.store import changes
from gin_rummy.store.database import Database
from gin_rummy.store.errors import DatabaseUnavailable

WAIT_SECONDS = 25
WAITING_EACH, WAITING_TOTAL = 16, 8000
_TICK_SECONDS = 0.25
# On PostgreSQL a row may commit after one with a higher key, so the last moments of the log are read again.
_TICKS_REREAD, _ROWS_REREAD_AT_FIRST = 4, 1000


class Interest(NamedTuple):
    """The changes that end a wait."""

    player_id: str
    after_key: int
    match_key: int | None = None
    """Only this match's, and the player's own."""
    except_client: str | None = None

    def covers(self, entry: changes.Entry) -> bool:
        is_own = entry.client is not None and entry.client == self.except_client
        is_other_match = self.match_key is not None and entry.match_key not in (None, self.match_key)
        return entry.key > self.after_key and not is_own and not is_other_match


class Watcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[str, dict[asyncio.Event, Interest]] = {}
        """By player."""
        self._count = 0
        self._hurry = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self.is_closed = False

    async def wait(self, interest: Interest, seconds: float) -> None:
        """Returns when there is such a change, and after that many seconds anyway."""
        if self.is_closed:
            return
        if len(self._waiting.get(interest.player_id, ())) >= WAITING_EACH:
            raise Busy(f"One player may have {WAITING_EACH} requests waiting. Try again shortly.")
        if self._count >= WAITING_TOTAL:
            raise Busy(f"The server has {WAITING_TOTAL:,} requests waiting, which is the most. Try again shortly.")
        woken, own = asyncio.Event(), self._waiting.setdefault(interest.player_id, {})
        own[woken] = interest
        self._count += 1
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._follow_log())
        end_turn()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await woken.wait()
        finally:
            self._count -= 1
            del own[woken]
            if not own:
                del self._waiting[interest.player_id]

    def look_now(self) -> None:
        """Reads the log without waiting for the next tick, for a change that a person is waiting on."""
        self._hurry.set()

    def close(self) -> None:
        self.is_closed = True
        for own in self._waiting.values():
            for woken in own:
                woken.set()

    async def _follow_log(self) -> None:
        clock = asyncio.get_running_loop().time
        highest_keys: deque[int] = deque(maxlen=_TICKS_REREAD)
        next_tick = clock()
        while self._waiting and not self.is_closed:
            self._hurry.clear()
            is_tick = clock() >= next_tick or not highest_keys
            after = (min(highest_keys) if is_tick else highest_keys[-1]) if highest_keys else None
            # The outage is logged, and each waiter learns of it when its own time is up.
            with suppress(DatabaseUnavailable):
                highest, entries = await self._database.read(_read_log, after)
                self._wake(entries)
                if is_tick:
                    highest_keys.append(highest)
            if is_tick:
                next_tick = clock() + _TICK_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_tick):
                    await self._hurry.wait()

    def _wake(self, entries: list[changes.Entry]) -> None:
        for entry in entries:
            for woken, interest in self._waiting.get(entry.player_id, {}).items():
                if interest.covers(entry):
                    woken.set()


def _read_log(connection: Connection, after: int | None) -> tuple[int, list[changes.Entry]]:
    highest = changes.highest_key(connection)
    after = highest - _ROWS_REREAD_AT_FIRST if after is None else after
    return highest, changes.after(connection, after) if highest > after else []
