"""Strict JSON decoding, with refusals that name the field."""

import difflib
import json
import re
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from api.http.parameters import malformed
from domain.messages import Message, comma_separated, joined, say, sentences
from domain.refusals import Refusal, invalid

T = TypeVar("T")

MAX_DEPTH: Final = 16

_STRING_OR_BRACKET: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_STEP: Final = re.compile(r"\.(\w+)|\[(\d+)\]")
_FIELD_MESSAGE: Final = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.S)
_WRONG_TYPE: Final = re.compile(r"Expected `([^`]*)`, got `([^`]*)`")
_OUT_OF_BOUNDS: Final = re.compile(r"Expected `\w+` (of length )?(>=|<=|) ?(\d+)(?:, got \d+)?")
_PLAIN_WORDS: Final = {
    "str": say("text"),
    "int": say("a whole number"),
    "float": say("a number with a point"),
    "bool": say("true or false"),
    "array": say("a list"),
    "object": say("an object"),
}


def decode_body(raw: bytes, shape: type[T]) -> T:
    value = _parse(raw)
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise _name_the_field(str(error), shape) from None


def _parse(raw: bytes) -> Any:
    try:
        text = raw.decode(json.detect_encoding(raw))  # Windows PowerShell saves files as UTF-16.
        if not text.strip():
            return {}
        _check_depth(text)
        return msgspec.json.decode(text)
    except UnicodeError:
        raise malformed(say("The body isn't UTF-8. Save or send it in that encoding.")) from None
    except msgspec.MsgspecError as error:
        cause = str(error).removeprefix("JSON is malformed: ")
        raise malformed(say("The body isn't valid JSON: {cause}.", cause=cause)) from None


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH:
            raise malformed(
                say("The body is nested more than {limit} levels deep.", limit=MAX_DEPTH)
            )


def _name_the_field(message: str, shape: type[Any]) -> Refusal:
    """Turn msgspec's "… - at `$.a[0]`" into a JSON Pointer and a plain sentence."""
    located = re.fullmatch(r"(.*) - at `\$([][\w.]*)`", message, re.DOTALL)
    complaint, path = located.groups() if located else (message, "")
    steps = [name or index for name, index in _STEP.findall(path)]
    pointer = "".join(f"/{step}" for step in steps)
    subject = path.lstrip(".") or say("The body")
    choices = _choices(inspect.type_info(shape), steps)

    if about_a_field := _FIELD_MESSAGE.fullmatch(complaint):
        name = about_a_field[2]
        pointer += "/" + name.replace("~", "~0").replace("/", "~1")
        if about_a_field[1] == "missing required":
            return invalid(pointer, say("The field {name!r} is required.", name=name))
        hint = say("It takes {choices}.", choices=_listed(choices))
        if near := difflib.get_close_matches(name[:60], choices, n=1):
            hint = say("Did you mean {name!r}?", name=near[0])
        unknown = say("{subject} has no field {name!r}.", subject=subject, name=name[:60])
        return invalid(pointer, sentences(unknown, hint))
    if complaint.startswith("Invalid enum value"):
        return invalid(
            pointer,
            say("{subject} must be one of {choices}.", subject=subject, choices=_listed(choices)),
        )
    if "matching regex" in complaint:
        return invalid(pointer, say("{subject} must be printable ASCII.", subject=subject))
    return invalid(pointer, say("{subject}: {fault}.", subject=subject, fault=_plainly(complaint)))


def _plainly(complaint: str) -> Message | str:
    if types := _WRONG_TYPE.fullmatch(complaint):
        return say(
            "expected {wanted}, got {given}",
            wanted=_in_plain_words(types[1]),
            given=_in_plain_words(types[2]),
        )
    if bounds := _OUT_OF_BOUNDS.fullmatch(complaint):
        at_least, at_most = say("at least {n}", n=bounds[3]), say("at most {n}", n=bounds[3])
        bound = {">=": at_least, "<=": at_most}.get(bounds[2], bounds[3])
        if bounds[1]:
            return say("its length must be {bound}", bound=bound)
        return say("it must be {bound}", bound=bound)
    return complaint[0].lower() + complaint[1:]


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


def _listed(choices: list[str]) -> Message:
    return comma_separated(choices) if choices else say("no fields")


def _in_plain_words(types: str) -> Message:
    names = [name for name in types.split(" | ") if name != "null"] or ["null"]
    return joined("{first} or {second}", (_PLAIN_WORDS.get(name, name) for name in names))
