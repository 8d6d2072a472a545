"""A callback on SIGINT or SIGTERM, run before the server waits for open requests to finish."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any


def on_stop_signal(callback: Callable[[], None]) -> None:
    """A shutdown hook is too late: it runs after requests finish, and streams never do."""
    loop = asyncio.get_running_loop()

    def handle(previous_handler: Any, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(previous_handler):
            previous_handler(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))

    # A worker whose supervisor was killed would otherwise keep the port for ever.
    if supervisor := multiprocessing.parent_process():

        def follow_supervisor() -> None:
            loop.remove_reader(supervisor.sentinel)
            signal.raise_signal(signal.SIGTERM)

        loop.add_reader(supervisor.sentinel, follow_supervisor)
