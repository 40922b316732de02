"""Guards each HTTP connection with what uvicorn has no setting for: deadlines, size limits, and declined upgrades.

The guard is an asyncio protocol that stands between the socket and the server's own. It goes in by way of uvicorn's
`loop` setting, and knows the server only as an `asyncio.Protocol`.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser

if sys.platform == "win32":
    # The only one there that can share a socket between workers.
    from asyncio import SelectorEventLoop as Loop
else:
    from uvloop import Loop

HEADERS_SECONDS = 15
BODY_SECONDS = 60
"""From a request's first byte: enough for the largest transcript on a slow line."""
READING_SECONDS = 60
"""How long a client may take none of its reply."""
IDLE_SECONDS = 130
"""Longer than proxies keep an idle connection, so that none sends a move down one that is being closed."""
HEADERS_BYTES, HEADER_FIELDS = 65_536, 100
PIPELINED = 16
"""How many requests a connection may have unanswered. The server would otherwise unpack and hold any number."""
UNANSWERED_BYTES, SMALL_BYTES = 48 * 2**20, 8192
"""When all the unanswered requests add up to the first, only those no larger than the second are let in."""
_HEADERS_LIMIT = f"A request's headers may have {HEADERS_BYTES:,} bytes, in {HEADER_FIELDS} fields."


class GuardedLoop(Loop):
    """An event loop that puts a `Guard` on every connection that its servers accept."""

    def __init__(self) -> None:
        super().__init__()
        self.guards: set[Guard] = set()
        self.unanswered_bytes = 0

    async def create_server(self, factory: Callable[[], asyncio.Protocol], *args: Any, **options: Any) -> Any:  # type: ignore[override]  # noqa: ANN401
        return await super().create_server(lambda: Guard(self, factory()), *args, **options)

    def close_uploads(self) -> None:
        """Closes the connections that are still sending a body, so that a shutdown needn't wait for them."""
        for guard in list(self.guards):
            if guard.is_in_body:
                guard.transport.close()


class _OverLimit(Exception):
    """Stops the parser. The message is for the client."""


