"""HTTP connections with deadlines, which uvicorn has no setting for."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

HEADERS_SECONDS = 15
BODY_SECONDS = 60
"""From a request's first byte: enough for the largest transcript on a slow line."""


class GuardedProtocol(H11Protocol):
    """Built on h11, as uvicorn's other parser drops the body of a request that offers `Upgrade: h2c`."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            # On a socket for both kinds of address, an IPv4 proxy would otherwise not be known for a trusted one.
            self.client = (self.client[0].removeprefix("::ffff:"), self.client[1])
        self._close_unless_received(HEADERS_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lift_deadline()
        super().connection_lost(exc)

    def handle_events(self) -> None:
        super().handle_events()
        state = self.conn.their_state
        if state is not h11.IDLE and state is not h11.SEND_BODY:
            self._lift_deadline()
        elif self._deadline is None and self.timeout_keep_alive_task is None:
            self._close_unless_received(HEADERS_SECONDS)

    def shutdown(self) -> None:
        # The application hears of a shutdown only after its requests have ended, and some would wait for long.
        self.app_state["services"].stop_waiting()
        super().shutdown()
        if self.conn.their_state is h11.SEND_BODY:
            self.transport.close()

    def _unsupported_upgrade_warning(self) -> None:
        """An offer to upgrade is ordinary, and may be ignored."""

    def _close_unless_received(self, seconds: float) -> None:
        self._deadline = self.loop.call_later(seconds, self._on_deadline, seconds)

    def _on_deadline(self, waited: float) -> None:
        if waited == HEADERS_SECONDS and self.conn.their_state is h11.SEND_BODY:
            self._close_unless_received(BODY_SECONDS - HEADERS_SECONDS)
        else:
            self.transport.abort()

    def _lift_deadline(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
