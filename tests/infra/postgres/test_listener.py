import asyncio
from contextlib import suppress

from infra.postgres.database import Database
from infra.postgres.listener import Listener
from infra.postgres.notifications import CHANNEL


async def test_a_listener_stops_if_it_is_cancelled_just_as_its_echo_arrives(migrated):
    class SlowToEcho(Database):
        """Holds the echo back until the listener is waiting for it."""

        async def execute_with_retry(self, statement):
            self.sending = asyncio.create_task(super().execute_with_retry(statement))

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
