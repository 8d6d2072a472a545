"""Reading any log in words."""

from collections.abc import Callable
from typing import Any

from litestar import Response

from api.http.parameters import malformed
from api.http.request import ApiRequest, language_of
from api.v1.logs.parameters import NOW, After, Limit, SeqOrNow
from domain.messages import say
from infra.application.logs.queries import LogQueries
from infra.application.logs.story import Query, Stories, StoryPage


class Before(SeqOrNow):
    """Read backwards: the last page before this `seq`, or with `now` the end of the story."""

    name = "before"


class StoryLimit(Limit):
    """The most lines to return, unless one command alone has more."""


async def read_story(
    request: ApiRequest,
    stories: Stories,
    log: LogQueries[Any],
    after: After | None,
    before: Before | None,
    limit: StoryLimit | None,
    wait: int | None,
    span: Callable[[], tuple[int, int]] | None = None,
) -> Response[StoryPage]:
    """`span` gives the versions between which to read, if that isn't the whole log."""
    if after is not None and before is not None:
        raise malformed(say("Give after or before, and not both."))
    cursor = max(After.cursor(after, log.state), span()[0] if span else 0)
    log.keep_recent_states()
    if wait and before is None and cursor == log.state.version:
        await log.wait_for_entries(wait)
    log.require_within_log(cursor)
    start, end = span() if span else (0, log.state.version)
    query = Query(start, end, limit or Limit.default, cursor, end + 1 if before == NOW else before)
    language = language_of(request.scope)
    page = await stories.page(log, language, query)
    return Response(page, headers={"content-language": language.tag})
