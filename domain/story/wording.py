"""The phrases that name players, hands and prizes."""

from domain.messages import Message, say, verbatim
from domain.room.claims import Claim
from domain.room.events import PlayerId
from domain.room.state import Room
from domain.rules.dice import Dice
from domain.rules.names import HAND_NAMES, PRIZE_NAMES
from domain.rules.prizes import Prize
from domain.rules.switches import Hand


def player_name(room: Room, player_id: PlayerId) -> Message:
    """Namesakes are told apart by their groups if those differ, or else by their refs."""
    player = room.player(player_id)
    namesakes = [x for x in room.players if x.name == player.name and x is not player]
    if not namesakes:
        return verbatim(player.name)
    group = None if any(x.group == player.group for x in namesakes) else player.group
    return with_aside(player.name, group or player.ref or player.id)


def hand_name(hand: Hand) -> Message:
    return HAND_NAMES[hand].message


def prize_name(room: Room, prize: Prize) -> Message:
    return PRIZE_NAMES[room.settings.ruleset][prize].message


def prizes(room: Room, prize: Prize, count: int = 1) -> Message:
    """Such as `2 × One Red (Mooncake)`."""
    name = prize_name(room, prize)
    if label := room.settings.prizes[prize].label:
        name = with_aside(name, label)
    return name if count == 1 else times(count, name)


def times(count: int, prize: Message) -> Message:
    return say("{count} × {prize}", count=count, prize=prize)


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def claim_name(claim: Claim) -> Message:
    return say(
        "{hand} ({dice}, seq {seq})",
        hand=hand_name(claim.hand),
        dice=faces(claim.dice),
        seq=claim.roll_seq,
    )


def with_aside(text: object, aside: object) -> Message:
    return say("{text} ({aside})", text=text, aside=aside)


def with_note(text: Message, note: str | None) -> Message:
    return say('{text}: "{note}"', text=text, note=note) if note else text


def sentence(clause: Message, note: str | None = None) -> Message:
    return say("{clause}.", clause=with_note(clause, note))
