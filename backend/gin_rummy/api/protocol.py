"""HTTP connections with what uvicorn has no setting for: deadlines, a limit on headers, and declined upgrades."""

import asyncio
import socket

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADERS_SECONDS = 15
BODY_SECONDS = 60
"""From a request's first byte: enough for the largest transcript on a slow line."""
READING_SECONDS = 60
"""How long a client may take none of its reply."""
HEADERS_BYTES = 65_536


class _WholeReply:
    """A transport for one reply, which keeps the head back until the body. Apart, each is a packet of its own."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._send, self.close, self.is_closing = transport.write, transport.close, transport.is_closing
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            self._send(self._head + data)
            self._head = b""


class GuardedProtocol(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    _is_owed = True
    """Whether the client has yet to send the rest of a request."""
    _is_in_body = False
    _held_bytes = 0
    """How much the parser has taken since it last gave a head or a piece of a body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            # On a socket for both kinds of address, an IPv4 proxy would otherwise not be known for a trusted one.
            self.client = (self.client[0].removeprefix("::ffff:"), self.client[1])
            if hasattr(socket, "TCP_USER_TIMEOUT"):
                patience_ms = round(1000 * READING_SECONDS)
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience_ms)
        self._close_unless_received(HEADERS_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lift_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._is_owed = True
        self._held_bytes += len(data)
        try:
            self._parse(data)
        except HttpParserError:
            if self._held_bytes <= HEADERS_BYTES:
                self.send_400_response("That is not an HTTP request.")
                return
        if self._held_bytes > HEADERS_BYTES:
            self.send_400_response(f"A request's headers may have {HEADERS_BYTES:,} bytes.")
        elif self._is_owed and self._deadline is None:
            self._close_unless_received(HEADERS_SECONDS)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_owed = True

    def on_headers_complete(self) -> None:
        if self._held_bytes > HEADERS_BYTES and len(self._head_without_offer()) > HEADERS_BYTES:
            raise HttpParserError("too long")
        if self._offers_upgrade():
            return
        super().on_headers_complete()
        self._is_in_body, self._held_bytes = True, 0
        if self.scope["method"] != "HEAD" and not self.expect_100_continue:
            self.cycle.transport = _WholeReply(self.transport)  # type: ignore[assignment]

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._held_bytes = 0

    def on_message_complete(self) -> None:
        if not self._is_in_body:
            return
        super().on_message_complete()
        self._is_owed = self._is_in_body = False
        self._lift_deadline()
        if self.cycle.response_complete:
            # Refused before its body had arrived, so only now does the connection fall idle.
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)

    def shutdown(self) -> None:
        # The application hears of a shutdown only after its requests have ended, and some would wait for long.
        self.app_state["services"].stop_waiting()
        super().shutdown()
        if self._is_in_body:
            self.transport.close()

    def _parse(self, data: bytes) -> None:
        """The parser takes all that follows an offer such as `Upgrade: h2c` for another protocol, the body too.

        So such a request is parsed again without its offer, which RFC 9110 (7.8) lets a server ignore.
        """
        while True:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as upgrade:
                if not self._offers_upgrade():
                    raise HttpParserError("a tunnel") from None
                data = self._head_without_offer() + data[upgrade.args[0] :]
                self.parser = HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _offers_upgrade(self) -> bool:
        return self.parser.should_upgrade() and any(name == b"upgrade" for name, _ in self.headers)

    def _head_without_offer(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        return b"\r\n".join([start, *(b"%s: %s" % field for field in self.headers if field[0] != b"upgrade"), b"\r\n"])

    def _close_unless_received(self, seconds: float, *, is_final: bool = False) -> None:
        self._deadline = self.loop.call_later(seconds, self._on_deadline, is_final)

    def _on_deadline(self, is_final: bool) -> None:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        if self.pipeline or (is_answering and not self._is_in_body):
            # An earlier request is still being answered, and this one isn't late until that is done.
            self._close_unless_received(HEADERS_SECONDS)
        elif self._is_in_body and not is_final:
            self._close_unless_received(BODY_SECONDS - HEADERS_SECONDS, is_final=True)
        else:
            self.transport.abort()

    def _lift_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