class Guard(asyncio.Protocol):
    """Parses each request, and passes it on to the server, with its head whole and any `Upgrade` left out."""

    def __init__(self, loop: GuardedLoop, server: asyncio.Protocol) -> None:
        self._loop, self._server = loop, server
        self._parser = self._new_parser()
        self._deadline: asyncio.TimerHandle | None = None
        self._parsed: list[bytes] = []
        self._held_bytes = 0
        """How much the parser has taken since it last gave a head or a piece of a body."""
        self._unanswered = self._unanswered_bytes = 0
        self._is_owed = True
        """Whether the client has yet to send the rest of a request."""
        self.is_in_body = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = _WatchedTransport(cast("asyncio.Transport", transport), self._on_reply)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            patience_ms = round(1000 * READING_SECONDS)
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience_ms)
        self._loop.guards.add(self)
        self._set_deadline(HEADERS_SECONDS, self._on_late_head)
        self._server.connection_made(cast("asyncio.Transport", self.transport))

    def connection_lost(self, exc: Exception | None) -> None:
        self._loop.guards.discard(self)
        self._lift_deadline()
        self._count_bytes(-self._unanswered_bytes)
        # Both refer back to this.
        del self._parser
        self.transport.on_reply = None
        self._server.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._is_owed:
            self._lift_deadline()
        self._is_owed = True
        self._held_bytes += len(data)
        if self._unanswered or not self.is_in_body:  # The rest of a body that was refused early is thrown away.
            self._count_bytes(len(data))
        if self._loop.unanswered_bytes > UNANSWERED_BYTES and self._unanswered_bytes > SMALL_BYTES:
            return self._refuse(HTTPStatus.TOO_MANY_REQUESTS, "The server is busy with large requests. Try again.")
        try:
            self._parse(data)
        except HttpParserError as error:
            cause = error.__context__ if isinstance(error.__context__, _OverLimit) else "That is not an HTTP request."
            return self._refuse(HTTPStatus.BAD_REQUEST, str(cause))
        if self._held_bytes > HEADERS_BYTES:
            return self._refuse(HTTPStatus.BAD_REQUEST, _HEADERS_LIMIT)
        if self._is_owed and self._deadline is None:
            self._set_deadline(HEADERS_SECONDS, self._on_late_head)
        if self._parsed:
            parsed, self._parsed = b"".join(self._parsed), []
            self._server.data_received(parsed)
        return None

    def eof_received(self) -> bool | None:
        return self._server.eof_received()

    def pause_writing(self) -> None:
        self._server.pause_writing()

    def resume_writing(self) -> None:
        self._server.resume_writing()

    # The parser calls these.

    def on_message_begin(self) -> None:
        self._url, self._fields = b"", list[bytes]()
        self._is_owed, self._is_chunked = True, False

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        name = name.lower()
        if name == b"transfer-encoding":
            self._is_chunked = True
        if name != b"upgrade" and not self.is_in_body:
            self._fields.append(b"%s: %s\r\n" % (name, value))
        if len(self._fields) > HEADER_FIELDS:
            raise _OverLimit(_HEADERS_LIMIT)

    def on_headers_complete(self) -> None:
        method, version = self._parser.get_method(), self._parser.get_http_version().encode()
        self._head = b"%s %s HTTP/%s\r\n%s\r\n" % (method, self._url, version, b"".join(self._fields))
        if len(self._head) > HEADERS_BYTES:
            raise _OverLimit(_HEADERS_LIMIT)
        if self._unanswered >= PIPELINED:
            raise _OverLimit(f"A connection may have {PIPELINED} requests unanswered.")
        if method == b"CONNECT":
            raise HttpParserError("a tunnel")
        if not self._parser.should_upgrade():
            self._parsed.append(self._head)
            self._held_bytes, self.is_in_body = 0, True
            self._unanswered += 1

    def on_body(self, body: bytes) -> None:
        self._parsed.append(b"%x\r\n%s\r\n" % (len(body), body) if self._is_chunked else body)
        self._held_bytes = 0

    def on_message_complete(self) -> None:
        if not self.is_in_body:
            return
        if self._is_chunked:
            self._parsed.append(b"0\r\n\r\n")
        self._is_owed = self.is_in_body = False
        self._lift_deadline()
        if not self._unanswered:
            # Refused before its body had arrived. The server times an idle connection only from a reply.
            self._set_deadline(IDLE_SECONDS, self.transport.close)

    def _new_parser(self) -> HttpRequestParser:
        parser = HttpRequestParser(self)
        parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return parser

    def _parse(self, data: bytes) -> None:
        """Feeds the parser, which takes all that follows an offer such as `Upgrade: h2c` for another protocol.

        Such a request is parsed again without its offer, which RFC 9110 (7.8) lets a server ignore.
        """
        while True:
            try:
                return self._parser.feed_data(data)
            except HttpParserUpgrade as upgrade:
                data, self._parser = self._head + data[upgrade.args[0] :], self._new_parser()

    def _on_reply(self) -> None:
        self._unanswered = max(0, self._unanswered - 1)
        if not self._unanswered:
            self._count_bytes(-self._unanswered_bytes)

    def _count_bytes(self, count: int) -> None:
        self._unanswered_bytes += count
        self._loop.unanswered_bytes += count

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        head = f"content-type: text/plain\r\ncontent-length: {len(reason)}\r\nconnection: close"
        self.transport.write(f"HTTP/1.1 {status} {status.phrase}\r\n{head}\r\n\r\n{reason}".encode())
        self.transport.close()

    def _on_late_head(self) -> None:
        if not self.transport.is_reading() or (self._unanswered and not self.is_in_body):
            # The server is busy with what has come, and the rest isn't late until that is done.
            self._set_deadline(HEADERS_SECONDS, self._on_late_head)
        elif self.is_in_body:
            self._set_deadline(BODY_SECONDS - HEADERS_SECONDS, self.transport.abort)
        else:
            self.transport.abort()

    def _set_deadline(self, seconds: float, on_expiry: Callable[[], None]) -> None:
        self._deadline = self._loop.call_later(seconds, on_expiry)

    def _lift_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None


class _WatchedTransport:
    """A transport that tells when the server begins a reply, other than a "100 Continue"."""

    def __init__(self, transport: asyncio.Transport, on_reply: Callable[[], None]) -> None:
        self._transport = transport
        self.on_reply: Callable[[], None] | None = on_reply

    def write(self, data: bytes) -> None:
        if self.on_reply and data.startswith(b"HTTP/1.1 ") and not data.startswith(b"HTTP/1.1 100"):
            self.on_reply()
        self._transport.write(data)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        return getattr(self._transport, name)
