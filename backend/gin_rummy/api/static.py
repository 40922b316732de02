"""Serves the page and /docs from memory: compressed once, and revalidated by ETag."""

import asyncio
import gzip
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import brotli
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from gin_rummy.api.documentation import docs_files

_SERVICE_WORKER = "/sw.js"
# Brotli's best takes seconds on a file the size of Swagger UI.
_LARGE_BYTES = 100_000
# Spelt out, because Windows lets any installer change the system's own table.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


def page_folder() -> Path:
    """A wheel carries the page inside the package; a checkout has it in frontend/dist."""
    package = Path(__file__).parents[1]
    return package / "static" if (package / "static").is_dir() else package.parents[1] / "frontend" / "dist"


class _File:
    def __init__(self, content: bytes, suffix: str) -> None:
        self.content = content
        self.media_type = _MEDIA_TYPES[suffix]
        self.digest = sha256(content).hexdigest()[:10]

    @cached_property
    def as_gzip(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @cached_property
    def as_brotli(self) -> bytes:
        return bytes(brotli.compress(self.content, quality=11 if len(self.content) < _LARGE_BYTES else 5))

    def response(self, request: Headers) -> Response:
        headers = {"ETag": f'W/"{self.digest}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.digest in request.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        accepted = request.get("accept-encoding", "") if self.media_type != "image/png" else ""
        if "br" in accepted:
            return Response(self.as_brotli, 200, {**headers, "Content-Encoding": "br"}, self.media_type)
        if "gzip" in accepted:
            return Response(self.as_gzip, 200, {**headers, "Content-Encoding": "gzip"}, self.media_type)
        return Response(self.content, 200, headers, self.media_type)


class StaticSite:
    """The ASGI app for every path that no route claims."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: dict[str, tuple[Path, int]] = {}
        self._files: dict[str, _File] = {}
        self._refresh()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(scope)
        await response(scope, receive, send)

    async def _respond(self, scope: Scope) -> Response:
        path = scope["path"]
        if path in ("/", _SERVICE_WORKER):
            # Each visit starts at one of these, so an edit in a checkout shows without a restart.
            await asyncio.to_thread(self._refresh)
        if path in ("/docs/", "/index.html"):
            return RedirectResponse("/docs" if path == "/docs/" else "/", status_code=308)
        if path not in self._files:
            raise HTTPException(404)
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        return await asyncio.to_thread(self._files[path].response, Headers(scope=scope))

    def _refresh(self) -> None:
        page = {self._url(path): path for path in sorted(self._folder.rglob("*")) if _is_served(path)}
        stamps = {url: (path, path.stat().st_mtime_ns) for url, path in (page | docs_files()).items()}
        if stamps == self._stamps:
            return
        files = {url: _File(path.read_bytes(), path.suffix) for url, (path, _) in stamps.items()}
        self._files, self._stamps = files, stamps

    def _url(self, path: Path) -> str:
        return "/" + path.relative_to(self._folder).as_posix().removesuffix("index.html")


def _is_served(path: Path) -> bool:
    return path.suffix in _MEDIA_TYPES and not path.name.startswith(".")
