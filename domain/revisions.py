"""Which revision of the log format added each event, field and enum value.

An event's base class gives its revision. Whatever was added to it later is marked:

    closing: Annotated[ClosingRule, Since(2)] = "none"      a field, left out at its default
    who_rolls: Annotated[WhoRolls, Since(2, "scorers")]     one of a field's values

An entry is written in a revision that has all that it uses, so an older build declines it.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Final, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import fields

# The newest revision that this build reads and writes.
LATEST_REVISION: Final = 3


class Since:
    """Marks the revision that added a field or, if `values` are given, those enum values."""

    def __init__(self, revision: int, *values: str) -> None:
        if revision > LATEST_REVISION:
            raise ValueError(f"Raise LATEST_REVISION to {revision}.")
        self.revision = revision
        self.values = values


# Ignoring an unknown field could mean playing by the wrong rules, so reading one fails.
class Stored(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every struct that is written in a log."""


class StoredField(NamedTuple):
    name: str
    default: object
    since: int  # 1 for a field that is as old as its struct
    later_values: Mapping[str, int]
    structs: tuple[type[Stored], ...]  # those that its value can hold


@cache
def stored_fields(struct: type[Stored]) -> tuple[StoredField, ...]:
    """Raises TypeError for a field that could have been added later, and doesn't say when."""
    found = []
    for field in fields(struct):
        parts = list(parts_of_type(field.type))
        marks = [part for part in parts if isinstance(part, Since)]
        since = [mark.revision for mark in marks if not mark.values]
        if bool(since) == field.required:
            raise TypeError(
                f"{struct.__name__}.{field.name} must have both a default and Since(n), or neither."
            )
        values = {value: mark.revision for mark in marks for value in mark.values}
        structs = tuple(x for x in parts if isinstance(x, type) and issubclass(x, Stored))
        found.append(StoredField(field.name, field.default, max(since, default=1), values, structs))
    return tuple(found)


def parts_of_type(annotation: object) -> Iterator[Any]:
    """Yield an annotation and all that is nested in it: types, marks and literal values."""
    yield annotation
    for argument in get_args(annotation):
        yield from parts_of_type(argument)


def revision_of_fields(struct: Stored) -> int:
    """Return the first revision that has every field and value that a struct uses."""
    revision = 1
    for field in _fields_with_additions(type(struct)):
        if (value := getattr(struct, field.name)) != field.default:
            revision = max(revision, field.since, _revision_of_value(value, field))
    return revision


@cache
def _fields_with_additions(struct: type[Stored]) -> tuple[StoredField, ...]:
    """Only these can raise an entry's revision, so the others are never looked at."""
    return tuple(
        field
        for field in stored_fields(struct)
        if field.since > 1 or field.later_values or any(map(_fields_with_additions, field.structs))
    )


def _revision_of_value(value: object, field: StoredField) -> int:
    match value:
        case str():
            return field.later_values.get(value, 1)
        case Stored():
            return revision_of_fields(value)
        case Mapping():
            return _revision_of_value(tuple(value.items()), field)
        case tuple():
            return max((_revision_of_value(item, field) for item in value), default=1)
    return 1
