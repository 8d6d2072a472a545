"""What each house rule is called, and how a form and a rule book put it."""

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from domain.messages import Message, say
from domain.rules.prizes import Prize

RuleSection = Literal["main", "ending", "play"]
"""Where a form has a rule: in plain view (`main`), with how the game ends (`ending`), or with the
rest (`play`).
"""


class Choice(NamedTuple):
    name: Message  # as the story has it, in mid-sentence
    sentence: Message | None  # as a form and a rule book have it


class RuleWords(Struct, frozen=True):
    """The rule's kind of value and its bounds come from its field in `Rules`."""

    name: Message  # as the story has it, in mid-sentence
    label: Message  # as a form has it
    choices: Mapping[str | bool, Choice] = {}
    sentence: Message | None = None  # in a rule book, where `{value}` is the number or the hands
    hint: Message | None = None
    unset: Message | None = None  # what a form says for None
    section: RuleSection = "play"
    prizes: tuple[Prize, ...] = ()  # A rule book omits the rule if none of these is in play.


def _on_off(
    name: Message,
    on: Message,
    off: Message | None = None,
    *,
    hint: Message | None = None,
    section: RuleSection = "play",
    prizes: tuple[Prize, ...] = (),
) -> RuleWords:
    choices: dict[str | bool, Choice] = {
        True: Choice(say("on"), on),
        False: Choice(say("off"), off),
    }
    return RuleWords(name, on, choices, hint=hint, section=section, prizes=prizes)


# In the order of a rule book, which isn't that of the stored fields.
RULE_WORDS: Final = {
    "free_turns": RuleWords(
        say("free turns"), label=say("How to play"), unset=say("Round the table"), section="main"
    ),
    "until_champion": _on_off(
        say("playing on for a champion"),
        on=say("Play on until there is a champion."),
        off=say("The game ends when the lower prizes are gone, champion or not."),
        hint=say("Without this, about one game in ten ends with nobody winning the top prize."),
        section="main",
    ),
    "closing": RuleWords(
        say("the closing"),
        label=say("When the lower prizes are gone"),
        choices={
            "none": Choice(say("none"), say("The game ends at once.")),
            "finish_round": Choice(
                say("finishing the round"),
                say("The round is finished, so everyone has had as many turns."),
            ),
            "one_more_round": Choice(
                say("one more round"), say("The round is finished, and one more is played.")
            ),
            "one_more_each": Choice(say("one more turn each"), say("Everyone gets one more turn.")),
            "until_unbeaten": Choice(
                say("playing until the champion is unbeaten"),
                say(
                    "Everyone else gets one turn to beat the champion, and again each time the "
                    "title passes."
                ),
            ),
        },
        section="ending",
    ),
    "max_rounds": RuleWords(
        say("the limit of rounds"),
        label=say("Most rounds to play"),
        sentence=say(
            "The game ends after round {value} at the latest, even with prizes left or no champion."
        ),
        hint=say("The game stops after that round, even with prizes left or no champion."),
        unset=say("No limit"),
        section="ending",
    ),
    "void_penalty": RuleWords(
        say("the cost of a void throw"),
        label=say("A die out of the bowl"),
        choices={
            "turn": Choice(say("that turn"), say("If a die jumps out, the turn is lost.")),
            "none": Choice(say("none"), say("If a die jumps out, the player throws again.")),
            "next_turn_too": Choice(
                say("that turn and the next"),
                say("If a die jumps out, that turn and the player’s next are lost."),
            ),
        },
    ),
    "combined_prizes": _on_off(
        say("combined prizes"),
        on=say("Four or five alike also win the prize for any fours beside them."),
        off=say("A throw wins one prize at most."),
        prizes=("one_red", "two_reds"),
    ),
    "two_triples": _on_off(
        say("a prize for two triples"),
        on=say("Two sets of three alike count as a straight."),
        prizes=("straight",),
    ),
    "repeat_top": RuleWords(
        say("the top hand that counts"),
        label=say("A second top hand"),
        choices={
            "latest": Choice(
                say("a player's latest"),
                say("A player’s latest top hand counts, even if it is worse."),
            ),
            "best": Choice(say("a player's best"), say("A player’s best top hand counts.")),
        },
    ),
    "four_reds_tiebreak": RuleWords(
        say("the tiebreak for four reds"),
        label=say("A tie with four fours"),
        choices={
            "sum": Choice(
                say("the sum of the other two dice"),
                say("With four fours, the higher total of the other two dice wins."),
            ),
            "highest_die": Choice(
                say("the higher of the other two dice and then the lower"),
                say("With four fours, the highest other die wins, then the last die."),
            ),
        },
    ),
    "five_of_a_kind_tiebreak": RuleWords(
        say("the tiebreak for five of a kind"),
        label=say("A tie with five alike"),
        choices={
            "face": Choice(
                say("the face of the five and then the sixth die"),
                say("With five alike, the higher face wins, then the sixth die."),
            ),
            "sixth_die": Choice(
                say("the sixth die"), say("With five alike, only the sixth die decides.")
            ),
        },
    ),
    "top_order": RuleWords(
        say("the order of top hands"),
        label=say("Top hands, best first"),
        hint=say("A hand without its tick counts as the plainer hand that it also is."),
    ),
    "sweeps": RuleWords(
        say("the hands that sweep"),
        label=say("Hands that take everything left and end the game"),
        sentence=say("{value}: the thrower takes every prize left, and the game ends."),
    ),
}
