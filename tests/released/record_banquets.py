"""Banquets for `record.py`: random evenings, and the ones that are left in the dumped database."""

import time
from datetime import UTC, datetime, timedelta

from tests.banquet_client import TOP_HAND, BanquetClient, open_banquet
from tests.client import ok, open_room
from tests.released.record_choices import DICE, PRIZES, TEXTS, Chooser

DICE_MODES = ["real", "online", "either"]
NAMES = ["Mei", "阿明", "Lola", "Jun", "张芳", "Nin\u0303o", "민준", "=1+1", "👵🏽"]


def from_now(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def at_rest(banquet):
    """Everything that is served of a banquet, once its tables' reports have come in."""
    while True:
        state = banquet.state()
        time.sleep(2)
        served = {
            "banquet": state,
            "rooms": {table: banquet.room(table).state() for table in banquet.cards()},
            "export": banquet.download("/export").decode(),
            "prizes.csv": banquet.download("/prizes.csv").decode(),
        }
        if banquet.state() == state:
            return served


class RandomBanquet(Chooser):
    """Set-up, play, a stop and finals, with random requests at each stage. Many are refused."""

    def __init__(self, http, number):
        super().__init__(f"banquet {number}")
        self.http, self.number, self.refs = http, number, 0
        self.tokens = {}  # the cohosts', by their ids, and the seats', by their rooms and ids

    def play(self):
        pick = self.chance.choice
        while not (response := self.http.post("/v1/banquets", json=self.opening())).is_success:
            pass
        opened = response.json()
        code, banquet_id = opened["banquet"]["code"], opened["banquet"]["id"]
        self.banquet = BanquetClient(self.http, code, banquet_id, opened["token"])
        self.carry_on(6, at_tables=0.3)
        self.order("POST", "/start")
        self.carry_on(26)
        if self.number % 12 != 11:  # The others are left in play.
            self.stop()
            self.carry_on(8)
            self.order("POST", "/end", {"when": "now"})
            self.play_a_final()
            if pick([True, False]):
                self.order("DELETE", "/final")
                self.carry_on(4)
                self.order("POST", "/end", {"when": "now"})
                if self.number % 4:
                    self.play_a_final()
        return at_rest(self.banquet)

    def table(self):
        players = []
        for name in self.chance.sample(NAMES, self.chance.randint(2, 3)):
            self.refs += 1
            group = self.some(group=self.chance.choice(["财务部", "Sales"]))
            players.append({"name": name} | self.some(ref=f"{self.refs:05}") | group)
        return {"players": players} | self.some(title=f"第{self.refs}桌")

    def opening(self):
        pick = self.chance.choice
        settings = {"dice_mode": DICE_MODES[self.number % 3], "prizes": self.prizes()}
        settings["prizes"]["one_red"]["count"] += 3
        settings |= self.some(ruleset=pick(["xiamen", "pua_tiong_chiu"]), rules=self.rules())
        return {
            "settings": settings,
            "tables": [self.table() for _ in range(self.chance.randint(2, 3))],
        } | self.some(
            title="中秋博饼", ends_at=from_now(3600), end_when=pick(["now", "after_round"])
        )

    def settings(self):
        pick = self.chance.choice
        return pick(
            [
                *[{"dice_mode": mode} for mode in DICE_MODES],
                {"dice_mode": pick(DICE_MODES), "who_rolls": "anyone", "locked": False},
                {"prizes": {pick(PRIZES): {"count": pick([1, 2, 3]), "label": pick(TEXTS)}}},
                {"rules": self.rules()},
                {"turn_timer": self.slow_timer()},
            ]
        )

    def order(self, method, path, body=None):
        """As the organiser or a cohost, who sometimes taps twice."""
        cohosts = [self.tokens[helper["id"]] for helper in self.banquet.state()["helpers"]]
        token = self.chance.choice([*[self.banquet.host_token] * 2, *cohosts])
        for _ in range(self.chance.choice([1, 1, 2])):
            reply = self.banquet.send(method, path, body, token=token).json()
            role = (reply.get("token") or "").partition("_")[0]
            if role == "host":
                self.banquet = BanquetClient(
                    self.http, self.banquet.code, self.banquet.id, reply["token"]
                )
            elif role:
                self.tokens[role] = reply["token"]

    def carry_on(self, steps, at_tables=0.75):
        for _ in range(steps):
            if self.chance.random() < at_tables:
                self.act_at(self.chance.choice(list(self.banquet.cards())))
            else:
                self.act_in_the_hall()

    def act_in_the_hall(self):
        state, pick = self.banquet.state(), self.chance.choice
        tables = [table["id"] for table in state["tables"]]
        move = {"table": pick(tables), "player": pick(["p1", "p2", "p3"]), "to": pick(tables)}
        cohost = pick(state["helpers"] or [{"id": "c9"}])["id"]
        choices = [
            (7, "PATCH", "", {"settings": self.settings()}),
            (1, "PATCH", "", {"title": pick(TEXTS)}),
            (2, "PATCH", "", {"ends_at": pick([None, from_now(7200)])}),
            (2 * (len(tables) < 4), "POST", "/tables", self.table()),
            (3 * (len(tables) > 2), "DELETE", f"/tables/{tables[-1]}"),
            (4, "POST", "/moves", move),
            (2 * (state["status"] != "lobby"), "POST", "/start"),
            (3, "POST", "/scorers", self.some(tables=[pick(tables)], replace=True)),
            (2, "POST", "/helpers", self.some(label=pick(TEXTS))),
            (2 * bool(state["helpers"]), "DELETE", f"/helpers/{cohost}"),
            (1, "POST", "/host-token", self.some(keep_helpers=True)),
        ]
        self.order(*self.weighted(choices))

    def act_at(self, table):
        room, pick = self.banquet.room(table), self.chance.choice
        state = room.state()
        playing, finished = state["status"] == "playing", state["status"] == "finished"
        player, last = pick(state["players"])["id"], (state["last_throw"] or {"seq": 1})["seq"]
        dice = self.dice_for(state)
        if "dice" in dice and self.chance.random() < 0.2:
            dice = {"dice": TOP_HAND}
        choices = [
            (1 + 24 * playing, "POST", "/rolls", dice),
            (playing, "POST", "/voids", {}),
            (playing, "POST", "/skips", {}),
            (1, "POST", "/undo", {"throw_seq": last}),
            (2, "POST", "/corrections", {"throw_seq": last, "dice": pick(DICE)}),
            (2 * finished, "POST", "/awards", {"player": player, "prize": "one_red"}),
            (2 * finished, "POST", "/resume", {}),
            (1, "POST", "/end", {"when": "after_round"}),
            (1, "POST", "/players", {"name": pick(NAMES), "claim": True}),
            (3, "POST", f"/players/{player}/claim", {}),
            (1, "PATCH", f"/players/{player}", {"status": pick(["active", "away"])}),
            (1, "PATCH", "", pick([{"title": pick(TEXTS)}, self.settings()])),
        ]
        method, path, body = self.weighted(choices)
        its_player = self.tokens.get((room.id, (state["turn"] or {}).get("player")))
        scorer = self.banquet.cards()[table]["scorer_token"]
        others = [token for token in (its_player, scorer) if token]
        token = pick([room.host_token, *others, *others, *[None] * 2 * ("/players" in path)])
        self.send_to(room, method, path, body, token)

    def send_to(self, room, method, path, body, token=None):
        if issued := room.send(method, path, body, token=token).json().get("token"):
            self.tokens[room.id, issued.partition("_")[0]] = issued

    def stop(self):
        when, timed = self.chance.choice(["now", "after_round"]), self.number % 8 in (1, 6)
        if timed:
            timer = {"seconds": 3, "then": ("away", "skip", "roll")[self.number // 8 % 3]}
            self.order("PATCH", "", {"settings": {"turn_timer": timer}})
            time.sleep(4)
            when = "after_round"
        if self.number % 2:
            self.order("PATCH", "", {"ends_at": from_now(2), "end_when": when})
            self.banquet.once(lambda state: state["stopped"])
        else:
            self.order("POST", "/end", {"when": when})
        if timed:
            time.sleep(7)
        if self.chance.random() < 0.4:
            self.order("PATCH", "", {"ends_at": from_now(600)})
        if timed:
            self.order("PATCH", "", {"settings": {"turn_timer": None}})

    def play_a_final(self):
        pick = self.chance.choice
        settings = pick([{}, {}, {"rules": {"max_rounds": 2}}, {"dice_mode": pick(DICE_MODES)}])
        if self.chance.random() < 0.7:
            self.order("POST", "/final", {"settings": settings})
        if not self.banquet.state()["final"]:
            seats = [{"table": table, "player": "p2"} for table in self.banquet.cards()]
            self.order("POST", "/final", {"settings": settings, "players": seats})
        if not self.banquet.state()["final"]:
            return
        final = self.banquet.room("final")
        self.send_to(final, "POST", "/players/p1/claim", {})
        if pick([True, False]):
            self.send_to(final, "POST", "/players", {"name": "Cora", "claim": True})
        final.send("POST", "/start", token=final.host_token)
        for _ in range(8):
            self.act_at("final")
        self.carry_on(3)
        if pick([True, True, False]):
            final.send("POST", "/end", token=final.host_token)


def leave_in_play(http):
    """Open a room and two banquets, and return each as it was left, with its tokens."""
    room = open_room(http, rules={"closing": "finish_round"}, who_rolls="own_seat")
    seats = {player: room.claim(player) for player in ("p1", "p2")}
    scorer = room.as_host("POST", "/helpers", {"role": "scorer"})["token"]
    key = "0d0b4a52-7a0e-4c5c-8f0e-6a6f62696e67"
    ok(room.send("POST", "/rolls", {}, token=seats["p1"], key=key))
    return {
        "room": {
            "room": room.state(),
            "export": room.get("/export").text,
            "tokens": {"host": room.host_token, "scorer": scorer, **seats},
            "idempotency_key": key,
        },
        "playing": _leave_a_banquet(http, "online"),
        "final": _leave_a_banquet(http, "either", with_final=True),
    }


def _leave_a_banquet(http, dice_mode, *, with_final=False):
    """Its tokens are the organiser's, a cohost's, and each table's scorer's and seats'."""
    tables = [
        [{"name": "Mei", "ref": "00001"}, "阿明"],
        [{"name": "Lola", "ref": "00002", "group": "Sales"}, "Jun"],
    ]
    banquet = open_banquet(http, tables, settings={"dice_mode": dice_mode})
    tokens = {"host": banquet.host_token, "cohost": banquet.as_host("POST", "/helpers")["token"]}
    banquet.as_host("POST", "/scorers")
    for table, card in banquet.cards().items():
        room = banquet.room(table)
        tokens[table] = {"scorer": card["scorer_token"], **{x: room.claim(x) for x in ("p1", "p2")}}
        dice = {"dice": TOP_HAND} if with_final else {}
        ok(room.send("POST", "/rolls", dice, token=tokens[table]["p1"]))
    if with_final:
        banquet.as_host("POST", "/end", {"when": "now"})
        banquet.as_host("POST", "/final")
        tokens["final"] = {"p1": banquet.room("final").claim("p1")}
    return at_rest(banquet) | {"tokens": tokens}
