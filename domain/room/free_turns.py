"""Free turns: who may still throw in a round, and when rounds end."""

from domain.log.instants import add_seconds
from domain.room.events import ClosingTerms
from domain.room.state import Player, Room


def throws_left(room: Room, player: Player) -> int | None:
    """Return None if there is no limit, as in a room that takes turns."""
    free = room.settings.rules.free_turns
    if free is None:
        return None
    is_not_playing = room.status == "finished" or player.status == "left"
    if is_not_playing or any(_excludes(x, player, room.round) for x in (room.closing, room.call)):
        return 0
    return free.throws_each and free.throws_each - room.used_this_round.get(player.id, 0)


def is_round_over(room: Room) -> bool:
    free = room.settings.rules.free_turns
    assert free
    if free.round_seconds:
        return room.round_timed_out
    if free.is_endless:
        # Nothing else would end such a round, so making it the last one does.
        return bool(room.closing or room.call)
    active = [player for player in room.players if player.status == "active"]
    return bool(active) and not any(throws_left(room, player) for player in active)


def round_deadline(room: Room) -> str | None:
    """Return the instant at which the clock ends the round, or None if it won't."""
    withdrawn = room.banquet is not None and room.banquet.withdrawn
    return room.round_ends_at if room.status == "playing" and not withdrawn else None


def last_round_deadline(room: Room) -> str | None:
    """Return the latest that the clock's rounds can end, unless the host asks for more."""
    rules, deadline = room.settings.rules, round_deadline(room)
    if not (deadline and rules.free_turns and rules.free_turns.round_seconds and rules.max_rounds):
        return None
    later_rounds = max(rules.max_rounds - room.round, 0)
    return add_seconds(deadline, later_rounds * rules.free_turns.round_seconds)


def _excludes(terms: ClosingTerms | None, player: Player, round_: int) -> bool:
    """A last round is only for those who had joined when it was fixed."""
    return bool(terms and terms.last_round == round_ and player.id not in (terms.eligible or ()))
