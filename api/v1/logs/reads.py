"""Reading any log: its state, and a page of its entries."""

from collections.abc import Callable
from typing import Any, TypeVar

from litestar import Response
from msgspec import Raw

from api.http.parameters import IfNoneMatch
from api.v1.logs.parameters import NOW, After, Limit, Wait
from infra.application.logs.queries import LogQueries
from infra.live.live_log import StateWithMetadata

V = TypeVar("V")


def with_etag(
    state: StateWithMetadata[Any],
    view: Callable[[StateWithMetadata[Any]], V],
    known: IfNoneMatch | None,
) -> Response[V | None]:
    etag = f'"{state.state.hash}"'
    headers = {"cache-control": "private, no-cache", "etag": etag}
    if known and known.matches(etag):
        return Response(None, status_code=304, headers=headers)
    return Response(view(state), headers=headers)


async def read_page(
    log: LogQueries[Any],
    after: After | None,
    limit: int | None,
    wait: int | None,
    known_hash: str | None,
) -> tuple[list[Raw], int, int]:
    """Return the entries, the next page's `after`, and the log's version."""
    cursor = After.cursor(after, log.state)
    page = await log.entries(
        after=cursor,
        limit=limit or Limit.default,
        wait=wait or Wait.default,
        known_hash=None if after == NOW else known_hash or None,
    )
    return list(map(Raw, page.lines)), cursor + len(page.lines), page.version
