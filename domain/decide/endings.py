"""Ending a game, and taking an ending back."""

from collections import Counter
from collections.abc import Sequence

from domain import events as e
from domain.claims import Claims
from domain.decide.gifts import prize_name
from domain.decide.turns import hand_on
from domain.prizes import Prize, Tally, add, has_lower_prize
from domain.refusals import Refusal
from domain.state import Room


def is_cleared(room: Room, left: Tally, claims: Claims) -> bool:
    needs_champion = room.settings.rules.until_champion or room.resumed_for_champion
    return not has_lower_prize(left) and (bool(claims) or not needs_champion)


def end_game(room: Room, reason: e.EndReason, claims: Claims) -> list[e.Event]:
    """End the game with the top prizes going to the contenders, in rank order."""
    winners = claims[: room.settings.prizes["top"].count]
    return [
        e.GameEnded(room.game, reason),
        *(e.PrizeAwarded(claim.player, "top", 1, claim.roll_seq, "ranking") for claim in winners),
    ]


def end_early(room: Room) -> list[e.Event]:
    return end_game(room, "host", room.claims)


def resume(room: Room) -> list[e.Event]:
    ending = room.ending
    assert ending
    if ending.reason == "cleared" and room.claims:
        raise Refusal(
            "nothing_to_resume",
            "The table is cleared and there is a champion. Undo the last throw, or play a rematch.",
        )
    events = [
        e.GameResumed(room.game, until_champion=ending.reason == "cleared"),
        *revoke(room, ending.awards),
    ]
    left = room.left
    for award in ending.awards:
        left = add(left, award.prize, award.count)
    if ending.reason == "sweep" and is_cleared(room, left, room.claims):
        return [*events, *end_game(room, "cleared", room.claims)]
    return [*events, hand_on(room.players, ending.resume_from)]


def revoke(room: Room, awards: Sequence[e.PrizeAwarded]) -> list[e.Event]:
    """Take awards back, newest first, unless their winners have given them away."""
    owed: Counter[tuple[e.PlayerId, Prize]] = Counter()
    for award in awards:
        owed[award.player, award.prize] += award.count
    for (player_id, prize), count in owed.items():
        winner = room.player(player_id)
        if winner.holds[prize] < count:
            raise Refusal(
                "prize_not_held",
                f"That would take {prize_name(room, prize)} back from {winner.name}, "
                "who has given it away. Record it as given back first.",
            )
    return [
        e.PrizeRevoked(award.player, award.prize, award.count, award.roll_seq, award.reason)
        for award in reversed(awards)
    ]
