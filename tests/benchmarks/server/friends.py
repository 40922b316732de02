"""How soon a friend's move arrives, and what waiting costs."""

import asyncio
import random
import time

from tests.benchmarks.server.load import connections, cpu_seconds, report, resident_mb
from tests.support.client import sensible_move
from tests.support.postgres import Postgres
from tests.support.server import Server

MOVES = 60
WAITING = 1000
WAITING_SECONDS = 50


async def seat(host, guest):
    for client in (host, guest):
        client.token = (await client.call("POST", "/players"))["token"]
    invite = (await host.call("POST", "/friend-matches"))["invite"]
    guest.match = await guest.call("POST", f"/invites/{invite}/accept")
    host.match = await host.call("GET", f"/friend-matches/{guest.match['id']}")


async def wait(client, query=""):
    client.match = await client.call(
        "GET", f"/friend-matches/{client.match['id']}?after={client.match['version']}{query}"
    )


async def delays(port, other_port):
    """From sending a move until the other player has it."""
    times, rng = [], random.Random(1)
    async with connections(port, 1) as [mover], connections(other_port, 1) as [waiter]:
        while len(times) < MOVES:
            if mover.match is None or mover.match["winner"]:
                await seat(mover, waiter)
            if mover.match["turn"] == "opponent" or mover.match["asked_by"] == "you":
                mover, waiter = waiter, mover
            waiting = asyncio.create_task(wait(waiter))
            await asyncio.sleep(0.02 + 0.25 * rng.random() * (port != other_port))
            action, body = sensible_move(mover.match)
            started = time.perf_counter()
            moving = asyncio.create_task(mover.call("POST", f"/friend-matches/{mover.match['id']}/{action}", body))
            await waiting
            times.append((time.perf_counter() - started) * 1000)
            mover.match = await moving
    return times


async def delivery(folder):
    with Server(f"sqlite:///{folder}/delivery.sqlite3") as server:
        report("one worker, on SQLite", await delays(server.port, server.port))
    with Postgres() as postgres, Server(url := postgres.new_database()) as one, Server(url) as other:
        report("across two, on PostgreSQL", await delays(one.port, other.port))


async def waiting(folder):
    async def keep_waiting(client, delay):
        await asyncio.sleep(delay)
        while True:
            await wait(client, f"&present={client.match['opponent_present']}")

    with Server(f"sqlite:///{folder}/waiting.sqlite3") as server:
        pid = server.process.pid
        idle = resident_mb(pid)
        async with connections(server.port, WAITING) as clients:
            for host, guest in zip(clients[::2], clients[1::2], strict=True):
                await seat(host, guest)
            # Spread over five seconds, and measured over two whole rounds of waiting.
            tasks = [asyncio.create_task(keep_waiting(client, 5 * n / WAITING)) for n, client in enumerate(clients)]
            await asyncio.sleep(15)
            before = cpu_seconds(pid)
            await asyncio.sleep(WAITING_SECONDS)
            share, held = (cpu_seconds(pid) - before) / WAITING_SECONDS, resident_mb(pid)
            assert not any(task.done() for task in tasks)
            for task in tasks:
                task.cancel()
    print(f"  {share:.1%} of a core, and {held - idle:.0f} MB more than the idle worker's {idle:.0f} MB")
