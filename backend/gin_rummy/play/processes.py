"""Runs CPU-bound work in child processes. On a thread, it would take the interpreter from every other request."""

import asyncio
import gc
import logging
import math
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar, TypeVarTuple

from gin_rummy.play.errors import Unavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")

TIMEOUT_SECONDS = 60
SPARE_SECONDS = 120
"""How long a process beyond the first is kept with nothing to do."""
_PROCESS_BYTES = 80 * 2**20
_SHARE_OF_MEMORY = 1 / 4
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def pool_size(workers: int) -> int:
    """Returns how many processes a worker may keep busy: its share of the cores, as far as memory allows."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    affordable = _memory_bytes() * _SHARE_OF_MEMORY / _PROCESS_BYTES
    return max(1, int(min(math.ceil(cores / workers), affordable / workers)))


def _memory_bytes() -> float:
    if sys.platform == "win32":
        return math.inf
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(file.read_text()))
    return min(limits)


class ProcessPool:
    """Starts a process whenever none is idle, so the caller's queue decides how many there can be."""

    def __init__(self, *, niceness: int) -> None:
        self._niceness = niceness
        self._busy: set[_Child] = set()
        self._idle: dict[_Child, asyncio.TimerHandle] = {}

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Returns `work(*args)`. It must be pure, as it may run twice, and its arguments and result must pickle."""
        try:
            if self._idle:
                child, retirement = self._idle.popitem()
                retirement.cancel()
                with suppress(BrokenExecutor):  # It may have died while idle.
                    return await self._run_in(child, work, *args)
            return await self._run_in(_Child(self._niceness), work, *args)
        except (BrokenExecutor, OSError) as error:
            logging.getLogger("gin_rummy").warning("A thinking process failed, and will be replaced: %r", error)
            raise Unavailable("The server couldn't think just now. Try again shortly.") from error

    def close(self) -> None:
        for child in self._busy:
            child.kill()
        for child, retirement in self._idle.items():
            retirement.cancel()
            child.executor.shutdown()
        self._idle.clear()

    async def _run_in(self, child: "_Child", work: Callable[[*Args], T], *args: *Args) -> T:
        loop = asyncio.get_running_loop()
        self._busy.add(child)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await loop.run_in_executor(child.executor, work, *args)
        except (BrokenExecutor, TimeoutError, asyncio.CancelledError):
            child.kill()
            raise
        finally:
            self._busy.remove(child)
            if not child.is_killed:
                self._idle[child] = loop.call_later(SPARE_SECONDS, self._retire, child)

    def _retire(self, child: "_Child") -> None:
        if len(self._idle) + len(self._busy) > 1:
            del self._idle[child]
            child.executor.shutdown(wait=False)


class _Child:
    """One process in an executor of its own, so that it can be killed without failing the others' work."""

    def __init__(self, niceness: int) -> None:
        others = set(multiprocessing.active_children())
        self.executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _on_start, (niceness,))
        self.executor.submit(int)  # Starts the process, which an executor doesn't otherwise show.
        self._processes = set(multiprocessing.active_children()) - others
        self.is_killed = False

    def kill(self) -> None:
        self.is_killed = True
        for process in self._processes:
            process.kill()
        self.executor.shutdown(wait=False, cancel_futures=True)


def _on_start(niceness: int) -> None:
    # A signal to the whole group is for the server, which closes its pools once its requests have ended.
    for ignored in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ignored, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.nice(niceness)
    # An analysis makes many objects and leaves almost no cycles, so the collector's default pace is wasted.
    gc.set_threshold(50_000)
    Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
