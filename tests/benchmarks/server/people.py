"""Real play: people who move every 4 s against Master, with a review and an analysis of each hand.

A tenth play friends. Each makes the requests that the page does.
`BESIDE=path/to/gin-rummy` measures another installation at the same time.
"""

import asyncio
import os
import random
from contextlib import ExitStack

import httpx

from tests.benchmarks.server.friends import seat, wait
from tests.benchmarks.server.load import connections, cpu_seconds
from tests.support.client import sensible_move
from tests.support.server import GIN_RUMMY, Server

PEOPLE, HANDS_EACH = 200, 2
MOVE_SECONDS, HEARTBEAT_SECONDS = 4, 8


class Person:
    """Has one connection to act on, and another to listen on."""

    def __init__(self, client, listener, number):
        self.client, self.listener, self.number = client, listener, number
        self.moves = self.hands = 0
        self.heard = asyncio.Event()
        self.asking = asyncio.Lock()

    async def call(self, *request):
        async with self.asking:
            return await self.client.call(*request)

    def hear(self, match):
        if match["id"] == self.client.match["id"] and match["version"] >= self.client.match["version"]:
            self.client.match = match
            self.heard.set()

    async def follow_feed(self):
        query = ""
        while True:
            page = await self.listener.call("GET", f"/players/me/feed{query}")
            query = f"?cursor={page['cursor']}"
            for match in page["items"]:
                self.hear(match)

    async def show_presence(self, path):
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.call("GET", path)

    async def watch_match(self):
        """For a server with no feed."""
        while True:
            self.listener.match = self.client.match
            await wait(self.listener, f"&present={self.client.match['opponent_present']}")
            self.hear(self.listener.match)

    async def play(self, path):
        pace = random.Random(self.number)
        while self.hands < HANDS_EACH:
            match = self.client.match
            if len(match["hands"]) > self.hands:
                self.hands += 1
                for part in ("review", "analysis"):
                    await self.call("GET", f"{path}/hands/{self.hands}/{part}")
            elif match["winner"]:
                return
            elif match.get("turn") == "opponent" or match.get("asked_by") == "you":
                self.heard.clear()
                await self.heard.wait()
            else:
                await asyncio.sleep(MOVE_SECONDS * pace.uniform(0.5, 1.5))
                action, body = sensible_move(match)
                self.hear(await self.call("POST", f"{path}/{action}", {"version": match["version"], **body}))
                self.moves += 1

    async def visit(self, collection, has_feed):
        self.listener.token, path = self.client.token, f"/{collection}/{self.client.match['id']}"
        listening = [self.follow_feed()] if has_feed else []
        if collection == "friend-matches":
            listening.append(self.show_presence(path) if has_feed else self.watch_match())
        tasks = list(map(asyncio.create_task, listening))
        await self.play(path)
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()


async def measure(server):
    """Returns the CPU seconds for a hand, and for a move."""
    has_feed = "/api/v1/players/me/feed" in httpx.get(f"{server.url}/openapi.json", trust_env=False).json()["paths"]
    async with connections(server.port, 2 * PEOPLE + 1) as [warm, *clients]:
        people = [Person(*clients[2 * number : 2 * number + 2], number) for number in range(PEOPLE)]
        friends, alone = people[: PEOPLE // 10], [Person(warm, None, PEOPLE), *people[PEOPLE // 10 :]]
        for host, guest in zip(friends[::2], friends[1::2], strict=True):
            await seat(host.client, guest.client)
        for person in alone:
            person.client.token = (await person.call("POST", "/players"))["token"]
            choice = {"opponent": "master", "mode": "numbered", "number": person.number}
            person.client.match = await person.call("POST", "/matches", choice)
        # One hand first, so that starting the thinking processes isn't counted.
        while not warm.match["hands"]:
            await warm.move()
        await warm.call("GET", f"/matches/{warm.match['id']}/hands/1/analysis")

        before = cpu_seconds(server.process.pid)
        await asyncio.gather(
            *(person.visit("friend-matches" if person in friends else "matches", has_feed) for person in people)
        )
        spent = cpu_seconds(server.process.pid) - before
    return spent / sum(person.hands for person in people), spent / sum(person.moves for person in people)


async def people(folder):
    commands = {"this one": GIN_RUMMY} | ({"the other": [other]} if (other := os.environ.get("BESIDE")) else {})
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Server(f"sqlite:///{folder}/{place}.sqlite3", command=command))
            for place, command in enumerate(commands.values())
        ]
        costs = await asyncio.gather(*map(measure, servers))
    for name, (hand, move) in zip(commands, costs, strict=True):
        people = MOVE_SECONDS / move
        print(f"  {name}: a hand {1000 * hand:.0f} ms, a move {1000 * move:.1f} ms: {people:.0f} people a core")
    if len(costs) > 1:
        print(f"  a hand costs {costs[0][0] / costs[1][0]:.2f} times the other's")
