"""The OpenAPI document, built from the routes and their structs. `make openapi` writes it.

Litestar's own generator isn't used: it drops discriminators and bounds, and can't know about
problems, tokens or the stream.
"""

from typing import Any

Json = dict[str, Any]


def ref(name: str, kind: str = "schemas") -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}
