"""The turn timer: when a turn runs out, what the clock then does, and when it sleeps instead."""

from collections.abc import Sequence

from domain.log.instants import add_seconds
from domain.messages import say
from domain.refusals import Refusal
from domain.room import commands as c
from domain.room import events as e
from domain.room.decide.progress import after_departure, after_turn
from domain.room.evolve import foresee
from domain.room.state import LOG_LIMIT, Room
from domain.rules.fair_dice import Proof


def deadline(room: Room) -> str | None:
    """Return the instant at which the clock acts, or None if it won't."""
    timer, turn = room.settings.turn_timer, room.turn
    if timer is None or turn is None or _is_asleep(room):
        return None
    return add_seconds(max(turn.since, room.timer_started_at), timer.seconds)


def timeout(room: Room, proof: Proof) -> c.Command:
    """Return the clock's command for the current turn. Only a roll uses the `proof`."""
    timer, turn = room.settings.turn_timer, room.turn
    assert timer
    assert turn
    if timer.then == "away":
        return c.ChangePlayer(turn.player, status="away")
    return (
        c.RollOnline(proof, player=turn.player)
        if timer.then == "roll"
        else c.Skip(player=turn.player)
    )


def require_timeout(room: Room, events: Sequence[e.Event], at: str) -> None:
    """Refuse what the clock did at an instant, unless it is just what the timer then asked for."""
    timer, turn, due = room.settings.turn_timer, room.turn, deadline(room)
    if timer is None or turn is None or due is None or at < due:
        raise Refusal(
            "stale_turn", say("The clock can only act once a turn's deadline has passed.")
        )
    player = room.player(turn.player)
    match timer.then, events:
        case "roll", [e.RollRecorded(proof=Proof(entropy="")), *_]:
            return
        case "skip", [e.TurnSkipped(), *_]:
            return
        case "away", [first, *_] if first == player.changed(status="away"):
            return
    raise Refusal(
        "forbidden",
        say("The clock can only do what the timer says, which is {then}.", then=timer.then),
    )


def waking(room: Room, events: Sequence[e.Event]) -> list[e.Event]:
    """Return a TimerWoken if a person's command has woken the timer within the same turn."""
    if not (events and room.settings.turn_timer and room.turn and _is_asleep(room)):
        return []
    after = foresee(room, events)
    return [e.TimerWoken()] if after.turn == room.turn and deadline(after) else []


def _is_asleep(room: Room) -> bool:
    if room.version >= LOG_LIMIT or (room.banquet and room.banquet.withdrawn):
        return True
    timed_out = room.timed_out_in_a_row
    if timed_out and all(p.id in timed_out for p in room.players if p.status == "active"):
        return True
    return bool(room.closing or room.call or room.round_limit) and _would_end_the_game(room)


def _would_end_the_game(room: Room) -> bool:
    timer, turn = room.settings.turn_timer, room.turn
    if timer is None or turn is None or timer.then == "roll":
        return False
    events = after_turn(room, turn) if timer.then == "skip" else after_departure(room, turn.player)
    return any(isinstance(event, e.GameEnded) for event in events)
