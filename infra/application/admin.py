"""What an operator can do to rooms and banquets, including deleted and expired ones."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple
from uuid import UUID

from domain.banquet.commands import ReplaceOrganiserToken
from domain.refusals import Refusal
from domain.room.commands import ReplaceHostToken
from infra.application.banquets.relay import Relay
from infra.application.commands import RoomCommands
from infra.application.disputes.findings import StoredHead
from infra.application.submissions import Submission
from infra.errors import SetupError
from infra.keys.keyring import Keyring
from infra.keys.seals import SealedRoom
from infra.live.log_cache import LogCache
from infra.store.admin import AdminStore, StoredRoom
from infra.store.kinds import BANQUET, ROOM

__all__ = ["Admin", "StoredLog", "StoredRoom"]

_NO_SUCH_ROOM: Final = "There is no such room in the database. It may have expired, or been erased."


class StoredLog(NamedTuple):
    """`lines` are laid out as in an export: a banquet's are followed by its rooms'."""

    room: StoredRoom
    lines: list[bytes]
    head: StoredHead


class Admin:
    """A room or a banquet is named by its code or its id. One that isn't stored is a SetupError.

    What is done to a banquet covers its rooms. One of those can be read alone, but not changed.
    """

    def __init__(
        self,
        store: AdminStore,
        cache: LogCache,
        commands: RoomCommands,
        relay: Relay,
        keyring: Keyring,
    ) -> None:
        self._store = store
        self._cache = cache
        self._commands = commands
        self._relay = relay
        self._keyring = keyring

    async def latest(self, limit: int, *, held_only: bool) -> tuple[Sequence[StoredRoom], int]:
        """Return the rooms and banquets most recently played in, and how many there are in all."""
        return await self._store.latest(limit, held_only=held_only)

    async def find_whole(self, room: str | UUID) -> StoredRoom:
        """Refuse one table of a banquet, as the operator may not mean to act on all the others."""
        found = _required(await self._store.find(room))
        if found.banquet:
            raise SetupError(
                "That room is one table of a banquet, and this can only be done to the whole. "
                f"To do it to every table, give the banquet's code: {found.banquet}."
            )
        return found

    async def hold(self, room: str | UUID, period: timedelta) -> StoredRoom:
        """Protect it from the sweep for a period from now. A table is held with its banquet."""
        found = _required(await self._store.find(room))
        if found.banquet:
            found = await self.find_whole(found.banquet)
        return _required(await self._store.hold(found, period))

    async def release(self, room: str | UUID) -> StoredRoom:
        return _required(await self._store.hold(await self.find_whole(room), None))

    async def erase(self, room: str | UUID) -> list[StoredRoom]:
        """Return what was erased: it, and then any rooms that it had."""
        found = await self.find_whole(room)
        erased = await self._store.with_its_rooms(found)
        await self._store.erase(found)
        return erased or [found]

    async def replace_host_token(
        self, room: str | UUID, *, keep_helpers: bool
    ) -> tuple[StoredRoom, str | None]:
        found = await self.find_whole(room)
        if found.state != "live":
            raise SetupError(f"That {found.kind} is {found.state}, so no token can open it.")
        try:
            if found.kind == "banquet":
                replaced, _ = await self._relay.submit(
                    await self._cache.confirmed(BANQUET, found.code),
                    Submission(lambda: ReplaceOrganiserToken(keep_helpers), by="operator"),
                )
                return found, replaced.token
            outcome = await self._commands.submit(
                await self._cache.confirmed(ROOM, found.code),
                Submission(lambda: ReplaceHostToken(keep_helpers), by="operator"),
            )
            return found, outcome.token
        except Refusal as refusal:
            raise SetupError(str(refusal)) from None

    async def read_log(self, room: str | UUID, *, sealed: bool) -> StoredLog | None:
        """Return None if there is no such room. Sealing may create the signing key."""
        found = await self._store.find(room)
        logs = await self._store.with_its_rooms(found) if found else []
        if not logs:
            return None
        found, *rooms = logs
        lines = await self._store.log(found)
        # Into the order of their opening. The log isn't parsed, as it may be damaged.
        text = b"".join(lines) if rooms else b""
        rooms.sort(key=lambda each: text.find(f'"room":"{each.id}"'.encode()))
        for each in rooms:
            lines += await self._store.log(each)
        # If it was swept during the read, its short log must not be reported as unsound.
        if len(lines) < sum(log.version for log in logs) and not await self._store.find(room):
            return None
        own, *heads = (SealedRoom(x.id, x.version, x.hash) for x in (found, *rooms))
        if sealed and found.kind == "banquet":
            lines.append((await self._keyring.seal_banquet(own, heads)).line)
        elif sealed:
            lines.append((await self._keyring.seal(found.id, found.version, found.hash)).line)
        return StoredLog(found, lines, StoredHead(own, heads, await self._keyring.public_keys()))


def _required(room: StoredRoom | None) -> StoredRoom:
    if room is None:
        raise SetupError(_NO_SUCH_ROOM)
    return room
