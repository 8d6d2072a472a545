"""The settings in a request, derived from the domain's so that a new rule needs no edit here."""

from typing import TYPE_CHECKING

from msgspec import defstruct
from msgspec.structs import astuple, fields

from api.v1.logs.bodies import Body, given, partial_body, read_metadata, read_text
from domain.room.settings import Settings, SettingsPatch, Stock, TurnTimer
from domain.rules.prizes import PRIZES
from domain.rules.switches import FreeTurns, Rules

FreeTurnsBody = defstruct(
    "FreeTurnsBody",
    [(field.name, field.type, None) for field in fields(FreeTurns)],
    bases=(Body,),
    namespace={"__doc__": FreeTurns.__doc__, "derived_from": FreeTurns},
    frozen=True,
)
RulesBody = partial_body(
    "RulesBody",
    "House rules, merged over those that stand.",
    Rules,
    free_turns=FreeTurnsBody | None,
)
StockBody = partial_body(
    "StockBody",
    "A prize's count and label, merged over those that stand. A `null` label clears it.",
    Stock,
)
TurnTimerBody = defstruct(
    "TurnTimerBody",
    [(field.name, field.type) for field in fields(TurnTimer)],
    bases=(Body,),
    namespace={"__doc__": TurnTimer.__doc__, "derived_from": TurnTimer},
    frozen=True,
)
PrizesBody = defstruct(
    "PrizesBody",
    [(prize, StockBody | None, None) for prize in PRIZES],
    bases=(Body,),
    namespace={"__doc__": "The prizes to change. The usual counts are 32, 16, 8, 4, 2 and 1."},
    frozen=True,
)
_PARTS = {"rules": RulesBody, "prizes": PrizesBody, "turn_timer": TurnTimerBody | None}
if TYPE_CHECKING:  # mypy can't use a class that is made at run time as a type.
    SettingsBody = Body
    TableSettingsBody = Body
else:
    SettingsBody = partial_body(
        "SettingsBody",
        "The settings to change. Naming another ruleset first resets the house rules to it. "
        "A `null` title, timer or `metadata` clears it.",
        Settings,
        **_PARTS,
    )
    TableSettingsBody = partial_body(
        "TableSettingsBody",
        "Settings for all of a banquet's tables: a room's, less its title and metadata.",
        Settings,
        title=None,
        metadata=None,
        **_PARTS,
    )


def read_settings(body: SettingsBody | None) -> SettingsPatch:
    general = {name: x for name, x in given(body).items() if name in Settings.__struct_fields__}
    rules = given(general.pop("rules", None))
    prizes = {prize: given(x) for prize, x in given(general.pop("prizes", None)).items()}
    if free := rules.get("free_turns"):
        rules["free_turns"] = FreeTurns(*astuple(free))
    if timer := general.get("turn_timer"):
        general["turn_timer"] = TurnTimer(*astuple(timer))
    if "title" in general:
        general["title"] = read_text(general["title"], "/title")
    if "metadata" in general:
        general["metadata"] = read_metadata(general["metadata"])
    for prize, stock in prizes.items():
        if "label" in stock:
            stock["label"] = read_text(stock["label"], f"/prizes/{prize}/label")
    return SettingsPatch(general, rules, {p: prizes[p] for p in PRIZES if p in prizes})
