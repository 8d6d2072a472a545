"""The code of a log: short enough to read aloud, long enough that nobody guesses one."""

import re
import secrets
import unicodedata

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base32
_LENGTH = 10
_MAX_TYPED = 200  # Normalising is slow on a long run of accents.
_CODE = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")
_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015\u2212\u200b\ufeff]")
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_code() -> str:
    return code_from(secrets.token_bytes(_LENGTH))


def code_from(random_bytes: bytes) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in random_bytes[:_LENGTH])


def read_code(typed: str) -> str | None:
    """Return the code that someone meant, or None if it can't be one."""
    if _CODE.fullmatch(typed):
        return typed
    if len(typed) > _MAX_TYPED:
        return None
    plain = _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed))
    code = plain.upper().translate(_LOOK_ALIKES)
    return code if _CODE.fullmatch(code) else None
