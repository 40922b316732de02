"""The HTTP protocol on a real socket, with an application that echoes and deadlines of a fraction of a second."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
from uvicorn.server import ServerState

from gin_rummy.api import protocol
from tests.support import loops

HEADERS_SECONDS, BODY_SECONDS = 0.2, 1.0
OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


@pytest.fixture(autouse=True)
def short_deadlines(monkeypatch):
    monkeypatch.setattr(protocol, "HEADERS_SECONDS", HEADERS_SECONDS)
    monkeypatch.setattr(protocol, "BODY_SECONDS", BODY_SECONDS)


async def echo(scope, receive, send):
    body, more = b"", scope["path"] != "/unread"
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body")
    await asyncio.sleep(3 * HEADERS_SECONDS * (scope["path"] == "/slow"))
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % (len(body) + 2))]}
    )
    await send({"type": "http.response.body", "body": b"<%s>" % body})


@asynccontextmanager
async def connection(state=None):
    config = uvicorn.Config(echo, ws="none", log_config=None, timeout_keep_alive=1)
    server = await asyncio.get_running_loop().create_server(
        lambda: protocol.GuardedProtocol(config, state or ServerState(), {}), "127.0.0.1", 0
    )
    async with server, asyncio.timeout(20):
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        yield reader, writer
        writer.close()


def post(body, headers=b"", path=b"/"):
    return b"POST %s HTTP/1.1\r\nHost: localhost\r\n%sContent-Length: %d\r\n\r\n%s" % (path, headers, len(body), body)


def exchange(*parts, replies=None):
    """Send bytes, and pause for numbers. Gives that many replies' bodies, or else all that comes until the close."""

    async def run():
        async with connection() as (reader, writer):
            for part in parts:
                writer.write(part) if isinstance(part, bytes) else await asyncio.sleep(part)
            if replies is None:
                return await reader.read()
            return [(await reader.readuntil(b">")).partition(b"<")[2][:-1] for _ in range(replies)]

    return loops.run(run())


def test_an_offer_to_upgrade_loses_no_body_however_the_bytes_arrive():
    chunked = b"POST / HTTP/1.1\r\n%sTransfer-Encoding: chunked\r\n\r\n2\r\ntw\r\n1\r\no\r\n0\r\n\r\n" % OFFER
    stream = post(b"one", OFFER) + chunked + post(b"", OFFER) + post(b"four", b"Connection: close\r\n" + OFFER)
    pieces = [part for start in range(0, len(stream), 7) for part in (stream[start : start + 7], 0)]
    assert exchange(stream, replies=4) == exchange(*pieces, replies=4) == [b"one", b"two", b"", b"four"]


def test_a_reply_with_no_body_and_a_go_ahead_for_one_are_not_kept_back():
    assert exchange(b"HEAD / HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.1 200")
    assert exchange(post(b"body", b"Expect: 100-continue\r\n")[:-4]) == b"HTTP/1.1 100 Continue\r\n\r\n"


@pytest.mark.parametrize("sent", [b"nonsense\r\n\r\n", b"CONNECT / HTTP/1.1\r\n\r\n"])
def test_what_is_not_a_request_is_refused(sent):
    assert exchange(sent).startswith(b"HTTP/1.1 400")


def test_headers_have_a_limit_and_a_body_does_not_count_towards_it():
    large = b"x" * protocol.HEADERS_BYTES
    for end in (b"", b"\r\n\r\n"):
        assert b"65,536 bytes" in exchange(b"GET / HTTP/1.1\r\nCookie: " + large + end)
    assert exchange(post(large[:60_000]), post(large[:60_000]), replies=2) == [large[:60_000]] * 2


@pytest.mark.parametrize("sent", [b"", b"\r\n", post(b"body")[:20]], ids=["nothing", "blank", "half the headers"])
def test_unfinished_headers_are_cut_off(sent):
    assert exchange(sent) == b""
    assert exchange(post(b"first"), 0.05, sent).endswith(b"<first>")


def test_a_body_has_longer_than_the_headers_but_not_for_ever():
    request = post(b"body")
    assert exchange(request[:-2], 2 * HEADERS_SECONDS, request[-2:], replies=1) == [b"body"]
    assert exchange(request[:-3], BODY_SECONDS / 2, request[-3:-2]) == b""


def test_a_slow_answer_is_not_the_clients_lateness():
    second = post(b"second")
    parts = (post(b"first", path=b"/slow") + second[:9], 2 * HEADERS_SECONDS, second[9:])
    assert exchange(*parts, replies=2) == [b"first", b"second"]


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux keeps this deadline")
def test_a_client_that_stops_reading_is_cut_off(monkeypatch):
    monkeypatch.setattr(protocol, "READING_SECONDS", 0.5)

    async def open_connections():
        async with connection(state := ServerState()) as (reader, writer):
            writer.write(post(b"x" * 20_000_000))
            await reader.readuntil(b"<")
            before = len(state.connections)
            while state.connections:
                await asyncio.sleep(0.05)
            return before, len(state.connections)

    assert loops.run(open_connections()) == (1, 0)


def test_a_connection_whose_request_was_answered_early_is_closed_when_idle():
    request = post(b"body", path=b"/unread")
    assert exchange(request[:-2], 0.05, request[-2:]).endswith(b"<>")
