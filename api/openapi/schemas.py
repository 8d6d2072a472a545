"""The document's schemas: msgspec's own, with names for the types that Python only aliases."""

import inspect
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any, Final, get_args

import msgspec

from api.http.problems import Problem
from api.openapi import Json, ref
from api.v1.views import Heartbeat
from domain.log.chain import Instant
from domain.refusals import Code
from domain.room import events
from domain.room.claims import BehindOn
from domain.room.entries import Entry
from domain.room.settings import DiceMode, WhoRolls
from domain.room.state import PlayerStatus, Status
from domain.rules import switches as rules
from domain.rules.dice import Dice
from domain.rules.fair_dice import Hex32
from domain.rules.prizes import PRIZES, Prize, Tally
from infra.keys.seals import Seal
from infra.live.live_room import GoneReason

_TEMPLATE: Final = ref("{name}")["$ref"]
_RENAMED: Final = {"PrizeView": "PrizeOnTable", "RulesetView": "RulesetDetails"}
_ALIASES: Final[dict[str, Any]] = {
    "AwardReason": events.AwardReason,
    "BehindOn": BehindOn,
    "Dice": Dice,
    "DiceMode": DiceMode,
    "EndReason": events.EndReason,
    "Event": events.Event,
    "FiveOfAKindTiebreak": rules.FiveOfAKindTiebreak,
    "FourRedsTiebreak": rules.FourRedsTiebreak,
    "GoneReason": GoneReason,
    "Hand": rules.Hand,
    "Hex32": Hex32,
    "Instant": Instant,
    "PlayerStatus": PlayerStatus,
    "Presence": events.SeatStatus,
    "Prize": Prize,
    "ProblemCode": Code,
    "RepeatTop": rules.RepeatTop,
    "Ruleset": rules.Ruleset,
    "Status": Status,
    "Tally": Tally,
    "TopHand": rules.TopHand,
    "WhoRolls": WhoRolls,
}


def component_name(python_name: str) -> str:
    return _RENAMED.get(python_name, python_name.removesuffix("View"))


def build_schemas(structs: Iterable[type]) -> Json:
    generated, definitions = msgspec.json.schema_components(
        [*_ALIASES.values(), Entry, Heartbeat, Problem, Seal, *structs], ref_template=_TEMPLATE
    )
    aliases = dict(zip(_ALIASES, generated, strict=False))
    schemas = {
        component_name(name): _refine(schema, aliases)
        for name, schema in (definitions | aliases).items()
    }
    for name, alias in _ALIASES.items():
        if "enum" in schemas[name]:
            schemas[name]["enum"] = list(get_args(alias))  # msgspec sorts them; ours have an order.
    union = schemas["Event"]
    schemas["Event"] = {"oneOf": union["anyOf"], "discriminator": union["discriminator"]}
    schemas["Instant"]["format"] = "date-time"
    schemas |= _without_structs()
    _describe(schemas)
    return dict(sorted(schemas.items()))


def _refine(schema: Json, aliases: Json) -> Json:
    def part(inner: Json) -> Json:
        # A field that is absent is "not given". Generators would take a default for a promise.
        inner = {key: value for key, value in inner.items() if key != "default"}
        if not inner:
            return ref("Entry")  # The views' Raw bytes are always an entry.
        alias = next((name for name, known in aliases.items() if known == inner), None)
        return ref(alias) if alias else _refine(inner, aliases)

    if "propertyNames" in schema:
        return _object(**{prize: part(schema["additionalProperties"]) for prize in PRIZES})
    refined: Json = {}
    for key, value in schema.items():
        match key, value:
            case ("title", _) | ("required", []):
                pass
            case "$ref", _:
                refined |= ref(component_name(value.rpartition("/")[2]))
            case "description", _:
                refined[key] = inspect.cleandoc(value)
            case "enum", [tag]:
                refined |= {"type": "string", "const": tag}
            case "enum", _:
                refined |= {"type": "string", "enum": value}
            case "pattern", _:
                refined[key] = value.removesuffix(r"(?!\n)")  # Only Python's `$` needs it.
            case "items", _:
                refined[key] = part(value)
            case "anyOf", _:
                refined[key] = [part(option) for option in value]
            case "properties", _:
                refined[key] = {name: part(field) for name, field in value.items()}
            case _:
                refined[key] = value
    return refined


def _without_structs() -> Json:
    """The wrappers that the routes write straight as bytes."""

    def frame(event: str, data: str) -> Json:
        return _object(event={"type": "string", "const": event}, data=ref(data))

    frames = {
        "EntryFrame": frame("message", "Entry"),
        "StateFrame": frame("state", "Room"),
        "PingFrame": frame("ping", "Heartbeat"),
        "ResetFrame": frame("reset", "Heartbeat"),
        "GoneFrame": frame("gone", "Gone"),
    }
    mapping = {
        schema["properties"]["event"]["const"]: ref(name)["$ref"] for name, schema in frames.items()
    }
    return frames | {
        "Health": _object(status={"type": "string", "const": "ok"}),
        "SealLine": _object(seal=ref("Seal")),
        "ExportLine": {"oneOf": [ref("Entry"), ref("SealLine")]},
        "Gone": _object(reason=ref("GoneReason")),
        "Frame": {
            "oneOf": [ref(name) for name in frames],
            "discriminator": {"propertyName": "event", "mapping": mapping},
        },
    }


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _describe(schemas: Json) -> None:
    """Add the words of descriptions.toml. A name there that the code has lost is a KeyError."""
    words = tomllib.loads(files(__package__).joinpath("descriptions.toml").read_text("utf-8"))
    for name, description in words.pop("types").items():
        schemas[name]["description"] = description
    everywhere = words.pop("fields")
    for schema in schemas.values():
        for name, field in schema.get("properties", {}).items():
            field.update(_keywords(everywhere.get(name, {})))
    for name, fields in words.items():
        for field_name, said in fields.items():
            schemas[name]["properties"][field_name].update(_keywords(said))


def _keywords(said: str | Json) -> Json:
    return {"description": said} if isinstance(said, str) else said
