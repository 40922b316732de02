"""How long one player's move and analysis take, alone and beside another's requests on the same worker."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from statistics import median, quantiles

from tests.benchmarks.server.load import Refused, connections, players
from tests.support.server import Server
from tests.support.transcripts import canceled_hands, compact, heaviest, with_bad_figures

BACKLOG = 200
MOVES = 60
LONG_MATCHES = 10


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
async def backlog(port, token, count, work):
    """One player, with that many requests always under way. One that `call` finds refused waits as it is told to."""

    async def keep_asking(client):
        client.token = token
        while True:
            try:
                await work(client)
            except Refused:
                await asyncio.sleep(2)

    async with connections(port, count) as clients:
        tasks = [asyncio.create_task(keep_asking(client)) for client in clients]
        await asyncio.sleep(2)
        yield
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


def sending(method, path, body=None):
    """The same request again and again, with no heed to its reply."""
    content = b"" if body is None else compact(body)
    return lambda client: client.send(method, path, content)


async def loads_of(keen):
    """By name: how many are under way, and the request."""
    hands = await finished_hands(keen, 5 * BACKLOG)
    for _ in range(LONG_MATCHES):
        longest = (await keen.call("POST", "/matches/import", canceled_hands(172)))["path"]

    def play(opponent):
        return lambda client: client.move() if client.match else client.start(opponent)

    async def analyse(client):
        hands.insert(0, hands.pop())
        await client.call("GET", hands[0])

    stale = sending("POST", f"{longest}/draw", {"source": "stock", "version": 0})
    return {
        "lists of 100 matches": (BACKLOG, sending("GET", "/matches?limit=100")),
        "Learner matches": (BACKLOG, play("learner")),
        "Master matches": (BACKLOG, play("master")),
        "analyses": (BACKLOG, analyse),
        "stale moves in the longest match": (BACKLOG, stale),
        "such moves, past the limit": (2 * BACKLOG, stale),
        "unknown paths": (BACKLOG, sending("GET", "/nothing")),
        "exports of the longest match": (32, sending("GET", f"{longest}/transcript")),
        "malformed transcripts of 4 MB": (2, sending("POST", "/matches/import", with_bad_figures())),
        "imports of 4 MB": (2, sending("POST", "/matches/import", heaviest())),
    }


async def stalls(folder):
    with Server(f"sqlite:///{folder}/stalls.sqlite3") as server:
        async with players(server.port, 2) as [bystander, keen]:
            own, loads = await finished_hands(bystander, 1), await loads_of(keen)
            transcript = await bystander.call("GET", own[0].split("/hands")[0] + "/transcript")
            await bystander.call("GET", own[-1])

            async def measure():
                times = {}
                for opponent in ("learner", "master"):
                    await bystander.start(opponent)
                    times[opponent.title()] = moves = []
                    while len(moves) < MOVES:
                        is_discard = bystander.match["phase"] == "discard"
                        took = await milliseconds(bystander.move())
                        moves += [took] * is_discard
                        await asyncio.sleep(0.01)
                # The same hands each time, from a new copy.
                copy = (await bystander.call("POST", "/matches/import", transcript))["path"]
                paths = [f"{copy}/hands/{number}/analysis" for number in range(1, len(own) + 1)]
                times["analysis"] = [await milliseconds(bystander.call("GET", path)) for path in paths]
                return times

            # Alone before each load, as the machine's own speed drifts.
            for load, (count, work) in loads.items():
                usual = await measure()
                async with backlog(server.port, keen.token, count, work):
                    beside = await measure()
                print(f"  beside {count} {load}:")
                for what, times in beside.items():
                    alone, slowest = median(usual[what]), quantiles(times, n=10, method="inclusive")[-1]
                    print(
                        f"    {what}: {alone:.1f} ms alone, {median(times) / alone:.1f} times that; "
                        f"9 in 10 within {slowest:.0f} ms"
                    )
                # Waits out what is left of the load.
                await asyncio.sleep(2)
