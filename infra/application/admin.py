"""What an operator can do to rooms, including deleted and expired ones that are still stored."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple
from uuid import UUID

from domain.refusals import Refusal
from domain.room.commands import Command, ReplaceHostToken
from infra.application.commands import RoomCommands
from infra.application.submissions import Submission
from infra.errors import SetupError
from infra.keys.keyring import Keyring
from infra.live.log_cache import LogCache
from infra.store.admin import AdminStore, StoredRoom
from infra.store.kinds import ROOM

__all__ = ["Admin", "StoredLog", "StoredRoom"]

_NO_SUCH_ROOM: Final = "There is no such room in the database. It may have expired, or been erased."


class StoredLog(NamedTuple):
    room: StoredRoom
    lines: list[bytes]
    public_keys: list[str]


class Admin:
    """A room is named by its code or its id. One that isn't stored is a SetupError."""

    def __init__(
        self, store: AdminStore, cache: LogCache, commands: RoomCommands, keyring: Keyring
    ) -> None:
        self._store = store
        self._cache = cache
        self._commands = commands
        self._keyring = keyring

    async def latest(self, limit: int, *, held_only: bool) -> tuple[Sequence[StoredRoom], int]:
        """Return the rooms most recently played in, and how many there are in all."""
        return await self._store.latest(limit, held_only=held_only)

    async def find(self, room: str | UUID) -> StoredRoom:
        return _required(await self._store.find(room))

    async def hold(self, room: str | UUID, period: timedelta | None) -> StoredRoom:
        """Protect a room from the sweep for a period from now. None ends the hold."""
        return _required(await self._store.hold(await self.find(room), period))

    async def erase(self, room: str | UUID) -> StoredRoom:
        await self._store.erase(found := await self.find(room))
        return found

    async def replace_host_token(
        self, room: str | UUID, *, keep_helpers: bool
    ) -> tuple[StoredRoom, str | None]:
        found = await self.find(room)
        if found.state != "live":
            raise SetupError(f"That room is {found.state}, so no token can open it.")
        try:
            live = await self._cache.confirmed(ROOM, found.code)
            submission: Submission[Command] = Submission(
                lambda: ReplaceHostToken(keep_helpers), by="operator"
            )
            return found, (await self._commands.submit(live, submission)).token
        except Refusal as refusal:
            raise SetupError(str(refusal)) from None

    async def read_log(self, room: str | UUID, *, sealed: bool) -> StoredLog | None:
        """Return None if there is no such room. Sealing may create the signing key."""
        found = await self._store.find(room)
        lines = await self._store.log(found) if found else []
        # If the room was swept during the read, its short log must not be reported as unsound.
        if found is None or (len(lines) < found.version and not await self._store.find(room)):
            return None
        if sealed:
            lines.append((await self._keyring.seal(found.id, found.version, found.hash)).line)
        return StoredLog(found, lines, await self._keyring.public_keys())


def _required(room: StoredRoom | None) -> StoredRoom:
    if room is None:
        raise SetupError(_NO_SUCH_ROOM)
    return room
