"""What an operator can do to rooms and banquets, including deleted and expired ones."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.banquet.commands import ReplaceOrganiserToken
from domain.counts import Statistic
from domain.refusals import Refusal
from domain.room.commands import ReplaceHostToken
from infra.application.banquets.relay import Relay
from infra.application.logs.commands import CommandHandler
from infra.application.logs.finder import LogFinder
from infra.application.logs.submissions import Submission
from infra.application.rooms.commands import RoomCommands
from infra.errors import SetupError
from infra.exports.findings import StoredHead
from infra.keys.seals import SealedHead
from infra.postgres.transaction import Rows
from infra.store.admin import AdminStore, Period
from infra.store.kinds import KindName


class StoredLog(Struct, frozen=True):
    """A room or a banquet."""

    id: str
    code: str
    version: int
    hash: str
    state: Literal["live", "deleted", "expired"]
    expires_at: datetime
    held_until: datetime | None
    title: str | None
    kind: KindName
    banquet: str | None  # the code of a room's banquet, whose expiry and hold the room shares
    opened_at: str | None


class StoredLines(NamedTuple):
    """`lines` are laid out as in an export: a banquet's are followed by its rooms'."""

    log: StoredLog
    lines: list[bytes]
    head: StoredHead


class Admin:
    """A room or a banquet is named by its code or its id. One that isn't stored is a SetupError.

    What is done to a banquet covers its rooms. One of those can be read alone, but not changed.
    """

    def __init__(
        self, store: AdminStore, logs: LogFinder, rooms: RoomCommands, banquets: Relay
    ) -> None:
        self._store = store
        self._logs = logs
        self._rooms = rooms
        self._banquets = banquets

    async def latest(
        self, limit: int, since: str | None, until: str | None, *, held_only: bool
    ) -> tuple[Sequence[StoredLog], int]:
        """Of those opened in a period, return the most recently played, and how many there are."""
        rows, total = await self._store.latest(limit, Period(since, until), held_only=held_only)
        return _stored_logs(rows), total

    async def statistics(self, since: str | None, until: str | None) -> dict[Statistic, int]:
        return await self._store.statistics(Period(since, until))

    async def find_whole(self, reference: str | UUID) -> StoredLog:
        """Refuse one table of a banquet, as the operator may not mean to act on all the others."""
        found = await self._find(reference)
        if found.banquet:
            raise SetupError(
                "That room is one table of a banquet, and this can only be done to the whole. "
                f"To do it to every table, give the banquet's code: {found.banquet}."
            )
        return found

    async def hold(self, reference: str | UUID, period: timedelta) -> StoredLog:
        """Protect it from the sweep for a period from now. A table is held with its banquet."""
        found = await self._find(reference)
        if found.banquet:
            found = await self._find(found.banquet)
        await self._store.hold(found.id, period)
        return await self._find(found.code)

    async def release(self, reference: str | UUID) -> StoredLog:
        await self._store.hold((await self.find_whole(reference)).id, None)
        return await self._find(reference)

    async def erase(self, reference: str | UUID) -> list[StoredLog]:
        """Return what was erased: it, and then any rooms that it had."""
        found = await self.find_whole(reference)
        erased = _stored_logs(await self._store.with_its_rooms(found.id))
        await self._store.erase(found.id)
        return erased or [found]

    async def replace_host_token(
        self, reference: str | UUID, *, keep_helpers: bool
    ) -> tuple[StoredLog, str | None]:
        found = await self.find_whole(reference)
        if found.state != "live":
            raise SetupError(f"That {found.kind} is {found.state}, so no token can open it.")
        is_banquet = found.kind == "banquet"
        handler: CommandHandler[Any] = self._banquets if is_banquet else self._rooms
        command = (ReplaceOrganiserToken if is_banquet else ReplaceHostToken)(keep_helpers)
        try:
            live = await self._logs.cache.confirmed(handler.kind, found.code)
            return found, (await handler.submit(live, Submission(command, by="operator"))).token
        except Refusal as refusal:
            raise SetupError(str(refusal)) from None

    async def read_log(self, reference: str | UUID, *, sealed: bool) -> StoredLines | None:
        """Return None if there is no such log. Sealing may create the signing key."""
        rows, keyring = await self._store.find(reference), self._logs.keyring
        logs = _stored_logs(await self._store.with_its_rooms(rows[0].id)) if rows else []
        if not logs:
            return None
        found, *rooms = logs
        lines = await self._store.lines(found.id, found.version)
        # Into the order of their opening. The log isn't parsed, as it may be damaged.
        text = b"".join(lines) if rooms else b""
        rooms.sort(key=lambda each: text.find(f'"room":"{each.id}"'.encode()))
        for each in rooms:
            lines += await self._store.lines(each.id, each.version)
        # If it was swept during the read, its short log must not be reported as unsound.
        if len(lines) < sum(log.version for log in logs) and not await self._store.find(reference):
            return None
        own, *heads = (SealedHead(x.id, x.version, x.hash) for x in (found, *rooms))
        if sealed and found.kind == "banquet":
            lines.append((await keyring.seal_banquet(own, heads)).line)
        elif sealed:
            lines.append((await keyring.seal(found.id, found.version, found.hash)).line)
        return StoredLines(found, lines, StoredHead(own, heads, await keyring.public_keys()))

    async def _find(self, reference: str | UUID) -> StoredLog:
        if found := _stored_logs(await self._store.find(reference)):
            return found[0]
        raise SetupError(
            "There is no such room in the database. It may have expired, or been erased."
        )


def _stored_logs(rows: Rows) -> list[StoredLog]:
    return [replace(StoredLog(*row), title=_title_in(row.title_entry)) for row in rows]


def _title_in(line: bytes | None) -> str | None:
    """Parse leniently, so that a room with a damaged or newer entry is still listed."""
    with suppress(msgspec.DecodeError, UnicodeError):
        match msgspec.json.decode(line or b""):
            case {"event": {"title": str(title)} | {"settings": {"title": str(title)}}}:
                return title
    return None
