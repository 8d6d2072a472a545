"""Types for query parameters and headers. Each has its name, bounds and description in one place.

A handler declares one as `FromQuery[Limit]`, and the OpenAPI document is built from the same class.
Litestar's own `int` would not do: it refuses `007` and ` 7`, and accepts `7e2` and `null`.
"""

import re
from functools import cache
from typing import Annotated, Any, ClassVar, Final, Literal, Self, get_args, get_type_hints

from litestar.handlers import BaseRouteHandler
from litestar.params import HeaderParameter
from litestar.types import TypeDecodersSequence

from domain.messages import Message, say
from domain.refusals import Refusal

_DIGITS: Final = re.compile(r"[0-9]{1,15}")
_BOOLEANS: Final = {"true": True, "1": True, "false": False, "0": False}


def malformed(detail: Message) -> Refusal:
    return Refusal("malformed_request", detail)


class Parameter:
    name: ClassVar[str]
    place: ClassVar[Literal["query", "header"]] = "query"
    required: ClassVar[bool] = False
    default: ClassVar[Any] = None
    example: ClassVar[str | None] = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises a `malformed_request` Refusal."""
        raise NotImplementedError

    @classmethod
    def schema(cls) -> dict[str, Any]:
        raise NotImplementedError


class Text(Parameter, str):
    keywords: ClassVar[dict[str, Any]] = {}  # of JSON Schema, for the document only

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(text)

    @classmethod
    def schema(cls) -> dict[str, Any]:
        return {"type": "string"} | cls.keywords


class WholeNumber(Parameter, int):
    minimum: ClassVar[int] = 0
    maximum: ClassVar[int | None] = None

    @classmethod
    def parse(cls, text: str) -> Self:
        digits = _DIGITS.fullmatch(text.strip())
        number = cls(digits[0]) if digits else None
        if number is None or number < cls.minimum or (cls.maximum and number > cls.maximum):
            span = say("from {minimum}", minimum=cls.minimum)
            if cls.maximum:
                span = say("from {minimum} to {maximum}", minimum=cls.minimum, maximum=cls.maximum)
            raise malformed(
                say(
                    "{name} must be a whole number {span}, not {text!r}.",
                    name=cls.name,
                    span=span,
                    text=text[:40],
                )
            )
        return number

    @classmethod
    def schema(cls) -> dict[str, Any]:
        bounds = {"minimum": cls.minimum} | ({"maximum": cls.maximum} if cls.maximum else {})
        return {"type": "integer"} | bounds


class Flag(Parameter, int):
    """1 or 0, since `bool` can't be subclassed."""

    default: ClassVar[bool | None] = False

    @classmethod
    def parse(cls, text: str) -> Self:
        if text.lower() not in _BOOLEANS:
            raise malformed(say("{name} must be true or false.", name=cls.name))
        return cls(_BOOLEANS[text.lower()])

    @classmethod
    def schema(cls) -> dict[str, Any]:
        return {"type": "boolean"}


class IfNoneMatch(Text):
    """The `ETag` that you hold. If it is current: a 304."""

    name, place = "If-None-Match", "header"

    def matches(self, etag: str) -> bool:
        # By substring, as the header may list several tags, and a proxy may have weakened ours.
        return etag in self or self == "*"


IfNoneMatchHeader = Annotated[IfNoneMatch | None, HeaderParameter(name=IfNoneMatch.name)]

TYPE_DECODERS: Final[TypeDecodersSequence] = [
    (
        lambda kind: isinstance(kind, type) and issubclass(kind, Parameter),
        lambda kind, text: kind.parse(text),
    )
]


@cache
def declared_parameters(handler: BaseRouteHandler) -> list[type[Parameter]]:
    """Return the Parameter types in a handler's signature."""
    return [
        kind
        for annotation in get_type_hints(handler.fn).values()
        for kind in get_args(annotation) or [annotation]
        if isinstance(kind, type) and issubclass(kind, Parameter)
    ]
