"""RFC 6902 operations that turn one view into the next.

Libraries for this compare parsed JSON in Python. Comparing the structs themselves skips each
unchanged part in C, which is what makes a patch cheaper than the state that it replaces.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType


class PatchOperation(Struct):
    """One step of a JSON Patch. Apply them in order."""

    op: Literal["add", "remove", "replace"]
    """What to do at `path`."""
    path: str
    """A JSON Pointer into the state."""
    value: Any | UnsetType = UNSET
    """The new value. Absent for a `remove`."""


def diff(old: Any, new: Any, path: str = "") -> Iterator[PatchOperation]:
    """No name in a path has a `/` or a `~`, so none is escaped.

    Metadata is replaced whole, as JavaScript's patch libraries mishandle a key like `constructor`.
    """
    if old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new) and _has_every_field(old):
        for name in old.__struct_fields__:
            if (before := getattr(old, name)) != (after := getattr(new, name)):
                yield from diff(before, after, f"{path}/{name}")
    elif (
        type(old) is type(new) is dict
        and old.keys() == new.keys()
        and not path.endswith("/metadata")
    ):
        for key in old:
            yield from diff(old[key], new[key], f"{path}/{key}")
    elif _is_list_of_structs(old) and _is_list_of_structs(new):
        yield from _diff_lists(old, new, path)
    else:
        yield PatchOperation("replace", path, new)


def _diff_lists(old: Sequence[Any], new: Sequence[Any], path: str) -> Iterator[PatchOperation]:
    """A common end is set aside first, so that one item added or removed shifts no others."""
    old_end, new_end = len(old), len(new)
    while old_end and new_end and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    shared = min(old_end, new_end)
    for index in range(shared):
        if old[index] != new[index]:
            yield from diff(old[index], new[index], f"{path}/{index}")
    for index in range(shared, new_end):
        yield PatchOperation("add", f"{path}/{index}", new[index])
    for _ in range(shared, old_end):
        yield PatchOperation("remove", f"{path}/{shared}")


def _has_every_field(struct: Struct) -> bool:
    return not struct.__struct_config__.omit_defaults


def _is_list_of_structs(value: object) -> bool:
    """Any other list, such as six dice, is shorter to replace whole."""
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Struct)
