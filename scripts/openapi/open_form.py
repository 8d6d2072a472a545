"""Derives the open document from the exact one, for clients that check replies at run time.

Such a client refuses a whole reply for one enum value or event type that is newer than it is.
Everything here goes by a schema's shape and not its name, so new routes and schemas need nothing.
"""

from collections.abc import Iterator
from typing import Final

from api.http.problems import MEDIA_TYPE, Problem
from scripts.openapi import Json, ref

_ABOUT: Final = (
    "This is the **open** form of the document. Its replies accept enum values, event types and "
    "frames that it doesn't list, and every error is a `Problem`."
)
_UNIONS: Final = ("anyOf", "oneOf")
_TEXT: Final[Json] = {"type": "string"}


def open_form(exact: Json) -> Json:
    """Return the open document. `exact` is not changed, and shares its unchanged parts with it."""
    return _Opener(exact).document()


class _Opener:
    def __init__(self, exact: Json) -> None:
        self._exact = exact
        self._components: Json = exact["components"]
        requests = [
            [operation.get("parameters"), operation.get("requestBody")]
            for methods in exact["paths"].values()
            for operation in methods.values()
        ]
        self._in_requests = {
            node["$ref"] for node in self._reachable(requests, set()) if "$ref" in node
        }
        self._added: Json = {}

    def document(self) -> Json:
        paths = {
            path: {method: self._operation(operation) for method, operation in methods.items()}
            for path, methods in self._exact["paths"].items()
        }
        responses = {
            name: self._response(response, name)
            for name, response in self._components["responses"].items()
        }
        # An enum stays as the list of known values. It is opened wherever a reply refers to it.
        schemas = {
            name: schema
            if "enum" in schema or ref(name)["$ref"] in self._in_requests
            else self._open(schema, name)
            for name, schema in self._components["schemas"].items()
        }
        if taken := schemas.keys() & self._added.keys():
            raise ValueError(f"The open document needs these names for itself: {sorted(taken)}")
        info = self._exact["info"]
        return self._exact | {
            "info": info | {"description": f"{info['description']}\n\n{_ABOUT}"},
            "paths": paths,
            "components": self._components
            | {"schemas": schemas | self._added, "responses": responses},
        }

    def _operation(self, operation: Json) -> Json:
        name = _title_case(operation["operationId"])
        responses = {
            status: self._response(response, name)
            for status, response in operation["responses"].items()
        }
        # Without a default, a generated client returns nothing for a status that isn't listed.
        any_other = {
            "description": "Any other problem.",
            "content": {MEDIA_TYPE: {"schema": ref(Problem.__name__)}},
        }
        return operation | {"responses": responses | {"default": any_other}}

    def _response(self, response: Json, name: str) -> Json:
        if "content" not in response:
            return response
        content: Json = {}
        notes = [response["description"]]
        for media_type, body in response["content"].items():
            schema = body["schema"]
            if media_type == MEDIA_TYPE:
                schema = ref(Problem.__name__)
            elif _is_json(media_type):
                schema = self._open(schema, name)
            elif "$ref" in schema:
                # It describes one line or frame, but a generator would apply it to the whole body.
                notes.append(f"Read the body as text, and each item as `{_name_in(schema)}`.")
                schema = _TEXT
            content[media_type] = body | {"schema": schema}
        is_text = all(body["schema"] == _TEXT for body in content.values())
        if is_text and not any(_is_json(each) or each.startswith("text/") for each in content):
            # Generators drop a response if they know none of its media types.
            notes.append("`text/plain` is listed only so that generated clients return the text.")
            content["text/plain"] = {"schema": _TEXT}
        return response | {"description": " ".join(notes), "content": content}

    def _open(self, schema: Json, name: str) -> Json:
        """Return `schema` as a reply needs it. `name` is used to name any schema that is added."""
        target = self._resolve(schema) if "$ref" in schema else schema
        if "enum" in target:
            known = {key: schema[key] for key in ("$ref", "type", "enum") if key in schema}
            rest = {key: value for key, value in schema.items() if key not in known}
            return rest | {"anyOf": [known, {"type": target.get("type", "string")}]}
        if "$ref" in schema:
            return schema | self._reference_for_replies(schema)
        opened = dict(schema)
        for key, value in schema.items():
            if key == "properties":
                opened[key] = {
                    field: self._open(inner, name + _title_case(field))
                    for field, inner in value.items()
                }
            elif key in ("items", "additionalProperties") and isinstance(value, dict):
                opened[key] = self._open(value, name)
            elif key in (*_UNIONS, "allOf", "prefixItems"):
                opened[key] = [self._open(inner, name) for inner in value]
        if "oneOf" in opened and "discriminator" not in opened:
            # Options that only their enums told apart now overlap, which `oneOf` forbids.
            opened["anyOf"] = opened.pop("oneOf")
        # A discriminator has no fallback, so it goes. Each option's constant tag still selects it.
        if discriminator := opened.pop("discriminator", None):
            union = next(key for key in _UNIONS if key in opened)
            # Last, because generated clients take the first option that fits.
            opened[union] = [*opened[union], self._add_unknown(name, discriminator)]
        return opened

    def _reference_for_replies(self, reference: Json) -> Json:
        """Requests must stay strict, so replies get their own copy of a schema that both use."""
        name = _name_in(reference)
        if reference["$ref"] not in self._in_requests or not any(
            "enum" in node or "discriminator" in node for node in self._reachable(reference, set())
        ):
            return ref(name)
        copy = f"{name}InReply"
        if copy not in self._added:
            self._added[copy] = {}  # Stops the recursion in a schema that refers to itself.
            self._added[copy] = self._open(self._resolve(reference), name)
        return ref(copy)

    def _add_unknown(self, name: str, discriminator: Json) -> Json:
        tag, known = discriminator["propertyName"], list(discriminator["mapping"])
        self._added[f"Unknown{name}"] = {
            "description": f"Its `{tag}` is newer than this document. Ignore it.",
            "type": "object",
            "properties": {tag: {"type": "string", "not": {"enum": known}}},
            "required": [tag],
            "additionalProperties": True,
        }
        return ref(f"Unknown{name}")

    def _resolve(self, reference: Json) -> Json:
        _, _, kind, name = reference["$ref"].split("/")
        component: Json = self._components[kind][name]
        return component

    def _reachable(self, node: object, seen: set[str]) -> Iterator[Json]:
        """Yield every object in `node` and in the components that it leads to."""
        if isinstance(node, list):
            for child in node:
                yield from self._reachable(child, seen)
        elif isinstance(node, dict):
            yield node
            yield from self._reachable(list(node.values()), seen)
            if "$ref" in node and node["$ref"] not in seen:
                seen.add(node["$ref"])
                yield from self._reachable(self._resolve(node), seen)


def _is_json(media_type: str) -> bool:
    return media_type.endswith(("/json", "+json"))


def _name_in(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _title_case(snake_case: str) -> str:
    return snake_case.title().replace("_", "")
