"""One process's services, for tests that call them directly."""

from domain.room import commands as c
from infra.application.room_queries import RoomQueries
from infra.application.submissions import DrawDice, IdempotencyKey, Submission
from infra.store.kinds import ROOM

ADDRESS = "192.0.2.1"


class Process:
    def __init__(self, services):
        self.services = services
        self.commands, self.queries = services.commands, services.queries
        self.cache, self.hub = self.queries.cache, self.queries.hub

    async def open(self, *, key=None, **settings):
        """Start a game for two. Return its code and its host token."""

        def command(room_id, commitment):
            return c.OpenRoom(room_id, commitment, c.SettingsPatch(settings), ("Mei", "Ming"), True)

        outcome = await self.commands.open(
            command, key and IdempotencyKey.of(key, None, b""), ADDRESS
        )
        return outcome.snapshot.code, outcome.token

    async def submit(self, code, command, *, token=None, key=None):
        key = key and IdempotencyKey.of(key, token, repr(command).encode())
        live = await self.queries.find(ROOM, code, ADDRESS)
        return await self.commands.submit(live, Submission(lambda: command, token, key, ADDRESS))

    async def roll(self, code, *, turn=None, **options):
        return await self.submit(code, DrawDice(turn=turn), **options)

    async def log(self, code):
        room = await RoomQueries.of(self.queries, code, ADDRESS)
        return (await room.entries(after=0, limit=1000)).lines


def lines_of(outcome):
    return [record.line for record in outcome.records]
