"""Patterns for the words in vocabulary.toml."""

import re
import tomllib
from importlib.resources import files
from typing import Final

VOCABULARY: Final = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
HAN: Final = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
SURNAMES: Final = "".join(VOCABULARY["characters"]["surnames"].split())
RELATIVES: Final = VOCABULARY["characters"]["relatives"]
LONGEST: Final = 200  # No heading, title or name is longer, so no pattern need search further.

_FOLDING: Final = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(old): ord(new) for old, new in VOCABULARY["characters"]["traditional"].split()
}


def folded(text: str) -> str:
    """Narrow full-width forms, and simplify Chinese. Every character keeps its position."""
    return text[:LONGEST].translate(_FOLDING)


def phrases(name: str, section: str = "words") -> list[str]:
    return [phrase.strip() for phrase in VOCABULARY[section][name].split(",")]


def any_of(name: str, section: str = "words") -> str:
    """Return a pattern for any phrase of a list. Those in Latin letters must be whole words."""
    choices = (
        "(?<![a-z])" * phrase[0].islower()
        + r"[\W_]{0,2}".join(map(re.escape, phrase.split()))
        + "(?![a-z])" * phrase[-1].islower()
        for phrase in sorted(phrases(name, section), key=len, reverse=True)
    )
    return f"(?:{'|'.join(choices)})"


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern for `folded` text, in which `<declined>` stands for that list's phrases."""
    return re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda x: any_of(x[1]), source), re.IGNORECASE)
