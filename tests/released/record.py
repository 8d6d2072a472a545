"""Record what a release offers and what it writes, using only its command line and HTTP API.

    python -m tests.released.record FOLDER BOBING [BOBING…]

Each BOBING is that release's command. Give one for each Python, and they share the evenings.
"""

import json
import lzma
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

from tests import servers
from tests.client import RoomClient, connect, ok
from tests.postgres import fresh_database, postgres_for_tests

EVENINGS = 300
SHEETS = ("scores.csv", "throws.csv")

PRIZES = ["one_red", "two_reds", "four_of_a_kind", "three_reds", "straight", "top"]
PLAIN_TOP_HANDS = ["four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind"]
SPECIAL_TOP_HANDS = ["five_of_a_kind_one_red", "six_ones", "six_reds", "golden_flowers"]
# Far richer than fair dice, so that a short game has ties, sweeps and a cleared table.
DICE = [
    *["411235"] * 6,
    *["441235", "441235", "222244", "333341", "666612", "112235", "123456", "444222", "222555"],
    *["444461", "444452", "444411", "555554", "222221", "444443", "111111", "333333", "444444"],
]
NAMES = [
    "Mei",
    "MEI",
    "阿明",
    "Lola",
    "👵🏽",
    'Ben "\\" Tan',
    "Nin\u0303o",
    " Cora ",
    "=1+1",
    "민준",
]
# Names that look alike, and names whose characters are newer than some Python's Unicode tables.
AWKWARD_NAMES = [
    *["Mei Li", "Mei  Li", "Mei\u200d Li", "Mei Li\ufe0f", "Me\u00adi Li", "Mei Li\u3164"],
    *["\U00011f00", "\U0001e030", "\u0430", "a\U0001e08f\u0323", "a\u0323\U0001e08f"],
]
TEXTS = [None, "", "Mistyped", "掉了 🎲", " <b>Tea set</b> "]


def interface(http, bobing):
    def help_of(*command):
        shown = subprocess.run(
            [bobing, *command, "--help"], capture_output=True, text=True, env={"COLUMNS": "200"}
        )
        return shown.stdout

    def options(*command):
        text, _, subcommands = help_of(*command).partition("─ Commands ─")
        listed = text.partition("─ Options ─")[2].partition("╰")[0]
        found = {" ".join(command): sorted(set(re.findall(r"(?<=\s)--?[a-z][\w-]*", listed)))}
        for name in re.findall(r"^│ (\S+)", subcommands, re.MULTILINE):
            found |= options(*command, name)
        return found

    room = ok(http.post("/v1/rooms"))["room"]["code"]
    return {
        "openapi": ok(http.get("/openapi.json")),
        "commands": options(),
        "settings": sorted(set(re.findall(r"BOBING_\w+", help_of()))),
        "metrics": re.findall(r"^# TYPE (bobing_\w+)", http.get("/metrics").text, re.MULTILINE),
        "sheets": {
            sheet: http.get(f"/v1/rooms/{room}/{sheet}").text.splitlines()[0] for sheet in SHEETS
        },
    }


