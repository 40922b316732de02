import asyncio
import os
import socket
from threading import Event
from urllib.parse import quote

import pytest
from sqlalchemy.exc import IntegrityError, OperationalError

from gin_rummy.game.players import Player
from gin_rummy.store import players
from gin_rummy.store.connection import begun, open_engine
from gin_rummy.store.database import Database
from gin_rummy.store.migrate import migrate
from tests.support import loops
from tests.support.server import free_port
from tests.support.stored import database as opened
from tests.support.stored import execute


def add(connection, player_id, then_fail=False):
    players.add(connection, Player(id=player_id, name=None, kind="bot", created_at=0), player_id)
    if then_fail:
        raise LookupError
    return player_id


def test_a_write_that_fails_is_undone_and_spares_those_beside_it(database_url):
    async def write_together(database):
        await database.write(add, "taken")
        writes = [("first",), ("failing", True), ("taken",), ("last",)]
        return await asyncio.gather(*(database.write(add, *write) for write in writes), return_exceptions=True)

    migrate(database_url)
    database = Database(database_url)
    first, failing, taken, last = loops.run(write_together(database))
    database.close()
    assert (first, type(failing), type(taken), last) == ("first", LookupError, IntegrityError, "last")
    assert execute(database_url, "SELECT id FROM players ORDER BY id") == [("first",), ("last",), ("taken",)]


def test_a_write_that_is_given_up_on_before_its_commit_is_undone(database_url):
    under_way, may_end = Event(), Event()

    def held_up(connection):
        under_way.set()
        may_end.wait(30)
        add(connection, "given up")

    async def give_up(database):
        late, beside = (asyncio.create_task(write) for write in (database.write(held_up), database.write(add, "kept")))
        await asyncio.to_thread(under_way.wait, 30)
        late.cancel()
        await asyncio.wait([late])
        may_end.set()
        await beside

    migrate(database_url)
    database = Database(database_url)
    loops.run(give_up(database))
    database.close()
    assert execute(database_url, "SELECT id FROM players") == [("kept",)]


def test_sqlite_waits_for_the_disk_itself(tmp_path):
    url = f"sqlite:///{tmp_path}/game.sqlite3"
    assert [execute(url, f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [[(2,)], [(1,)]]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://postgres@127.0.0.1:{closed},127.0.0.1:{port}/postgres?connect_timeout=17",
        "postgresql://postgres@{socket}:{port}/postgres?connect_timeout=17",
        "postgres://postgres@/postgres?host={socket}&port={port}&connect_timeout=17",
        "postgresql+psycopg://postgres:a/b%c?d@127.0.0.1:{port}/postgres?connect_timeout=17",
        "postgresql://127.0.0.1:{port}/postgres?user=postgres&application_name=a@b&connect_timeout=17",
    ],
    ids=["several hosts", "a socket", "a socket in the query", "an unescaped password", "an @ in the query"],
)
def test_any_url_that_libpq_takes_works_with_its_own_options(postgres, url):
    given = url.format(closed=free_port(), port=postgres.port, socket=quote(str(postgres.socket_folder), safe=""))
    with opened(given) as connection:
        assert connection.connection.driver_connection.info.get_parameters()["connect_timeout"] == "17"


def test_a_write_to_sqlite_holds_a_lock_that_outlasts_sqlites_own(tmp_path, monkeypatch):
    monkeypatch.setattr("gin_rummy.store.connection.PATIENCE_SECONDS", 0)
    url = f"sqlite:///{tmp_path}/game.sqlite3"
    (tmp_path / "link").symlink_to("game.sqlite3")
    migrate(url)
    with open_engine(f"sqlite:///{tmp_path}/link").connect() as other:
        with opened(url) as writer:
            # The checkpoint that follows a commit is outside SQLite's lock.
            writer.exec_driver_sql("COMMIT")
            with pytest.raises(OperationalError, match="locked"), begun(other, 0):
                pass
        with begun(other, 0):
            add(other, "next")


@pytest.mark.slow
def test_a_postgresql_host_that_dies_during_a_query_is_noticed_in_seconds(postgres):
    with opened(postgres.url("postgres")) as connection:
        link = socket.socket(fileno=os.dup(connection.connection.driver_connection.fileno()))
        options = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        idle, interval, count = (link.getsockopt(socket.IPPROTO_TCP, option) for option in options)
        link.close()
    assert idle + interval * count < 10
