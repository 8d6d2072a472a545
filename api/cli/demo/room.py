"""One table, played to a champion."""

import time
from typing import Final

import httpx

from api.cli.demo.client import name_in, print_lines, print_throw, send, throw

_TABLE: Final = {
    "title": "Demo",
    "players": ["Mei", "阿明", "Lola", "Ah Kong"],
    "rules": {"until_champion": True},
    "start": True,
}
_PAUSE_WITH_NOBODY_ACTIVE: Final = 1.0


def play(server: httpx.Client, url: str, pace: float) -> None:
    opened = send(server, "POST", "/v1/rooms", _TABLE)
    code = opened["room"]["code"]
    path = f"/v1/rooms/{code}"
    print_lines(
        f"Watch       {url}/r/{code}",
        f"Stream      curl -N '{url}{path}/stream?state=true'",
        f"Host token  {opened['token']}",
        "",
    )
    while True:
        time.sleep(pace)
        room = send(server, "GET", path)
        if room["status"] != "playing":
            break
        if room["turn"] is None:
            time.sleep(_PAUSE_WITH_NOBODY_ACTIVE)
            continue
        if reply := throw(server, code, room["turn"]["id"]):
            print_throw(reply)
    champion = name_in(room, room["winners"][0]) if room["winners"] else "Nobody"
    print_lines("", f"The game is over. {champion} is the champion.")
