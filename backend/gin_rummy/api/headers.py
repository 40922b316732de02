"""What HTTP asks of every route: security and CORS headers, compression, and HEAD."""

import re

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ROUTES = ("/api/", "/healthz", "/openapi.json")
# Starlette takes any mention of gzip for a yes.
_GZIP_ACCEPTED = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_FOR_DOCUMENTS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"no-referrer"),
]
# Any origin may call. That is safe: a request is signed by its token, and `*` never covers one with a cookie.
_FOR_ANY_ORIGIN = [(b"access-control-allow-origin", b"*"), (b"access-control-expose-headers", b"Retry-After")]
_NOT_STORED = (b"cache-control", b"no-store")
_SCRIPTS_AND_STYLES = "/assets/"


class Negotiation:
    """Compresses replies and answers HEAD, for the routes and /docs. The page's files come compressed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._with_gzip = GZipMiddleware(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope.get("path", "").startswith((*_ROUTES, "/docs")):
            if _GZIP_ACCEPTED.search(Headers(scope=scope).get("accept-encoding", "")):
                app = self._with_gzip
            if scope["method"] == "HEAD":
                # The server leaves out the body.
                scope = {**scope, "method": "GET"}
        await app(scope, receive, send)


class SecurityHeaders:
    """With those of CORS, which are the same for every origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._cors = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
            allow_headers=["*"],
            max_age=86400,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers_for(scope)]
            await send(message)

        app = self._cors if scope.get("method") == "OPTIONS" else self._app
        await app(scope, receive, send_with_headers)


def _headers_for(scope: Scope) -> list[tuple[bytes, bytes]]:
    headers, path = [_NO_SNIFFING], scope["path"]
    # Scripts and style sheets obey the policy of the page that loads them, and there are a hundred of them.
    if path.startswith(_SCRIPTS_AND_STYLES):
        return headers
    headers += _FOR_DOCUMENTS
    if path.startswith(_ROUTES) and scope["method"] != "OPTIONS":
        headers += _FOR_ANY_ORIGIN
    if path.startswith(("/api/", "/healthz")):
        headers.append(_NOT_STORED)
    return headers
