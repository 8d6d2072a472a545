"""A hall of tables, played through the stop to a final.

Each step follows from the banquet's present state, so a viewer may use the organiser's token too.
"""

import time
from itertools import count
from typing import Any, Final

import httpx

from api.cli.demo.client import LOST_RACE, print_hand, print_lines, print_throw, send, throw
from domain.room.decide.seats import MAX_PLAYERS

_SURNAMES: Final = "陈林黄王李张吴郑杨蔡许苏"
_GIVEN_NAMES: Final = (
    *("美玲", "志明", "秀英", "建国", "雅婷", "俊杰", "淑芬", "文彬", "丽华"),
    *("家豪", "怡君", "伟", "芳", "国强", "惠敏", "子涵", "永福"),
)
_GROUPS: Final = ("Sales", "财务部", "Engineering", "人事部", "Logistics")
_SEATS: Final = 10
# By then, about half of the tables have a champion. Clearing them all takes five times as long.
_THROWS_BEFORE_THE_STOP: Final = 60
_PAUSE_WHILE_NOBODY_THROWS: Final = 0.25
# A viewer may also have removed a table.
_OVERTAKEN: Final = (*LOST_RACE, "room_not_found")


def play(server: httpx.Client, url: str, pace: float, tables: int) -> None:
    opened = send(server, "POST", "/v1/banquets", _opening(tables))
    code, token = opened["banquet"]["code"], opened["token"]
    path = f"/v1/banquets/{code}"
    server.headers["Authorization"] = f"Bearer {token}"
    print_lines(
        f"Hall screen        {url}/b/{code}",
        f"Stream             curl -N '{url}{path}/stream?state=true'",
        f"Organiser's token  {token}",
        "",
    )
    send(server, "POST", f"{path}/start")
    told: list[Any] = []
    for throws in count():
        hall = send(server, "GET", path)
        for table in hall["tables"]:
            if (champion := table["champion"]) and champion not in told:
                told.append(champion)
                print_hand(champion, f"{champion['name']} leads table {table['title']}")
        if hall["status"] == "finished":
            break
        if not _take_a_step(server, path, hall, pace, throws >= _THROWS_BEFORE_THE_STOP):
            time.sleep(_PAUSE_WHILE_NOBODY_THROWS)
    winner = hall["winners"][0]["name"] if hall["winners"] else "Nobody"
    print_lines("", f"The final is over. {winner} is the champion of champions.")


def _take_a_step(server: httpx.Client, path: str, hall: Any, pace: float, late: bool) -> bool:
    """Return whether anything was done. The hall can be a second behind its tables."""
    if final := hall["final"]:
        time.sleep(pace)
        if final["status"] == "lobby":
            send(server, "POST", f"/v1/rooms/{final['code']}/start", unless=_OVERTAKEN)
        if reply := throw(server, final["code"]):
            print_throw(reply)
        return bool(reply)
    if hall["status"] == "between":
        if reply := send(server, "POST", f"{path}/final", _final(hall), unless=("wrong_status",)):
            print_lines("", f"The final opens, for {reply['banquet']['final']['players']}.", "")
        return bool(reply)
    if late and hall["standings"] and not hall["stopped"]:
        send(server, "POST", f"{path}/end", {"when": "after_round"})
        print_lines("", "Time is up. Each table finishes its round.")
    return _throw_at_each_table(server, path, hall, pace)


def _throw_at_each_table(server: httpx.Client, path: str, hall: Any, pace: float) -> bool:
    playing = {table["id"] for table in hall["tables"] if table["status"] == "playing"}
    cards = [x for x in send(server, "GET", f"{path}/tables")["tables"] if x["id"] in playing]
    thrown = False
    for card in cards:
        time.sleep(pace / len(cards))
        thrown |= bool(throw(server, card["code"], unless=_OVERTAKEN))
    return thrown


def _opening(tables: int) -> dict[str, Any]:
    guests = [
        {
            "name": _SURNAMES[n % len(_SURNAMES)] + _GIVEN_NAMES[n % len(_GIVEN_NAMES)],
            "ref": f"{n + 1:05}",
            "group": _GROUPS[n // _SEATS % len(_GROUPS)],
        }
        for n in range(tables * _SEATS)
    ]
    return {
        "title": "Demo",
        "settings": {"rules": {"until_champion": True}},
        "tables": [{"players": guests[n : n + _SEATS]} for n in range(0, len(guests), _SEATS)],
    }


def _final(hall: Any) -> dict[str, Any]:
    """The champions play, as many as a room seats. A viewer may have stopped play before any."""
    champions = hall["standings"]
    if not champions:
        return {"players": [{"table": hall["tables"][0]["id"], "player": "p1"}]}
    if len(champions) > MAX_PLAYERS:
        best = champions[:MAX_PLAYERS]
        return {"players": [{"table": x["table"], "player": x["player"]} for x in best]}
    return {}
