"""Work that takes CPU, done one piece at a time with the players taking turns."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from gin_rummy.play.errors import Busy, ShuttingDown

T = TypeVar("T")
_Jobs = dict[asyncio.Future[Any], Callable[[], Awaitable[Any]]]


class FairQueue:
    """However much one player has waiting, another waits for one piece of it. A job that nobody awaits is dropped."""

    def __init__(self, what: str, *, each: int, total: int) -> None:
        self._what, self._each, self._total = what, each, total
        self._waiting: dict[str, _Jobs] = {}
        """By player, in the order of their turns."""
        self._count = 0
        self._runner: asyncio.Task[None] | None = None
        self._is_closed = False

    async def run(self, player: str, job: Callable[[], Awaitable[T]]) -> T:
        if self._is_closed:
            raise ShuttingDown
        if len(self._waiting.get(player, ())) >= self._each:
            raise Busy(f"You have {self._each} {self._what} waiting, which is the most. Try again shortly.")
        if self._count >= self._total:
            raise Busy(f"The server has {self._total} {self._what} waiting, which is the most. Try again shortly.")
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        jobs = self._waiting.setdefault(player, {})
        jobs[answer] = job
        self._count += 1
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._take_turns())
        try:
            return await answer
        finally:
            self._count -= 1
            jobs.pop(answer, None)

    def close(self) -> None:
        """Refuse all that hasn't begun."""
        if self._is_closed:
            return
        self._is_closed = True
        for jobs in self._waiting.values():
            for answer in jobs:
                if not answer.done():
                    answer.set_exception(ShuttingDown())

    async def _take_turns(self) -> None:
        while self._waiting:
            player, jobs = next(iter(self._waiting.items()))
            if jobs:
                answer = next(iter(jobs))
                await _settle(answer, jobs.pop(answer))
            del self._waiting[player]
            if jobs:
                self._waiting[player] = jobs


async def _settle(answer: asyncio.Future[T], job: Callable[[], Awaitable[T]]) -> None:
    if answer.done():
        return
    try:
        value = await job()
    except Exception as error:
        if not answer.done():
            answer.set_exception(error)
    else:
        if not answer.done():
            answer.set_result(value)
