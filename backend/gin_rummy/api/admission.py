"""Admits the API's requests: one at a time for each sender, and only a few with large bodies."""

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gin_rummy.api.dependencies import address_of, caller_in
from gin_rummy.api.problems import RETRY_SECONDS, MissingToken, problem_response
from gin_rummy.play.errors import Busy
from gin_rummy.play.turns import Turns, end_turn
from gin_rummy.wire.problems import Code

LARGE_BYTES = 256 * 1024
LARGE_EACH, LARGE_TOTAL = 2, 8
"""How many large bodies may be in memory: requests until they are answered, and replies until they are read."""


class Admission:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turns = Turns()
        self._large: list[str] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith(("/api/", "/openapi.json")):
            await self._app(scope, receive, send)
            return
        exchange = _Exchange(scope, receive, send, self._large)
        try:
            async with self._turns.of(exchange.sender):
                await self._app(scope, exchange.receive, exchange.send)
        except Busy as error:
            await exchange.refuse(error)
        finally:
            if exchange.is_large:
                self._large.remove(exchange.sender)


class _Exchange:
    """A request and its reply. Once either proves large, the sender is added to `large`, or else refused."""

    def __init__(self, scope: Scope, receive: Receive, send: Send, large: list[str]) -> None:
        self._scope, self._receive, self._send, self._large = scope, receive, send, large
        self.sender = _sender_of(Request(scope))
        self._received_bytes = 0
        self.is_large = self._is_refused = False

    async def receive(self) -> Message:
        message = await self._receive()
        if body := message.get("body"):
            self._received_bytes += len(body)
            self._admit(self._received_bytes)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            end_turn()
            try:
                self._admit(int(dict(message["headers"]).get(b"content-length", 0)))
            except Busy as error:
                await self.refuse(error)
        if self._is_refused:
            return
        if len(message.get("body", b"")) > LARGE_BYTES and not message.get("more_body"):
            # The server takes the empty last part only once the client has read the rest.
            await self._send({**message, "more_body": True})
            message = {"type": "http.response.body"}
        await self._send(message)

    async def refuse(self, error: Busy) -> None:
        self._is_refused = True
        refusal = problem_response(Code.RATE_LIMITED, str(error), {"Retry-After": str(RETRY_SECONDS)})
        await refusal(self._scope, self._receive, self._send)

    def _admit(self, size: int) -> None:
        if size <= LARGE_BYTES or self.is_large:
            return
        if self._large.count(self.sender) >= LARGE_EACH:
            raise Busy(f"You have {LARGE_EACH} large transfers under way, which is the most. Try again shortly.")
        if len(self._large) >= LARGE_TOTAL:
            raise Busy(f"The server has {LARGE_TOTAL} large transfers under way, which is the most. Try again shortly.")
        self._large.append(self.sender)
        self.is_large = True


def _sender_of(request: Request) -> str:
    try:
        return caller_in(request)
    except MissingToken:
        return address_of(request)
