"""The part of the state that every kind of log has."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.log.actors import HOST, Actor
from domain.log.entries import BaseEntry
from domain.log.holders import (
    Helper,
    HelperAdded,
    HelperRemoved,
    HelperRenamed,
    HolderEvent,
    IssuedToken,
    Origin,
)


class LogState(Struct, frozen=True, kw_only=True):
    id: str
    version: int
    hash: str
    revision: int
    created_at: str
    changed_at: str
    host_token: Origin
    helpers: tuple[Helper, ...] = ()
    helpers_ever_added: int = 0

    def helper(self, helper_id: str) -> Helper | None:
        return next((helper for helper in self.helpers if helper.id == helper_id), None)

    def issued_token(self, holder: Actor) -> IssuedToken | None:
        if holder == HOST:
            return "host", self.host_token
        return ("helper", helper.token) if (helper := self.helper(holder)) else None

    def with_holders_changed(self, event: HolderEvent, entry: BaseEntry) -> Self:
        origin = Origin(entry.at, self.hash)
        match event:
            case HelperAdded(helper, role, label, for_banquet):
                helpers = (
                    *self.helpers,
                    Helper(helper, role, label, origin, entry.actor, for_banquet),
                )
                return replace(
                    self, helpers=helpers, helpers_ever_added=self.helpers_ever_added + 1
                )
            case HelperRemoved(helper):
                return replace(self, helpers=tuple(x for x in self.helpers if x.id != helper))
            case HelperRenamed(helper, label):
                renamed = (replace(x, label=label) if x.id == helper else x for x in self.helpers)
                return replace(self, helpers=tuple(renamed))
        return replace(self, host_token=origin)
