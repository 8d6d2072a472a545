"""A state machine that plays whole evenings: any command, by anyone, under any rules.

To hunt for longer, with fresh randomness: BOBING_TEST_EVENINGS=5000 pytest --timeout=0 THIS_FILE
Add -rP to see how often each event, ending and refusal was reached.
"""

import hashlib
import json
import os
from collections import Counter
from random import Random
from typing import get_args

import rfc8785
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from domain.forecast.outlook import outlook
from domain.forecast.position import position_of
from domain.log.actors import CLOCK, GUEST, HOST, OPERATOR
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.timer import deadline, next_deadline
from domain.room.entries import read_record
from domain.room.evolve import evolve
from domain.room.orders import OrderEvent
from domain.room.settings import TurnTimer
from domain.rules.dice import parse_dice
from domain.rules.prizes import PRIZES, has_lower_prize
from domain.rules.switches import RULESETS, FreeTurns
from tests.domain import invariants
from tests.domain.strategies import ending_rules, house_rules, repeatable
from tests.domain.table import Table, audit, kinds, only, patch
from tests.exports import export_of, invoke

# Loaded, so that a few throws are enough for ties, sweeps and a cleared table.
LOADED_DICE = [
    *["411235"] * 8,
    *["441235", "441235", "222244", "333341", "112235", "123456", "444222"],
    *["444461", "444452", "444411", "555554", "222221", "444443", "111111", "444444", "444444"],
]
NAMES = ["Mei", "MEI", "阿明", "Lola", "👵🏽", 'Ben "\\" Tan', "Niño"]
PRESENCES = [None, "active", "away"]

# Drawn as plain numbers and resolved against the room, so that most commands make sense.
picks = st.integers(0, 59)
notes = st.sampled_from([None, "Mistyped", "掉了 🎲"])
rulesets = st.sampled_from(list(RULESETS))
counts = st.integers(0, 2)
small_stocks = st.builds(
    only, one_red=st.integers(1, 2), two_reds=st.integers(0, 1), top=st.integers(1, 3)
)
timers = st.sampled_from([None, *(TurnTimer(30, then) for then in ("roll", "skip", "away"))])
patches = st.one_of(
    st.builds(patch, stock=st.dictionaries(st.sampled_from(PRIZES), counts, max_size=2)),
    st.builds(patch, ruleset=rulesets, rules=st.none() | house_rules()),
    st.builds(patch, rules=ending_rules),
    st.builds(patch, turn_timer=timers),
    st.builds(patch, stock=st.just(only()), rules=ending_rules),
    st.builds(patch, title=notes, labels=st.fixed_dictionaries({"top": notes})),
    st.builds(patch, dice_mode=st.sampled_from(["either", "online", "real"])),
    st.builds(
        patch, who_rolls=st.sampled_from(["anyone", "own_seat", "scorers"]), locked=st.booleans()
    ),
)


# The state machine for banquets reaches their orders.
NOT_AT_A_LONE_TABLE = (e.RoomOpened, e.PlayerLeftOut, *get_args(OrderEvent))
OF_FREE_TURNS = (e.RoundStarted, e.RoundEnded)


def among(options, pick):
    return options[pick % len(options)]


def while_(*statuses):
    return precondition(lambda self: self.table.room.status in statuses)


