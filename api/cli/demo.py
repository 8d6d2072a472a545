"""`bobing demo`: a game that plays itself, for a frontend to watch."""

import math
import secrets
import time
from typing import TYPE_CHECKING, Any, Final

import rich_click as click

from api.cli.terminal import plain, show
from api.cli.urls import checked_url
from domain.rules.names import HAND_NAMES
from infra.errors import SetupError

if TYPE_CHECKING:
    import httpx

_TABLE: Final = {
    "title": "Demo",
    "players": ["Mei", "阿明", "Lola", "Ah Kong"],
    "rules": {"until_champion": True},
    "start": True,
}
# Refusals to ignore: a viewer may throw, end the game or mark everyone away just before our roll.
_LOST_RACE: Final = ("stale_turn", "wrong_status", "no_players")
_PAUSE_WITH_NOBODY_ACTIVE: Final = 1.0


@click.command()
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="The server.")
@click.option(
    "--pace",
    default=2.0,
    type=click.FloatRange(0, 3600),
    show_default=True,
    help="Seconds between throws.",
)
def demo(url: str, pace: float) -> None:
    """Open a room on a running server and play a whole game in it, for frontend work."""
    import httpx

    if math.isnan(pace):
        raise click.BadParameter("It must be a number of seconds.", param_hint="--pace")
    url = url.strip() if "://" in url else f"http://{url.strip()}"
    url = url.rstrip("/").removesuffix("/v1")
    try:
        # A proxy from the environment can't reach this machine's own loopback.
        remote = checked_url(url).host not in ("127.0.0.1", "localhost", "::1")
        with httpx.Client(base_url=url, timeout=15, trust_env=remote) as server:
            _play(server, url, pace)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise SetupError(f"{url!r} isn't an address such as http://127.0.0.1:8000.") from None
    except httpx.HTTPError as error:
        raise SetupError(
            f"No server answers at {url} ({error}). Start one with `bobing serve`, or give --url."
        ) from None


def _play(server: "httpx.Client", url: str, pace: float) -> None:
    opened = _read(server.post("/v1/rooms", json=_TABLE))
    code = opened["room"]["code"]
    path = f"/v1/rooms/{code}"
    _say(
        f"Watch       {url}/r/{code}",
        f"Stream      curl -N '{url}{path}/stream?state=true'",
        f"Host token  {opened['token']}",
        "",
    )
    while True:
        time.sleep(pace)
        room = _read(server.get(path))
        if room["status"] != "playing":
            break
        if room["turn"] is None:
            time.sleep(_PAUSE_WITH_NOBODY_ACTIVE)
            continue
        throw = {"turn": room["turn"]["id"], "entropy": secrets.token_hex(16)}
        if reply := _read(server.post(f"{path}/rolls", json=throw), unless=_LOST_RACE):
            roll = reply["entries"][0]["event"]
            dice = " ".join(map(str, roll["dice"]))
            hand = HAND_NAMES[roll["hand"]].en if roll["hand"] in HAND_NAMES else roll["hand"]
            _say(f"{dice}  {hand:<28}  {_name(room, roll['player'])}")
    champion = _name(room, room["winners"][0]) if room["winners"] else "Nobody"
    _say("", f"The game is over. {champion} is the champion.")


def _read(response: "httpx.Response", unless: tuple[str, ...] = ()) -> Any:
    """Return the reply, or None for a problem listed in `unless`."""
    try:
        body = response.json()
    except ValueError:
        body = None
    match body:
        case {"room": {"code": _}} | {"contenders": _} if response.is_success:
            return body
        case {"code": code, "detail": detail}:
            if code in unless:
                return None
            raise SetupError(f"The server refused: {plain(str(detail))}")
    raise SetupError(
        f"{response.url} answered {response.status_code}, and not as Bobing does. Check --url."
    )


def _say(*lines: str) -> None:
    show(map(plain, lines))


def _name(room: Any, player_id: str) -> str:
    return str(next(player["name"] for player in room["players"] if player["id"] == player_id))
