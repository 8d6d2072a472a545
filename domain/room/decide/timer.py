"""A room's clock: it times turns or rounds, and ends a stopped table that nobody attends."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from domain.log.actors import CLOCK, Actor
from domain.log.decider import Command
from domain.log.instants import add_seconds
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.progress import is_last_turn, play_on_from_here
from domain.room.decide.registry import handles, recovers
from domain.room.evolve import foresee
from domain.room.free_turns import round_deadline
from domain.room.state import LOG_LIMIT, Room
from domain.rules.fair_dice import Proof

# With a banquet's default timer, this is an absent guest's turn and the next guest's whole one.
IDLE_SECONDS_AFTER_A_STOP: Final = 120
# A deadline this soon after an outage leaves phones too little time to reconnect and throw.
_SECONDS_TO_RECONNECT: Final = 10


def deadline(room: Room) -> str | None:
    """Return the instant at which the turn times out, or None if it won't."""
    timer, turn = room.settings.turn_timer, room.turn
    if timer is None or turn is None or _is_asleep(room):
        return None
    start = max(turn.since, room.timer_started_at)
    if _timeout_would_end_the_game(room):
        start = max(start, room.attended_at)  # The host may be busy putting something right.
    return add_seconds(start, timer.seconds)


def idle_deadline(room: Room) -> str | None:
    """Return the instant at which a table's last round after its banquet's stop is cut short."""
    if room.round_ends_at:
        return None  # The round has a deadline of its own, and may rightly be quiet for hours.
    if room.call and room.status == "playing" and room.banquet and room.banquet.stopped:
        return add_seconds(room.attended_at, IDLE_SECONDS_AFTER_A_STOP)
    return None


def next_deadline(room: Room) -> str | None:
    deadlines = deadline(room), idle_deadline(room), round_deadline(room)
    return min(filter(None, deadlines), default=None)


def timeout(room: Room, proof: Proof, available_since: str = "") -> Command:
    """Return the clock's command at the next deadline. Only a roll uses the `proof`.

    `available_since` is when the service started, or last came back from an outage.
    """
    if round_deadline(room):
        return c.EndRound()
    timer, turn, due = room.settings.turn_timer, room.turn, next_deadline(room)
    is_idle = due == idle_deadline(room)
    start = max(turn.since, room.timer_started_at) if turn and not is_idle else room.attended_at
    assert due
    if (
        start < available_since
        and due < add_seconds(available_since, _SECONDS_TO_RECONNECT)
        and room.version < LOG_LIMIT
    ):
        return c.RestartTimer()
    if is_idle:
        return c.End()
    assert timer
    assert turn
    if timer.then == "away":
        return c.ChangePlayer(turn.player, status="away")
    return (
        c.RollOnline(proof, player=turn.player)
        if timer.then == "roll"
        else c.Skip(player=turn.player)
    )


@handles(by="any_player", helpers="scorer", during=("playing",))
def restart(room: Room, command: c.RestartTimer, actor: Actor) -> list[e.Event]:
    """A person can't restart a running turn, or a player could put off their own deadline."""
    if actor == CLOCK:
        return [e.TimerRestarted("outage")]
    if room.settings.turn_timer and room.turn and _everyone_timed_out(room):
        return [e.TimerRestarted("request")]
    return [e.TimerRestarted("still_playing")] if idle_deadline(room) else []


@recovers
def _recover_restart(first: e.TimerRestarted, events: Sequence[e.Event]) -> c.RestartTimer:
    return c.RestartTimer()


@handles(by="clock", helpers=None, during=("playing",), in_full_log=True)
def end_round(room: Room, command: c.EndRound, actor: Actor) -> list[e.Event]:
    ended, limit = e.RoundEnded(room.round), room.settings.rules.max_rounds
    if limit and room.round > limit and not (room.claims or any(room.used_this_round.values())):
        # The host asked to play on for a champion. If nobody does, the clock mustn't run for ever.
        return [ended, e.GameEnded(room.game, "rounds", room.round)]
    return play_on_from_here(room, [ended])


@recovers
def _recover_end_round(first: e.RoundEnded, events: Sequence[e.Event]) -> c.EndRound:
    return c.EndRound()


def require_timeout(room: Room, events: Sequence[e.Event], at: str) -> None:
    """Refuse what the clock did at an instant, unless it is just what was due by then."""
    match events:
        case [e.RoundEnded(), *_]:
            due = round_deadline(room)
        case [e.TimerRestarted()] if not round_deadline(room):
            due = next_deadline(room)
        case [e.GameEnded(), *_] if idle_deadline(room):
            due = idle_deadline(room)
        case _:
            due = deadline(room)
            if due and due <= at:
                _require_the_timers_action(room, events)
    if due is None or at < due:
        raise Refusal(
            "stale_turn", say("The clock can only act once a turn's deadline has passed.")
        )


def with_ending_marked(events: Sequence[e.Event]) -> list[e.Event]:
    """Mark a game that the clock ends as timed out, unless a throw or a round's end did it."""
    if isinstance(events[0], e.RollRecorded | e.RoundEnded):
        return list(events)
    return [replace(x, timed_out=True) if isinstance(x, e.GameEnded) else x for x in events]


def waking(room: Room, events: Sequence[e.Event]) -> list[e.Event]:
    """Return a TimerWoken if, after a person's command, the same turn's time starts afresh."""
    if (
        not events
        or isinstance(events[0], e.TimerRestarted)
        or not _is_asleep_or_on_last_turn(room)
    ):
        return []
    after = foresee(room, events)
    same_timed_turn = after.turn == room.turn and after.settings.turn_timer
    return [e.TimerWoken()] if same_timed_turn and not _is_asleep_or_on_last_turn(after) else []


def _require_the_timers_action(room: Room, events: Sequence[e.Event]) -> None:
    timer, turn = room.settings.turn_timer, room.turn
    assert timer
    assert turn
    match timer.then, events:
        case "roll", [e.RollRecorded(proof=Proof(entropy="")), *_]:
            return
        case "skip", [e.TurnSkipped(), *_]:
            return
        case "away", [first, *_] if first == room.player(turn.player).changed(status="away"):
            return
    raise Refusal(
        "forbidden",
        say("The clock can only do what the timer says, which is {then}.", then=timer.then),
    )


def _is_asleep_or_on_last_turn(room: Room) -> bool:
    """A last turn counts too, because any command starts its time afresh."""
    return bool(room.turn) and (_is_asleep(room) or _timeout_would_end_the_game(room))


def _is_asleep(room: Room) -> bool:
    withdrawn = room.banquet is not None and room.banquet.withdrawn
    return room.version >= LOG_LIMIT or withdrawn or _everyone_timed_out(room)


def _everyone_timed_out(room: Room) -> bool:
    timed_out = room.timed_out_in_a_row
    return bool(timed_out) and all(p.id in timed_out for p in room.players if p.status == "active")


def _timeout_would_end_the_game(room: Room) -> bool:
    then = room.settings.turn_timer.then if room.settings.turn_timer else None
    return then in ("skip", "away") and is_last_turn(room, if_they_go=then == "away")
