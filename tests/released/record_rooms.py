"""Rooms for `record.py`: random evenings, and scripted ones in which the turn timer runs out."""

from tests import servers
from tests.client import RoomClient, ok
from tests.released.record_choices import AWKWARD_NAMES, DICE, NAMES, PRIZES, TEXTS, Chooser


class Evening(Chooser):
    """A room, and every request that was sent to it."""

    def __init__(self, server, http, number):
        super().__init__(number)
        self.server, self.http, self.number = server, http, number
        self.awkward = False
        self.requests, self.rolls = [], []

    def open(self, body):
        """Return whether the room opened."""
        response = self.http.post("/v1/rooms", json=body)
        if response.is_success:
            self.state, token = response.json()["room"], response.json()["token"]
            self.room = RoomClient(self.http, self.state["code"], self.state["id"], token)
            self.tokens = {"host": token, "guest": None}
            self.note({"operation": "open_room", "actor": "host", "body": body})
        return response.is_success

    def send(self, operation, route, body=None, actor="host", **ids):
        method, path = route.format(**ids).split(" ")
        response = self.room.send(method, path, body or {}, token=self.tokens[actor])
        request = {"operation": operation, "actor": actor, "body": body or {}}
        request |= {name: value for name, value in ids.items() if f"{{{name}}}" in route}
        if not response.is_success:
            self.requests.append(request | {"problem": response.json()["code"]})
            return
        reply = response.json()
        version = self.state["version"] + len(reply["entries"])
        assert reply["room"]["version"] == version, "The clock got in first."
        self.state = reply["room"]
        self.rolls += [x["seq"] for x in reply["entries"] if x["event"]["type"] == "RollRecorded"]
        if reply["token"]:
            self.tokens[reply["token"].partition("_")[0]] = reply["token"]
        self.note(request)

    def note(self, request):
        self.requests.append(request | {"version": self.state["version"]})

    def as_recorded(self):
        return {
            # A later release may refuse awkward names, though it must still read them.
            "requests": [] if self.awkward else self.requests,
            "export": self.room.get("/export").text,
            "room": self.room.state(),
        }


