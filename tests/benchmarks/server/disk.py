"""The disk that real play takes on SQLite: whole matches against Master, with every hand analysed."""

import asyncio
import sqlite3
from contextlib import closing

from gin_rummy.store import analyses, changes
from tests.benchmarks.server.load import players
from tests.support.server import Server

MATCHES = 30
DAILY_PLAYERS = 1000


def used_bytes(database):
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def bytes_a_row(database, table):
    """Empties a table to learn what its rows took."""
    before = used_bytes(database)
    rows = database.execute(f"DELETE FROM {table} WHERE true").rowcount
    return (before - used_bytes(database)) / rows


async def play(client):
    while not client.match["winner"]:
        await client.move()
    while (await client.call("POST", "/players/me/analyses"))["pending"]:
        pass
    return len(client.match["hands"])


async def disk(folder):
    file = f"{folder}/disk.sqlite3"
    with Server(f"sqlite:///{file}") as server, closing(sqlite3.connect(file)) as database:
        empty = used_bytes(database)
        async with players(server.port, MATCHES, "master") as clients:
            hands = sum(await asyncio.gather(*map(play, clients)))
        analysis, change = bytes_a_row(database, "analyses"), bytes_a_row(database, "changes")
        lasting = used_bytes(database) - empty
        [(counted,)] = database.execute("SELECT sum(stored_bytes) FROM players")
    bounded = analyses.KEPT * analysis + DAILY_PLAYERS * changes.KEPT_ROWS * change
    print(f"  {hands} hands in {MATCHES} matches: {lasting / hands / 1000:.1f} kB a hand for good")
    print(f"  the quota counts {counted / hands / 1000:.1f} kB a hand")
    print(f"  the cache of analyses and the change log, when full: {bounded / 1e9:.2f} GB")
    year = DAILY_PLAYERS * 365 * lasting / MATCHES + bounded
    print(f"  {DAILY_PLAYERS:,} players who play a match a day: {year / 1e9:.1f} GB in a year")
