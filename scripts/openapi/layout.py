"""Formats JSON with short objects and lists on one line, so that its diffs are readable."""

import json
from typing import Final

_WIDTH: Final = 100


def lay_out(value: object, indent: str = "", taken: int = 0) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list) or taken + len(flat) < _WIDTH:
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        opening, closing = "{", "}"
        labelled = [(f"{inner}{json.dumps(key)}: ", item) for key, item in value.items()]
    else:
        opening, closing = "[", "]"
        labelled = [(inner, item) for item in value]
    lines = ",\n".join(label + lay_out(item, inner, len(label)) for label, item in labelled)
    return f"{opening}\n{lines}\n{indent}{closing}"
