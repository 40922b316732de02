"""Serves the page, whose files the build has compressed, and /docs."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import quote
from wsgiref.headers import Headers

import fastapi_offline
from servestatic import ServeStaticASGI
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import Message, Receive, Scope, Send

_PACKAGE = Path(__file__).parents[1]
_PAGE_IN_WHEEL = _PACKAGE / "static"
# The build puts a hash of the content in these names.
_NEVER_CHANGED = ("/assets/", "/python/")


def page_folder() -> Path:
    """Returns the built page: inside the package in a wheel, and frontend/dist in a checkout."""
    return _PAGE_IN_WHEEL if _PAGE_IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "frontend" / "dist"


class StaticSite:
    """The ASGI app for every path that no route claims. Its redirects are relative, as a proxy may add a path."""

    def __init__(self, folder: Path) -> None:
        self._files = ServeStaticASGI(
            _no_such_file,
            folder,
            # A checkout's page is rebuilt under a running server.
            autorefresh=folder != _PAGE_IN_WHEEL,
            index_file=True,
            max_age=None,
            allow_all_origins=False,
            mimetypes={".webmanifest": "application/manifest+json"},
            add_headers_function=_add_headers,
        )
        self._files.add_files(Path(fastapi_offline.__file__).with_name("static"), "docs")
        # Swagger UI's stock page has inline script, so the page is our own.
        self._files.add_files(Path(__file__).with_name("swagger"), "docs")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        if path == "/docs/":
            return await RedirectResponse("../docs", 308)(scope, receive, send)
        # A file's date says when it was installed, and a name that never changes needs no validator at all.
        unwanted = (b"last-modified", b"etag") if path.startswith(_NEVER_CHANGED) else (b"last-modified",)

        async def send_trimmed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [field for field in message["headers"] if field[0] not in unwanted]
            await send(message)

        await self._files({**scope, "path": "/docs/"} if path == "/docs" else scope, receive, send_trimmed)
        return None


def _add_headers(headers: Headers, path: str, url: str) -> None:
    if url.startswith(_NEVER_CHANGED):
        headers["Cache-Control"] = "max-age=31536000,immutable,no-transform"
    elif Path(path).is_file():
        # `no-transform` asks a CDN to add no script. The tag is by content, as some installers give all files one date.
        headers["Cache-Control"] = "no-cache,no-transform"
        headers["ETag"] = f'W/"{sha256(Path(path).read_bytes()).hexdigest()[:10]}"'
    if url == "/":
        # By this, the service worker tells the game from a sign-in page or another program at its address.
        headers["Gin-Rummy"] = "page"


async def _no_such_file(scope: Scope, receive: Receive, send: Send) -> None:
    path: str = scope["path"]
    if path == "/":
        await PlainTextResponse("The page hasn't been built. Run `make page` in the checkout.", 503)(
            scope, receive, send
        )
    elif path.startswith("/#"):
        # Some mail and chat programs write a link's # as %23.
        await RedirectResponse(f"./{'../' * (path.count('/') - 1)}#{quote(path[2:])}")(scope, receive, send)
    else:
        raise HTTPException(404)
