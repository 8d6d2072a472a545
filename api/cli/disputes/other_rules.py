"""`bobing replay --ruleset --rule`: who would have gained and lost what under other rules."""

import difflib
from collections.abc import Iterator, Sequence
from types import NoneType
from typing import Any, Final, get_origin, get_type_hints

import msgspec
from msgspec.structs import asdict, replace

from api.cli.disputes.retelling import Span
from api.cli.disputes.scores import tell_scores
from api.cli.terminal import BOLD, paragraph, styled, table
from domain.disputes.other_rules import WhatIf, started_games, what_if
from domain.messages import Message, comma_separated, listed, say, say_count, sentences
from domain.refusals import Refusal
from domain.revisions import parts_of_type
from domain.room.state import Room
from domain.rules.prizes import LOWER_PRIZES, PRIZES
from domain.rules.switches import RULESETS, Rules, Ruleset, check_rules
from domain.story.settings import house_rules
from domain.story.wording import times
from infra.errors import SetupError
from infra.languages import Language

_ENDINGS: Final = {
    "cleared": say("with the table cleared"),
    "sweep": say("in a sweep"),
    "rounds": say("at its limit of rounds"),
    "host": say("when the host ended it"),
}


def compare(
    span: Span, ruleset: Ruleset | None, switches: Sequence[str]
) -> list[tuple[Room, WhatIf]]:
    """Return each game in the span that was started, as it was and as it would have been."""
    games, before_throws = started_games(span.records, span.after)
    if not games:
        raise SetupError(say("No game has started in that part of the log."))
    compared = []
    for game in games:
        base = played = game.settings.rules
        if ruleset:
            # A tradition says nothing of free turns, which may need their number of rounds.
            rounds = played.max_rounds if played.free_turns else None
            base = replace(RULESETS[ruleset], free_turns=played.free_turns, max_rounds=rounds)
        rules = read_rules(base, switches)
        compared.append((game, what_if(game, before_throws, rules)))
    return compared


def read_rules(base: Rules, switches: Sequence[str]) -> Rules:
    """Apply switches such as `repeat_top=best`, `sweeps=six_reds,six_ones` or `max_rounds=none`."""
    values = asdict(base)
    free_turns = values.pop("free_turns")  # Who threw when is as it was.
    for switch in switches:
        name, equals, text = (part.strip() for part in switch.partition("="))
        name = name.lower().replace("-", "_")
        if not equals or name not in values:
            near = difflib.get_close_matches(name, values, n=1)
            hint = say("The rules are {rules}.", rules=listed(values))
            if near:
                hint = say("Did you mean {rule}=…?", rule=near[0])
            wrong = say("--rule takes KEY=VALUE, and {given!r} isn't one.", given=switch)
            raise SetupError(sentences(wrong, hint))
        values[name] = _read_value(name, text.lower())
    try:
        rules = replace(msgspec.convert(values, Rules, strict=False), free_turns=free_turns)
        check_rules(rules)
    except (msgspec.ValidationError, Refusal) as error:
        cause: object = f"{str(error).replace('`$.', '`')}."
        if isinstance(error, Refusal):
            cause = error.detail
        wrong = say("Those rules can't be played: {cause} See docs/rules.md.", cause=cause)
        raise SetupError(wrong) from None
    return rules


def _read_value(name: str, text: str) -> Any:
    words = text.translate(str.maketrans("[]\"',，", "      ")).split()
    parts = list(parts_of_type(get_type_hints(Rules)[name]))
    if any(get_origin(part) is tuple for part in parts):
        return [] if words == ["none"] else words
    return None if NoneType in parts and words == ["none"] else " ".join(words)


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


def tell(
    comparisons: Sequence[tuple[Room, WhatIf]], ruleset: Ruleset | None, language: Language
) -> Iterator[str]:
    for game, other in comparisons:
        yield styled(language(say("Game {game} under other rules", game=game.game)), BOLD)
        played = house_rules(game.settings.ruleset, game.settings.rules)
        supposed = house_rules(ruleset or game.settings.ruleset, other.room.settings.rules)
        yield from paragraph(language(say("It was played under {rules}.", rules=played)))
        yield from paragraph(language(say("Suppose {rules}.", rules=supposed)))
        yield from paragraph(language(sentences(_where_it_ends(game, other), *_unthrown(other))))
        yield ""
        yield from _gains_and_losses(game, other, language)
        yield ""
        yield from tell_scores(other.room, language)
        yield ""
    caveat = say(
        "The same players throw the same dice, so void_penalty changes nothing here. Gifts, and "
        "prizes that the host handed out, are left out."
    )
    yield from paragraph(language(caveat))


def _where_it_ends(game: Room, other: WhatIf) -> Message:
    room = other.room
    if room.ending:
        wording = say("The game would have ended with no throws, {how}.")
        if other.last_throw_seq:
            wording = say("The game would have ended after the throw at seq {seq}, {how}.")
        return wording.of(seq=other.last_throw_seq, how=_ENDINGS[room.ending.reason])
    if left := sum(max(room.left[prize], 0) for prize in LOWER_PRIZES):
        why = say_count("with {count:,} lower prize left", "with {count:,} lower prizes left", left)
    else:
        why = say("to finish its closing") if room.closing else say("for the top prize")
    wording = say("The game would still be in play, {why}, so its top prize would be undecided.")
    if game.ending:
        wording = say("The game would have gone on, {why}, so its top prize would be undecided.")
    return wording.of(why=why)


def _unthrown(other: WhatIf) -> Iterator[Message]:
    if other.unthrown:
        yield say_count(
            "{count:,} throw would not have been made.",
            "{count:,} throws would not have been made.",
            len(other.unthrown),
        )


def _gains_and_losses(game: Room, other: WhatIf, language: Language) -> Iterator[str]:
    if not other.changes:
        yield from paragraph(language(say("Everyone would have won the same.")))
        return
    rows = [(say("Player"), say("Gains"), say("Loses"))]
    for player in game.players:
        changes = [(game.settings.prize_name(x), other.changes[player.id, x]) for x in PRIZES]
        gains = [times(count, name) for name, count in changes if count > 0]
        losses = [times(-count, name) for name, count in changes if count < 0]
        if gains or losses:
            name = game.name_of(player.id)
            rows.append((name, comma_separated(gains), comma_separated(losses)))
    yield from table([[language(cell) or "-" for cell in row] for row in rows], "<<<")
