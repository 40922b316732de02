"""Serves the page and /docs: compressed once, and revalidated by ETag."""

import asyncio
import gzip
import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import brotli
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from gin_rummy.api.documentation import docs_files

_REDIRECTS = {"/docs/": "/docs", "/index.html": "/"}
# The build puts a hash of the content in these names.
_NEVER_CHANGED = ("/assets/", "/python/")
# Brotli's best takes seconds on a file the size of Swagger UI.
_LARGE_BYTES = 200_000
# Spelt out, because Windows lets any installer change the system's own table.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
_CODING = re.compile(r"([\w*-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?")


def page_folder() -> Path:
    """A wheel carries the page inside the package; a checkout has it in frontend/dist."""
    package = Path(__file__).parents[1]
    return package / "static" if (package / "static").is_dir() else package.parents[1] / "frontend" / "dist"


def chosen_coding(accept_encoding: str, codings: tuple[str, ...] = ("br", "gzip", "identity")) -> str:
    """The one that the client weighs highest (RFC 9110, 12.5.3), and among equals the smallest."""
    weights = {coding: float(weight or 1) for coding, weight in _CODING.findall(accept_encoding.lower())}
    offered = {coding: weights.get(coding, weights.get("*", 0)) for coding in codings}
    best = max(offered, key=offered.__getitem__)
    return best if offered[best] else "identity"


class _File:
    """Read when first asked for, as most servers never send the largest."""

    def __init__(self, url: str, path: Path) -> None:
        self._path = path
        self._media_type = _MEDIA_TYPES[path.suffix]
        self._caching = "max-age=31536000, immutable" if url.startswith(_NEVER_CHANGED) else "no-cache"

    @cached_property
    def _tag(self) -> str:
        return f'"{sha256(self._path.read_bytes()).hexdigest()[:10]}"'

    @cached_property
    def _as_gzip(self) -> bytes:
        return gzip.compress(self._path.read_bytes(), compresslevel=6, mtime=0)

    @cached_property
    def _as_brotli(self) -> bytes:
        content = self._path.read_bytes()
        return bytes(brotli.compress(content, quality=11 if len(content) < _LARGE_BYTES else 5))

    def response(self, request: Headers) -> Response:
        headers = {"ETag": f"W/{self._tag}", "Cache-Control": self._caching, "Vary": "Accept-Encoding"}
        held = ",".join(request.getlist("if-none-match"))
        if held == "*" or self._tag in held:
            return Response(status_code=304, headers=headers)
        coding = chosen_coding(",".join(request.getlist("accept-encoding")))
        if coding == "identity" or self._media_type == "image/png":
            return Response(self._path.read_bytes(), 200, headers, self._media_type)
        body = self._as_brotli if coding == "br" else self._as_gzip
        return Response(body, 200, {**headers, "Content-Encoding": coding}, self._media_type)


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
        if path in ("/", "/sw.js"):
            # Each visit starts at one of these, so a new build shows without a restart.
            await asyncio.to_thread(self._refresh)
        if path in _REDIRECTS:
            query = scope["query_string"].decode("latin-1")
            return RedirectResponse(_REDIRECTS[path] + (query and f"?{query}"), status_code=308)
        if path == "/" and path not in self._files:
            return PlainTextResponse("The page hasn't been built. Run `make page` in the checkout.", 503)
        if path not in self._files:
            raise HTTPException(404)
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        return await asyncio.to_thread(self._files[path].response, Headers(scope=scope))

    def _refresh(self) -> None:
        page = {self._url(path): path for path in self._folder.rglob("*") if path.suffix in _MEDIA_TYPES}
        stamps = {url: (path, path.stat().st_mtime_ns) for url, path in (page | docs_files()).items()}
        if stamps != self._stamps:
            self._files, self._stamps = {url: _File(url, path) for url, (path, _) in stamps.items()}, stamps

    def _url(self, path: Path) -> str:
        return "/" + path.relative_to(self._folder).as_posix().removesuffix("index.html")
