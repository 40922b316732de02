"""A real PostgreSQL in a temporary folder, with no Docker."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.support.server import free_port, wait_until


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: int(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        pytest.skip("PostgreSQL is missing: `apt install postgresql` or `brew install postgresql`")
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self.programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="gin-rummy-postgres-"))
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, "--pgdata", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self._folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "--options", options, "--log", self._folder / "log", "--wait", "start")

    def stop(self, check=True):
        self._run("pg_ctl", "--mode", "immediate", "--wait", "stop", check=check)

    @property
    def pid(self):
        return int((self._folder / "data/postmaster.pid").read_text().partition("\n")[0])

    def url(self, database):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"game_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    @property
    def socket_folder(self):
        return self._folder

    @contextmanager
    def pooler(self):
        """PgBouncer in transaction mode, with fewer connections than a server has. Gives a URL's way through it."""
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if program is None:
            pytest.skip("PgBouncer is missing: `apt install pgbouncer` or `brew install pgbouncer`")
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        with subprocess.Popen([program, settings], user=self._user, stderr=subprocess.DEVNULL) as running:
            try:
                wait_until(psutil.Process(running.pid).net_connections, "PgBouncer to listen")
                yield lambda url: url.replace(f":{self.port}/", f":{port}/")
            finally:
                running.kill()

    def __enter__(self):
        self._run(
            "initdb", "--auth", "trust", "--username", "postgres", "--encoding", "UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop(check=False)
        shutil.rmtree(self._folder)
