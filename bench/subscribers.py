"""Open streams. While the clock runs they only note what came and when; it is read later."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Final, NamedTuple

from bench.crowd import together
from bench.result import Spoiled
from bench.wire import PATIENCE, Wire, dial, request

_DIALLERS: Final = 100
_LULL: Final = 0.05


class Frame(NamedTuple):
    arrived: float
    event: bytes | None
    data: list[bytes]


class Subscriber(Wire):
    def __init__(self) -> None:
        super().__init__()
        self.unread: list[tuple[float, bytes]] = []
        self._partial = b""
        self._frames: list[Frame] = []
        self._answered = asyncio.Event()

    async def follow(self, path: str, headers: str = "") -> None:
        self._transport.write(
            request("GET", path, headers="accept: text/event-stream\r\n" + headers)
        )
        try:
            async with asyncio.timeout(PATIENCE):
                await self._answered.wait()
        except TimeoutError:
            raise Spoiled(f"GET {path} had no reply in {PATIENCE:.0f} s.") from None
        if (status := self._parser.get_status_code()) != 200:
            raise Spoiled(f"GET {path} got a {status}.")

    def frames(self, event: bytes | None = None) -> list[Frame]:
        """Those of one kind so far. With no `event`, the ones that carry entries."""
        for arrived, chunk in self.unread:
            *blocks, self._partial = (self._partial + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
            self._frames += [_read_frame(arrived, block) for block in blocks]
        self.unread.clear()
        return [frame for frame in self._frames if frame.event == event and frame.data]

    def lines(self) -> list[bytes]:
        return [line for frame in self.frames() for line in frame.data]

    def forget(self) -> None:
        self._frames.clear()

    def on_headers_complete(self) -> None:
        self._answered.set()

    def on_body(self, chunk: bytes) -> None:
        self.unread.append((time.perf_counter(), chunk))

    def on_message_complete(self) -> None:
        self.close()

    @property
    def listening(self) -> bool:
        return not self._transport.is_closing()


@asynccontextmanager
async def subscribed(streams: Iterable[tuple[int, str]]) -> AsyncIterator[list[Subscriber]]:
    """Follow each port and path, in order. A stream that ends early spoils the measure."""
    waiting = enumerate(streams)
    dialled: dict[int, Subscriber] = {}

    async def keep_dialling() -> None:
        for place, (port, path) in waiting:
            dialled[place] = await dial(port, Subscriber)
            await dialled[place].follow(path)

    try:
        await together(keep_dialling() for _ in range(_DIALLERS))
        yield [dialled[place] for place in sorted(dialled)]
        if ended := sum(not subscriber.listening for subscriber in dialled.values()):
            raise Spoiled(f"The server ended {ended:,} streams.")
    finally:
        for subscriber in dialled.values():
            subscriber.close()


async def lull(subscribers: Sequence[Subscriber]) -> None:
    """Wait until nothing is arriving, so that reading what came can't delay the rest."""
    before = None
    while (heard := sum([len(subscriber.unread) for subscriber in subscribers])) != before:
        before = heard
        await asyncio.sleep(_LULL)


def _read_frame(arrived: float, block: bytes) -> Frame:
    fields = [line.partition(b": ") for line in block.split(b"\n")]
    event = next((value for name, _, value in fields if name == b"event"), None)
    return Frame(arrived, event, [value for name, _, value in fields if name == b"data"])
