"""Rounds and seats as numbers of throws from now. It follows `domain/room/decide/progress.py`."""

from bisect import bisect_right
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from domain.room.events import ClosingTerms, PlayerId
from domain.room.free_turns import throws_left
from domain.room.state import Player, Room
from domain.rules.switches import ClosingRule


class Schedule(Struct, frozen=True):
    """When a game ends, given the throw that makes its table done. The next throw is number 1."""

    rule: ClosingRule
    throws_a_round: int
    limit: int | None  # the throws until `max_rounds` or the host's call ends the game
    # Where the current closing ends, and then where one would if it started on each throw of this
    # round and the next. They are listed because penalties and reordering make those irregular.
    early_ends: tuple[int, ...]

    def closing_end(self, done_on: int) -> int:
        """Return the closing's last throw, ignoring `limit`.

        For a closing under `until_unbeaten` that is yet to start, this counts a turn for every
        player, as it isn't known who will be champion.
        """
        if self.rule == "none":
            return done_on
        if done_on < len(self.early_ends):
            return self.early_ends[done_on]
        if self.rule in ("one_more_each", "until_unbeaten"):
            return done_on + self.throws_a_round
        rest_of_round = (len(self.early_ends) - 1 - done_on) % self.throws_a_round
        return done_on + rest_of_round + self.throws_a_round * (self.rule == "one_more_round")


class _Turn(NamedTuple):
    round: int
    seat: int
    player: PlayerId


def throwers(room: Room) -> list[Player]:
    """Return the players who are expected to throw. If all are away, they all come back."""
    return [player for player in room.players if player.status == "active"] or list(room.seated)


def schedule_of(room: Room) -> Schedule:
    rule = room.settings.rules.closing
    if rule == "none" and not room.round_cap:
        return Schedule(rule, 1, None, ())  # Seats don't matter, so more states share a forecast.
    if free := room.settings.rules.free_turns:
        return _with_free_turns(room, free.throws_each)
    order = _TurnOrder(room)
    return Schedule(rule, len(order.players), order.limit(), order.early_ends())


def _with_free_turns(room: Room, throws_each: int | None) -> Schedule:
    """Everyone is taken to use all their throws. With no limit, a round has no length to count."""
    if throws_each is None:
        return Schedule("none", 1, None, ())
    players = throwers(room)
    this_round = sum(throws_left(room, x) or 0 for x in players) if players else throws_each
    whole_round = throws_each * (len(players) or 1)

    def through(last_round: int) -> int:
        return this_round + max(last_round - room.round, 0) * whole_round

    limit = through(room.round_cap) if room.round_cap else None
    rule = room.settings.rules.closing
    if rule == "none":
        return Schedule(rule, 1, limit, ())
    current = through(room.closing.last_round or 0) if room.closing else 0
    from_this_round = [through(room.round + (rule == "one_more_round"))] * this_round
    return Schedule(rule, whole_round, limit, (current, *from_this_round))


class _TurnOrder:
    def __init__(self, room: Room) -> None:
        self._room = room
        # An empty room is forecast for one player, the fewest that can start a game.
        self.players = [player.id for player in throwers(room)] or [""]
        self._had_a_turn = _had_a_turn_this_round(room)
        self._turns = self._next_three_rounds()

    def limit(self) -> int | None:
        room, call = self._room, self._room.call
        if not room.round_cap:
            return None
        last_round = max(room.round_cap, room.round)
        listed = sum(turn.round <= last_round for turn in self._turns)
        later_rounds = last_round - room.round - 2
        if later_rounds <= 0:
            return listed
        in_the_last = sum(self._may_throw(player, last_round, call) for player in self.players)
        return listed + (later_rounds - 1) * len(self.players) + in_the_last

    def early_ends(self) -> tuple[int, ...]:
        room, turns = self._room, self._turns
        rule = room.settings.rules.closing
        if rule == "none":
            return ()
        ends = [self._throws_left_in(room.closing) if room.closing else 0]
        for number, turn in enumerate(turns, 1):
            if turn.round > room.round + 1:
                break
            if rule == "finish_round" and turn.round == room.round:
                rest = takewhile(lambda later: later.round == room.round, turns[number:])
                ends.append(number + sum(x.player not in self._had_a_turn for x in rest))
            elif rule in ("finish_round", "one_more_round"):
                last_round = turn.round + (rule == "one_more_round")
                ends.append(bisect_right(turns, last_round, key=lambda each: each.round))
            else:
                ends.append(bisect_right(turns, turn._replace(round=turn.round + 1)))
        return tuple(ends)

    def _throws_left_in(self, closing: ClosingTerms) -> int:
        if closing.owed is None:
            last_round = closing.last_round
            assert last_round
            return sum(
                turn.round <= last_round and self._may_throw(turn.player, turn.round, closing)
                for turn in self._turns
            )
        room = self._room
        # A penalty uses up the turn that is owed.
        owed = set(closing.owed) - set(room.penalised)
        last_round = room.round_cap or room.round + 2
        return len(owed & {turn.player for turn in self._turns if turn.round <= last_round})

    def _next_three_rounds(self) -> list[_Turn]:
        """List the turns that would be thrown with no closing, starting with the current one."""
        room = self._room
        first = self.players.index(room.turn.player) if room.turn else 0
        penalised = set(room.penalised)
        turns = []
        for step in range(first, 3 * len(self.players)):
            laps, seat = divmod(step, len(self.players))
            turn = _Turn(room.round + laps, seat, self.players[seat])
            if not self._may_throw(turn.player, turn.round, room.call):
                continue
            if turn.player in penalised:
                penalised.remove(turn.player)
            else:
                turns.append(turn)
        return turns

    def _may_throw(self, player: PlayerId, round_: int, terms: ClosingTerms | None) -> bool:
        """In a last round, latecomers don't throw, and nobody throws twice."""
        room = self._room
        if terms is None or terms.last_round != round_:
            return True
        if round_ == room.round and room.turn and room.turn.player == player:
            return True
        is_repeat = round_ == room.round and player in self._had_a_turn
        return player in (terms.eligible or ()) and not is_repeat


def _had_a_turn_this_round(room: Room) -> set[PlayerId]:
    voids_are_free = room.settings.rules.void_penalty == "none"
    this_round = takewhile(lambda throw: throw.round >= room.round, room.throws or ())
    thrown = {x.player for x in this_round if not (voids_are_free and x.kind == "void")}
    return thrown | {player for player, round_ in room.penalties.items() if round_ == room.round}
