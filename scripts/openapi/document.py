"""Puts the document together from the routes that the app really has."""

import inspect
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Final, get_args, get_type_hints

from msgspec import StructMeta

from api import monitoring
from api.http.operation import Operation, Tag
from api.http.parameters import IfNoneMatch, Parameter, declared_parameters
from api.http.problems import KINDS, MEDIA_TYPE
from api.reference import routes
from api.v1 import banquets, disputes, rooms, rosters
from api.v1.logs.downloads import list_keys
from domain.log.holders import Role
from domain.refusals import Code
from domain.revisions import parts_of_type
from scripts.openapi import Json, ref
from scripts.openapi.banquet_examples import add_banquet_examples
from scripts.openapi.examples import Examples
from scripts.openapi.headers import HEADERS
from scripts.openapi.layout import lay_out
from scripts.openapi.open_form import open_form
from scripts.openapi.parameters import PATH_PARAMETERS, describe_parameter
from scripts.openapi.schemas import build_schemas, component_name

_TOKENS: Final = {
    "hostToken": "From opening a room or a banquet. It may do everything there.",
    "cohostToken": "From adding a helper. It may do nearly all that the host may.",
    "scorerToken": "From adding a helper. It keeps the score for everyone.",
    "seatToken": "From joining, or claiming a seat. It acts for that one player.",
}
_TAGS: Final[dict[Tag, str]] = {
    "Rooms": "A room is one table, and its games. It expires 7 days after its last entry.",
    "Seats": "Players, their order, and the tokens that let a phone act for one of them.",
    "Helpers": "Scorers and cohosts, so that a game doesn't depend on the host's phone.",
    "Play": "Throwing the dice, and the host's ways of putting things right.",
    "Log": "All that has happened in a room, as numbered entries that are never changed.",
    "Rules": "Hands and prizes, so that a frontend needs no rules of its own.",
    "Banquets": "A hall of tables, each an ordinary room, with one screen, a stop and a final.",
    "Downloads": "What a table takes home.",
    "Disputes": "Checking a record, and finding what nobody has complained of.",
    "Service": "For developers, load balancers and monitoring.",
}
_HOST: Final[list[Json]] = [{"hostToken": []}]
_SEAT: Final[list[Json]] = [{"seatToken": []}, *_HOST]
_ANYONE: Final[list[Json]] = [{}, *_SEAT]
_SECURITY: Final[dict[str | None, tuple[list[Json], str]]] = {
    None: ([], ""),
    "optional": ([{}, *_HOST, {"cohostToken": []}], ""),
    "any_token": ([*_ANYONE, {"cohostToken": []}, {"scorerToken": []}], ""),
    "guest": ([{"seatToken": []}], "This needs a guest's own token."),
    "host": (_HOST, "This needs the host token."),
    "operator": (_HOST, "This needs the host token."),
    "own_seat": (_SEAT, "This needs that player's token, or the host's."),
    "own_turn": (_SEAT, "This needs that player's token, or the host's."),
    "who_rolls": (
        _ANYONE,
        "With `who_rolls: own_seat` this needs that player's token, or the host's, and "
        "with `scorers` the host's.",
    ),
    "any_player": (
        _ANYONE,
        "Unless `who_rolls` is `anyone`, this needs any seat's token, or the host's.",
    ),
    "unless_locked": (_ANYONE, "In a `locked` room this needs the host token."),
}
_HELPERS: Final[dict[Role | None, tuple[list[Json], str]]] = {
    None: ([], ""),
    "cohost": ([{"cohostToken": []}], "A cohost's token will do too."),
    "scorer": ([{"cohostToken": []}, {"scorerToken": []}], "Any helper's token will do too."),
}
_NO_PATCH: Final = "If you can't send PATCH, send a POST with `X-HTTP-Method-Override: PATCH`."
_PROBLEM_HEADERS: Final = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
# For each opening, the values that it gives to the parameters of the paths below it.
_FROM_THE_OPENING: Final = {
    "open_room": {
        "code": "$response.body#/room/code",
        "helper": "h1",
        "player": "$response.body#/room/players/0/id",
    },
    "open_banquet": {
        "code": "$response.body#/banquet/code",
        "guest": "t1-p1",
        "helper": "c1",
        "table": "$response.body#/banquet/tables/0/id",
    },
}


def render() -> dict[str, bytes]:
    """Return the exact document and its open form, by their files' names."""
    exact = _Document().build()
    documents = {"v1.json": exact, "v1-open.json": open_form(exact)}
    return {name: f"{lay_out(document)}\n".encode() for name, document in documents.items()}


