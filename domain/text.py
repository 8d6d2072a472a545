"""Names, titles, labels and notes: cleaned on the way in, so the log holds only plain text."""

import re
import unicodedata
from typing import Final

MAX_NAME: Final = 40
MAX_TEXT: Final = 120

# Pasted text often brings a byte-order mark or a zero-width space along.
_PADDING: Final = "\ufeff\u200b"
# Control characters, line separators, direction overrides, and halves of surrogate pairs.
_FORBIDDEN: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# These draw nothing, though their categories say otherwise.
_BLANKS: Final = re.compile(
    r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Unassigned code points count as visible: they are emoji newer than this Python.
_INVISIBLE_CATEGORIES: Final = ("Zs", "Cf", "Mn", "Me")


def clean_name(typed: str) -> str:
    """Raises ValueError."""
    name = _clean(typed, "A name", MAX_NAME)
    if name is None:
        raise ValueError("A name can't be empty.")
    return name


def clean_text(typed: str) -> str | None:
    """Clean a title, label or note. An empty one is None. Raises ValueError."""
    return _clean(typed, "This text", MAX_TEXT)


def name_key(name: str) -> str:
    """Equal for names that people would take for the same."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _clean(typed: str, what: str, limit: int) -> str | None:
    padding = "".join(char for char in set(typed) if char.isspace()) + _PADDING
    text = typed.strip(padding)
    if not text:
        return None
    # NFC folds at most four code points into one, and is slow on a long run of accents.
    if len(text) <= 4 * limit:
        text = unicodedata.normalize("NFC", text)
    if len(text) > limit:
        raise ValueError(f"{what} can have up to {limit} characters, and this has {len(text)}.")
    if forbidden := _FORBIDDEN.search(text):
        raise ValueError(
            f"{what} can't contain line breaks or hidden control characters, "
            f"and this has U+{ord(forbidden[0]):04X}. Try typing it afresh."
        )
    if all(unicodedata.category(char) in _INVISIBLE_CATEGORIES for char in _BLANKS.sub("", text)):
        raise ValueError(f"{what} needs at least one visible character.")
    return text
