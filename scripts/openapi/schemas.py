"""The document's schemas: msgspec's own, with names for the types that Python only aliases."""

import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from inspect import cleandoc
from typing import Final, get_args

import msgspec
from msgspec import Struct, inspect

import domain
from api.http.problems import Problem
from api.v1.logs.patches import PatchOperation
from api.v1.logs.views import Heartbeat
from domain.banquet.entries import BanquetEntry
from domain.revisions import Stored
from domain.room.entries import Entry
from domain.rules.prizes import PRIZES
from infra import live
from infra.keys.seals import BanquetSeal, Seal
from scripts.openapi import Json, ref
from scripts.openapi.docstrings import documented_aliases, field_docstrings

_TEMPLATE: Final = ref("{name}")["$ref"]
# Generated clients use these names, so they stay when a Python name changes.
_RENAMED: Final = {
    "Code": "ProblemCode",
    "PrizeView": "PrizeOnTable",
    "RulesetView": "RulesetDetails",
    "SealedHead": "SealedRoom",
    "SeatStatus": "Presence",
}


def component_name(python_name: str) -> str:
    return _RENAMED.get(python_name, python_name.removesuffix("View"))


def build_schemas(structs: Iterable[type]) -> Json:
    """A type alias that has a docstring becomes a named schema, as each struct does."""
    documented = {component_name(name): rest for name, *rest in documented_aliases(domain, live)}
    roots = [
        *(alias for alias, _ in documented.values()),
        Entry,
        BanquetEntry,
        PatchOperation,
        Heartbeat,
        Problem,
        Seal,
        BanquetSeal,
        *structs,
    ]
    generated, definitions = msgspec.json.schema_components(roots, ref_template=_TEMPLATE)
    aliases = dict(zip(documented, generated, strict=False))
    schemas = {
        component_name(name): _refine(schema, aliases)
        for name, schema in (definitions | aliases).items()
    }
    for name in ("Event", "BanquetEvent"):
        union = schemas[name]
        schemas[name] = {"oneOf": union["anyOf"], "discriminator": union["discriminator"]}
    schemas["PatchOperation"]["properties"]["value"] = {}
    schemas["Instant"]["format"] = "date-time"
    schemas |= _without_structs()
    for name, (alias, docstring) in documented.items():
        schemas[name]["description"] = docstring
        if "enum" in schemas[name]:
            schemas[name]["enum"] = list(get_args(alias))  # msgspec sorts them; ours have an order.
    _describe_from_file(schemas)
    for struct in set(_structs_in(inspect.multi_type_info(roots))):
        docstrings = field_docstrings(struct)
        schema = schemas[component_name(struct.__name__)]
        if issubclass(struct, Stored):
            del schema["additionalProperties"]  # A client must accept a later release's fields.
        for field in msgspec.structs.fields(struct):
            if field.name in docstrings:
                schema["properties"][field.encode_name]["description"] = docstrings[field.name]
    return dict(sorted(schemas.items()))


def _refine(schema: Json, aliases: Json) -> Json:
    def part(inner: Json) -> Json:
        # Drop defaults. An absent field means "not given", but generated clients would send them.
        inner = {key: value for key, value in inner.items() if key != "default"}
        if not inner:
            return ref("Entry")  # Raw bytes in a view are a room's entry, unless annotated.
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
                refined[key] = cleandoc(value)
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

    def one_of(*names: str) -> Json:
        tags = {frames[name]["properties"]["event"]["const"]: ref(name)["$ref"] for name in names}
        discriminator = {"propertyName": "event", "mapping": tags}
        return {"oneOf": [ref(name) for name in names], "discriminator": discriminator}

    frames = {
        "EntryFrame": frame("message", "Entry"),
        "StateFrame": frame("state", "Room"),
        "BanquetEntryFrame": frame("message", "BanquetEntry"),
        "BanquetStateFrame": frame("state", "Banquet"),
        "PatchFrame": frame("patch", "Patch"),
        "PresenceFrame": frame("presence", "WhoIsHere"),
        "StoryFrame": frame("story", "StoryPage"),
        "ForecastFrame": frame("forecast", "Forecast"),
        "PingFrame": frame("ping", "Heartbeat"),
        "ResetFrame": frame("reset", "Heartbeat"),
        "GoneFrame": frame("gone", "Gone"),
    }
    in_any_stream = ("PatchFrame", "StoryFrame", "PingFrame", "ResetFrame", "GoneFrame")
    return frames | {
        "SealLine": _object(seal=ref("Seal")),
        "ExportLine": {"oneOf": [ref("Entry"), ref("SealLine")]},
        "BanquetSealLine": _object(seal=ref("BanquetSeal")),
        "BanquetExportLine": {"anyOf": [ref("BanquetEntry"), ref("Entry"), ref("BanquetSealLine")]},
        "Gone": _object(reason=ref("GoneReason")),
        "Patch": {"type": "array", "items": ref("PatchOperation")},
        "Frame": one_of(
            "EntryFrame", "StateFrame", "PresenceFrame", "ForecastFrame", *in_any_stream
        ),
        "BanquetFrame": one_of("BanquetEntryFrame", "BanquetStateFrame", *in_any_stream),
    }


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _structs_in(node: object) -> Iterator[type[Struct]]:
    """Walk the tree that `msgspec.inspect` gives for some types."""
    if isinstance(node, inspect.StructType):
        yield node.cls
    if isinstance(node, tuple | inspect.Type | inspect.Field):
        for child in node if isinstance(node, tuple) else msgspec.structs.astuple(node):
            yield from _structs_in(child)


def _describe_from_file(schemas: Json) -> None:
    words = tomllib.loads(files(__package__).joinpath("descriptions.toml").read_text("utf-8"))
    for name, description in words.pop("types").items():
        schemas[name]["description"] = description
    everywhere = words.pop("fields")
    for name, schema in schemas.items():
        descriptions = everywhere | words.get(name, {})
        for field_name, field in schema.get("properties", {}).items():
            if field_name in descriptions:
                field["description"] = descriptions[field_name]
