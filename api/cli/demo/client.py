"""What both demos do: send a request, throw the dice, and print."""

import secrets
import time
from typing import Any, Final

import httpx

from api.cli.terminal import plain, show
from domain.rules.names import HAND_NAMES
from infra.errors import SetupError

# Refusals to ignore: a viewer may throw, end the game or mark everyone away just before our roll.
LOST_RACE: Final = ("stale_turn", "wrong_status", "no_players")
_PAUSE_WHEN_RATE_LIMITED: Final = 1.0


def send(
    server: httpx.Client, method: str, path: str, body: object = None, unless: tuple[str, ...] = ()
) -> Any:
    """Return the reply, or None for a problem listed in `unless`."""
    while True:
        response = server.request(method, path, json=body)
        try:
            reply = response.json()
        except ValueError:
            reply = None
        match reply:
            case {"entries": _} | {"hash": _} | {"tables": _} if response.is_success:
                return reply
            case {"code": "rate_limited"}:
                time.sleep(_PAUSE_WHEN_RATE_LIMITED)
            case {"code": "opening_key_required"}:
                raise SetupError(
                    "That server needs a key. Set BOBING_OPENING_KEYS to one of its own."
                )
            case {"code": code} if code in unless:
                return None
            case {"code": _, "detail": detail}:
                raise SetupError(f"The server refused: {plain(str(detail))}")
            case _:
                raise SetupError(
                    f"{response.url} answered {response.status_code}, and not as Bobing does. "
                    "Check --url."
                )


def throw(
    server: httpx.Client, code: str, turn: int | None = None, unless: tuple[str, ...] = LOST_RACE
) -> Any:
    body = {"turn": turn, "entropy": secrets.token_hex(16)}
    return send(server, "POST", f"/v1/rooms/{code}/rolls", body, unless)


def print_lines(*lines: str) -> None:
    show(map(plain, lines))


def print_hand(roll: Any, who: str) -> None:
    dice = " ".join(map(str, roll["dice"]))
    hand = str(HAND_NAMES.get(roll["hand"], roll["hand"]))
    print_lines(f"{dice}  {hand:<28}  {who}")


def print_throw(reply: Any) -> None:
    roll = reply["entries"][0]["event"]
    print_hand(roll, name_in(reply["room"], roll["player"]))


def name_in(room: Any, player_id: str) -> str:
    return str(next(player["name"] for player in room["players"] if player["id"] == player_id))
