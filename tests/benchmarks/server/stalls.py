"""How long a move against Learner takes while the same worker is kept busy thinking for others."""

import asyncio
import time
from statistics import median, quantiles

from tests.benchmarks.server.load import Client, players, repeat, resident_mb
from tests.support.server import Server

MOVES = 600
HANDS = 100


async def milliseconds(request):
    started = time.perf_counter()
    await request
    return (time.perf_counter() - started) * 1000


def report(what, times):
    print(f"  {what}: median {median(times):.1f} ms, 99th percentile {quantiles(times, n=100)[-1]:.1f} ms")


async def moves_beside(bystander, work):
    background = asyncio.create_task(work)
    times = []
    while len(times) < MOVES or not background.done():
        times.append(await milliseconds(bystander.move()))
        await asyncio.sleep(0.005)
    await background
    return times


async def stalls(folder):
    with Server(f"sqlite:///{folder}/stalls.sqlite3") as server:
        async with players(server.port, 1) as [bystander]:
            report("a move alone", await moves_beside(bystander, asyncio.sleep(0)))
            before = resident_mb(server.process.pid)
            async with players(server.port, 8, "master") as others:
                report("beside 8 players of Master", await moves_beside(bystander, repeat(others, 600, Client.move)))
                print(f"  Master added {resident_mb(server.process.pid) - before:.0f} MB")

                student, paths, analyses = others[0], [], []
                while len(paths) < HANDS:
                    await student.move()
                    if student.match["phase"] in ("hand_over", "match_over"):
                        paths.append(f"/matches/{student.match['id']}/hands/{student.match['hand_number']}/analysis")

                async def analyse():
                    for path in paths:
                        analyses.append(await milliseconds(student.call("GET", path)))

                report("beside non-stop analysis", await moves_beside(bystander, analyse()))
                report("the analysis of a hand against Master", analyses)
