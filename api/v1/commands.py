"""The routes that change a room. Each only turns a request into a command; the domain decides."""

from litestar import post
from litestar.types import ASGIApp

from api.http.call import Call
from api.http.json_body import decode_body
from api.v1 import bodies as b
from api.v1.bodies import read_field, read_text
from api.v1.command_route import command_route, counted, reply
from domain.refusals import Refusal, invalid
from domain.room import commands as c
from domain.rules.dice import parse_dice
from domain.text import clean_name
from infra import rate_limits
from infra.application.commands import DrawDice


@post("/rooms", body=b.OpenRoomBody)
async def open_room(request: Call) -> ASGIApp:
    """Open a room. The reply's `token` is the host's: keep it, as it isn't shown again."""

    def command(room_id: str, commitment: str) -> c.OpenRoom:
        body = decode_body(raw, b.OpenRoomBody)
        players = tuple(
            read_field(clean_name, name, f"/players/{seat}")
            for seat, name in enumerate(body.players or ())
        )
        return c.OpenRoom(room_id, commitment, body.to_patch(), players, bool(body.start))

    with counted("open_room"):
        raw = await request.limited_body()
        request.services.limits.charge_address(rate_limits.OPENINGS, request.address)
        if request.token is not None:
            raise Refusal("token_invalid", "A token belongs to one room. Open a room without one.")
        outcome = await request.services.rooms.open(command, request.retry(None, raw))
    request.scope["state"]["room_id"] = outcome.state.id
    return reply(
        "open_room", outcome, 201, (b"location", b"/v1/rooms/" + outcome.live.code.encode())
    )


@command_route("PATCH", "")
def change_settings(body: b.SettingsBody) -> c.Command:
    """Change the settings. Rules change only in the lobby, and counts only until the game ends."""
    return c.ChangeSettings(body.to_patch())


@command_route("DELETE", "")
def delete_room(body: b.Body) -> c.Command:
    """Delete the room. The operator can still read its log until it would have expired."""
    return c.DeleteRoom()


@command_route("POST", "/players")
def join(body: b.JoinBody) -> c.Command:
    """Add a player. They take the last seat, at any stage of the game."""
    return c.Join(read_field(clean_name, body.name, "/name"), body.claim)


@command_route("PATCH", "/players/{player}")
def change_player(body: b.PlayerBody, player: str) -> c.Command:
    """Rename a player, or mark them away or back. The turn passes over those who are away."""
    name = None if body.name is None else read_field(clean_name, body.name, "/name")
    return c.ChangePlayer(player, name, body.status)


@command_route("DELETE", "/players/{player}")
def leave(body: b.Body, player: str) -> c.Command:
    """Leave, or remove a player. Their prizes and their claim to the title stand."""
    return c.Leave(player)


@command_route("POST", "/players/{player}/claim")
def claim_seat(body: b.Body, player: str) -> c.Command:
    """Claim a seat. The reply's `token` acts for that player."""
    return c.ClaimSeat(player)


@command_route("DELETE", "/players/{player}/claim")
def release_seat(body: b.Body, player: str) -> c.Command:
    """Release a seat. Its token is revoked, so that another phone can claim it."""
    return c.ReleaseSeat(player)


@command_route("PUT", "/order")
def reorder(body: b.OrderBody) -> c.Command:
    """Reorder the seats. The turn stays with its holder."""
    return c.Reorder(body.players)


@command_route("POST", "/start")
def start(body: b.Body) -> c.Command:
    """Start the game. The first active seat gets the turn."""
    return c.Start()


@command_route("POST", "/rolls")
def roll(body: b.RollBody) -> c.Command | DrawDice:
    """Throw the dice. Send `turn`, and two phones tapping at once make one roll."""
    if body.dice is None:
        return DrawDice(body.entropy or "", player=body.player, turn=body.turn)
    if body.entropy:
        raise invalid(
            "/entropy", "Send dice from a real bowl or entropy for online ones, not both."
        )
    dice = read_field(parse_dice, body.dice, "/dice") if isinstance(body.dice, str) else body.dice
    return c.RollReal(dice, player=body.player, turn=body.turn)


@command_route("POST", "/voids")
def void(body: b.VoidBody) -> c.Command:
    """Void a throw. A die left the bowl, or landed tilted or stacked, and the turn is lost."""
    return c.Void(read_text(body.note, "/note"), player=body.player, turn=body.turn)


@command_route("POST", "/skips")
def skip(body: b.TurnBody) -> c.Command:
    """Skip a turn. It passes on without a throw."""
    return c.Skip(player=body.player, turn=body.turn)


@command_route("POST", "/undo")
def undo(body: b.UndoBody) -> c.Command:
    """Undo the last throw. Its prizes, the title and the turn go back; its entry stays."""
    return c.Undo(body.throw_seq, read_text(body.note, "/note"))


@command_route("POST", "/gifts")
def give(body: b.GiftBody) -> c.Command:
    """Record a gift. It changes what two players hold, and not what they won."""
    note = read_text(body.note, "/note")
    return c.Give(body.giver, body.receiver, body.prize, body.count or 1, note)


@command_route("POST", "/end")
def end(body: b.Body) -> c.Command:
    """End the game early. The top prizes go to the contenders as usual."""
    return c.End()


@command_route("POST", "/resume")
def resume(body: b.Body) -> c.Command:
    """Resume the game. This takes back an early end, a sweep, or an end with no champion."""
    return c.Resume()


@command_route("POST", "/rematch")
def rematch(body: b.Body) -> c.Command:
    """Open a rematch. The room returns to its lobby with the same code, seats and tokens."""
    return c.Rematch()


@command_route("POST", "/host-token")
def replace_host_token(body: b.Body) -> c.Command:
    """Replace the host token. The old one is revoked, and the reply's `token` is the new one."""
    return c.ReplaceHostToken()


HANDLERS = [
    open_room,
    change_settings,
    delete_room,
    join,
    change_player,
    leave,
    claim_seat,
    release_seat,
    reorder,
    start,
    roll,
    void,
    skip,
    undo,
    give,
    end,
    resume,
    rematch,
    replace_host_token,
]
