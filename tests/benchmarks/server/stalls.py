"""How long one player's move and analysis take, alone and beside another's backlog on the same worker."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from statistics import median

from tests.benchmarks.server.load import Refused, connections, players, report
from tests.support.server import Server

BACKLOG = 200
MOVES, ANALYSES = 100, 12


async def milliseconds(request):
    started = time.perf_counter()
    await request
    return (time.perf_counter() - started) * 1000


async def finished_hands(client, count):
    """The paths of analyses that haven't been computed: copies of one match against Master."""
    await client.start("master")
    while not client.match["winner"]:
        await client.move()
    transcript, paths = await client.call("GET", f"/matches/{client.match['id']}/transcript"), []
    while len(paths) < count:
        copy = await client.call("POST", "/matches/import", transcript)
        paths += [f"/matches/{copy['id']}/hands/{hand['number']}/analysis" for hand in copy["hands"]]
    return paths


@asynccontextmanager
async def backlog(port, token, work):
    """One player, with 200 requests always under way. One that is refused waits as long as it is told to."""

    async def keep_asking(client):
        client.token = token
        while True:
            try:
                await work(client)
            except Refused:
                await asyncio.sleep(2)

    async with connections(port, BACKLOG) as clients:
        tasks = [asyncio.create_task(keep_asking(client)) for client in clients]
        await asyncio.sleep(2)
        yield
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


async def stalls(folder):
    with Server(f"sqlite:///{folder}/stalls.sqlite3") as server:
        async with players(server.port, 2) as [bystander, keen]:
            own, others = await finished_hands(bystander, 8 * ANALYSES), await finished_hands(keen, 10 * BACKLOG)
            copies = len({path.split("/")[2] for path in own})
            await bystander.call("GET", own[-1])

            async def measure(round_):
                times = {}
                for opponent in ("learner", "master"):
                    await bystander.start(opponent)
                    times[f"a move against {opponent.title()}"] = moves = []
                    while len(moves) < MOVES:
                        is_discard = bystander.match["phase"] == "discard"
                        took = await milliseconds(bystander.move())
                        moves += [took] * is_discard
                        await asyncio.sleep(0.005)
                # The same hands in each round, from other copies.
                first = round_ * (copies // 3) * (len(own) // copies)
                times["an analysis"] = [
                    await milliseconds(bystander.call("GET", path)) for path in own[first:][:ANALYSES]
                ]
                return times

            async def play_master(client):
                await (client.move() if client.match else client.start("master"))

            async def analyse(client):
                others.insert(0, others.pop())
                await client.call("GET", others[0])

            usual = await measure(0)
            for what, times in usual.items():
                report(f"{what}, alone", times)
            loads = {"Master matches": play_master, "analyses": analyse}
            for round_, (load, work) in enumerate(loads.items(), start=1):
                async with backlog(server.port, keen.token, work):
                    beside = await measure(round_)
                for what, times in beside.items():
                    report(f"{what}, beside {BACKLOG} {load} ({median(times) / median(usual[what]):.1f} times)", times)
