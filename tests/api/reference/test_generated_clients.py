"""Clients generated from the open document work, also against a newer server than they know."""

import json
import subprocess
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

import httpx
import pytest

from tests.client import ok, open_room

NEWER_EVENT = {"type": "LanternLit", "colour": "red"}
NEWER_HAND = "seven_moons"


def run(tool, *arguments):
    command = [Path(sys.executable).with_name(tool), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def folder(http, tmp_path_factory):
    """An importable folder that holds the served document."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "open.json").write_bytes(http.get("/openapi.json?open=true").content)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


@pytest.fixture(scope="module")
def document(folder):
    return json.loads((folder / "open.json").read_bytes())


@pytest.fixture(scope="module")
def models(folder):
    """The models of the `openapi-python-client` package, which is named `bobing_client`."""
    (folder / "config.json").write_text('{"post_hooks": []}')  # They only format the code.
    run(
        *("openapi-python-client", "generate", "--meta", "none", "--fail-on-warning"),
        *("--path", folder / "open.json", "--config", folder / "config.json"),
        *("--output-path", folder / "bobing_client"),
    )
    return import_module("bobing_client.models")


@pytest.fixture(scope="module")
def pydantic_models(folder):
    run(
        *("datamodel-codegen", "--input-file-type", "openapi", "--formatters", "builtin"),
        *("--output-model-type", "pydantic_v2.BaseModel", "--use-subclass-enum"),
        *("--input", folder / "open.json", "--output", folder / "bobing_models.py"),
    )
    return import_module("bobing_models")


@pytest.fixture
def client(models, server):
    with connect(server.url) as client:
        yield client


@pytest.fixture(scope="module")
def newer_reply(http):
    """A real reply to a roll, with an event type, a hand and fields that no document has."""
    room = open_room(http, dice_mode="real")
    reply = ok(http.post(f"{room.path}/rolls", json={"dice": [4, 4, 4, 4, 1, 2]}))
    roll = reply["entries"][0]
    roll["event"] |= {"hand": NEWER_HAND, "moon": "full"}
    reply["entries"].append(roll | {"event": NEWER_EVENT})
    reply["room"]["moon"] = "full"
    return reply


def connect(url, **httpx_args):
    generated = import_module("bobing_client")
    return generated.Client(url, timeout=30, httpx_args={"trust_env": False, **httpx_args})


def answering(status, body):
    transport = httpx.MockTransport(lambda _: httpx.Response(status, json=body))
    return connect("http://newer.test", transport=transport)


def call(operation, client, *path, **arguments):
    return import_module(f"bobing_client.api.{operation}").sync(*path, client=client, **arguments)


def start_game(models, client):
    body = models.OpenRoomBody(players=["Mei", "阿明"], dice_mode=models.DiceMode.REAL, start=True)
    return call("rooms.open_room", client, body=body).room


def kinds(events):
    return [type(event).__name__ for event in events]


def test_a_generated_client_plays_a_whole_game_and_downloads_it(models, client, http):
    room = start_game(models, client)
    # One throw for each prize, so that the game ends without relying on chance.
    throws = {"444412": 1, "123456": 2, "444123": 4, "222213": 8, "441235": 16, "412355": 32}
    for dice in Counter(throws).elements():
        assert room.status is models.Status.PLAYING
        body = models.RollBody(turn=room.turn.id, dice=[int(die) for die in dice])
        room = call("play.roll", client, room.code, body=body).room
    events = [entry.event for entry in call("log.list_entries", client, room.code).entries]
    rolls = [event for event in events if isinstance(event, models.RollRecorded)]
    *lines, seal = call("downloads.export", client, room.code).splitlines()

    assert room.status is models.Status.FINISHED
    assert rolls[0].hand is models.Hand.FOUR_REDS
    assert kinds(events) == [event.type_ for event in events]
    assert [models.Entry.from_dict(json.loads(line)).event for line in lines] == events
    assert models.SealLine.from_dict(json.loads(seal)).seal.version == room.version
    for sheet in ("scores", "throws"):
        text = call(f"downloads.{sheet}_csv", client, room.code)
        assert text == http.get(f"/v1/rooms/{room.code}/{sheet}.csv").text
        assert "阿明" in text


def test_a_generated_client_gets_every_refusal_as_a_problem(models, client):
    room = start_game(models, client)
    stale = models.RollBody(turn=room.turn.id + 1, dice="123456")
    problems = [
        call("play.roll", client, room.code, body=stale),
        call("downloads.export", client, "0000000000"),
    ]

    assert [type(problem) for problem in problems] == [models.Problem] * 2
    assert problems[0].code is models.ProblemCode.STALE_TURN
    assert problems[1].code is models.ProblemCode.ROOM_NOT_FOUND


def test_a_generated_client_gets_a_newer_status_and_code_as_a_problem(models, http):
    newer = http.get("/v1/rooms/0000000000").json() | {"status": 410, "code": "flooded"}
    with answering(410, newer) as client:
        problem = call("rooms.get_room", client, "0000000000")

    assert (type(problem), problem.code) == (models.Problem, "flooded")


def test_a_generated_client_reads_a_newer_reply(models, newer_reply):
    with answering(200, newer_reply) as client:
        reply = call("play.roll", client, "0000000000", body=models.RollBody())
    events = [entry.event for entry in reply.entries]

    assert kinds(events) == [*(event.type_ for event in events[:-1]), "UnknownEvent"]
    assert events[0].hand == NEWER_HAND
    assert events[-1].to_dict() == NEWER_EVENT
    assert reply.room["moon"] == "full"


def test_generated_pydantic_models_read_a_newer_reply(pydantic_models, newer_reply):
    reply = pydantic_models.Reply.model_validate_json(json.dumps(newer_reply))
    events = [entry.event.root for entry in reply.entries]

    assert kinds(events) == [*(event.type for event in events[:-1]), "UnknownEvent"]
    assert events[0].hand == NEWER_HAND
    assert events[-1].model_dump() == NEWER_EVENT
    assert reply.room.status == pydantic_models.Status.playing


@pytest.mark.parametrize("newer_fields", [{}, {"moon": "full"}])
def test_both_generators_parse_every_known_event_to_its_own_type(
    models, pydantic_models, document, newer_reply, newer_fields
):
    schemas = document["components"]["schemas"]
    names = [option["$ref"].rpartition("/")[2] for option in schemas["Event"]["oneOf"][:-1]]
    entries = [
        newer_reply["entries"][0] | {"event": schemas[name]["examples"][0] | newer_fields}
        for name in names
    ]

    assert "RollRecorded" in names
    assert kinds(models.Entry.from_dict(entry).event for entry in entries) == names
    assert kinds(pydantic_models.Entry.model_validate(each).event.root for each in entries) == names


def test_generated_pydantic_models_tell_known_frames_from_newer_ones(pydantic_models):
    frames = [{"event": event, "data": {"reason": "flooded"}} for event in ("gone", "lantern")]
    parsed = [pydantic_models.Frame.model_validate(frame).root for frame in frames]

    assert kinds(parsed) == ["GoneFrame", "UnknownFrame"]


@pytest.mark.parametrize("body", [{"dice_mode": "thought"}, {"moon": "full"}])
def test_generated_pydantic_models_still_refuse_a_bad_request(pydantic_models, body):
    with pytest.raises(ValueError, match=next(iter(body))):
        pydantic_models.OpenRoomBody.model_validate(body)
