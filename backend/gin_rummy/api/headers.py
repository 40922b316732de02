"""The security headers."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
_NOT_STORED = (b"cache-control", b"no-store")
_HTTPS_ONLY = (b"strict-transport-security", b"max-age=31536000")


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers_for(scope)]
            await send(message)

        await self._app(scope, receive, send_with_headers)


def _headers_for(scope: Scope) -> list[tuple[bytes, bytes]]:
    headers, path = [_NO_SNIFFING], scope["path"]
    # Scripts and style sheets obey the policy of the page that loads them, and there are a hundred of them.
    if path.startswith(("/js/", "/css/")):
        return headers
    headers += _FOR_DOCUMENTS
    if path.startswith(("/api/", "/healthz")):
        headers.append(_NOT_STORED)
    if scope["scheme"] == "https":
        headers.append(_HTTPS_ONLY)
    return headers
