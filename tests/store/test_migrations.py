import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import command

from gin_rummy.store.errors import DatabaseUnusable
from gin_rummy.store.migrate import migrate
from gin_rummy.store.revisions import alembic_config
from tests.support.server import GIN_RUMMY, clean_environment
from tests.support.stored import database, execute

# Waits for its cue with everything imported, so that the racers really do start together.
RACER = """
import logging, sys
from gin_rummy.store.migrate import migrate
logging.basicConfig(level=logging.INFO, stream=sys.stdout)
print(flush=True)
input()
migrate(sys.argv[1])
"""


def test_the_migrations_build_exactly_the_declared_tables(database_url):
    migrate(database_url)
    with database(database_url) as connection:
        command.check(alembic_config(connection))


@pytest.mark.slow
def test_processes_that_start_together_migrate_once(database_url):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": clean_environment()}
    racers = [subprocess.Popen([sys.executable, "-c", RACER, database_url], **pipes) for _ in range(3)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        print(file=racer.stdin, flush=True)
    logs = "".join(racer.communicate()[0] for racer in racers)
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert logs.count("Running upgrade  -> 0001") == 1


def test_a_database_from_a_newer_release_is_refused(database_url):
    migrate(database_url)
    execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseUnusable, match="newer release"):
        migrate(database_url)
    assert execute(database_url, "SELECT * FROM alembic_version") == [("9999",)]


def test_the_server_leaves_a_newer_file_byte_for_byte(tmp_path):
    file = tmp_path / "newer.sqlite3"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')")
    before = file.read_bytes()
    serve = [*GIN_RUMMY, "serve", "--port", "0", "--database-url", f"sqlite:///{file}"]
    run = subprocess.run(serve, env=clean_environment(), capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "newer release" in run.stderr
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_failed_migration_leaves_nothing_behind(database_url):
    execute(database_url, "CREATE TABLE steps (of_another_program INTEGER)")
    with pytest.raises(DatabaseUnusable, match="already exists"):
        migrate(database_url)
    execute(database_url, "DROP TABLE steps")
    migrate(database_url)
