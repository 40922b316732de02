"""What every use case works with: the database, the queues, and the watch on friend matches."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from gin_rummy.play.queues import FairQueue, apart
from gin_rummy.play.waiting import Watcher
from gin_rummy.store.database import Database

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Services:
    def __init__(self, database_url: str) -> None:
        self.database = Database(database_url)
        self.watcher = Watcher(self.database)
        # Apart, so that no opponent's answer waits behind an analysis, and no analysis behind a long transcript.
        self._turns = FairQueue("moves and hints", each=256, total=2048)
        self.analyses = FairQueue("analyses", each=32, total=256)
        self._transcripts = FairQueue("transcripts", each=32, total=256)

    async def think(self, player: str, work: Callable[[*Args], T], *args: *Args) -> T:
        """A few milliseconds of pure work, such as an opponent's turn."""
        return await self._turns.run(player, lambda: apart(work, *args))

    async def study(self, player: str, work: Callable[[*Args], T], *args: *Args) -> T:
        """Longer pure work, which no move waits for."""
        return await self.analyses.run(player, lambda: apart(work, *args))

    async def transcribe(self, player: str, work: Callable[[*Args], T], *args: *Args) -> T:
        """Work on a transcript. On a thread, as carrying one to a process costs as much as the work."""
        return await self._transcripts.run(player, lambda: asyncio.to_thread(work, *args))

    def stop_waiting(self) -> None:
        """Answer every request that waits, so that the server can exit."""
        for waiting in (self._turns, self.analyses, self._transcripts, self.watcher):
            waiting.close()

    def close(self) -> None:
        self.stop_waiting()
        self.database.close()
