"""The languages that the service speaks: English, and one for each catalogue in `locales/`."""

import io
import re
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Final

from domain.messages import Message

LOCALES: Final = Path(__file__).with_name("locales")
# BCP 47 tags. A catalogue's file is named as gettext would, such as zh_Hans.po.
TAGS: Final = ("en", *sorted(file.stem.replace("_", "-") for file in LOCALES.glob("*.po")))

_PREFERENCE: Final = re.compile(
    r"\s*([\w-]{1,35})\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*", re.ASCII | re.IGNORECASE
)
_MAX_HEADER: Final = 500


@dataclass(frozen=True)
class Language:
    """Call it with a message to get the text."""

    tag: str
    catalogue: NullTranslations

    def __call__(self, message: Message) -> str:
        return message.render(self.catalogue)


ENGLISH: Final = Language("en", NullTranslations())


def negotiate(wanted: str | None, accept_language: str | None = None) -> Language:
    """Choose by a tag if we speak it, else by an Accept-Language header, else English."""
    preferences = map(_PREFERENCE.fullmatch, (accept_language or "")[:_MAX_HEADER].split(","))
    weighted = [(float(found[2] or 1), found[1]) for found in preferences if found]
    weighted.sort(key=lambda pair: -pair[0])
    for candidate in [wanted or "", *(tag for weight, tag in weighted if weight)]:
        if tag := closest_tag(candidate):
            return load(tag)
    return ENGLISH


def closest_tag(wanted: str) -> str | None:
    """Return our tag for one such as `zh-TW`, `zh_CN.UTF-8` or `en-GB`, if we have one."""
    language, *rest = re.split(r"[-_.]", wanted.strip().lower()[:35])
    if language in ("yue", "nan"):  # Cantonese and Hokkien speakers read standard Chinese.
        language, rest = "zh", ["hant"] if language == "yue" and "hans" not in rest else rest
    ours = {tag.lower(): tag for tag in TAGS}
    if not any(tag.partition("-")[0] == language for tag in ours):
        return None
    subtags = rest[:1]
    if language not in ours:
        subtags += _likely_script(language, subtags)
    for candidate in [*(f"{language}-{subtag}" for subtag in subtags), language]:
        if candidate in ours:
            return ours[candidate]
    return None


@cache
def load(tag: str) -> Language:
    """Catalogues are compiled here, so that a translator has no build step to run."""
    if tag == ENGLISH.tag:
        return ENGLISH
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (LOCALES / f"{tag.replace('-', '_')}.po").open("rb") as source:
        write_mo(compiled, read_po(source), use_fuzzy=False)
    compiled.seek(0)
    return Language(tag, GNUTranslations(compiled))


def load_all() -> None:
    """A server does this as it starts, since loading takes too long to do during a request."""
    for tag in TAGS:
        load(tag)
    _likely_script("zh", [])


def _likely_script(language: str, region: list[str]) -> list[str]:
    from babel.core import get_global

    likely = get_global("likely_subtags")
    full = likely.get("_".join([language, *map(str.upper, region)])) or likely.get(language, "")
    return [script.lower() for script in full.split("_")[1:2]]
