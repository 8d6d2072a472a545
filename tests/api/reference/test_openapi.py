"""The document is current, well formed, and true of a running server."""

import json
import re
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from api.app import create_app
from api.http.problems import KINDS
from domain.room.orders import OrderEvent
from infra.settings.config import Config
from infra.shipped_files import shipped
from scripts.openapi.document import render
from tests.banquet_client import open_banquet
from tests.client import ok, open_room, read_frames, refusal

COMMITTED = (shipped("openapi") / "v1.json").read_bytes()
DOCUMENT = json.loads(COMMITTED)
COMPONENTS = DOCUMENT["components"]
SCHEMAS = COMPONENTS["schemas"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
# What revision 2 added to the log, and so is absent from older entries and at its default.
LATER_FIELDS = {
    "Verification": ("banquet", "table", "rooms", "account"),
    "EntryPage": ["room"],  # not in the log, but absent unless it is asked for
    "BanquetEntryPage": ["banquet"],
    "PatchOperation": ["value"],
    **{order.__name__: ["outcome", "code"] for order in get_args(OrderEvent)},
    "StartOrdered": ["without_absent", "outcome", "code"],
    "BanquetStarted": ["without_absent"],
    "HelperAdded": ["for_banquet"],
    "LastRoundCalled": ["for_banquet"],
    "RoomOpened": ["banquet"],
    "Rules": ["closing", "max_rounds", "void_penalty", "free_turns"],
    "TableSummary": ["plays_until"],
    "FinalOpened": ["without_refs", "unread"],
    "FinalWithdrawn": ["unread"],
    "TableRemoved": ["unread"],
    "GameEnded": ["after_round", "timed_out"],
    "GameResumed": ["lifts_round_limit"],
    "PlayerChanged": ["ref", "group", "metadata"],
    "PlayerJoined": ["ref", "group", "table", "metadata"],
    "PrizeAwarded": ["note"],
    "Settings": ["turn_timer", "metadata", "numbered_prizes"],
}


def fits(value, schema):
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    return Draft202012Validator(schema | {"components": COMPONENTS}).is_valid(value)


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return COMPONENTS[kind][name]


def as_described(frame):
    return {"event": frame.event or "message", "data": frame.data}


def test_the_committed_document_is_what_the_code_generates():
    committed = {file.name: file.read_bytes() for file in shipped("openapi").glob("*.json")}

    assert render() == committed, "Run `make openapi`, and commit openapi/."


def test_it_is_valid_openapi():
    validate(DOCUMENT)
    assert b"(?!" not in COMMITTED, "Many regex engines have no lookahead."


def test_it_has_every_route_but_the_pages_and_no_other():
    app = create_app(Config(database_url="postgresql://127.0.0.1/never-opened"))._app
    pages = re.compile(
        r"/(|client.js|how-to-play|what-to-buy|verify|problems|(r|b|assets|docs)(/.*)?)"
    )
    served = {
        (method, route.path_format)
        for route in app.routes
        for method in route.methods - {"HEAD", "OPTIONS"}
        if not pages.fullmatch(route.path_format)
    }

    assert set(OPERATIONS) == served


def test_everything_is_described():
    for operation in OPERATIONS.values():
        assert len(operation["summary"]) < 50
        assert operation["description"]
    for name, schema in SCHEMAS.items():
        assert schema.get("description"), name
        for field, about in schema.get("properties", {}).items():
            assert about.get("description"), f"Describe {name}.{field} in descriptions.toml."


def test_requests_are_closed_and_replies_are_whole_and_open():
    for name, schema in SCHEMAS.items():
        if name.endswith("Body"):
            assert schema["additionalProperties"] is False, name
        elif "properties" in schema:
            assert "additionalProperties" not in schema, name
            required = [x for x in schema["properties"] if x not in LATER_FIELDS.get(name, ())]
            assert schema["required"] == required, name


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ("Dice", [4, 4, 1, 2, 5, 6], [4, 4, 1, 2, 5, 7]),
        ("Dice", [4, 4, 1, 2, 5, 6], [4, 4, 1, 2, 5]),
        ("RollBody", {"turn": None}, {"turn": "5"}),
        ("Event", {"type": "GameStarted", "game": 1}, {"type": "GameEnded", "game": 1}),
        ("Event", {"type": "PlayerLeft", "player": "p1"}, {"type": "PlayerLeft", "player": None}),
        ("Frame", {"event": "gone", "data": {"reason": "expired"}}, {"event": "gone", "data": {}}),
    ],
)
def test_schemas_tell_good_from_bad(schema, good, bad):
    assert fits(good, schema)
    assert not fits(bad, schema)


@pytest.mark.parametrize("union", ["Event", "BanquetEvent"])
def test_every_event_has_an_example_that_fits(union):
    for name in SCHEMAS[union]["discriminator"]["mapping"]:
        (example,) = SCHEMAS[name]["examples"]
        assert fits(example, name)
        assert fits(example, union)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=lambda each: each["operationId"])
