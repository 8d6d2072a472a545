"""Who holds the tokens that run a room or a banquet: its host and its helpers."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from domain.log.events import Revision1Event, Revision2Event, Revision3Event
from domain.revisions import Since

MAX_HELPERS: Final = 20

Role = Literal["scorer", "cohost"]
"""A `scorer` starts the game, throws for anyone, mends typos and looks after the players' names.
A `cohost` may do all that the host may, but delete the room, replace its token or appoint cohosts.
"""


class Origin(Struct, frozen=True):
    """Where in the log a token or dice seed was issued: an entry's time and the hash before it."""

    at: str
    after: str


IssuedToken = tuple[Literal["host", "helper", "seat"], Origin]


class Helper(Struct, frozen=True):
    id: str
    role: Role
    label: str | None
    token: Origin
    added_by: str
    for_banquet: bool


class HostTokenReplaced(Revision1Event, frozen=True):
    """A new host token was issued, which revokes the old one."""


class HelperAdded(Revision2Event, frozen=True):
    """A token was issued for a scorer or a cohost."""

    helper: str
    role: Role
    label: str | None
    """What the helper is called. Show it as text."""
    for_banquet: Annotated[bool, Since(2)] = False
    """True for the scorer whose token a banquet lists for this table. Otherwise absent."""


class HelperRemoved(Revision2Event, frozen=True):
    """A helper's token was revoked."""

    helper: str


class HelperRenamed(Revision3Event, frozen=True):
    """A room's helper was given a name, or another one. Their token stays as it is."""

    helper: str
    label: str | None
    """What the helper is called now. Show it as text."""


HolderEvent = HostTokenReplaced | HelperAdded | HelperRemoved | HelperRenamed
