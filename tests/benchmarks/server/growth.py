"""What must not grow: costs with the database's size and the match's length, and memory with the matches played."""

import random
import sqlite3
from contextlib import closing
from statistics import median

from tests.benchmarks.server.load import Client, cost, players, repeat, resident_mb
from tests.support.client import Player
from tests.support.numbers import number_won_in
from tests.support.server import Server
from tests.support.stored import ranked_with_deals_of
from tests.support.transcripts import canceled_hands

CLIENTS = 16
ROUNDS = 5


def fill(file, matches):
    """Copy the one stored win, log and all. A tenth of the copies stay with its player, and the rest get new ones."""
    with closing(sqlite3.connect(file)) as database, database:
        database.create_function("draw", 1, random.Random(1).randrange)
        database.executescript(f"""
            CREATE TEMP TABLE copies AS
                WITH RECURSIVE counter(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM counter WHERE n < {matches})
                SELECT n, 'player-' || (n / 10) AS player FROM counter;
            INSERT INTO players SELECT DISTINCT player, player, player, 'person', 0 FROM copies;
            INSERT INTO board_rows
                SELECT id, opponent, board, 'person', draw(1000000), 2 + draw(10), finished_at
                FROM board_rows, players WHERE id != player_id;
            INSERT INTO matches
                SELECT n, lower(hex(randomblob(16))), iif(n % 10, player, player_id), opponent, mode, number, seed,
                    version, assisted, imported_hands, started_at, updated_at, finished_at, abandoned, successor_id,
                    earlier_results, hand_moves, records
                FROM copies, matches WHERE key = 1;
            INSERT INTO steps
                SELECT n, version, hand_number, request, moves FROM copies CROSS JOIN steps WHERE match_key = 1;
            PRAGMA wal_checkpoint(TRUNCATE);
        """)


def filled(server, matches):
    player = Player(server.url)
    player.finish(ranked_with_deals_of(server.database_url, player, number_won_in(3)))
    fill(server.database_url.removeprefix("sqlite:///"), matches)
    return player.token


async def report_ratio(what, measure_small, measure_large):
    rounds = [(await measure_small(), await measure_large()) for _ in range(ROUNDS)]
    small, large = map(median, zip(*rounds, strict=True))
    print(f"  {what}: {small:.0f} µs, then {large:.0f} µs: {median(b / a for a, b in rounds):.2f} times")


async def size(folder):
    with Server(f"sqlite:///{folder}/small.sqlite3") as small, Server(f"sqlite:///{folder}/large.sqlite3") as large:
        tokens = filled(small, 1000), filled(large, 100_000)
        async with players(small.port, CLIENTS) as few, players(large.port, CLIENTS) as many:

            async def compare(what, times, request):
                await report_ratio(
                    what,
                    lambda: cost(small.process.pid, few, times, request),
                    lambda: cost(large.process.pid, many, times, request),
                )

            await compare("a move", 60, Client.move)
            await compare("a Top 10", 30, lambda client: client.call("GET", "/leaderboards/learner"))
            for clients, token in zip((few, many), tokens, strict=True):
                for client in clients:
                    client.token = token
            await compare("a match list", 8, lambda client: client.call("GET", "/matches"))


async def length(folder):
    with Server(f"sqlite:///{folder}/length.sqlite3") as server:
        async with players(server.port, 64) as clients:

            async def cost_after(hands):
                for client in clients:
                    transcript = canceled_hands(hands, seed=f"{random.getrandbits(128):032x}")
                    transcript["hands"].append([])
                    client.match = await client.call("POST", "/matches/import", transcript)
                return await cost(server.process.pid, clients, 8, Client.move)

            await report_ratio("a move in hand 1 and in hand 50", lambda: cost_after(0), lambda: cost_after(49))


async def memory(folder):
    started = 0

    async def play(client):
        nonlocal started
        started += 1
        endings = ("match_over",) if started % 20 == 0 else ("match_over", "hand_over")
        await client.start()
        while client.match["phase"] not in endings:
            await client.move()

    with Server(f"sqlite:///{folder}/memory.sqlite3") as server:
        async with players(server.port, 50) as clients:
            for _ in range(10):
                await repeat(clients, 20, play)
                print(f"  after {started:,} matches: {resident_mb(server.process.pid):.1f} MB")
