"""Commands that open, change and delete a room."""

from api.v1.logs.bodies import Body
from api.v1.rooms.bodies import SettingsBody, read_settings
from api.v1.rooms.routing import ROOM_COMMANDS
from api.v1.rooms.seats import PlayersBody, read_players
from domain.room import commands as c

route = ROOM_COMMANDS.tagged("Rooms")


class OpenRoomBody(SettingsBody, frozen=True):
    """A new room's settings, the names to seat in it, and whether to start at once.

    By default the ruleset is `xiamen`, the dice are `online`, and `anyone` may roll.
    """

    players: PlayersBody = None
    """Who to seat, in order: each a name, or a name with more. Their seats are unclaimed."""
    start: bool | None = None
    """Start the game at once, instead of waiting in the lobby."""


@route.opening(
    "The new room, its first entries and the host token.",
    *("name_taken", "ref_taken", "room_full", "no_players", "stock_conflict"),
)
def open_room(body: OpenRoomBody) -> c.OpenRoom:
    """Open a room. The reply's `token` is the host's: keep it, as it isn't shown again.

    Every field is optional. Send no token: each belongs to one room.
    """
    players = read_players(body.players)
    return c.OpenRoom(settings=read_settings(body), players=players, start=bool(body.start))


@route("PATCH", "", "stock_conflict")
def change_settings(body: SettingsBody) -> c.ChangeSettings:
    """Change the settings. Rules change only in the lobby, and counts only until the game ends."""
    return c.ChangeSettings(read_settings(body))


@route("DELETE", "")
def delete_room(body: Body) -> c.DeleteRoom:
    """Delete the room. The operator can still read its log until it would have expired."""
    return c.DeleteRoom()
