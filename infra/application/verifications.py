"""Checking an export that a caller sends: where the work runs, and what it costs them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from domain.messages import say
from domain.refusals import Refusal
from infra.application.file_queue import FileQueue
from infra.application.logs.finder import LogFinder
from infra.child_process import TooCostly, call_in_child
from infra.exports.account import verification_as_json
from infra.rate_limits import VERIFICATIONS

_MAX_SECONDS: Final = 25
# A usual game is under this, and takes less time to check than a process takes to start.
_SMALL: Final = 256 * 1024


class Verifications:
    def __init__(self, logs: LogFinder) -> None:
        self._logs = logs
        self._queue = FileQueue(logs.limits, VERIFICATIONS)

    async def check(
        self, receive: Callable[[], Awaitable[bytes]], language: str | None, address: str
    ) -> bytes:
        """Return the reply as JSON, with an account if a language is given.

        The file is received only once it has a place in the queue, which so bounds their memory.
        """
        self._logs.limits.charge_address(VERIFICATIONS, address)
        with self._queue.place(address):
            content, keys = await receive(), await self._logs.public_keys(address)
            work: Callable[[], bytes] = partial(verification_as_json, content, keys, language)
            if len(content) > _SMALL:
                work = partial(call_in_child, work, _MAX_SECONDS)
            try:
                return await self._queue.run(address, work)
            except TooCostly:
                detail = say("This file takes too long to check here. Use `bobing verify`.")
                raise Refusal("body_too_large", detail) from None
