"""A move's CPU beside a bare endpoint's, on SQLite and on PostgreSQL."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

import psutil

from tests.benchmarks.server.load import Client, connections, cost, cpu_seconds, players, repeat
from tests.support.postgres import Postgres
from tests.support.server import Server, free_port, wait_until

CLIENTS = 64
ROUNDS = 5
MOVES_A_ROUND = 50


@contextmanager
def bare_endpoint(match):
    port = free_port()
    with subprocess.Popen([sys.executable, "-m", "tests.benchmarks.server.bare", str(port), json.dumps(match)]) as bare:
        try:
            wait_until(lambda: psutil.Process(bare.pid).net_connections(), "the bare endpoint")
            yield bare.pid, port
        finally:
            bare.terminate()


async def compare(server, database_pid=None):
    async with players(server.port, CLIENTS) as clients:
        await repeat(clients, MOVES_A_ROUND, Client.move)
        typical = sorted((client.match for client in clients), key=lambda match: len(str(match)))[CLIENTS // 2]
        with bare_endpoint(typical) as (bare_pid, bare_port):
            async with connections(bare_port, CLIENTS) as callers:
                rounds = []
                for _ in range(ROUNDS):
                    bare = await cost(bare_pid, callers, 3 * MOVES_A_ROUND, lambda client: client.call("POST", "/move"))
                    database_before = cpu_seconds(database_pid) if database_pid else 0
                    started = time.perf_counter()
                    move = await cost(server.process.pid, clients, MOVES_A_ROUND, Client.move)
                    rate = CLIENTS * MOVES_A_ROUND / (time.perf_counter() - started)
                    database = cpu_seconds(database_pid) - database_before if database_pid else 0
                    rounds.append((move, bare, move / bare, rate, database / (CLIENTS * MOVES_A_ROUND) * 1e6))

    move, bare, ratio, rate, database = map(median, zip(*rounds, strict=True))
    print(f"  a move {move:.0f} µs, the bare endpoint {bare:.0f} µs: {ratio:.1f} times; {rate:.0f} moves a second")
    if database_pid:
        print(f"  PostgreSQL itself spends {database:.0f} µs more")
    async with players(server.port, 256) as clients:
        await repeat(clients, 30, Client.move)
    print(f"  256 clients made {256 * 30:,} moves with no error")


async def sqlite(folder):
    with Server(f"sqlite:///{folder}/overhead.sqlite3") as server:
        await compare(server)


async def postgresql(_folder):
    with Postgres() as postgres, Server(postgres.new_database()) as server:
        await compare(server, postgres.pid)