class Evening(RuleBasedStateMachine):
    OTHER_CLOSING = "until_unbeaten"

    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        self.table = None

    @initialize(
        seats=st.integers(1, 4),
        ruleset=rulesets,
        rules=st.none() | house_rules(),
        endings=ending_rules | st.just({}),
        stock=small_stocks,
        turn_timer=timers,
        seed=st.integers(),
    )
    def open(self, seats, seed, rules, endings, **chosen):
        names = ["Mei", "阿明", "Cora", "Dennis"][:seats]
        self.table = Table(*names, rules=(rules or {}) | endings, **chosen)
        self.rooms = {self.table.room.version: self.table.room}
        self.play_on(seed)

    @while_("playing")
    @rule(throws=st.lists(st.sampled_from(LOADED_DICE), min_size=1, max_size=5))
    def roll(self, throws):
        for dice in throws:
            self.attempt(c.RollReal(parse_dice(dice)))

    @while_("playing")
    @rule(pick=picks, note=notes, who=picks)
    def use_the_turn_another_way(self, pick, note, who):
        online = c.RollOnline(self.table.proof(f'"\\ {pick}'))
        self.attempt(among([online, c.Void(note), c.Skip()], pick), self.caller(who))

    @while_("playing", "finished")
    @rule(times=st.integers(1, 3), note=notes)
    def undo(self, times, note):
        for _ in range(times):
            throw = self.table.room.last_throw
            self.attempt(c.Undo(throw.seq if throw else 1, note))

    @while_("playing", "finished")
    @rule(pick=picks, receiver=picks, count=st.integers(1, 2), note=notes)
    def give(self, pick, receiver, count, note):
        held = [
            (p.id, prize) for p in self.table.room.players for prize in PRIZES if p.holds[prize]
        ]
        giver, prize = among(held or [("p1", "top")], pick)
        self.attempt(c.Give(giver, self.player(receiver), prize, count, note))

    @while_("playing", "finished")
    @rule()
    def resume(self):
        self.attempt(c.Resume())

    @while_("playing")
    @rule()
    def call_the_last_round(self):
        self.attempt(c.CallLastRound())

    @while_("playing")
    @rule(times=st.integers(1, 5))
    def wait(self, times):
        for _ in range(times):
            if deadline(self.table.room):
                then = self.table.room.settings.turn_timer.then
                self.attempt(None, CLOCK)
                if ending := self.table.room.ending:
                    assert ending.timed_out == (then != "roll")
        self.attempt(c.RestartTimer())

    @while_("playing")
    @rule(pick=picks)
    def leave_and_come_back(self, pick):
        player = self.player(pick)
        self.attempt(c.Leave(player))
        self.attempt(c.Return(player))
        self.attempt(c.TickArrival(player))

    @while_("finished")
    @rule(rules=ending_rules)
    def play_a_final(self, rules):
        final = patch(stock=only(), rules=rules | {"until_champion": True})
        for command in (c.Rematch(), c.ChangeSettings(final), c.Start()):
            self.attempt(command)

    @while_("playing")
    @rule()
    def walk_away(self):
        self.attempt(c.ChangePlayer((self.table.turn or ["p1"])[0], status="away"))

    @while_("finished")
    @rule(pick=picks, seat=picks)
    def hand_out(self, pick, seat):
        left = [prize for prize, count in self.table.room.left.items() if count]
        self.attempt(c.HandOut(self.player(seat), among(left or PRIZES, pick), 1 + pick // 45))
        if seat % 3 == 0:  # It turns out that someone had won what was handed out.
            self.attempt(
                c.HandOut(self.player(seat), "one_red", self.table.room.left["one_red"] or 1)
            )
            self.correct(pick, "411235")

    @while_("playing", "finished")
    @rule(pick=picks, dice=st.sampled_from(LOADED_DICE))
    def correct(self, pick, dice):
        seqs = [throw.seq for throw in self.table.room.throws or ()]
        self.attempt(c.Correct(among(seqs or [1], pick), parse_dice(dice)))

    @rule()
    def move_on(self):
        onward = {"lobby": c.Start(), "playing": c.End(), "finished": c.Rematch()}
        self.attempt(onward[self.table.room.status])

    @rule(change=patches)
    def change_settings(self, change):
        self.attempt(c.ChangeSettings(change))

    @rule(
        pick=picks,
        seat=picks,
        name=st.sampled_from(NAMES),
        status=st.sampled_from(PRESENCES),
        who=picks,
    )
    def change_seats(self, pick, seat, name, status, who):
        player, order = self.player(seat), [player.id for player in self.table.room.seated]
        commands = [
            c.Join(name, among([None, True, False], seat)),
            c.ChangePlayer(player, status=status),
            c.ChangePlayer(player, name, status),
            c.Leave(player),
            c.Return(player),
            c.Join(name, ref=str(seat % 4)),
            c.ChangePlayer(
                player, ref=among([None, "1", "5"], who), group=name, metadata={"a": name}
            ),
            c.AddHelper(among(["scorer", "cohost"], seat)),
            c.RemoveHelper(f"h{1 + seat % 2}"),
            c.RenameHelper(f"h{1 + seat % 2}", among(["小王", None], seat)),
            c.ClaimSeat(player),
            c.ReleaseSeat(player),
            c.Reorder((*order[seat % 3 :], *reversed(order[: seat % 3]))),
        ]
        self.attempt(among(commands, pick), self.caller(who))

    @rule(pick=picks, seat=picks, who=picks)
    def ask_out_of_place(self, pick, seat, who):
        room, guards = self.table.room, {"player": self.player(seat), "turn": among([None, 1], who)}
        commands = [
            c.ReplaceHostToken(),
            c.Start(),
            c.End(),
            c.Resume(),
            c.Rematch(),
            c.DeleteRoom(),
        ]
        commands += [c.Skip(**guards), c.RollReal((4,) * 6, **guards), c.Undo(room.version)]
        self.attempt(among(commands, pick), self.caller(who))

    @rule(seed=st.integers())
    def play_on(self, seed):
        """A stretch of likely commands, as Hypothesis on its own seldom gets far into a game."""
        chance = Random(f"{seed} {self.table.room.hash}")
        for _ in range(25):
            pick, seat, who = (chance.randrange(60) for _ in range(3))
            playing = self.table.room.status == "playing"
            steps = [
                (8 * playing, self.roll, [chance.choice(LOADED_DICE)]),
                (2 * playing, self.use_the_turn_another_way, pick, None, who),
                (0.5 if playing else 4, self.resume),
                (0.7 * playing, self.call_the_last_round),
                (3 * (not playing), self.hand_out, pick, seat),
                (3 * bool(self.table.room.closing or self.table.room.call), self.walk_away),
                (2 * playing, self.wait, 3),
                (2 * playing, self.attempt, c.Void()),
                (0.5, self.leave_and_come_back, seat),
                (3, self.correct, pick, chance.choice(LOADED_DICE)),
                (1 if playing else 3, self.move_on),
                (2, self.undo, 1, None),
                (3, self.give, pick, seat, 1, None),
                (4, self.change_seats, pick, seat, among(NAMES, who), among(PRESENCES, who), 0),
            ]
            _, step, *arguments = chance.choices(steps, [weight for weight, *_ in steps])[0]
            step(*arguments)

    def player(self, pick):
        return among([*self.table.seats, "p99"], pick)

    def caller(self, pick):
        claimed = [player.id for player in self.table.room.players if player.token]
        helpers = [helper.id for helper in self.table.room.helpers]
        return among([HOST, HOST, HOST, GUEST, *claimed, *helpers, HOST, OPERATOR], pick)

    def attempt(self, command, by=HOST):
        table, before = self.table, self.table.room
        try:
            events = table.time_out() if by == CLOCK else table.do(command, by)
        except Refusal as refusal:
            assert by != CLOCK
            self.reached[f"{type(command).__name__} refused: {refusal.code}"] += 1
            return
        self.rooms[table.room.version] = table.room
        self.reached.update(kinds(events) + list(milestones(before, events)))

        invariants.events_come_in_order(events)
        invariants.prizes_are_conserved(table)
        invariants.the_turn_is_held_whenever_it_can_be(table)
        invariants.the_standing_throws_explain_the_room(table)
        invariants.the_throws_typed_rightly_would_give_the_same(table, self.rooms)
        invariants.the_game_is_closing_if_and_only_if_the_table_is_done(table)
        invariants.nobody_has_a_turn_that_is_not_theirs(table)
        invariants.free_turns_keep_to_their_rounds(table)
        invariants.the_same_rules_would_give_the_same(table, self.rooms)
        invariants.the_host_can_finish_or_go_on(table)
        if isinstance(command, c.UseTurn):
            invariants.an_undo_would_restore(before, table)

    def teardown(self):
        """The stored bytes give every state that was live, a standard chain and a sound log."""
        if self.table is None:
            return
        lines = [record.line for record in self.table.log]
        room, head = None, ""
        for line in lines:
            entry = json.loads(line)
            recorded = entry.pop("hash")
            head = hashlib.sha256(head.encode() + rfc8785.dumps(entry)).hexdigest()
            assert recorded == head
            room = evolve(room, read_record(line))
            assert self.rooms.get(entry["seq"]) == (
                room if entry["seq"] == entry["through"] else None
            )
        assert audit(lines) == self.table.room
        assert invoke("replay", "-", stdin=export_of(self.table)).exit_code == 0
        other_rule = f"--rule=closing={self.OTHER_CLOSING}"
        assert invoke("replay", "-", other_rule, stdin=export_of(self.table)).exit_code == 0


class FreeEvening(Evening):
    """The same under free turns, where a throw names its player and the clock ends rounds."""

    OTHER_CLOSING = "one_more_round"
    attempts = 0

    @initialize(
        seats=st.integers(1, 4),
        throws_each=st.sampled_from([1, 2, None]),
        round_seconds=st.sampled_from([None, 10, 600]),
        closing=st.sampled_from(["none", "finish_round", "one_more_round"]),
        max_rounds=st.integers(1, 4),
        void_penalty=st.sampled_from(["turn", "none"]),
        until_champion=st.booleans(),
        ruleset=rulesets,
        stock=small_stocks | st.just(only()),
        seed=st.integers(),
    )
    def open(self, seats, seed, ruleset, stock, throws_each, round_seconds, **rules):
        rules["free_turns"] = FreeTurns(throws_each, round_seconds)
        names = ["Mei", "阿明", "Cora", "Dennis"][:seats]
        self.table = Table(*names, rules=rules, ruleset=ruleset, stock=stock)
        self.rooms = {self.table.room.version: self.table.room}
        self.play_on(seed)

    @while_("playing")
    @rule(times=st.integers(1, 3))
    def wait(self, times):
        for _ in range(times):
            if next_deadline(self.table.room):
                self.attempt(None, CLOCK)

    def attempt(self, command, by=HOST):
        self.attempts += 1
        if isinstance(command, c.UseTurn) and not command.player:
            pick = Random(f"{self.table.room.hash} {self.attempts}").randrange(60)
            command = replace(command, player=among(self.table.seats or ["p1"], pick))
        super().attempt(command, by)
        assert outlook(position_of(self.table.room)).mean >= 0


def milestones(before, events):
    for event in events:
        match event:
            case e.GameEnded():
                yield f"ended by {event.reason}"
                if isinstance(events[0], e.PlayerChanged | e.PlayerLeft):
                    yield "ended by a departure"
                if isinstance(events[0], e.ThrowCorrected):
                    yield "ended by a correction"
            case e.PrizeRevoked(reason="host") if isinstance(events[0], e.ThrowCorrected):
                yield "a hand-out taken back by a correction"
            case e.GameStarted() if not has_lower_prize(before.settings.counts):
                yield "a game for the top prize alone"
            case e.GameResumed():
                yield f"resumed after {before.ending.reason}"
            case e.ThrowUndone() if before.ending:
                yield f"undone through {before.ending.reason}"
            case e.TurnChanged(player=None):
                yield "nobody active"
            case e.GameStarted():
                yield "a later game"
            case e.PrizeGiven() if before.ending:
                yield "a gift after the game"


def play_evenings(machine, count):
    reached = Counter()
    hunt = int(os.environ.get("BOBING_TEST_EVENINGS", 0))
    effort = settings(
        repeatable, max_examples=hunt or count, stateful_step_count=25, derandomize=not hunt
    )
    run_state_machine_as_test(lambda: machine(reached), settings=effort)
    print(*sorted(reached.items()), sep="\n")
    return set(reached)


def test_whatever_happens_under_free_turns_the_game_holds_together():
    assert play_evenings(FreeEvening, 60) >= {
        *(event.__name__ for event in OF_FREE_TURNS),
        *(
            f"{what} {reason}"
            for what in ("ended by", "resumed after", "undone through")
            for reason in ("cleared", "host", "rounds")
        ),
        "RollReal refused: no_throws_left",
    }


def test_whatever_happens_at_a_table_the_game_holds_together():
    assert play_evenings(Evening, 100) >= {
        *(x.__name__ for x in get_args(e.Event) if x not in NOT_AT_A_LONE_TABLE + OF_FREE_TURNS),
        *(
            f"{what} {reason}"
            for what in ("ended by", "resumed after")
            for reason in ("cleared", "sweep", "host", "rounds")
        ),
        "undone through cleared",
        "undone through sweep",
        "undone through rounds",
        "undone through host",
        *(f"ended by {cause}" for cause in ("a departure", "a correction")),
        "a hand-out taken back by a correction",
        "a game for the top prize alone",
        "Correct refused: cannot_correct",
        "Correct refused: prize_not_held",
        "nobody active",
        "a later game",
        "a gift after the game",
        "Undo refused: prize_not_held",
        "Resume refused: nothing_to_resume",
    }
