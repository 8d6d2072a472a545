"""Each house rule, described so that a client can draw a form and a rule book."""

from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct, inspect
from msgspec.structs import fields

from domain.messages import Message
from domain.rules.names import HAND_NAMES
from domain.rules.prizes import Prize
from domain.rules.rule_words import RULE_WORDS, RuleSection
from domain.rules.switches import PLAIN_TOP_HANDS, TOP_HANDS, Rules
from infra.languages import Language

Kind = Literal["on_off", "choice", "number", "hand_order", "hands", "free_turns"]

_KINDS: Final[dict[type, Kind]] = {
    inspect.BoolType: "on_off",
    inspect.LiteralType: "choice",
    inspect.IntType: "number",
    inspect.VarTupleType: "hands",
    inspect.StructType: "free_turns",
}
_TYPES: Final = {field.name: inspect.type_info(field.type) for field in fields(Rules)}


class RuleChoice(Struct):
    """A value that a rule can have, or a hand that it can list."""

    value: str | bool
    """What to send."""
    name: str
    sentence: str | None
    """What a form offers and a rule book prints. `null` if there is nothing to print."""
    required: bool
    """Whether this is a hand that the rule must list."""


class HouseRule(Struct):
    """A house rule in the caller's language. The wording may change."""

    id: str
    """Its key in a room's or a ruleset's `rules`."""
    kind: Kind
    """Its value is a boolean (`on_off`), one of the `choices` (`choice`), an integer (`number`), a
    list of `choices`, lowest first (`hand_order`), or some of the hands in `top_order` (`hands`).
    `free_turns` is an object of its own kind. Leave a rule of any other kind as it is.
    """
    section: RuleSection
    """Rules outside `play` bear on one another, so print their choices under their `label`."""
    name: str
    label: str
    hint: str | None
    """More for a form to say, beside the `label`."""
    choices: Sequence[RuleChoice]
    """Empty for a `number`."""
    sentence: str | None
    """What a rule book prints for a `number` or `hands` that is set. Put the number, or the hands'
    names, in place of `{value}`.
    """
    minimum: int | None
    """The least that a `number` can be."""
    maximum: int | None
    """The most that a `number` can be."""
    unset: str | None
    """What a value of `null` means, such as "No limit". `null` if the rule must have a value."""
    prizes: Sequence[Prize]
    """If any are listed, the rule only matters in a game that has one of them."""


def view_house_rule(rule: str, language: Language) -> HouseRule:
    def text(message: Message | None) -> str | None:
        return language(message.of(value="{value}")) if message else None

    words, value_type = RULE_WORDS[rule], _TYPES[rule]
    if isinstance(value_type, inspect.UnionType):  # with None
        value_type = value_type.types[0]
    kind = "hand_order" if rule == "top_order" else _KINDS[type(value_type)]
    minimum = maximum = None
    choices = [
        RuleChoice(value, language(choice.name), text(choice.sentence), required=False)
        for value, choice in words.choices.items()
    ]
    if isinstance(value_type, inspect.IntType):
        minimum, maximum = value_type.ge, value_type.le
    elif isinstance(value_type, inspect.VarTupleType):
        required = PLAIN_TOP_HANDS if kind == "hand_order" else ()
        choices = [RuleChoice(x, language(HAND_NAMES[x]), None, x in required) for x in TOP_HANDS]
    return HouseRule(
        id=rule,
        kind=kind,
        section=words.section,
        name=language(words.name),
        label=language(words.label),
        hint=text(words.hint),
        choices=choices,
        sentence=text(words.sentence),
        minimum=minimum,
        maximum=maximum,
        unset=text(words.unset),
        prizes=words.prizes,
    )
