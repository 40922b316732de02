"""What every use case works with: the database, the queues, and the long polls."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple

from sqlalchemy import Connection

from gin_rummy.play.presence import Presence
from gin_rummy.play.processes import ProcessPool, pool_size
from gin_rummy.play.push.addresses import PushPolicy
from gin_rummy.play.queues import FairQueue
from gin_rummy.play.waiting import Watcher
from gin_rummy.settings import Settings
from gin_rummy.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")
Args = TypeVarTuple("Args")

_NO_PUSH = PushPolicy(is_on=False)


class Services:
    """Each kind of slow work has a queue of its own, in which `player` takes turns with the others."""

    def __init__(
        self, database_url: str, workers: int = 1, quota_mb: int = Settings.quota_mb, push: PushPolicy = _NO_PUSH
    ) -> None:
        self.quota_mb, self.push = quota_mb, push
        self.database = Database(database_url)
        self.watcher = Watcher(self.database)
        self.presence = Presence(self.database)
        self._thinker, self.analyst = ProcessPool(niceness=0), ProcessPool(niceness=5)
        self._turns = FairQueue("moves and hints", each=256, total=2048)
        self.analyses = FairQueue("analyses", each=32, total=256, at_once=pool_size(workers))
        self.transcripts = FairQueue("transcripts", each=32, total=64, rests=True)
        """A job is the whole of one request's work, so that one transcript at a time is unpacked in memory."""
        self._lists = FairQueue("lists and statistics", each=256, total=2048, rests=True)
        self._background: set[asyncio.Task[None]] = set()

    def think(self, player: str, work: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        """A few milliseconds of pure work, such as an opponent's turn."""
        return self._turns.run(player, lambda: self._thinker.run(work, *args))

    def study(self, player: str, work: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        """Longer pure work, which no move waits for."""
        return self.analyses.run(player, lambda: self.analyst.run(work, *args))

    def browse(
        self, player: str, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Awaitable[T]:
        """A read of many rows."""
        return self._lists.run(player, lambda: self.database.scan(query, *args, **kwargs))

    def in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Work that outlives its request, and that the next start takes up again if this server stops."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    def stop_waiting(self) -> None:
        """Answer every request that waits, so that the server can exit."""
        for waiting in (self._turns, self.analyses, self.transcripts, self._lists, self.watcher):
            waiting.close()

    def close(self) -> None:
        self.stop_waiting()
        for task in self._background:
            task.cancel()
        for part in (self.presence, self._thinker, self.analyst, self.database):
            part.close()