class RandomEvening(Evening):
    """Random requests, most of them sensible, by everyone from the operator to a guest."""

    def play(self):
        self.awkward = self.number % 10 == 0
        self.names = AWKWARD_NAMES if self.awkward else NAMES
        while not self.open(self.opening()):
            pass
        for _ in range(self.chance.randint(15, 55)):
            self.send_any()
        if self.number % 50 == 1:
            command = ("rooms", "host-token", self.room.code)
            servers.run_bobing(*command, database_url=self.server.database_url).check_returncode()
            self.state = self.room.state()
            self.note({"operation": "replace_host_token", "actor": "operator", "body": {}})
        return self.as_recorded()

    def details(self):
        return self.some(ref=f"0000{self.chance.randrange(10)}", group=self.chance.choice(TEXTS))

    def opening(self):
        chance, pick = self.chance, self.chance.choice
        names = chance.sample(self.names, chance.randint(1, 5))
        return {
            "players": [pick([name, {"name": name} | self.details()]) for name in names],
            "start": chance.random() < 0.8,
            "ruleset": pick(["xiamen", "pua_tiong_chiu"]),
            "dice_mode": pick(["either", "either", "real", "online"]),
            "prizes": self.prizes(),
            "rules": self.rules(),
        } | self.some(
            title=pick(TEXTS), who_rolls=pick(["own_seat", "scorers"]), turn_timer=self.slow_timer()
        )

    def settings(self):
        pick = self.chance.choice
        return pick(
            [
                {"prizes": {pick(PRIZES): {"count": pick([0, 1, 2, 3])}}},
                {"ruleset": pick(["xiamen", "pua_tiong_chiu"])} | self.some(rules=self.rules()),
                {"title": pick(TEXTS), "prizes": {pick(PRIZES): {"label": pick(TEXTS)}}},
                {"dice_mode": pick(["either", "real", "online"])},
                {"who_rolls": pick(["anyone", "own_seat", "scorers"])},
                {"locked": pick([True, False])},
                {"turn_timer": self.slow_timer()},
            ]
        )

    def send_any(self):
        state, chance, pick = self.state, self.chance, self.chance.choice
        playing, finished = state["status"] == "playing", state["status"] == "finished"
        everyone = [player["id"] for player in state["players"]] or ["p9"]
        seated = [player["id"] for player in state["players"] if player["status"] != "left"]
        claimed = [player["id"] for player in state["players"] if player["claimed"]]
        helpers = [helper["id"] for helper in state["helpers"]]
        held = [(p["id"], x) for p in state["players"] for x in PRIZES if p["holds"][x]]
        giver, prize = pick(held or [("p1", "top")])
        note, count = self.some(note=pick(TEXTS)), self.some(count=pick([1, 1, 2]))
        gift = {"giver": giver, "receiver": pick(everyone), "prize": prize}
        left = [x for x in PRIZES if state["prizes"][x]["left"]]
        award = {"player": pick(everyone), "prize": pick(left or PRIZES)}
        guards = self.some(turn=(state["turn"] or {"id": 1})["id"] - (chance.random() < 0.1))
        undo = {"throw_seq": (state["last_throw"] or {"seq": 1})["seq"]}
        correction = {"throw_seq": pick(self.rolls[-5:] or [1]), "dice": pick([*DICE, "112233"])}
        change = self.some(name=pick(self.names), status=pick(["active", "active", "away"]))
        newcomer = {"name": pick(self.names)} | self.some(claim=pick([True, False]))
        helper = {"role": pick(["scorer", "cohost"])} | self.some(label=pick(TEXTS))
        choices = [
            (1 + 36 * playing, "roll", "POST /rolls", self.dice_for(state) | guards),
            (6 * playing, "void", "POST /voids", note | guards),
            (3 * playing, "skip", "POST /skips", guards),
            (5, "undo", "POST /undo", undo | note),
            (8, "correct", "POST /corrections", correction | note),
            (3, "give", "POST /gifts", gift | count | note),
            (1 + 8 * finished, "hand_out", "POST /awards", award | count | note),
            (4, "end", "POST /end", pick([{}, {"when": "now"}, *[{"when": "after_round"}] * 3])),
            (1 + 12 * (finished or state["last_round_called"]), "resume", "POST /resume"),
            (1 + 6 * finished, "rematch", "POST /rematch"),
            (1 + 20 * (state["status"] == "lobby"), "start", "POST /start"),
            (5, "change_settings", "PATCH ", self.settings()),
            (4, "join", "POST /players", newcomer | self.details()),
            (4, "change_player", "PATCH /players/{player}", pick([change, self.details()])),
            (2, "leave", "DELETE /players/{player}"),
            (1 + 8 * (seated != everyone), "bring_back", "POST /players/{player}/return"),
            (3, "claim_seat", "POST /players/{player}/claim"),
            (2, "release_seat", "DELETE /players/{player}/claim"),
            (2, "reorder", "PUT /order", {"players": chance.sample(seated, len(seated))}),
            (3, "add_helper", "POST /helpers", helper),
            (1, "remove_helper", "DELETE /helpers/{helper}"),
            (1, "replace_host_token", "POST /host-token", self.some(keep_helpers=True)),
        ]
        self.send(
            *self.weighted(choices),
            actor=pick([*["host"] * 6, "guest", "guest", *claimed, *helpers]),
            player=pick(everyone),
            helper=pick(helpers or ["h9"]),
        )


