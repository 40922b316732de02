"""What each worker process runs. The application is imported last, once the interpreter is set up for it."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from threading import Thread
from types import FrameType
from typing import cast

from starlette.types import ASGIApp, Receive, Scope, Send

from gin_rummy.api.connections import GuardedLoop
from gin_rummy.settings import Settings


def tune_interpreter() -> None:
    # A request takes the interpreter back several times, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.001)
    # Imports and requests make many objects and leave almost no cycles, so the collector's default pace is wasted.
    gc.set_threshold(50_000)


def start() -> ASGIApp:
    tune_interpreter()
    _stop_with_terminal_and_supervisor()
    from gin_rummy.api.app import create_app

    app = create_app(Settings.read(os.environ))
    gc.freeze()

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            # The lifespan ends only after the requests have, and some of those would wait for long.
            _on_signal_to_stop(cast("GuardedLoop", asyncio.get_running_loop()).close_uploads)
            _on_signal_to_stop(lambda: scope["state"]["services"].stop_waiting())
        await app(scope, receive, send)

    return serve


def _on_signal_to_stop(callback: Callable[[], None]) -> None:
    """Runs the callback on the event loop at SIGINT or SIGTERM, as well as the server's own handler."""
    loop = asyncio.get_running_loop()
    servers_handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        cast("Callable[..., None]", servers_handlers[signal.Signals(number)])(number, frame)

    for number in servers_handlers:
        signal.signal(number, handle)


def _stop_with_terminal_and_supervisor() -> None:
    """Makes a closed terminal, or a supervisor that was killed, stop the server as SIGTERM does."""
    supervisor = multiprocessing.parent_process()
    # Under `nohup` the signal is ignored, and stays so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        server_pid = supervisor.pid if supervisor and supervisor.pid else os.getpid()
        signal.signal(signal.SIGHUP, lambda *_: os.kill(server_pid, signal.SIGTERM))
    if supervisor:

        def follow() -> None:
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=follow, daemon=True).start()
