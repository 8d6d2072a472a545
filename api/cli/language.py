"""The --lang option."""

from typing import Final

import rich_click as click

from infra.languages import TAGS, Language, closest_tag, load


class LanguageTag(click.ParamType):  # type: ignore[type-arg]
    name = "language"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Language:
        tag = closest_tag(value)
        if tag is None:
            self.fail(f"choose from {', '.join(TAGS)}.", param, ctx)
        return load(tag)


# The default doesn't follow the locale, so that a script gets the same output on every machine.
language_option: Final = click.option(
    "--lang",
    "language",
    type=LanguageTag(),
    default="en",
    help=f"The language to write in: {', '.join(TAGS)}. The default is en.",
)
