"""Commands on players and their seats."""

from typing import Annotated

from msgspec import Meta

from api.v1.commands.bodies import Body, read_field
from api.v1.commands.routing import CommandRoutes
from domain.room import commands as c
from domain.room.events import PlayerId, SeatStatus
from domain.text import clean_name

route = CommandRoutes("Seats")

# For the document only: `clean_name` does the checking, with a clearer message.
_NOT_EMPTY = Meta(extra_json_schema={"minLength": 1})


class JoinBody(Body, frozen=True):
    """`claim` issues the seat's token. It defaults to true only for a caller with no token."""

    name: Annotated[str, _NOT_EMPTY]
    """1 to 40 characters once trimmed, in any script, and not already at the table."""
    claim: bool | None = None
    """Whether to issue the seat's token."""


@route("POST", "/players", "name_taken", "room_full")
def join(body: JoinBody) -> c.Join:
    """Add a player. They take the last seat, at any stage of the game."""
    return c.Join(read_field(clean_name, body.name, "/name"), body.claim)


class PlayerBody(Body, frozen=True):
    """A player's new name or status."""

    name: Annotated[str | None, _NOT_EMPTY] = None
    """1 to 40 characters once trimmed, in any script, and not already at the table."""
    status: SeatStatus | None = None
    """Step away, or come back."""


@route("PATCH", "/players/{player}", "player_not_found", "name_taken")
def change_player(body: PlayerBody, player: str) -> c.ChangePlayer:
    """Rename a player, or mark them away or back. The turn passes over those who are away."""
    name = None if body.name is None else read_field(clean_name, body.name, "/name")
    return c.ChangePlayer(player, name, body.status)


@route("DELETE", "/players/{player}", "player_not_found")
def leave(body: Body, player: str) -> c.Leave:
    """Leave, or remove a player. Their prizes and their claim to the title stand."""
    return c.Leave(player)


@route("POST", "/players/{player}/claim", "player_not_found", "seat_claimed")
def claim_seat(body: Body, player: str) -> c.ClaimSeat:
    """Claim a seat. The reply's `token` acts for that player."""
    return c.ClaimSeat(player)


@route("DELETE", "/players/{player}/claim", "player_not_found")
def release_seat(body: Body, player: str) -> c.ReleaseSeat:
    """Release a seat. Its token is revoked, so that another phone can claim it."""
    return c.ReleaseSeat(player)


class OrderBody(Body, frozen=True):
    """Everyone who hasn't left, in the new seat order."""

    players: tuple[PlayerId, ...]
    """Player ids, each once."""


@route("PUT", "/order")
def reorder(body: OrderBody) -> c.Reorder:
    """Reorder the seats. The turn stays with its holder."""
    return c.Reorder(body.players)
