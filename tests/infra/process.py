"""One process's services, for tests that call them directly."""

from domain.room import commands as c
from infra.application.logs.submissions import Submission
from infra.application.rooms.queries import RoomQueries
from infra.application.rooms.seeded_commands import DrawDice
from infra.keys.idempotency import IdempotencyKey
from infra.store.kinds import ROOM

ADDRESS = "192.0.2.1"


class Process:
    def __init__(self, services):
        self.services = services
        self.commands, self.logs = services.room_commands, services.logs
        self.cache, self.hub = self.logs.cache, self.logs.hub

    async def open(self, *, key=None, **settings):
        """Start a game for two. Return its code and its host token."""
        command = c.OpenRoom(
            settings=c.SettingsPatch(settings), players=("Mei", "Ming"), start=True
        )
        key = key and IdempotencyKey.of(key, None, b"")
        self.commands.charge_opening(ADDRESS)
        outcome = await self.commands.open(Submission(command, None, key, ADDRESS))
        return outcome.after.code, outcome.token

    async def submit(self, code, command, *, token=None, key=None):
        key = key and IdempotencyKey.of(key, token, repr(command).encode())
        live = await self.logs.find(ROOM, code, ADDRESS)
        await self.commands.charge(live, token, ADDRESS)
        return await self.commands.submit(live, Submission(command, token, key, ADDRESS))

    async def roll(self, code, *, turn=None, **options):
        return await self.submit(code, DrawDice(turn=turn), **options)

    async def log(self, code):
        room = await RoomQueries.of(self.logs, code, ADDRESS)
        return (await room.entries(after=0, limit=1000)).lines


def lines_of(outcome):
    return [record.line for record in outcome.records]
