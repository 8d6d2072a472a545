"""Receives from the bus the news of the logs that this process is watching, and of no others."""

import asyncio
import random
import secrets
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from typing import Final, NoReturn

from redis.asyncio.client import PubSub

from infra.news.bus_client import BUS_FAULTS, TIMEOUT
from infra.news.bus_publisher import Publisher
from infra.news.payloads import CHANNEL, THIS_PROCESS, News, read_payload
from infra.news.postgres_listener import PING_INTERVAL, ListenerStatus
from infra.postgres.connector import explain

# Long polls come and go, and it is cheaper to stay subscribed between them.
_UNSUBSCRIBE_INTERVAL: Final = 2.0


class BusListener:
    def __init__(
        self,
        publisher: Publisher,
        watched: Set[str],
        on_changed: Mapping[str, Callable[[list[News]], None]],
    ) -> None:
        """`watched` is a live view of log ids. `on_changed` has a function for each topic."""
        self.status = ListenerStatus("bus")
        self._publisher = publisher
        self._client = publisher.client
        self._watched = watched
        self._on_changed = on_changed
        self._watched_has_grown = asyncio.Event()
        self._echo_id = secrets.token_hex(8)  # in place of a log's id, so nobody else subscribes
        self._echoed = asyncio.Event()

    def note_new_watch(self) -> None:
        self._watched_has_grown.set()

    async def run(self) -> NoReturn:
        while True:
            try:
                await self._listen()
            except* BUS_FAULTS as faults:
                self.status.lost(explain(self._publisher.last_fault or faults.exceptions[0]))
            await asyncio.sleep(random.uniform(0.2, 0.6))

    async def _listen(self) -> None:
        """Listen until a connection fails."""
        pubsub = self._client.pubsub()
        try:
            self._echoed.clear()
            async with asyncio.timeout(TIMEOUT):
                await pubsub.subscribe(self._client.channel(CHANNEL, self._echo_id))
            async with asyncio.TaskGroup() as group:
                group.create_task(self._receive(pubsub))
                group.create_task(self._update_subscriptions(pubsub))
                group.create_task(self._check_echoes())
        finally:
            with suppress(*BUS_FAULTS):
                await pubsub.aclose()

    async def _receive(self, pubsub: PubSub) -> None:
        async for message in pubsub.listen():
            topic, _, log_id = message["channel"].decode().split(":")
            if log_id == self._echo_id:
                self._echoed.set()
            elif message["type"] == "message":
                self._on_changed[topic](read_payload(message["data"].decode("ascii", "replace")))
            elif message["type"] == "subscribe":
                # Whatever was published before this subscription took effect has been missed.
                self._on_changed[topic]([News(log_id)])

    async def _update_subscriptions(self, pubsub: PubSub) -> NoReturn:
        subscribed: set[str] = set()
        while True:
            self._watched_has_grown.clear()
            added, removed = self._watched - subscribed, subscribed.difference(self._watched)
            subscribed = set(self._watched)
            if added:
                await pubsub.subscribe(*self._channels(added))
            if removed:
                await pubsub.unsubscribe(*self._channels(removed))
            with suppress(TimeoutError):
                async with asyncio.timeout(_UNSUBSCRIBE_INTERVAL):
                    await self._watched_has_grown.wait()

    async def _check_echoes(self) -> NoReturn:
        """Publish to ourselves, which tests both connections and the right to use them."""
        async with asyncio.timeout(TIMEOUT):
            await self._echoed.wait()  # the subscription's confirmation
        while True:
            self._echoed.clear()
            self._publisher.publish(CHANNEL, THIS_PROCESS, [News(self._echo_id)])
            async with asyncio.timeout(TIMEOUT):
                await self._echoed.wait()
            self.status.up()
            await asyncio.sleep(PING_INTERVAL)

    def _channels(self, log_ids: Iterable[str]) -> list[str]:
        return [self._client.channel(t, x) for x in log_ids for t in self._on_changed]
