"""A database that is down, locked or full gives 503 and loses nothing, and the server recovers by itself."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.client import Player, refusal, sensible_move, timeless
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.stored import database, execute

pytestmark = pytest.mark.slow


def assert_outlasts(server, outage):
    player = Player(server.url)
    match = player.step(player.start(number=1))
    with outage(), ThreadPoolExecutor(8) as pool:
        for reply in pool.map(lambda _: player.send(match, *sensible_move(match)), range(8)):
            assert refusal(reply) == (503, "unavailable")
            assert int(reply.headers["retry-after"]) > 0
    assert timeless(player.reload(match)) == timeless(match)
    assert player.step(match)["version"] == match["version"] + 1
    assert player.token not in server.log


def test_locked(database_url):
    @contextmanager
    def locked():
        with database(database_url) as connection:
            connection.exec_driver_sql("UPDATE matches SET version = version")
            yield

    with Server(database_url) as server:
        assert_outlasts(server, locked)


def test_postgresql_down():
    with Postgres() as postgres, Server(postgres.new_database()) as server:

        @contextmanager
        def down():
            postgres.stop()
            assert refusal(httpx.get(f"{server.url}/healthz", trust_env=False)) == (503, "unavailable")
            yield
            postgres.start()

        assert_outlasts(server, down)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="Only Linux can limit another process's file size")
def test_sqlite_full(tmp_path):
    with Server(f"sqlite:///{tmp_path}/game.sqlite3") as server:

        @contextmanager
        def full():
            process = psutil.Process(server.process.pid)
            usual = process.rlimit(psutil.RLIMIT_FSIZE)
            process.rlimit(psutil.RLIMIT_FSIZE, (Path(tmp_path, "game.sqlite3-wal").stat().st_size, usual[1]))
            yield
            process.rlimit(psutil.RLIMIT_FSIZE, usual)

        assert_outlasts(server, full)


def test_postgresql_full_at_the_commit(postgres):
    url = postgres.new_database()

    @contextmanager
    def full():
        raises = "BEGIN RAISE disk_full; END"
        execute(url, f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS '{raises}'")
        at_commit = "AFTER INSERT ON steps INITIALLY DEFERRED FOR EACH ROW"
        execute(url, f"CREATE CONSTRAINT TRIGGER disk_full {at_commit} EXECUTE FUNCTION fail()")
        yield
        execute(url, "DROP FUNCTION fail CASCADE")

    with Server(url) as server:
        assert_outlasts(server, full)
