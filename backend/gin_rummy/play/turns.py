"""Gives each sender one request at a time in the worker, so that sending many at once takes no more of it.

A request holds its sender's turn until it is answered, joins a queue or waits for news. Those have limits of their own.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from gin_rummy.play.errors import Busy

WAITING_EACH = 256
_PATIENCE_SECONDS = 10
_REFUSAL_SECONDS = 1
"""A refusal for too many requests is held back, or their sender could keep the worker busy with refusals."""
_REST_FOR_WORK, _SHORTEST_REST_SECONDS, _LONGEST_REST_SECONDS = 2, 0.001, 0.1


class _Sender:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.waiting = 0

    def pass_on(self, held_seconds: float) -> None:
        """Lets the next request go. A sender with a backlog first rests, and so leaves most of the time to others."""
        if self.waiting:
            rest = min(max(_REST_FOR_WORK * held_seconds, _SHORTEST_REST_SECONDS), _LONGEST_REST_SECONDS)
            asyncio.get_running_loop().call_later(rest, self.lock.release)
        else:
            self.lock.release()


class _Turn:
    """One request's hold on its sender's turn."""

    def __init__(self, sender: _Sender) -> None:
        self._sender = sender
        self._held_since: float | None = None

    async def take(self) -> None:
        self._sender.waiting += 1
        try:
            await self._sender.lock.acquire()
        finally:
            self._sender.waiting -= 1
        self._held_since = time.monotonic()

    def give_up(self) -> bool:
        """Gives up the turn, and tells whether it was held."""
        if self._held_since is None:
            return False
        # After the requests that have arrived already have lined up: one that never awaits would see no backlog.
        asyncio.get_running_loop().call_soon(self._sender.pass_on, time.monotonic() - self._held_since)
        self._held_since = None
        return True


_current: ContextVar[_Turn | None] = ContextVar("turn", default=None)


class Turns:
    def __init__(self) -> None:
        self._senders: WeakValueDictionary[str, _Sender] = WeakValueDictionary()

    @asynccontextmanager
    async def of(self, name: str) -> AsyncIterator[None]:
        """Runs a request in its sender's turn. Raises `Busy` if too many are waiting, or if the turn doesn't come."""
        sender = self._senders.get(name) or self._senders.setdefault(name, _Sender())
        if sender.waiting >= WAITING_EACH:
            await asyncio.sleep(_REFUSAL_SECONDS)
            raise Busy(f"You have {WAITING_EACH} requests waiting, which is the most. Try again shortly.")
        turn = _Turn(sender)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await turn.take()
        except TimeoutError:
            raise Busy("Your earlier requests are still under way. Try again shortly.") from None
        outer = _current.set(turn)
        try:
            yield
        finally:
            turn.give_up()
            _current.reset(outer)


def end_turn() -> None:
    """Lets the sender's next request begin."""
    if turn := _current.get():
        turn.give_up()


@asynccontextmanager
async def standing_aside() -> AsyncIterator[None]:
    """Lets the sender's other requests work meanwhile, and then waits for the turn again, unless it fails."""
    turn = _current.get()
    was_held = turn is not None and turn.give_up()
    yield
    if turn is not None and was_held:
        await turn.take()
