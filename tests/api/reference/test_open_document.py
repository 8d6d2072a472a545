"""The open document accepts newer replies, and is as strict about requests as the exact one."""

import json
from copy import deepcopy

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from infra.shipped_files import shipped
from scripts.openapi import ref
from scripts.openapi.open_form import open_form
from tests.client import ok, refusal

COMMITTED = (shipped("openapi") / "v1.json").read_bytes()
EXACT = json.loads(COMMITTED)
OPEN = open_form(json.loads(COMMITTED))
HEARTBEAT = {"version": 1, "hash": "0" * 64, "time": "2026-09-25T11:00:00.000Z"}


def fits(document, name, value):
    return Draft202012Validator(ref(name) | {"components": document["components"]}).is_valid(value)


def operations(document):
    return [operation for methods in document["paths"].values() for operation in methods.values()]


def inlined(document, node):
    """Replace each reference by what it refers to."""
    if isinstance(node, list):
        return [inlined(document, child) for child in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return inlined(document, document["components"][kind][name])
    return {key: inlined(document, child) for key, child in node.items()}


def closed_parts(node):
    """Yield each enum that has no plain string beside it, and each discriminator."""
    if isinstance(node, list):
        for child in node:
            yield from closed_parts(child)
    elif isinstance(node, dict):
        if "enum" in node or "discriminator" in node:
            yield node
        if node.get("anyOf", [None])[-1] != {"type": "string"}:
            yield from closed_parts([child for key, child in node.items() if key != "not"])


def with_schemas(body, **schemas):
    """The exact document with more schemas, and a route that takes the one named `body`."""
    document = deepcopy(EXACT)
    document["components"]["schemas"] |= schemas
    request = {"content": {"application/json": {"schema": ref(body)}}}
    operation = {"operationId": "new", "requestBody": request, "responses": {}}
    document["paths"]["/new"] = {"post": operation}
    return document


def test_it_is_valid_openapi():
    validate(OPEN)


def test_deriving_it_leaves_the_exact_document_as_it_was():
    exact = json.loads(COMMITTED)
    open_form(exact)

    assert exact == EXACT


def test_every_request_is_as_strict_as_in_the_exact_document():
    for exact, opened in zip(operations(EXACT), operations(OPEN), strict=True):
        for part in ("parameters", "requestBody"):
            assert inlined(OPEN, opened.get(part)) == inlined(EXACT, exact.get(part))


def test_no_reply_has_a_closed_enum_or_union():
    def closed_in(document):
        replies = [ref("Frame"), *(each["responses"] for each in operations(document))]
        return next(closed_parts(inlined(document, replies)), None)

    assert closed_in(EXACT)
    assert closed_in(OPEN) is None


def test_the_known_values_of_every_enum_are_still_listed():
    enums = {name: each for name, each in EXACT["components"]["schemas"].items() if "enum" in each}

    assert "Hand" in enums
    assert {name: OPEN["components"]["schemas"][name] for name in enums} == enums


def test_every_error_is_a_plain_problem():
    for operation in operations(OPEN):
        assert "default" in operation["responses"]
        for status, response in operation["responses"].items():
            if status == "default" or int(status) >= 400:
                if "$ref" in response:
                    response = OPEN["components"]["responses"][response["$ref"].rpartition("/")[2]]
                assert [body["schema"] for body in response["content"].values()] == [ref("Problem")]


@pytest.mark.parametrize(
    ("schema", "value", "in_exact", "in_open"),
    [
        ("Event", {"type": "GameStarted", "game": 1}, True, True),
        ("Event", {"type": "LanternLit", "colour": "red"}, False, True),
        ("Event", {"type": "GameStarted"}, False, False),
        ("Event", {"colour": "red"}, False, False),
        ("Frame", {"event": "ping", "data": HEARTBEAT}, True, True),
        ("Frame", {"event": "lantern", "data": []}, False, True),
        ("Frame", {"event": "gone", "data": {"reason": "flooded"}}, False, True),
        ("Frame", {"event": "gone", "data": {"reason": 7}}, False, False),
    ],
)
def test_what_is_newer_fits_but_what_is_malformed_does_not(schema, value, in_exact, in_open):
    assert (fits(EXACT, schema, value), fits(OPEN, schema, value)) == (in_exact, in_open)


def test_a_schema_that_a_request_shares_with_a_reply_is_open_only_in_the_reply():
    wish = {"type": "object", "properties": {"hand": ref("Hand"), "otherwise": ref("Wish")}}
    wishes = {"type": "array", "items": ref("Wish")}
    opened = open_form(with_schemas("Wish", Wish=wish, Wishes=wishes))
    newer = {"otherwise": {"hand": "seven_moons"}}

    assert fits(opened, "Wishes", [newer])
    assert not fits(opened, "Wish", newer)


def test_a_schema_is_never_overwritten_by_one_that_the_open_form_adds():
    with pytest.raises(ValueError, match="UnknownEvent"):
        open_form(with_schemas("Hand", UnknownEvent={"type": "object"}))


def test_it_is_served_only_when_asked_for_and_has_its_own_etag(http):
    exact, opened = http.get("/openapi.json?open=false"), http.get("/openapi.json?open=true")

    def status_holding(reply):
        headers = {"If-None-Match": reply.headers["ETag"]}
        return http.get("/openapi.json?open=true", headers=headers).status_code

    assert exact.content == COMMITTED
    assert ok(opened) == OPEN
    assert (status_holding(exact), status_holding(opened)) == (200, 304)
    assert refusal(http.get("/openapi.json?open=maybe")) == "malformed_request"


def test_it_differs_under_a_base_path_only_by_that_path(start_server):
    base = "/games/bobing"
    served = start_server(base_path=base).http.get(f"{base}/openapi.json?open=true")

    assert [server["url"] for server in ok(served)["servers"]] == [base]
    assert f"]({base}/problems/" in served.text
    assert "](/problems/" not in served.text
    assert json.loads(served.text.replace(base, "")) | {"servers": OPEN["servers"]} == OPEN