class TimedEvening(Evening):
    """A room that opens with two players, and whose timer really runs out."""

    def play(self, script, then, rules=None):
        timer = {"seconds": 3, "then": then}
        body = {
            "players": ["Mei", "阿明"],
            "start": True,
            "dice_mode": "either",
            "turn_timer": timer,
        }
        assert self.open(body | ({"rules": rules} if rules else {}))
        script(self)
        if self.state["turn"] and self.state["turn"]["deadline"]:
            self.send("change_settings", "PATCH ", {"turn_timer": None})
        assert not any("problem" in request for request in self.requests)
        return self.as_recorded()

    def time_out(self):
        version = self.state["version"]
        assert ok(self.room.get("/events", after=version, wait=20))["entries"]
        self.state = self.room.state()
        self.note({"operation": "time_out", "actor": "clock", "body": {}})

    def time_out_until_it_stops(self):
        while self.state["turn"] and self.state["turn"]["deadline"]:
            self.time_out()

    def rename(self):
        """A command that leaves the turn where it is."""
        self.send("change_settings", "PATCH ", {"title": f"Room {self.state['version']}"})

    def throw(self):
        self.send("roll", "POST /rolls", {"dice": "411235"}, actor="guest")

    def join(self, name):
        self.send("join", "POST /players", {"name": name}, actor="guest")

    def sleep_on_the_last_turn(self):
        """Someone throws, so the timer sleeps only because it would end the game."""
        self.join("Lola")
        if not self.state["rules"]["max_rounds"]:
            self.send("end", "POST /end", {"when": "after_round"})
        self.throw()
        self.time_out_until_it_stops()
        assert self.state["turn"]["player"] == "p3"

    def everyone_times_out_twice(self):
        self.time_out_until_it_stops()
        if self.state["turn"]:
            self.rename()
        else:
            self.send("change_player", "PATCH /players/{player}", {"status": "active"}, player="p1")
        self.time_out_until_it_stops()

    def a_throw_wakes_it(self):
        self.time_out_until_it_stops()
        self.throw()
        self.time_out()

    def the_last_turn_is_thrown(self):
        self.sleep_on_the_last_turn()
        self.rename()
        self.send("roll", "POST /rolls", {"dice": "444412"})

    def the_last_round_is_called_and_taken_back(self):
        self.sleep_on_the_last_turn()
        self.send("resume", "POST /resume")
        self.time_out()

    def the_timer_is_told_to_throw_the_last_turn(self):
        self.sleep_on_the_last_turn()
        self.send("change_settings", "PATCH ", {"turn_timer": {"seconds": 3, "then": "roll"}})
        self.time_out()

    def a_newcomer_follows_the_last_turn(self):
        self.sleep_on_the_last_turn()
        self.join("Jun")
        self.time_out_until_it_stops()

    def the_last_round_is_called_once_everyone_has_timed_out(self):
        self.throw()
        self.time_out_until_it_stops()
        self.send("end", "POST /end", {"when": "after_round"})
        self.time_out_until_it_stops()

    def everyone_times_out_before_the_last_turn(self):
        self.throw()
        self.time_out_until_it_stops()
        self.rename()
        self.time_out_until_it_stops()

    def everyone_times_out_and_the_last_turn_is_thrown(self):
        self.everyone_times_out_before_the_last_turn()
        self.throw()


TIMED_EVENINGS = [
    *[(TimedEvening.everyone_times_out_twice, then) for then in ("roll", "skip", "away")],
    *[(TimedEvening.a_throw_wakes_it, then) for then in ("roll", "skip")],
    (TimedEvening.everyone_times_out_and_the_last_turn_is_thrown, "skip", {"max_rounds": 2}),
    *[
        (script, then, rules)
        for then in ("skip", "away")
        for script, rules in [
            (TimedEvening.the_last_turn_is_thrown, {"max_rounds": 1}),
            (TimedEvening.the_last_round_is_called_and_taken_back, None),
            (TimedEvening.the_timer_is_told_to_throw_the_last_turn, None),
            (TimedEvening.a_newcomer_follows_the_last_turn, {"max_rounds": 1}),
        ]
    ],
    *[
        (script, then, rules)
        for then in ("roll", "skip")
        for script, rules in [
            (TimedEvening.the_last_round_is_called_once_everyone_has_timed_out, None),
            (TimedEvening.everyone_times_out_before_the_last_turn, {"max_rounds": 2}),
        ]
    ],
]
