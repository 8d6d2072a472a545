import asyncio
from contextlib import suppress

from infra.news.payloads import CHANNEL
from infra.news.postgres_listener import Listener
from infra.postgres.database import Database


async def test_a_listener_stops_if_it_is_cancelled_just_as_its_echo_arrives(migrated):
    class SlowToEcho(Database):
        """Holds the echo back until the listener is waiting for it."""

        async def read(self, statement):
            self.sending = asyncio.create_task(super().read(statement))

    async def went_on_listening():
        raise AssertionError("The cancellation was lost.")

    database = SlowToEcho(migrated)
    listener = Listener(
        migrated, database, {CHANNEL: lambda _: running.cancel()}, on_connect=went_on_listening
    )
    running = asyncio.create_task(listener.run())
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        await database.sending
        await database.close()

    assert running.cancelled()
