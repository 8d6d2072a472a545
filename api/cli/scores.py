"""How a game stands: who holds what, and who contends for the top prize."""

from collections.abc import Iterator
from typing import Final

from api.cli.terminal import BOLD, paragraph, styled, table
from api.cli.wording import claim_name, faces, hand_name, listed, prize_name
from domain.room.claims import BehindOn, standings
from domain.room.state import Player, Room
from domain.rules.prizes import PRIZES, Prize

_BEHIND: Final[dict[BehindOn | None, str]] = {
    None: "champion",
    "hand": "a lower hand",
    "tiebreak": "behind on the tiebreak",
    "order": "equal, but thrown later",
}


def tell_scores(room: Room) -> Iterator[str]:
    yield styled("Scores", BOLD)
    # On two lines, so that the table fits in 80 columns.
    halves = [_in_two(prize_name(room, prize)) for prize in PRIZES]
    rows = [
        ["", "", *(upper for upper, _ in halves)],
        ["Player", "Throws", *(lower for _, lower in halves)],
        *(_score_row(player) for player in room.players),
        ["On the table", "", *(str(room.left[prize] or "-") for prize in PRIZES)],
    ]
    yield from table(rows, "<>>>>>>>", headings=2)
    if room.claims:
        yield ""
        yield styled("Contenders", BOLD)
        contenders = [
            [
                f"{place}.",
                room.player(claim.player).name,
                faces(claim.dice),
                hand_name(claim.hand),
                f"seq {claim.roll_seq}",
                _BEHIND[behind],
            ]
            for place, (claim, behind) in enumerate(standings(room.claims), 1)
        ]
        yield from table(contenders, "><<<<<", headings=0)
    yield ""
    yield from paragraph(result_of(room), BOLD)


def result_of(room: Room) -> str:
    """One line on who won, or on why nobody has."""
    game, claims = f"Game {room.game}", {claim.player: claim for claim in room.claims}
    if room.status == "lobby":
        return f"{game} has not started."
    if not room.ending:
        if not room.claims:
            return f"{game} is not over, and nobody has a top hand yet."
        leader = room.claims[0]
        name = room.player(leader.player).name
        return f"{game} is not over. {name} holds the title so far, with {claim_name(leader)}."
    winners = [
        f"{room.player(award.player).name} with {claim_name(claims[award.player])}"
        if award.player in claims and claims[award.player].roll_seq == award.roll_seq
        else f"{room.player(award.player).name} as the host's choice"
        if award.reason == "host"
        else f"{room.player(award.player).name} by the sweep at seq {award.roll_seq}"
        for award in room.ending_awards
        if award.prize == "top"
    ]
    if not winners:
        return f"{game} is over. Nobody threw a top hand, so the top prize stayed on the table."
    return f"{game} is over. The top prize{'s' * (len(winners) > 1)} went to {listed(winners)}."


def _score_row(player: Player) -> list[str]:
    name = player.name if player.status == "active" else f"{player.name} ({player.status})"
    return [name, str(player.throws), *(_holding(player, prize) for prize in PRIZES)]


def _holding(player: Player, prize: Prize) -> str:
    won, holds = player.won[prize], player.holds[prize]
    return str(holds or "-") if won == holds else f"{holds} (won {won})"


def _in_two(name: str) -> tuple[str, str]:
    words = name.split()
    half = len(words) // 2
    return " ".join(words[:half]), " ".join(words[half:])
