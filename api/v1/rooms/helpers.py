"""Commands on who runs the room."""

from api.v1.logs.bodies import Body, read_text
from api.v1.rooms.routing import ROOM_COMMANDS
from domain.log.holders import Role
from domain.room import commands as c

route = ROOM_COMMANDS.tagged("Helpers")


class HelperBody(Body, frozen=True):
    """What a new helper may do, and what to call them."""

    role: Role
    label: str | None = None
    """The helper's name in the room and in its log, up to 120 characters."""


@route("POST", "/helpers", "room_full")
def add_helper(body: HelperBody) -> c.AddHelper:
    """Add a helper. The reply's `token` is theirs. Only the host can add a cohost."""
    return c.AddHelper(body.role, read_text(body.label, "/label"))


class HelperNameBody(Body, frozen=True):
    """What to call a helper."""

    label: str | None
    """Up to 120 characters, or `null` for no name."""


@route("PATCH", "/helpers/{helper}", "helper_not_found")
def rename_helper(body: HelperNameBody, helper: str) -> c.RenameHelper:
    """Name a helper. The story and the review use it, also for what they did before they had one.

    A cohost can't rename another cohost.
    """
    return c.RenameHelper(helper, read_text(body.label, "/label"))


@route("DELETE", "/helpers/{helper}", "helper_not_found")
def remove_helper(body: Body, helper: str) -> c.RemoveHelper:
    """Remove a helper. Their token is revoked, and so are those of any scorers that they added.

    A scorer can only remove themselves, and a cohost can't remove another cohost.
    """
    return c.RemoveHelper(helper)


class HostTokenBody(Body, frozen=True):
    """Whether the helpers stay."""

    keep_helpers: bool | None = None
    """By default, every helper's token is revoked too."""


@route("POST", "/host-token")
def replace_host_token(body: HostTokenBody) -> c.ReplaceHostToken:
    """Replace the host token. The old one is revoked, and the reply's `token` is the new one."""
    return c.ReplaceHostToken(bool(body.keep_helpers))
