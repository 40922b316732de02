"""A round-robin queue for work that takes CPU, in which the players take turns."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Any, TypeVar

from gin_rummy.play.errors import Busy, ShuttingDown
from gin_rummy.play.turns import end_turn

T = TypeVar("T")
_Jobs = dict[asyncio.Future[Any], Callable[[], Awaitable[Any]]]

_REST_FOR_WORK, _LONGEST_REST_SECONDS = 4, 5


class FairQueue:
    """Runs up to `at_once` jobs together, and never two of one player's. A job that nobody awaits is dropped.

    However much one player has waiting, another waits for one piece of it at most. `rests` is for work in this
    process, which slows every other request: after a job, its player sits out four times as long as it took.
    """

    def __init__(self, what: str, *, each: int, total: int, at_once: int = 1, rests: bool = False) -> None:
        self._what, self._each, self._total, self._at_once, self._rests = what, each, total, at_once, rests
        self._waiting: dict[str, _Jobs] = {}
        """By player, in the order of their turns."""
        self._running: set[str] = set()
        """The players who have a job under way, or are resting after one."""
        self._count = 0
        self._runners: list[asyncio.Task[None]] = []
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
        self._start_runner()
        end_turn()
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

    def _start_runner(self) -> None:
        self._runners = [runner for runner in self._runners if not runner.done()]
        if len(self._runners) < self._at_once:
            # It runs everybody's jobs, so it must not inherit one request's turn.
            self._runners.append(asyncio.create_task(self._take_turns(), context=Context()))

    def _end_rest(self, player: str) -> None:
        self._running.remove(player)
        if player in self._waiting:
            self._start_runner()

    async def _take_turns(self) -> None:
        loop = asyncio.get_running_loop()
        while (player := next((each for each in self._waiting if each not in self._running), None)) is not None:
            if jobs := self._waiting[player]:
                answer = next(iter(jobs))
                self._running.add(player)
                began = loop.time()
                await _settle(answer, jobs.pop(answer))
                if self._rests:
                    rest = min(_REST_FOR_WORK * (loop.time() - began), _LONGEST_REST_SECONDS)
                    loop.call_later(rest, self._end_rest, player)
                else:
                    self._running.remove(player)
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