class Evening:
    """Random requests, most of them sensible, by the host, the players, guests and the operator."""

    def __init__(self, server, http, number):
        self.server, self.chance = server, Random(number)
        self.awkward = number % 10 == 0
        self.names = AWKWARD_NAMES if self.awkward else NAMES
        self.requests = []
        while not (response := http.post("/v1/rooms", json=(body := self.opening()))).is_success:
            pass
        self.state, token = response.json()["room"], response.json()["token"]
        self.requests.append({"operation": "open_room", "actor": "host", "body": body})
        self.requests[0]["version"] = self.state["version"]
        self.room = RoomClient(http, self.state["code"], self.state["id"], token)
        self.tokens = {"host": token, "guest": None}
        for _ in range(self.chance.randint(10, 40)):
            self.send(*self.next_request())
        if number % 50 == 1:
            self.replace_host_token_as_operator()

    def as_recorded(self):
        return {
            # A later release may refuse awkward names, though it must still read them.
            "requests": [] if self.awkward else self.requests,
            "export": self.room.get("/export").text,
            "room": self.room.state(),
        }

    def some(self, **fields):
        return {name: value for name, value in fields.items() if self.chance.random() < 0.5}

    def rules(self):
        chance, pick = self.chance, self.chance.choice
        order = PLAIN_TOP_HANDS + chance.sample(SPECIAL_TOP_HANDS, chance.randint(0, 4))
        chance.shuffle(order)
        return self.some(
            combined_prizes=pick([True, False]),
            top_order=order,
            four_reds_tiebreak=pick(["sum", "highest_die"]),
            five_of_a_kind_tiebreak=pick(["face", "sixth_die"]),
            repeat_top=pick(["latest", "best"]),
            sweeps=chance.sample(order, chance.randint(0, 2)),
            two_triples=pick([True, False]),
            until_champion=pick([True, False]),
        )

    def opening(self):
        chance, pick = self.chance, self.chance.choice
        counts = [chance.randint(1, 3), *(pick([0, 0, 1]) for _ in range(4)), chance.randint(1, 3)]
        return {
            "players": chance.sample(self.names, chance.randint(1, 5)),
            "start": chance.random() < 0.8,
            "ruleset": pick(["xiamen", "pua_tiong_chiu"]),
            "dice_mode": pick(["either", "either", "real", "online"]),
            "prizes": {
                prize: {"count": count} | self.some(label=pick(TEXTS))
                for prize, count in zip(PRIZES, counts, strict=True)
            },
        } | self.some(title=pick(TEXTS), rules=self.rules(), who_rolls="own_seat")

    def settings(self):
        pick = self.chance.choice
        return pick(
            [
                {"prizes": {pick(PRIZES): {"count": pick([0, 1, 2, 3])}}},
                {"ruleset": pick(["xiamen", "pua_tiong_chiu"])} | self.some(rules=self.rules()),
                {"title": pick(TEXTS), "prizes": {pick(PRIZES): {"label": pick(TEXTS)}}},
                {"dice_mode": pick(["either", "real", "online"])},
                {"who_rolls": pick(["anyone", "own_seat"]), "locked": pick([True, False])},
            ]
        )

    def next_request(self):
        """Return an operation, its method and path, its body and the player in its path."""
        state, chance, pick = self.state, self.chance, self.chance.choice
        playing, finished = state["status"] == "playing", state["status"] == "finished"
        everyone = [player["id"] for player in state["players"]] or ["p9"]
        seated = [player["id"] for player in state["players"] if player["status"] != "left"]
        held = [(p["id"], x) for p in state["players"] for x in PRIZES if p["holds"][x]]
        giver, prize = pick(held or [("p1", "top")])
        gift = {"giver": giver, "receiver": pick(everyone), "prize": prize}
        note, player = self.some(note=pick(TEXTS)), pick(everyone)
        guards = self.some(turn=(state["turn"] or {"id": 1})["id"] - (chance.random() < 0.1))
        online = state["dice_mode"] == "online" or chance.random() < 0.1
        dice = self.some(entropy=f"moon {pick(DICE)}") if online else {"dice": pick(DICE)}
        undo = {"throw_seq": (state["last_throw"] or {"seq": 1})["seq"]}
        change = self.some(name=pick(self.names), status=pick(["active", "active", "away"]))
        newcomer = {"name": pick(self.names)} | self.some(claim=pick([True, False]))
        choices = [
            (1 + 30 * playing, "roll", "POST /rolls", dice | guards),
            (3 * playing, "void", "POST /voids", note | guards),
            (3 * playing, "skip", "POST /skips", guards),
            (5, "undo", "POST /undo", undo | note),
            (4, "give", "POST /gifts", gift | note),
            (2, "end", "POST /end", {}),
            (1 + 12 * finished, "resume", "POST /resume", {}),
            (1 + 8 * finished, "rematch", "POST /rematch", {}),
            (1 + 20 * (state["status"] == "lobby"), "start", "POST /start", {}),
            (5, "change_settings", "PATCH ", self.settings()),
            (4, "join", "POST /players", newcomer),
            (4, "change_player", "PATCH /players/{player}", change),
            (2, "leave", "DELETE /players/{player}", {}),
            (3, "claim_seat", "POST /players/{player}/claim", {}),
            (2, "release_seat", "DELETE /players/{player}/claim", {}),
            (2, "reorder", "PUT /order", {"players": chance.sample(seated, len(seated))}),
            (1, "replace_host_token", "POST /host-token", {}),
        ]
        _, *request = chance.choices(choices, [weight for weight, *_ in choices])[0]
        return *request, player

    def send(self, operation, route, body, player):
        claimed = [seat["id"] for seat in self.state["players"] if seat["claimed"]]
        actor = self.chance.choice([*["host"] * 6, "guest", "guest", *claimed])
        method, path = route.format(player=player).split(" ")
        response = self.room.send(method, path, body, token=self.tokens[actor])
        request = {"operation": operation, "actor": actor, "body": body}
        if "{player}" in route:
            request["player"] = player
        if response.is_success:
            self.state, token = response.json()["room"], response.json()["token"]
            if token:
                self.tokens[token.partition("_")[0]] = token
            self.requests.append(request | {"version": self.state["version"]})
        else:
            self.requests.append(request | {"problem": response.json()["code"]})

    def replace_host_token_as_operator(self):
        command = ("rooms", "host-token", self.room.code)
        servers.run_bobing(*command, database_url=self.server.database_url).check_returncode()
        request = {"operation": "replace_host_token", "actor": "operator", "body": {}}
        self.requests.append(request | {"version": self.room.state()["version"]})


def save(path, value):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    path.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


def main(folder, *commands):
    evenings = []
    with postgres_for_tests() as postgres, fresh_database(postgres) as database:
        share = EVENINGS // len(commands)
        for servers.BOBING in commands:
            with closing(servers.Server(database)) as server, connect(server.start()) as http:
                numbers = range(len(evenings), len(evenings) + share)
                evenings += [Evening(server, http, number).as_recorded() for number in numbers]
                offered, [key] = interface(http, servers.BOBING), ok(http.get("/v1/keys"))["keys"]
    save(Path(folder, "interface.json.xz"), offered)
    save(Path(folder, "evenings.json.xz"), {"key": key, "evenings": evenings})


if __name__ == "__main__":
    main(*sys.argv[1:])
