"""Serves the page, its assets and the client library, as `frontend/` has built them."""

import gzip
import hashlib
import html
import re
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from litestar import Request, Response, Router, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from api.http.base_path import prefix_links
from api.http.cors import CLIENT_LIBRARY
from api.http.parameters import IfNoneMatch
from api.http.request import ApiRequest, origin_of

STATIC = Path(__file__).parent / "static"

# Not from `mimetypes`, which on some systems gives a script text/plain. Browsers won't run that.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)

HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": POLICY,
    # A room's address holds its code, which is enough to join.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

# The bundler puts the hash of a file's content in its name, so a changed file has a new address.
_HASHED_NAME = re.compile(r"-[A-Z0-9]{8}\.\w+$")
_FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}

# Finds gzip in Accept-Encoding, unless it has q=0, which means that the client refuses it.
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0\.?0*\s*(?:,|$))", re.IGNORECASE)


@dataclass(frozen=True)
class Asset:
    body: bytes
    media_type: str
    extra_headers: dict[str, str] = field(default_factory=dict)
    is_gzipped: bool = False

    @cached_property
    def gzipped(self) -> "Asset":
        """Cached. Litestar's middleware would compress the file again for every request."""
        # mtime=0 leaves out the timestamp, so that every process gives the file the same ETag.
        body = gzip.compress(self.body, mtime=0)
        return Asset(body, self.media_type, self.extra_headers, is_gzipped=True)

    @cached_property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.body).hexdigest()[:32]}"'

    def answer(self, if_none_match: IfNoneMatch | None) -> Response[bytes]:
        headers = HEADERS | self.extra_headers | {"ETag": self.etag}
        if if_none_match and if_none_match.matches(self.etag):
            return Response(b"", status_code=304, headers=headers)
        if self.is_gzipped:
            headers["Content-Encoding"] = "gzip"
        return Response(self.body, media_type=self.media_type, headers=headers)


@cache
def assets(base_path: str) -> dict[str, Asset]:
    """Every file of the page by its path, so that no request ever names a file on disk."""
    return {
        f"/{file.relative_to(STATIC).as_posix()}": _load(file, base_path)
        for file in STATIC.rglob("*")
        if file.suffix in MEDIA_TYPES
    }


def _load(file: Path, base_path: str) -> Asset:
    body = file.read_bytes()
    if file.suffix == ".html":
        body = prefix_links(body, base_path)
    return Asset(
        body, MEDIA_TYPES[file.suffix], _FOR_GOOD if _HASHED_NAME.search(file.name) else {}
    )


def page_for(request: Request[Any, Any, Any]) -> Asset:
    return _page_at(origin_of(request), request.scope["root_path"])


@lru_cache(maxsize=16)
def _page_at(origin: str, base_path: str) -> Asset:
    """Chat apps run no script, and take the picture of a preview only from a whole URL."""
    page = assets(base_path)["/index.html"]
    picture = f'content="{html.escape(origin + base_path)}/assets/'.encode()
    return Asset(page.body.replace(b'content="/assets/', picture), page.media_type)


def _answer(request: ApiRequest, found: Asset | None) -> Response[bytes]:
    if found is None:
        raise NotFoundException
    if _ACCEPTS_GZIP.search(request.header(b"accept-encoding") or ""):
        found = found.gzipped
    return found.answer(request.read(IfNoneMatch))


@route(
    ["/", "/how-to-play", "/what-to-buy", "/verify", "/r/{code:str}", "/b/{code:str}"],
    http_method=["GET", "HEAD"],
)
async def page(request: ApiRequest) -> Response[bytes]:
    return _answer(request, page_for(request))


@route("/assets/{name:path}", http_method=["GET", "HEAD"])
async def asset(request: ApiRequest, name: FromPath[str]) -> Response[bytes]:
    return _answer(request, assets(request.scope["root_path"]).get(f"/assets{name}"))


@route(CLIENT_LIBRARY, http_method=["GET", "HEAD"])
async def client_library(request: ApiRequest) -> Response[bytes]:
    return _answer(request, assets(request.scope["root_path"])[CLIENT_LIBRARY])


web_router = Router(
    "/",
    route_handlers=[page, asset, client_library],
    response_headers={"Vary": "Accept-Encoding"},
    include_in_schema=False,
)
