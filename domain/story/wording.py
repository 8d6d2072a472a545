"""The phrases that name hands and prizes."""

from domain.messages import Message, say, with_aside
from domain.room.claims import Claim
from domain.room.state import Room
from domain.rules.dice import Dice
from domain.rules.names import HAND_NAMES
from domain.rules.prizes import Prize
from domain.rules.switches import Hand


def hand_name(hand: Hand) -> Message:
    return HAND_NAMES[hand]


def prizes(room: Room, prize: Prize, count: int = 1) -> Message:
    """Such as `2 × One Red (Mooncake)`."""
    name = room.settings.prize_name(prize)
    if label := room.settings.prizes[prize].label:
        name = with_aside(name, label)
    return name if count == 1 else times(count, name)


def times(count: int, prize: Message) -> Message:
    return say("{count} × {prize}", count=count, prize=prize)


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def by_seq(seq: int) -> Message:
    return say("seq {seq}", seq=seq)


def claim_name(claim: Claim, throw: Message) -> Message:
    return say(
        "{hand} ({dice}, {throw})", hand=hand_name(claim.hand), dice=faces(claim.dice), throw=throw
    )


def with_note(text: Message, note: str | None) -> Message:
    return say('{text}: "{note}"', text=text, note=note) if note else text


def sentence(clause: Message, note: str | None = None) -> Message:
    return say("{clause}.", clause=with_note(clause, note))


def moment(instant: str) -> str:
    return f"{instant[:10]} {instant[11:19]} UTC"
