"""The largest banquet as its phones use it: arriving, playing, and watching the final."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Any, Final

import msgspec

from bench import phones, servers
from bench.crowd import together
from bench.halls import post
from bench.phones import Phone
from bench.result import Result, Spoiled, percentile
from bench.rig import Rig
from bench.servers import Server
from bench.subscribers import subscribed
from bench.tables import command
from bench.usage import Stopwatch
from bench.wire import Connection, connected, request

_SEATS: Final = 20
_SECONDS_TO_TYPE_A_NAME: Final = 3
_STREAMS: Final = {
    "streams and rolls alone": "after=now&patches=true&presence=true",
    "the page's play": "after=now&patches=true&presence=true&story=true&forecast=true&lang=zh-Hans",
}
_CPU: Final = "server CPU %"
_REFUSED: Final = "429s and 503s"
_ORGANISER: Final = "organiser's refused"


async def evening(rig: Rig, result: Result) -> None:
    """4,000 phones at 200 tables, from one address, on one process with the default limits."""
    for run in range(rig.runs):
        async with rig.cleaning_up():
            server = await servers.bobing(rig, rate_limits="on")
            hall = _Hall(rig, server)
            await hall.open(rig.size(200, quick=5))
            result.record("arriving", await hall.arrive())
            await hall.as_organiser("/start")
            # The order alternates, so that a drift in the machine's speed favours neither.
            for subject in list(_STREAMS)[:: -1 if run % 2 else 1]:
                result.record(subject, await hall.play(_STREAMS[subject]))
            result.record("the final", await hall.watch_the_final())

    result.judge(f"arriving: {_REFUSED}", max(result.samples["arriving"][_REFUSED]), at_most=0)
    result.compare(_CPU, *reversed(_STREAMS), at_most=1.2)
    result.judge(_ORGANISER, max(result.samples["the final"][_ORGANISER]), at_most=0)


class _Hall:
    def __init__(self, rig: Rig, server: Server) -> None:
        self._rig, self._server = rig, server
        self._statuses = Counter[int]()
        self._path = self._token = ""
        self._cards: list[Any] = []
        self._phones: list[Phone] = []

    async def open(self, tables: int) -> None:
        names = [[f"张芳{table}-{seat}" for seat in range(_SEATS)] for table in range(tables)]
        async with connected(self._server.port) as connection:
            reply = await post(connection, "/v1/banquets", tables=[{"players": x} for x in names])
            code, self._token = reply["banquet"]["code"], reply["token"]
            self._path = f"/v1/banquets/{code}"
            await post(connection, f"{self._path}/scorers", self._token)
            listed = await connection.ask(self._organisers_read("/tables"))
        self._cards = msgspec.json.decode(listed.body)["tables"]
        self._phones = [
            Phone(
                self._server.port,
                self._statuses,
                name,
                banquet=code,
                room=card["code"],
                player=f"p{seat}",
            )
            for card, at_table in zip(self._cards, names, strict=True)
            for seat, name in enumerate(at_table, 1)
        ]

    async def as_organiser(self, path: str, **body: object) -> Any:
        async with connected(self._server.port) as connection:
            return await post(connection, self._path + path, self._token, **body)

    async def arrive(self) -> dict[str, float]:
        """Within a minute, each guest scans the poster, finds their table and takes their seat."""
        seconds = self._rig.size(60, quick=4) - _SECONDS_TO_TYPE_A_NAME

        async def arrive(phone: Phone) -> float:
            await asyncio.sleep(random.uniform(0, seconds))
            started = time.perf_counter()
            await phone.visit(phones.POSTER)
            await asyncio.sleep(_SECONDS_TO_TYPE_A_NAME)
            await phone.visit(phones.SEARCH)
            phone.leave()
            await phone.visit(phones.TABLE + phones.SEAT)
            return time.perf_counter() - started - _SECONDS_TO_TYPE_A_NAME

        watch = Stopwatch(self._rig.postgres, self._server.process)
        waits = await together(map(arrive, self._phones))
        watch.stop()
        figures = {"p99 wait, s": percentile(waits, 99), _CPU: watch.shares()[_CPU]}
        return figures | {_REFUSED: self._leave_and_count_refusals(self._phones)}

    async def play(self, query: str) -> dict[str, float]:
        """Each table rolls every 5 s."""
        port, pace = self._server.port, self._rig.size(5, quick=1)
        streams = [
            (port, "/v1/rooms/{room}/stream?{}&as={player}".format(query, **phone.places))
            for phone in self._phones
        ]

        async def keep_rolling(card: Any, connection: Connection, rolls: int) -> None:
            await asyncio.sleep(offset := random.uniform(0, pace))
            for roll in range(rolls, 0, -1):
                await post(connection, f"/v1/rooms/{card['code']}/rolls", card["scorer_token"])
                await asyncio.sleep(pace if roll > 1 else pace - offset)

        async with subscribed(streams), AsyncExitStack() as stack:
            tables = [
                (card, await stack.enter_async_context(connected(port, kept_idle=True)))
                for card in self._cards
            ]
            await together(keep_rolling(*table, 1) for table in tables)  # a warm-up
            watch = Stopwatch(self._rig.postgres, self._server.process)
            await together(keep_rolling(*table, self._rig.size(6, quick=1)) for table in tables)
            watch.stop()
        return {_CPU: watch.shares()[_CPU]}

    async def watch_the_final(self) -> dict[str, float]:
        """1,500 phones open a final of 100 within 20 s, while the organiser throws and reads."""
        await self.as_organiser("/end")
        players = [{"table": card["id"], "player": "p1"} for card in self._cards[:100]]
        final = (await self.as_organiser("/final", players=players))["banquet"]["final"]["code"]
        watchers = random.sample(self._phones, self._rig.size(1500, quick=20))
        seconds = self._rig.size(20, quick=2)

        async def enter(phone: Phone) -> None:
            await asyncio.sleep(random.uniform(0, seconds))
            phone.places["room"] = final
            await phone.visit(phones.FINAL)

        async with connected(self._server.port) as connection, asyncio.TaskGroup() as group:
            await post(connection, f"/v1/rooms/{final}/start", self._token)
            group.create_task(together(map(enter, watchers)))
            statuses = []
            for _ in range(seconds * 3 // 2):
                roll = command(f"/v1/rooms/{final}/rolls", b"{}", self._token)
                for message in (roll, self._organisers_read(""), self._organisers_read("/tables")):
                    statuses.append((await connection.send(message)).status)
                await asyncio.sleep(1)
        return {
            _REFUSED: self._leave_and_count_refusals(watchers),
            _ORGANISER: sum(status != 200 for status in statuses),
            "organiser's requests": len(statuses),
        }

    def _organisers_read(self, path: str) -> bytes:
        return request("GET", self._path + path, headers=f"authorization: Bearer {self._token}\r\n")

    def _leave_and_count_refusals(self, leaving: Sequence[Phone]) -> int:
        for phone in leaving:
            phone.leave()
        statuses = self._statuses.copy()
        self._statuses.clear()
        # A 401 tells a phone in the final that it is no finalist's.
        if unexpected := statuses.keys() - {200, 401, 429, 503}:
            raise Spoiled(f"A phone got a {unexpected.pop()}.")
        return statuses[429] + statuses[503]
