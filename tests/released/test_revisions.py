"""Each revision has just the events, fields and enum values that it had when it was made."""

import json
from typing import Annotated, Literal, get_args, get_origin

import pytest
from msgspec.structs import fields

from domain.banquet.events import BanquetEvent
from domain.log.events import BaseEvent, Revision1Event, revision_of
from domain.revisions import LATEST_REVISION, Since, Stored, parts_of_type, stored_fields
from domain.room.events import Event
from domain.room.orders import OrderEvent
from domain.rules.prizes import PRIZES
from scripts.openapi.schemas import component_name
from tests.exports import KEY, RELEASED, invoke, verdict_on
from tests.released import other_verifier
from tests.released.recorded import RELEASES

NEW_CODES = ["key_not_found", "guest_not_found", "guest_listed", "uncertain_match", "not_owed"]
NEW_CODES += ["opening_key_required", "no_throws_left"]
ADDED_IN_3 = {
    "ArrivalChanged",
    "ArrivalChanged.player",
    "ArrivalChanged.ticked",
    "BanquetStarted.without_absent",
    "Collected",
    *(f"Collected.{name}" for name in ("guest", "table", "prize", "count")),
    *(f"Collected.prize={prize}" for prize in PRIZES),
    "GuestChange",
    *(f"GuestChange.{name}" for name in ("kind", "guest", "to")),
    *(f"GuestChange.kind={x}" for x in ("added", "removed", "moved", "changed", "ticked")),
    "GuestsChanged",
    "GuestsChanged.changes",
    "GuestsChanged.heads",
    *("HelperRenamed", "HelperRenamed.helper", "HelperRenamed.label"),
    "PlayerLeftOut",
    "PlayerLeftOut.player",
    "PrizesCollected",
    "PrizesCollected.collected",
    "PrizesCollected.heads",
    "StartOrdered.without_absent",
    "DayChanged",
    "DayChanged.day",
    "FinalOpened.unread",
    "FinalOpened.without_refs",
    "FinalWithdrawn.unread",
    "GameEnded.timed_out",
    "GuestSearchChanged",
    "GuestSearchChanged.gives_codes",
    "MetadataChanged",
    "MetadataChanged.metadata",
    "PlayerChanged.metadata",
    "PlayerJoined.metadata",
    *("FreeTurns", "FreeTurns.throws_each", "FreeTurns.round_seconds", "Rules.free_turns"),
    *("RoundStarted", "RoundStarted.round", "RoundEnded", "RoundEnded.round"),
    "TableSummary.plays_until",
    "Settings.metadata",
    "Settings.numbered_prizes",
    *(f"{order.__name__}.code={code}" for order in get_args(OrderEvent) for code in NEW_CODES),
    "TableRemoved.unread",
    "TimerRestarted",
    "TimerRestarted.reason",
    "TimerRestarted.reason=outage",
    "TimerRestarted.reason=request",
    "TimerRestarted.reason=still_playing",
}


def names_in_code(revision):
    """Every `Struct`, `Struct.field` and `Struct.field=value` that a revision can hold."""

    def names_in(struct):
        yield (name := component_name(struct.__name__))
        for declared, field in zip(fields(struct), stored_fields(struct), strict=True):
            if field.since <= revision:
                yield f"{name}.{field.name}"
                literals = [x for x in parts_of_type(declared.type) if get_origin(x) is Literal]
                for value in (value for literal in literals for value in get_args(literal)):
                    if field.later_values.get(value, 1) <= revision:
                        yield f"{name}.{field.name}={value}"
                for inner in field.structs:
                    yield from names_in(inner)

    events = {*get_args(Event), *get_args(BanquetEvent)}
    return {name for event in events if event.since <= revision for name in names_in(event)}


def names_published_by(release):
    """The same, from the OpenAPI document that a release served."""
    schemas = release.interface["openapi"]["components"]["schemas"]

    def names_in(schema, field):
        name = schema.get("$ref", "").rpartition("/")[2]
        schema = schemas.get(name, schema)
        yield from (f"{field}={value}" for value in schema.get("enum", ()))
        for inner in [*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items")]:
            yield from names_in(inner, field) if inner else ()
        yield from [name] if name and "properties" in schema else ()
        for key, inner in schema.get("properties", {}).items():
            if key != "type":
                # An object with no name is a mapping, whose keys are an enum's values.
                yield f"{name}.{key}" if name else f"{field}={key}"
                yield from names_in(inner, f"{name}.{key}")

    unions = [schemas[name] for name in ("Event", "BanquetEvent") if name in schemas]
    return {name for union in unions for name in names_in(union, None)}


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_released_revision_has_just_what_its_release_published(release):
    assert names_in_code(release.revision) == names_published_by(release)


def test_the_latest_revision_adds_just_these():
    assert (LATEST_REVISION, names_in_code(3) - names_in_code(2)) == (3, ADDED_IN_3)


def test_every_struct_in_an_event_refuses_unknown_fields():
    waiting = [*get_args(Event), *get_args(BanquetEvent)]
    while waiting:
        struct = waiting.pop()
        assert issubclass(struct, Stored), struct
        parts = (part for field in fields(struct) for part in parts_of_type(field.type))
        waiting += [
            part for part in parts if isinstance(part, type) and hasattr(part, "__struct_fields__")
        ]


class Lantern(Stored, frozen=True):
    colour: Annotated[Literal["red", "gold"], Since(2, "gold")]
    lit: Annotated[bool, Since(3)] = False


class LanternsHung(Revision1Event, frozen=True):
    by_table: dict[str, tuple[Lantern, ...]]


@pytest.mark.parametrize(
    ("lantern", "revision"), [(Lantern("red"), 1), (Lantern("gold"), 2), (Lantern("red", True), 3)]
)
def test_an_event_needs_the_latest_revision_of_anything_in_it(lantern, revision):
    assert revision_of([LanternsHung({"t1": (Lantern("red"), lantern)})]) == revision


def test_an_addition_must_say_which_revision_it_is_in():
    class WithAnUnmarkedField(Revision1Event, frozen=True):
        riddle: str = ""

    class Unmarked(BaseEvent, frozen=True):
        pass

    with pytest.raises(TypeError, match=r"riddle must have both a default and Since\(n\)"):
        revision_of([WithAnUnmarkedField()])
    with pytest.raises(AttributeError, match="since"):
        revision_of([Unmarked()])
    with pytest.raises(ValueError, match="Raise LATEST_REVISION"):
        Since(LATEST_REVISION + 1)


@pytest.mark.parametrize(
    "path", sorted(RELEASED.with_name("v3").rglob("*.jsonl")), ids=lambda path: path.stem
)
def test_an_export_in_revision_3_is_sound_and_can_be_told(path):
    export = path.read_bytes()

    assert max(json.loads(line).get("revision", 0) for line in export.splitlines()) == 3
    assert verdict_on(export, "--key", KEY)["verdict"] == "sound"
    other_verifier.verify(export, [KEY])
    assert invoke("replay", path, "--lang", "zh-Hans").exit_code == 0
