"""Strict JSON decoding, with refusals that name the field."""

import codecs
import difflib
import re
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from api.http.parameters import malformed
from domain.refusals import Refusal, invalid

T = TypeVar("T")

MAX_DEPTH: Final = 16

_STRING_OR_BRACKET: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_STEP: Final = re.compile(r"\.(\w+)|\[(\d+)\]")
_FIELD_MESSAGE: Final = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.S)
_PLAIN_WORDS: Final = {
    "str": "text",
    "int": "a whole number",
    "float": "a number with a point",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


def decode_body(raw: bytes, shape: type[T]) -> T:
    value = _parse(raw)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _name_the_field(str(error), shape) from None


def _parse(raw: bytes) -> Any:
    try:
        # Windows PowerShell saves files as UTF-16, and says so with a byte-order mark.
        wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = raw.decode("utf-16" if wide else "utf-8").removeprefix("\ufeff")
        if not text.strip():
            return {}
        _check_depth(text)
        return msgspec.json.decode(text)
    except UnicodeError:
        raise malformed("The body isn't UTF-8. Save or send it in that encoding.") from None
    except msgspec.MsgspecError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise malformed(f"The body isn't valid JSON: {cause}.") from None


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH:
            raise malformed(f"The body is nested more than {MAX_DEPTH} levels deep.")


def _name_the_field(message: str, shape: type[Any]) -> Refusal:
    """Turn msgspec's "… - at `$.a[0]`" into a JSON Pointer and a plain sentence."""
    located = re.fullmatch(r"(.*) - at `\$([][\w.]*)`", message, re.DOTALL)
    complaint, path = located.groups() if located else (message, "")
    steps = [name or index for name, index in _STEP.findall(path)]
    pointer = "".join(f"/{step}" for step in steps)
    subject = path.lstrip(".") or "The body"
    choices = _choices(inspect.type_info(shape), steps)

    if about_a_field := _FIELD_MESSAGE.fullmatch(complaint):
        name = about_a_field[2]
        pointer += "/" + name.replace("~", "~0").replace("/", "~1")
        if about_a_field[1] == "missing required":
            return invalid(pointer, f"The field {name!r} is required.")
        near = difflib.get_close_matches(name[:60], choices, n=1)
        hint = f"Did you mean {near[0]!r}?" if near else f"It takes {_listed(choices)}."
        return invalid(pointer, f"{subject} has no field {name[:60]!r}. {hint}")
    if complaint.startswith("Invalid enum value"):
        return invalid(pointer, f"{subject} must be one of {_listed(choices)}.")
    if "matching regex" in complaint:
        return invalid(pointer, f"{subject} must be printable ASCII.")
    plain = re.sub(r"`([^`]*)`", _in_plain_words, complaint)
    return invalid(pointer, f"{subject}: {plain[0].lower()}{plain[1:]}.")


def _choices(kind: inspect.Type, steps: list[str]) -> list[str]:
    """List the fields or values that the type at the end of a path allows."""
    match kind, steps:
        case inspect.Metadata(type=inner), _:
            return _choices(inner, steps)
        case inspect.UnionType(types=options), _:
            return [choice for option in options for choice in _choices(option, steps)]
        case inspect.StructType(fields=fields), []:
            return [field.encode_name for field in fields]
        case inspect.StructType(fields=fields), [name, *rest]:
            return [c for f in fields if f.encode_name == name for c in _choices(f.type, rest)]
        case inspect.CollectionType(item_type=item), [_, *rest]:
            return _choices(item, rest)
        case inspect.LiteralType(values=values), []:
            return [str(value) for value in values]
        case _:
            return []


def _listed(choices: list[str]) -> str:
    return ", ".join(choices) or "no fields"


def _in_plain_words(types: re.Match[str]) -> str:
    names = [name for name in types[1].split(" | ") if name != "null"] or ["null"]
    return " or ".join(_PLAIN_WORDS.get(name, name) for name in names)
