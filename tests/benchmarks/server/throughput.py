"""How many moves a second one worker takes from bots, on SQLite and on PostgreSQL."""

import time
from statistics import median

from tests.benchmarks.server.load import Client, cost, players, repeat
from tests.support.postgres import Postgres
from tests.support.server import Server

CLIENTS = 64
ROUNDS = 5
MOVES_A_ROUND = 50


async def measure(server):
    async with players(server.port, CLIENTS) as clients:
        await repeat(clients, MOVES_A_ROUND, Client.move)
        rounds = []
        for _ in range(ROUNDS):
            started = time.perf_counter()
            move = await cost(server.process.pid, clients, MOVES_A_ROUND, Client.move)
            rounds.append((move, CLIENTS * MOVES_A_ROUND / (time.perf_counter() - started)))
    move, rate = map(median, zip(*rounds, strict=True))
    print(f"  a move costs the worker {move:.0f} µs; {rate:.0f} moves a second")
    async with players(server.port, 256) as clients:
        await repeat(clients, 30, Client.move)
    print(f"  256 clients made {256 * 30:,} moves with no error")


async def sqlite(folder):
    with Server(f"sqlite:///{folder}/throughput.sqlite3") as server:
        await measure(server)


async def postgresql(_folder):
    with Postgres() as postgres, Server(postgres.new_database()) as server:
        await measure(server)
