"""Back up, upgrade, play and go back, by the commands in docs/hosting.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
import sqlalchemy

from tests.store.test_releases import install, read, releases_with
from tests.support.client import Player
from tests.support.server import Server, clean_environment
from tests.support.stored import database

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)


class Host:
    """A shell with the game and PostgreSQL's tools, and a database under the name that the docs use."""

    def __init__(self, folder, postgres=None):
        self.folder, path = folder, [Path(sys.executable).parent, os.environ["PATH"]]
        if postgres:
            with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
                connection.execute("DROP DATABASE IF EXISTS gin_rummy")
                connection.execute("CREATE DATABASE gin_rummy")
            self.url, self._starts = postgres.url("gin_rummy"), ("pg_dump", "dropdb")
            self.env = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGUSER": "postgres"}
            path.insert(0, postgres.programs)
        else:
            self.url, self._starts = f"sqlite:///{folder}/game.sqlite3", ("gin-rummy backup", "gin-rummy restore")
            self.env = {"GIN_RUMMY_DATABASE_URL": self.url}
        self.env["PATH"] = os.pathsep.join(map(str, path))

    def run(self, script, **variables):
        env = clean_environment(**self.env | variables)
        return subprocess.run(["sh", "-c", script], cwd=self.folder, env=env).returncode == 0

    def back_up(self, **variables):
        return self.run(next(block for block in BLOCKS if block.startswith(self._starts[0])), **variables)

    def restore(self):
        return self.run(next(block for block in BLOCKS if block.startswith(self._starts[1])))

    def contents(self):
        """Every table's columns, indexes and rows."""
        with database(self.url) as connection:
            (schema := sqlalchemy.MetaData()).reflect(connection)
            return {
                name: (
                    table.columns.keys(),
                    {index.name for index in table.indexes},
                    set(connection.execute(table.select())),
                )
                for name, table in schema.tables.items()
            }


@releases_with("database.sqlite")
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_back_up_upgrade_play_and_go_back(release, kind, tmp_path, request):
    host = Host(tmp_path, request.getfixturevalue("postgres") if kind == "postgresql" else None)
    install(release, host.url)
    released, token = host.contents(), read(release / "database-replies.json")["token"]
    assert host.back_up()

    with Server(host.url) as server:
        player = Player(server.url, token=token)
        player.finish_hand(player.start())
        assert not host.restore(), "The database is in use."
        player.start()
    assert host.contents() != released

    assert host.restore()
    assert host.contents() == released


def test_a_failed_dump_spares_the_last_good_one_and_a_bad_dump_spares_the_database(postgres, tmp_path):
    host, dump = Host(tmp_path, postgres), tmp_path / "game.dump"
    install(ROOT / "tests/fixtures/release-2", host.url)
    assert host.back_up()
    good, released = dump.read_bytes(), host.contents()
    assert not host.back_up(PGUSER="nobody")
    assert dump.read_bytes() == good

    dump.write_bytes(good[:-2000])
    assert not host.restore()
    assert host.contents() == released


def test_the_daily_script_keeps_three_dumps_that_restore(postgres, tmp_path):
    host, script = Host(tmp_path, postgres), f"sh {ROOT}/backend/postgres-backup.sh"
    install(ROOT / "tests/fixtures/release-2", host.url)
    released, old = host.contents(), [tmp_path / f"daily-2020-01-0{day}.dump" for day in (1, 2, 3)]
    for dump in old:
        dump.touch()
        os.utime(dump, (1, 1))
    assert not host.run(script, PGDATABASE="missing")
    assert sorted(tmp_path.iterdir()) == old

    assert all(host.run(script, PGDATABASE="gin_rummy") for _ in range(2))
    *kept, newest = sorted(tmp_path.iterdir())
    assert kept == old[1:]
    newest.rename(tmp_path / "game.dump")
    assert host.restore()
    assert host.contents() == released