class _Document:
    def __init__(self) -> None:
        mounted = [
            ("/v1", handler)
            for handler in (
                *rooms.ROUTES,
                *banquets.ROUTES,
                list_keys,
                *rosters.ROUTES,
                *disputes.ROUTES,
            )
        ]
        mounted += [("", handler) for handler in (*routes.ROUTES, *monitoring.ROUTES)]
        documented = [
            (prefix, handler) for prefix, handler in mounted if "operation" in handler.opt
        ]
        documented.sort(key=lambda pair: get_args(Tag).index(pair[1].opt["operation"].tag))
        self._handlers = {handler.handler_name: handler for _, handler in documented}
        self._paths = {
            handler.handler_name: prefix + path.replace(":str", "")
            for prefix, handler in documented
            for path in handler.paths
        }
        self._operations: dict[str, Operation] = {
            name: handler.opt["operation"] for name, handler in self._handlers.items()
        }
        self._examples = Examples(self._handlers)
        add_banquet_examples(self._examples, self._handlers)
        self._parameters = dict(PATH_PARAMETERS)
        self._shared_responses: Json = {}

    def build(self) -> Json:
        paths: Json = {}
        for name in self._operations:
            (method,) = self._handlers[name].http_methods - {"HEAD"}
            paths.setdefault(self._paths[name], {})[method.lower()] = self._operation(name)
        introduction = files(__package__).joinpath("introduction.md").read_text("utf-8")
        return {
            "openapi": "3.1.0",
            "info": {"title": "Bobing", "version": "1", "description": _unwrap(introduction)},
            "servers": [{"url": "/", "description": "The server that this document came from."}],
            "tags": [{"name": name, "description": about} for name, about in _TAGS.items()],
            "paths": paths,
            "components": {
                "schemas": self._schemas(),
                "parameters": self._parameters,
                "headers": HEADERS,
                "responses": dict(sorted(self._shared_responses.items())),
                "examples": {
                    code: {"value": problem}
                    for code, problem in self._examples.problems.items()
                    if any(code in operation.problems for operation in self._operations.values())
                },
                "securitySchemes": {
                    name: {"type": "http", "scheme": "bearer", "description": about}
                    for name, about in _TOKENS.items()
                },
            },
        }

    def _schemas(self) -> Json:
        bodies = [body for name in self._operations if (body := self._body(name))]
        replies = [x for x in map(self._reply, self._operations) if isinstance(x, type)]
        schemas = build_schemas([*bodies, *replies])
        for name, event in self._examples.events.items():
            schemas[name]["examples"] = [event]
        return schemas

    def _body(self, name: str) -> Any:
        body = self._operations[name].body
        return body if body and body.__struct_fields__ else None

    def _reply(self, name: str) -> type | str | Json | None:
        if self._operations[name].status == 204:
            return None
        returned = get_type_hints(self._handlers[name].fn)["return"]
        structs = (x for x in parts_of_type(returned) if isinstance(x, StructMeta))
        return self._operations[name].schema or next(structs, None)

    def _in_path(self, name: str) -> list[str]:
        return re.findall(r"\{(\w+)\}", self._paths[name])

    def _declared(self, name: str) -> list[type[Parameter]]:
        return [*declared_parameters(self._handlers[name]), *self._operations[name].parameters]

    def _operation(self, name: str) -> Json:
        operation, handler = self._operations[name], self._handlers[name]
        summary, _, more = _unwrap(inspect.getdoc(handler.fn) or "").partition(". ")
        security, who = _SECURITY[operation.permission]
        helpers, which = _HELPERS[operation.helpers]
        security, who = [*security, *helpers], f"{who} {which}".strip()
        paragraphs = [more, who, _NO_PATCH if "PATCH" in handler.http_methods else ""]
        declared = self._declared(name)
        self._parameters |= {each.__name__: describe_parameter(each) for each in declared}
        parameters = [*map(str.capitalize, self._in_path(name)), *(x.__name__ for x in declared)]
        described: Json = {
            "operationId": name,
            "tags": [operation.tag],
            "summary": summary.removesuffix("."),
            "description": "\n\n".join(filter(None, paragraphs)),
            "security": security,
            "parameters": [ref(parameter, "parameters") for parameter in parameters],
        }
        if body := self._body(name):
            content = {"schema": ref(body.__name__), "example": self._examples.requests[name]}
            described["requestBody"] = {
                "required": len(body.__struct_defaults__) < len(body.__struct_fields__),
                "content": {"application/json": content},
            }
        if operation.takes_file:
            schema = {"type": "string", "format": "binary"}
            file = {"schema": schema, "example": self._examples.requests[name]}
            described["requestBody"] = {
                "required": True,
                "content": {"application/octet-stream": file},
            }
        responses = {str(operation.status): self._success(name, operation)}
        if IfNoneMatch in declared:
            responses["304"] = _response("Nothing has changed.", ["ETag"])
        problems = set(operation.problems)
        if any(parameter.place == "query" for parameter in declared):
            problems.add("malformed_request")
        for status in sorted({KINDS[code].status for code in problems}):
            codes = [code for code in KINDS if code in problems and KINDS[code].status == status]
            responses[str(status)] = self._refusal(status, codes)
        return described | {"responses": responses}

    def _success(self, name: str, operation: Operation) -> Json:
        answer = operation.answer.format(event=self._examples.first_events.get(name))
        response, reply = _response(answer, operation.headers), self._reply(name)
        if reply:
            schema = component_name(reply.__name__) if isinstance(reply, type) else reply
            content: Json = {"schema": ref(schema) if isinstance(schema, str) else schema}
            if name in self._examples.replies:
                content["example"] = self._examples.replies[name]
            response["content"] = {operation.media_type: content}
        if operation.other_media_type:
            response["content"][operation.other_media_type] = {"schema": {"type": "string"}}
        if name in _FROM_THE_OPENING:
            response["links"] = {
                other: self._link(name, other)
                for other in self._operations
                if self._paths[other].startswith(f"{self._paths[name]}/{{code}}")
            }
        return response

    def _link(self, opening: str, name: str) -> Json:
        parameters = {each: _FROM_THE_OPENING[opening][each] for each in self._in_path(name)}
        if self._operations[name].permission:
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
        "headers": {
            name: ref(name, "headers") for name in (*headers, "X-Request-Id", "X-Server-Time")
        },
    }


def _unwrap(markdown: str) -> str:
    """Some viewers show every line break, so keep only those that start a paragraph or an item."""
    return re.sub(r"(?<=\S)\n *(?![-\d\s])", " ", markdown.strip())
