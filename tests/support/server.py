"""A real `gin-rummy serve` process on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

GIN_RUMMY = (sys.executable, "-m", "gin_rummy")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def clean_environment(**variables):
    """This process's environment, less any settings of a developer's own game."""
    # Without cached bytecode, a server takes several times as long to start.
    dropped = ("GIN_RUMMY_", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(dropped)} | variables


def wait_until(condition, what, timeout=90):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    """Keeps its port from one start to the next. `database_url` may be changed while it is stopped."""

    def __init__(self, database_url, *, workers=1, env=None, command=GIN_RUMMY, cwd=None):
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = [*command, "serve", "--port", str(self.port), "--workers", str(workers)]
        # With push off, no test can make a server call a real push service.
        self._env = clean_environment(**{"GIN_RUMMY_RATE_LIMITS": "off", "GIN_RUMMY_PUSH": "off", **(env or {})})
        self._cwd = cwd
        self._scratch = tempfile.TemporaryDirectory()
        self._log = Path(self._scratch.name) / "server.log"

    @property
    def log(self):
        return self._log.read_text()

    def launch(self):
        with self._log.open("a") as log:
            command = [*self._command, "--database-url", self.database_url]
            self.process = subprocess.Popen(command, env=self._env, cwd=self._cwd, stdout=log, stderr=log)

    def wait_until_ready(self):
        with httpx.Client(trust_env=False, verify=False) as http:

            def answers():
                assert self.process.poll() is None, f"The server exited:\n{self.log}"
                with suppress(httpx.TransportError):
                    return http.get(f"{self.url}/healthz").is_success

            wait_until(answers, "the server to start")

    def start(self):
        self.launch()
        try:
            self.wait_until_ready()
        except BaseException:
            self.stop()
            raise

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait(timeout=60)

    def kill(self):
        """End the server and its workers with no chance to tidy up, as `kill -9` does."""
        parent = psutil.Process(self.process.pid)
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()
