"""`bobing replay --ruleset --rule`: who would have gained and lost what under other rules."""

import difflib
from collections.abc import Iterator, Sequence
from typing import Any, Final

import msgspec
from msgspec.structs import asdict

from api.cli.retelling import Span
from api.cli.scores import tell_scores
from api.cli.terminal import BOLD, counted, paragraph, styled, table
from api.cli.wording import house_rules, listed, prize_name
from domain.refusals import Refusal
from domain.room.evolve import evolve
from domain.room.state import Room
from domain.room.what_if import WhatIf, what_if
from domain.rules.prizes import LOWER_PRIZES, PRIZES
from domain.rules.switches import RULESETS, Rules, Ruleset, check_rules
from infra.errors import SetupError

_ENDINGS: Final = {
    "cleared": "with the table cleared",
    "sweep": "in a sweep",
    "rounds": "at its limit of rounds",
    "host": "when the host ended it",
}
_LISTS: Final = ("top_order", "sweeps")


def compare(
    span: Span, ruleset: Ruleset | None, switches: Sequence[str]
) -> list[tuple[Room, WhatIf]]:
    """Return each game in the span that was started, as it was and as it would have been."""
    room, games, before = None, {}, {}
    for record in span.records:
        if room:
            before[record.entry.seq] = room
        room = evolve(room, record)
        if record.entry.seq > span.after and room.status != "lobby":
            games[room.game] = room
    if not games:
        raise SetupError("No game has started in that part of the log.")
    return [
        (
            game,
            what_if(
                game,
                before,
                read_rules(RULESETS[ruleset] if ruleset else game.settings.rules, switches),
            ),
        )
        for game in games.values()
    ]


def read_rules(base: Rules, switches: Sequence[str]) -> Rules:
    """Apply switches such as `repeat_top=best`, `sweeps=six_reds,six_ones` or `max_rounds=none`."""
    values = asdict(base)
    for switch in switches:
        name, equals, text = (part.strip() for part in switch.partition("="))
        name = name.lower().replace("-", "_")
        if not equals or name not in values:
            near = difflib.get_close_matches(name, values, n=1)
            hint = f"Did you mean {near[0]}=…?" if near else f"The rules are {listed(values)}."
            raise SetupError(f"--rule takes KEY=VALUE, and {switch!r} isn't one. {hint}")
        values[name] = _read_value(name, text.lower())
    try:
        rules = msgspec.convert(values, Rules, strict=False)
        check_rules(rules)
    except (msgspec.ValidationError, Refusal) as error:
        cause = str(error).replace("`$.", "`").rstrip(".")
        raise SetupError(f"Those rules can't be played: {cause}. See docs/rules.md.") from None
    return rules


def _read_value(name: str, text: str) -> Any:
    words = text.translate(str.maketrans("[]\"',，", "      ")).split()
    if name in _LISTS:
        return [] if words == ["none"] else words
    return None if (name, words) == ("max_rounds", ["none"]) else " ".join(words)


def as_json(comparisons: Sequence[tuple[Room, WhatIf]]) -> dict[str, Any]:
    return {
        "games": [
            {
                "game": game.game,
                "rules": asdict(other.room.settings.rules),
                "ended": other.room.ending.reason if other.room.ending else None,
                "last_throw_seq": other.last_throw_seq,
                "unthrown": other.unthrown,
                "champion": other.room.claims[0].player if other.room.claims else None,
                "changes": [
                    {"player": player, "prize": prize, "count": count}
                    for (player, prize), count in other.changes.items()
                ],
            }
            for game, other in comparisons
        ]
    }


def tell(comparisons: Sequence[tuple[Room, WhatIf]], ruleset: Ruleset | None) -> Iterator[str]:
    for game, other in comparisons:
        yield styled(f"Game {game.game} under other rules", BOLD)
        played, supposed = game.settings, other.room.settings.rules
        yield from paragraph(f"It was played under {house_rules(played.ruleset, played.rules)}.")
        yield from paragraph(f"Suppose {house_rules(ruleset or played.ruleset, supposed)}.")
        yield from paragraph(_where_it_ends(game, other))
        yield ""
        yield from _gains_and_losses(game, other)
        yield ""
        yield from tell_scores(other.room)
        yield ""
    yield from paragraph(
        "The same players throw the same dice, so void_penalty changes nothing here. Gifts, and "
        "prizes that the host handed out, are left out."
    )


def _where_it_ends(game: Room, other: WhatIf) -> str:
    room, unthrown = other.room, len(other.unthrown)
    skipped = f" {counted(unthrown, 'throw')} would not have been made." if unthrown else ""
    if room.ending:
        after = (
            f"after the throw at seq {other.last_throw_seq}"
            if other.last_throw_seq
            else "with no throws"
        )
        return f"The game would have ended {after}, {_ENDINGS[room.ending.reason]}.{skipped}"
    left = sum(max(room.left[prize], 0) for prize in LOWER_PRIZES)
    reason = f"with {counted(left, 'lower prize')} left"
    if not left:
        reason = "to finish its closing" if room.closing else "for the top prize"
    went_on = "would have gone on" if game.ending else "would still be in play"
    return f"The game {went_on}, {reason}, so its top prize would be undecided.{skipped}"


def _gains_and_losses(game: Room, other: WhatIf) -> Iterator[str]:
    if not other.changes:
        yield from paragraph("Everyone would have won the same.")
        return
    rows = [["Player", "Gains", "Loses"]]
    for player in game.players:
        changes = [(prize_name(game, x), other.changes[player.id, x]) for x in PRIZES]
        gains = ", ".join(f"{count} × {name}" for name, count in changes if count > 0)
        losses = ", ".join(f"{-count} × {name}" for name, count in changes if count < 0)
        if gains or losses:
            rows.append([player.name, gains or "-", losses or "-"])
    yield from table(rows, "<<<")
