"""Commands on a room as a whole."""

from api.v1.commands.bodies import Body
from api.v1.commands.routing import CommandRoutes
from api.v1.commands.settings import SettingsBody, read_settings
from domain.room import commands as c

route = CommandRoutes("Rooms")


@route("PATCH", "", "stock_conflict")
def change_settings(body: SettingsBody) -> c.ChangeSettings:
    """Change the settings. Rules change only in the lobby, and counts only until the game ends."""
    return c.ChangeSettings(read_settings(body))


@route("DELETE", "")
def delete_room(body: Body) -> c.DeleteRoom:
    """Delete the room. The operator can still read its log until it would have expired."""
    return c.DeleteRoom()
