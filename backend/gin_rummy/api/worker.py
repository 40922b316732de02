"""What each worker process runs. The application is imported last, once the interpreter is set up for it."""

import gc
import os
import sys

from starlette.types import ASGIApp

from gin_rummy.settings import Settings


def tune_interpreter() -> None:
    # A request takes the interpreter back several times, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.001)
    # Imports and requests make many objects and leave almost no cycles, so the collector's default pace is wasted.
    gc.set_threshold(50_000)


def start() -> ASGIApp:
    tune_interpreter()
    from gin_rummy.api.app import create_app

    app = create_app(Settings.read(os.environ))
    gc.freeze()
    return app
