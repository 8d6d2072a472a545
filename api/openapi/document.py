"""Puts the document together from the routes that the app really has."""

import inspect
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final

from litestar import Router
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute

from api import monitoring
from api.app import V1
from api.http.problems import KINDS, MEDIA_TYPE
from api.openapi import Json, ref, routes
from api.openapi.examples import Examples
from api.openapi.layout import lay_out
from api.openapi.operations import OPERATIONS, TAGS, Operation, Who
from api.openapi.parameters import HEADERS, PARAMETERS
from api.openapi.schemas import build_schemas, component_name
from domain.refusals import Code

_TOKENS: Final = {
    "hostToken": "From opening a room. It may do everything in that room.",
    "seatToken": "From joining, or claiming a seat. It acts for that one player.",
}
_SECURITY: Final[dict[Who, list[Json]]] = {
    "no_token": [],
    "anyone": [{}, {"seatToken": []}, {"hostToken": []}],
    "seat": [{"seatToken": []}, {"hostToken": []}],
    "host": [{"hostToken": []}],
}
_WHO: Final[dict[Who, str]] = {
    "seat": "This needs that player's token, or the host's.",
    "host": "This needs the host token.",
}
_PROBLEM_HEADERS: Final = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
_FROM_THE_OPENING: Final = {
    "code": "$response.body#/room/code",
    "player": "$response.body#/room/players/0/id",
}


def render() -> bytes:
    return f"{lay_out(_Document().build())}\n".encode()


class _Document:
    def __init__(self) -> None:
        self._paths: dict[str, str] = {}
        self._handlers: dict[str, HTTPRouteHandler] = {}
        for route in Router("", route_handlers=[V1, *monitoring.HANDLERS, *routes.HANDLERS]).routes:
            assert isinstance(route, HTTPRoute)
            for handler in route.route_handlers:
                self._paths[handler.handler_name] = route.path_format
                self._handlers[handler.handler_name] = handler
        self._examples = Examples(self._handlers)
        self._shared_responses: Json = {}

    def build(self) -> Json:
        paths: Json = {}
        for name in OPERATIONS:
            (method,) = self._handlers[name].http_methods - {"HEAD"}
            paths.setdefault(self._paths[name], {})[method.lower()] = self._operation(name)
        introduction = files(__package__).joinpath("introduction.md").read_text("utf-8")
        return {
            "openapi": "3.1.0",
            "info": {"title": "Bobing", "version": "1", "description": _unwrap(introduction)},
            "servers": [{"url": "/", "description": "The server that this document came from."}],
            "tags": [{"name": name, "description": about} for name, about in TAGS.items()],
            "paths": paths,
            "components": {
                "schemas": self._schemas(),
                "parameters": PARAMETERS,
                "headers": HEADERS,
                "responses": dict(sorted(self._shared_responses.items())),
                "examples": {
                    code: {"value": problem}
                    for code, problem in self._examples.problems.items()
                    if any(code in operation.problems for operation in OPERATIONS.values())
                },
                "securitySchemes": {
                    name: {"type": "http", "scheme": "bearer", "description": about}
                    for name, about in _TOKENS.items()
                },
            },
        }

    def _schemas(self) -> Json:
        bodies = [body for name in OPERATIONS if (body := self._body(name))]
        replies = [each.reply for each in OPERATIONS.values() if isinstance(each.reply, type)]
        schemas = build_schemas([*bodies, *replies])
        for name, event in self._examples.events.items():
            schemas[name]["examples"] = [event]
        return schemas

    def _body(self, name: str) -> Any:
        body = self._handlers[name].opt.get("body")
        return body if body and body.__struct_fields__ else None

    def _in_path(self, name: str) -> list[str]:
        return re.findall(r"\{(\w+)\}", self._paths[name])

    def _operation(self, name: str) -> Json:
        operation = OPERATIONS[name]
        summary, _, more = _unwrap(inspect.getdoc(self._handlers[name].fn) or "").partition(". ")
        paragraphs = [more, _WHO.get(operation.who), operation.notes]
        parameters = [*map(str.capitalize, self._in_path(name)), *operation.parameters]
        described: Json = {
            "operationId": name,
            "tags": [operation.tag],
            "summary": summary.removesuffix("."),
            "description": "\n\n".join(filter(None, paragraphs)),
            "security": _SECURITY[operation.who],
            "parameters": [ref(parameter, "parameters") for parameter in parameters],
        }
        if body := self._body(name):
            content = {"schema": ref(body.__name__), "example": self._examples.requests[name]}
            described["requestBody"] = {
                "required": len(body.__struct_defaults__) < len(body.__struct_fields__),
                "content": {"application/json": content},
            }
        responses = {str(operation.status): self._success(name, operation)}
        if "IfNoneMatch" in operation.parameters:
            responses["304"] = _response("Nothing has changed.", ["ETag"])
        for status in sorted({KINDS[code].status for code in operation.problems}):
            codes = [c for c in KINDS if c in operation.problems and KINDS[c].status == status]
            responses[str(status)] = self._refusal(status, codes)
        return described | {"responses": responses}

    def _success(self, name: str, operation: Operation) -> Json:
        response, reply = _response(operation.answer, operation.headers), operation.reply
        if reply:
            schema = ref(component_name(reply.__name__)) if isinstance(reply, type) else reply
            content: Json = {"schema": schema}
            if name in self._examples.replies:
                content["example"] = self._examples.replies[name]
            response["content"] = {operation.media_type: content}
        if operation.other_media_type:
            response["content"][operation.other_media_type] = {"schema": {"type": "string"}}
        if name == "open_room":
            response["links"] = {
                other: self._link(other) for other in OPERATIONS if "code" in self._in_path(other)
            }
        return response

    def _link(self, name: str) -> Json:
        parameters = {each: _FROM_THE_OPENING[each] for each in self._in_path(name)}
        if OPERATIONS[name].who != "no_token":
            parameters["header.Authorization"] = "Bearer {$response.body#/token}"
        return {"operationId": name, "parameters": parameters}

    def _refusal(self, status: int, codes: Sequence[Code]) -> Json:
        causes = "\n".join(f"- [`{c}`](/problems/{c}): {KINDS[c].title}." for c in codes)
        only_these = {"type": "object", "properties": {"code": {"type": "string", "enum": codes}}}
        content = {
            "schema": {"allOf": [ref("Problem"), only_these]},
            "examples": {code: ref(code, "examples") for code in codes},
        }
        response = _response(causes, _PROBLEM_HEADERS.get(status, []))
        response["content"] = {MEDIA_TYPE: content}
        if status == 409:  # These differ from one operation to the next.
            return response
        name = "Or".join(code.title().replace("_", "") for code in codes)
        self._shared_responses[name] = response
        return ref(name, "responses")


def _response(description: str, headers: Sequence[str]) -> Json:
    return {
        "description": description,
        "headers": {name: ref(name, "headers") for name in (*headers, "X-Request-Id")},
    }


def _unwrap(markdown: str) -> str:
    """Some viewers show every line break, so keep only those that start a paragraph or an item."""
    return re.sub(r"(?<=\S)\n *(?![-\d\s])", " ", markdown.strip())
