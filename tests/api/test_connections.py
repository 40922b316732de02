"""The guard on real sockets, before uvicorn and an application that echoes. The test turns the deadlines' clock."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
import uvicorn

from gin_rummy.api import connections
from gin_rummy.api.connections import BODY_SECONDS, HEADERS_BYTES, HEADERS_SECONDS, IDLE_SECONDS, Guard, GuardedLoop

OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


class ManualLoop(GuardedLoop):
    """A timer of over a second fires only when `advance` reaches it."""

    def __init__(self):
        super().__init__()
        self.now, self.timers, self.received = 0, [], 0

    def call_later(self, delay, callback, *args, context=None):
        if delay <= 1:
            return super().call_later(delay, callback, *args, context=context)
        timer = SimpleNamespace(due=self.now + delay, fire=lambda: callback(*args))
        timer.cancel = lambda: setattr(timer, "fire", lambda: None)
        self.timers.append(timer)
        return timer

    def advance(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            self.timers.remove(timer := min(due, key=lambda timer: timer.due))
            self.now = timer.due
            timer.fire()
        self.now = end


@pytest.fixture(autouse=True)
def _count_bytes_received(monkeypatch):
    receive = Guard.data_received

    def counted(guard, data):
        asyncio.get_running_loop().received += len(data)
        receive(guard, data)

    monkeypatch.setattr(Guard, "data_received", counted)


async def echo(scope, receive, send):
    body, more = b"x" * 20_000_000 * (scope["path"] == "/large"), scope["path"] != "/unread"
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body")
    await asyncio.sleep(3 * HEADERS_SECONDS * (scope["path"] == "/slow"))
    length = b"%d" % (len(body) + 2)
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", length)]})
    await send({"type": "http.response.body", "body": b"<%s>" % body})


async def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.001)
    for _ in range(10):  # Turns of the loop, for the application to act on it.
        await asyncio.sleep(0)


def talk(conversation):
    """Runs `conversation(loop, reader, writer)` on a connection that the server has accepted."""

    async def run():
        loop, listener = asyncio.get_running_loop(), socket.create_server(("127.0.0.1", 0))
        options = {"lifespan": "off", "ws": "none", "log_config": None, "timeout_keep_alive": IDLE_SECONDS}
        server = uvicorn.Server(uvicorn.Config(echo, **options))
        serving = asyncio.create_task(server.serve([listener]))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        await until(lambda: loop.guards)
        try:
            return await conversation(loop, reader, writer)
        finally:
            serving.cancel()
            for guard in list(loop.guards):
                guard.transport.abort()
            writer.close()

    def run_on_manual_loop():
        with asyncio.Runner(loop_factory=ManualLoop) as runner:
            return runner.run(run())

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run_on_manual_loop).result()


def exchange(*parts):
    """Sends bytes, and lets numbers of seconds pass. Returns all that came back, and whether the server then closed."""

    async def conversation(loop, reader, writer):
        sent = 0
        for part in parts:
            if isinstance(part, bytes):
                writer.write(part)
                sent += len(part)
            else:
                loop.advance(part)
            await until(lambda sent=sent: loop.received == sent or not loop.guards)
        is_closed = not loop.guards
        for guard in list(loop.guards):
            guard.transport.close()
        return await reader.read(), is_closed

    return talk(conversation)


def bodies(*parts):
    return [reply.partition(b"<")[2] for reply in exchange(*parts)[0].split(b">")[:-1]]


def post(body, headers=b"", path=b"/"):
    return b"POST %s HTTP/1.1\r\nHost: localhost\r\n%sContent-Length: %d\r\n\r\n%s" % (path, headers, len(body), body)


def test_an_offer_to_upgrade_loses_no_body_however_the_bytes_arrive():
    chunks = b"2\r\ntw\r\n1;note\r\no\r\n0\r\nTrailer: ignored\r\n\r\n"
    chunked = b"POST / HTTP/1.1\r\n%sTransfer-Encoding: chunked\r\n\r\n%s" % (OFFER, chunks)
    stream = post(b"one", OFFER) + chunked + post(b"", OFFER) + post(OFFER, b"Connection: close\r\n" + OFFER)
    pieces = [stream[start : start + 7] for start in range(0, len(stream), 7)]
    assert bodies(stream, 0, 0) == bodies(*pieces) == [b"one", b"two", b"", OFFER]


def test_a_reply_with_no_body_and_a_go_ahead_for_one_are_sent():
    assert exchange(b"HEAD / HTTP/1.0\r\n\r\n")[0].startswith(b"HTTP/1.1 200")
    assert exchange(post(b"body", b"Expect: 100-continue\r\n")[:-4]) == (b"HTTP/1.1 100 Continue\r\n\r\n", False)


@pytest.mark.parametrize("sent", [b"nonsense\r\n\r\n", b"CONNECT / HTTP/1.1\r\n\r\n"])
def test_what_is_not_a_request_is_refused(sent):
    reply, is_closed = exchange(sent)
    assert (reply[:12], is_closed) == (b"HTTP/1.1 400", True)


def test_headers_have_a_limit_and_a_body_does_not_count_towards_it():
    large = b"x" * HEADERS_BYTES
    for end in (b"", b"\r\n\r\n"):
        assert b"65,536 bytes" in exchange(b"GET / HTTP/1.1\r\nCookie: " + large + end)[0]
    assert bodies(post(large[:60_000]), post(large[:60_000])) == [large[:60_000]] * 2


def test_header_fields_and_pipelined_requests_have_limits():
    fields = b"a: b\r\n" * (connections.HEADER_FIELDS - 2)
    assert bodies(post(b"body", fields)) == [b"body"]
    assert b"100 fields" in exchange(post(b"body", fields + b"a: b\r\n"))[0]
    slow = post(b"", path=b"/slow")
    assert exchange(slow * connections.PIPELINED) == (b"", False)
    assert b"16 requests unanswered" in exchange(slow * (connections.PIPELINED + 1))[0]


def test_large_requests_are_refused_while_too_much_is_unanswered_and_small_ones_are_not(monkeypatch):
    monkeypatch.setattr(connections, "UNANSWERED_BYTES", 30_000)
    large = post(b"x" * 20_000)

    async def conversation(loop, reader, writer):
        async def status_of(request):
            other_reader, other = await asyncio.open_connection(*writer.get_extra_info("peername"))
            other.write(request)
            with closing(other):
                return (await other_reader.readline()).split()[1]

        writer.write(large[:-1])
        await until(lambda: loop.received == len(large) - 1)
        statuses = [await status_of(large), await status_of(post(b"small"))]
        writer.write(large[-1:])
        await reader.readline()
        statuses.append(await status_of(large))
        await until(lambda: len(loop.guards) == 1)
        return statuses, loop.unanswered_bytes

    assert talk(conversation) == ([b"429", b"200", b"200"], 0)


@pytest.mark.parametrize("sent", [b"", b"\r\n", post(b"body")[:20]], ids=["nothing", "blank", "half the headers"])
def test_unfinished_headers_are_cut_off(sent):
    assert exchange(sent, HEADERS_SECONDS - 1) == (b"", False)
    assert exchange(sent, HEADERS_SECONDS) == (b"", True)
    reply, is_closed = exchange(post(b"first"), sent, HEADERS_SECONDS)
    assert (reply.endswith(b"<first>"), is_closed) == (True, bool(sent))


def test_a_body_has_longer_than_the_headers_but_not_for_ever():
    request = post(b"body")
    assert bodies(request[:-2], BODY_SECONDS - 1, request[-2:]) == [b"body"]
    assert exchange(request[:-3], BODY_SECONDS - 1, request[-3:-2], 1) == (b"", True)


def test_a_slow_answer_is_not_the_clients_lateness():
    second = post(b"second")
    parts = (post(b"first", path=b"/slow") + second[:9], 2 * HEADERS_SECONDS, second[9:], HEADERS_SECONDS, 0)
    assert bodies(*parts) == [b"first", b"second"]


@pytest.mark.parametrize("path", [b"/", b"/unread"], ids=["answered", "answered early"])
def test_an_idle_connection_is_closed(path):
    request = post(b"body", path=path)
    assert [exchange(request[:-2], request[-2:], wait)[1] for wait in (IDLE_SECONDS - 1, IDLE_SECONDS)] == [False, True]


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux keeps this deadline")
def test_a_client_that_stops_reading_is_cut_off(monkeypatch):
    # The kernel keeps this one. The other deadlines' clock stands still, so none of them can be the cause.
    monkeypatch.setattr(connections, "READING_SECONDS", 0.5)

    async def stop_reading(loop, _reader, writer):
        writer.transport.pause_reading()
        writer.write(post(b"", path=b"/large"))
        await until(lambda: not loop.guards)
        return loop.received

    assert talk(stop_reading) > 0


def test_a_shutdown_waits_for_no_upload():
    async def stall(loop, reader, writer):
        writer.write(post(b"body")[:-2])
        await until(lambda: loop.received)
        loop.close_uploads()
        await until(lambda: not loop.guards)
        return await reader.read()

    assert talk(stall) == b""
