"""Sentences that are translated when they are shown, since only then is the reader known.

A message is an English template and the facts that fill it. The template is also its id in the
gettext catalogues, so write it as a literal: `make messages` finds it in the source.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from gettext import NullTranslations
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

ENGLISH: Final = NullTranslations()


class Message(Struct, frozen=True):
    template: str
    facts: Mapping[str, object] = {}
    plural: str | None = None  # used according to the fact named `count`

    def render(self, catalogue: NullTranslations = ENGLISH) -> str:
        """Users' text is only ever a fact, so nothing in it is taken for a placeholder."""
        if self.plural is None:
            template = catalogue.gettext(self.template)
        else:
            count = self.facts["count"]
            assert isinstance(count, int)
            template = catalogue.ngettext(self.template, self.plural, count)
        return template.format_map({name: render(x, catalogue) for name, x in self.facts.items()})

    def of(self, **facts: object) -> "Message":
        """Return the message with more facts."""
        return replace(self, facts={**self.facts, **facts})

    def __str__(self) -> str:
        return self.render()


class Joined(Message, frozen=True):
    """Several parts, put together two at a time by a template of `{first}` and `{second}`."""

    parts: tuple[object, ...] = ()

    def render(self, catalogue: NullTranslations = ENGLISH) -> str:
        template = catalogue.gettext(self.template)
        parts = [str(render(part, catalogue)) for part in self.parts] or [""]
        return reduce(lambda first, second: template.format(first=first, second=second), parts)


def render(fact: object, catalogue: NullTranslations) -> object:
    return fact.render(catalogue) if isinstance(fact, Message) else fact


def say(template: str, /, **facts: object) -> Message:
    return Message(template, facts)


def say_count(singular: str, plural: str, count: int, /, **facts: object) -> Message:
    return Message(singular, facts | {"count": count}, plural)


def joined(template: str, parts: Iterable[object]) -> Message:
    return Joined(template, parts=tuple(parts))


def comma_separated(items: Iterable[object]) -> Message:
    return joined("{first}, {second}", items)


def listed(items: Iterable[object]) -> Message:
    """Such as "Mei, Ming and Lola"."""
    *others, last = items
    return joined("{first} and {second}", [comma_separated(others), last] if others else [last])


def sentences(*parts: object) -> Message:
    return joined("{first} {second}", parts)


def clauses(parts: Iterable[object]) -> Message:
    return joined("{first}; {second}", parts)


def with_aside(text: object, aside: object) -> Message:
    return say("{text} ({aside})", text=text, aside=aside)


def verbatim(text: str) -> Message:
    """Text that is the same in every language, such as a name."""
    return Joined("", parts=(text,))


def message_in(error: Exception) -> Message:
    """Return the message that an exception was raised with. A library's own text stays as it is."""
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    return verbatim(str(error))
