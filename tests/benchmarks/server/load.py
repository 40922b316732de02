"""Clients light enough to leave the machine to the server, and the CPU that a server spends on them."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from statistics import median, quantiles

import psutil

from tests.support.client import sensible_move


class Refused(Exception):
    """A 429."""


class Client:
    """One player on one kept-alive connection. `call` raises at any reply but a success."""

    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer
        self.token = ""
        self.match = None

    async def call(self, method, path, body=None):
        status, reply = await self.send(method, path, b"" if body is None else json.dumps(body).encode())
        if status == 429:
            raise Refused
        assert status < 300, reply
        return json.loads(reply)

    async def send(self, method, path, content=b""):
        """Returns the status and the body of the reply, whatever they are."""
        head = (
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"
            f"Gin-Rummy-Client: {self.token[:16]}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        reply = await self._reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        return int(headers.split(maxsplit=2)[1]), reply

    async def start(self, opponent="learner"):
        self.match = await self.call("POST", "/matches", {"opponent": opponent})

    async def move(self):
        """Play one move, first starting a new match if the last is over."""
        if self.match["winner"]:
            await self.start(self.match["opponent"])
        action, body = sensible_move(self.match)
        path = f"/matches/{self.match['id']}/{action}"
        self.match = await self.call("POST", path, {"version": self.match["version"], **body})


@asynccontextmanager
async def connections(port, count):
    streams = [await asyncio.open_connection("127.0.0.1", port) for _ in range(count)]
    try:
        yield [Client(*pair) for pair in streams]
    finally:
        for _, writer in streams:
            writer.close()


@asynccontextmanager
async def players(port, count, opponent="learner"):
    async with connections(port, count) as clients:
        for client in clients:
            client.token = (await client.call("POST", "/players"))["token"]
            await client.start(opponent)
        yield clients


async def repeat(clients, times, request):
    async def run(client):
        for _ in range(times):
            await request(client)

    await asyncio.gather(*map(run, clients))


def cpu_seconds(pid):
    """User and system time of a process with its children."""
    parent = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:4]) for process in [parent, *parent.children(recursive=True)])


async def cost(pid, clients, times, request):
    """The server's CPU for one request, in microseconds."""
    before = cpu_seconds(pid)
    await repeat(clients, times, request)
    return (cpu_seconds(pid) - before) / (len(clients) * times) * 1e6


def report(what, times):
    print(f"  {what}: median {median(times):.1f} ms, 9 in 10 within {quantiles(times, n=10)[-1]:.1f} ms")


def resident_mb(pid):
    return psutil.Process(pid).memory_info().rss / 2**20
