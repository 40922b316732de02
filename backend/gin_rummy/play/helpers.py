"""A process to think in. On a thread, thinking would take the interpreter from every other request."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from threading import Thread
from typing import TypeVar, TypeVarTuple

from gin_rummy.play.errors import Unavailable

T = TypeVar("T")
Args = TypeVarTuple("Args")

_LONGEST_SECONDS = 60


class Helper:
    """Starts when it is first needed, and again after it dies."""

    def __init__(self, *, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """The work must be pure, and its arguments and result must pickle."""
        try:
            self._pool = self._pool or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _on_start, (self._niceness,)
            )
            async with asyncio.timeout(_LONGEST_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        except (BrokenExecutor, OSError) as error:
            logging.getLogger("gin_rummy").warning("A helper process failed, and will be replaced: %r", error)
            self.close(wait=False)
            raise Unavailable("The server couldn't think just now. Try again shortly.") from error

    def close(self, *, wait: bool = True) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait, cancel_futures=True)
        self._pool = None


def _on_start(niceness: int) -> None:
    # A signal to the whole group is for the server, which closes its helpers once its requests have ended.
    for ignored in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ignored, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