def test_examples_fit_their_schemas(operation):
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        for media_type, content in resolved(part).get("content", {}).items():
            examples = [resolved(named)["value"] for named in content.get("examples", {}).values()]
            match media_type, content.get("example"):
                case _, None:
                    pass
                case "text/event-stream", text:
                    examples += map(as_described, read_frames(text.splitlines()))
                case "application/x-ndjson", text:
                    examples += map(json.loads, text.splitlines())
                case _, example:
                    examples.append(example)
            assert all(fits(example, content["schema"]) for example in examples)


def test_every_kind_of_frame_fits(http):
    room = open_room(http)
    with room.stream(
        after=99, patches="true", presence="true", story="true", forecast="true"
    ) as stream:
        frames = []
        for frame in stream:
            frames.append(as_described(frame))
            if frame.event == "forecast" and not room.state()["last_throw"]:
                room.roll()
            elif frame.event == "patch":
                room.send("DELETE", token=room.host_token)

    assert {frame["event"] for frame in frames} == set(SCHEMAS["Frame"]["discriminator"]["mapping"])
    assert all(fits(frame, "Frame") for frame in frames)


def test_every_line_of_an_export_fits(http):
    lines = open_room(http).get("/export").text.splitlines()

    assert len(lines) == 6
    assert all(fits(json.loads(line), "ExportLine") for line in lines)


def test_each_operation_needs_the_token_that_it_says(http):
    for (method, path), operation in OPERATIONS.items():
        if not (operation["security"] and path.startswith("/v1/rooms")):
            continue
        path = path.removeprefix("/v1/rooms/{code}").format(player="p1", helper="h1")
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        body = body.get("example")
        room = open_room(http, dice_mode="either")
        token = room.claim("p1")
        for role in ("scorer", "cohost"):
            elsewhere = open_room(http, dice_mode="either")
            helper = elsewhere.as_host("POST", "/helpers", {"role": role})["token"]
            as_helper = elsewhere.send(method, path, body, token=helper).status_code
            allowed = {} in operation["security"] or {f"{role}Token": []} in operation["security"]
            assert (as_helper != 403) == allowed, (role, path)
        as_guest = room.send(method, path, body).status_code
        assert (as_guest == 401) == ({} not in operation["security"]), path
        as_seat = room.send(method, path, body, token=token).status_code
        assert (as_seat == 403) == ({"seatToken": []} not in operation["security"]), path


def test_each_operation_on_a_banquet_needs_the_token_that_it_says(http):
    for (method, path), operation in OPERATIONS.items():
        if not (operation["security"] and path.startswith("/v1/banquets")):
            continue
        path = path.removeprefix("/v1/banquets/{code}").format(
            table="t1", helper="c1", guest="t1-p1"
        )
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        body = body.get("example")
        banquet = open_banquet(http, start=False)
        cohost = banquet.as_host("POST", "/helpers")["token"]
        as_guest = banquet.send(method, path, body).status_code
        assert (as_guest == 401) == ({} not in operation["security"]), path
        as_cohost = banquet.send(method, path, body, token=cohost).status_code
        assert (as_cohost in (401, 403)) == ({"cohostToken": []} not in operation["security"]), path


def test_the_document_is_served_as_it_is(http):
    response = http.get("/openapi.json")

    assert response.content == COMMITTED
    assert response.headers["content-type"] == "application/json"
    again = http.get("/openapi.json", headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304


def test_the_docs_page_has_all_that_it_needs_on_this_server(http):
    page = http.get("/docs")

    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    links = re.findall(r'(?:src|href)="(.*?)"', page.text)
    assert "/docs/swagger-ui-bundle.js" in links
    for link in links:
        assert re.match(r"/\w", link)
        assert http.get(link).status_code == 200
    assert refusal(http.get("/docs/docs.html")) == "not_found"


def test_every_problem_explains_its_cause_and_remedy(http):
    for code, kind in KINDS.items():
        explanation = ok(http.get(f"/problems/{code}"))
        assert fits(explanation, "Explanation")
        assert (explanation["code"], explanation["status"]) == (code, kind.status)
        assert explanation["cause"].endswith(".")
        assert explanation["remedy"].endswith(".")


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
        ("application/json", "application/json"),
        ("*/*", "application/json"),
        ("image/png", "application/json"),
        ("", "application/json"),
        (";q=x,/,", "application/json"),
        ("text/html;q=inf", "application/json"),
    ],
)
def test_a_problem_is_explained_in_the_form_asked_for(http, accept, media_type):
    response = http.get("/problems/stale_turn", headers={"Accept": accept})

    assert response.headers["content-type"].startswith(media_type)
    assert "another phone tapped first" in response.text
    assert ("<code>throw_seq</code>" in response.text) == (media_type == "text/html")


def test_an_unknown_problem_is_not_found(http):
    assert refusal(http.get("/problems/out_of_mooncakes")) == "not_found"
