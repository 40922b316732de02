"""What must not grow: costs with the database's size and the match's length, and memory with the matches played."""

import random
from statistics import median

from tests.benchmarks.server.copies import copy_match
from tests.benchmarks.server.load import Client, connections, cost, players, repeat, resident_mb
from tests.support.client import Player, ok
from tests.support.numbers import number_where, number_won_in
from tests.support.server import Server
from tests.support.stored import ranked_with_deals_of
from tests.support.transcripts import canceled_hands

CLIENTS = 16
ROUNDS = 5


def filled(server, matches):
    """Copies of one win. A tenth stay with its player, and the rest get new players with Top 10 rows of their own."""
    player = Player(server.url)
    player.finish(ranked_with_deals_of(server.database_url, player, number_won_in(3)))
    others = """
        INSERT INTO players SELECT DISTINCT 'player-' || (n / 10), NULL, 'person', 0, 0 FROM copies;
        INSERT INTO board_rows
            SELECT id, opponent, board, 'person', players.rowid * 7919 % 1000000, 2 + players.rowid % 10, finished_at
            FROM board_rows, players WHERE id != player_id;
    """
    copy_match(server.database_url, matches, player="iif(n % 10, 'player-' || (n / 10), player_id)", before=others)
    return player.token


def studied(server, matches):
    """One player's copies of a match of seven hands, all analysed, against each opponent in turn."""
    player = Player(server.url)
    player.finish(player.start(number=number_where(lambda match: len(match.results) == 7)))
    while ok(player.http.post("/players/me/analyses"))["pending"]:
        pass
    assert player.get("/players/me/drills")["items"]
    copy_match(server.database_url, matches, opponent="iif(n % 3, iif(n % 3 - 1, 'master', 'careful'), 'learner')")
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


async def study(folder):
    with Server(f"sqlite:///{folder}/small.sqlite3") as small, Server(f"sqlite:///{folder}/large.sqlite3") as large:
        tokens = studied(small, 100), studied(large, 10_000)
        async with connections(small.port, 1) as few, connections(large.port, 1) as many:
            few[0].token, many[0].token = tokens
            for part in ("history", "weaknesses", "level", "drills", "stats"):

                def ask(client, part=part):
                    return client.call("GET", f"/players/me/{part}")

                await report_ratio(
                    part,
                    lambda ask=ask: cost(small.process.pid, few, 30, ask),
                    lambda ask=ask: cost(large.process.pid, many, 30, ask),
                )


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
        events = ("match_over",) if started % 20 == 0 else ("match_over", "hand_over")
        await client.start()
        while client.match["phase"] not in events:
            await client.move()

    with Server(f"sqlite:///{folder}/memory.sqlite3") as server:
        async with players(server.port, 50) as clients:
            for _ in range(10):
                await repeat(clients, 20, play)
                print(f"  after {started:,} matches: {resident_mb(server.process.pid):.1f} MB")
