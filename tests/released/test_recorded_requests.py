"""A room that uses nothing new is written byte for byte as each release wrote it."""

import json

from msgspec.structs import replace

from api.http.json_body import decode_body
from api.v1 import rooms
from api.v1.rooms.setup import OpenRoomBody
from domain.refusals import Refusal
from domain.room.commands import RollOnline
from domain.room.decide.timer import timeout
from domain.room.decider import replay, step
from domain.room.entries import read_record
from domain.rules.fair_dice import Proof
from infra.application.rooms.seeded_commands import DrawDice
from tests.released.recorded import V1, V2

ROUTES = {handler.handler_name: handler.opt for handler in rooms.ROUTES}
ANY_PROOF = Proof("0" * 64, "", "0" * 64)


def command_for(request, room, recorded):
    """What the service would choose at random is taken from the `recorded` event."""
    proof = getattr(recorded, "proof", None) or ANY_PROOF
    if request["operation"] == "time_out":
        return timeout(room, proof)
    route = ROUTES[request["operation"]]
    body = decode_body(json.dumps(request["body"]).encode(), route["operation"].body)
    if isinstance(body, OpenRoomBody):
        return replace(route["translate"](body), id=recorded.id, commitment=recorded.commitment)
    ids = {name: request[name] for name in ("player", "helper") if name in request}
    command = route["translate"](body, **ids)
    if isinstance(command, DrawDice):
        return RollOnline(proof, player=command.player, turn=command.turn)
    return command


def play_again(evening):
    """Yield each request, what it gives now, what it gave then, and the room's revision now.

    It gives its lines, or its problem. Each is sent to the room as it was recorded.
    """
    log = evening["export"].encode().splitlines()[:-1]
    room, version = None, 0
    for request in evening["requests"]:
        entry = read_record(log[min(version, len(log) - 1)]).entry
        lines = log[version : request.get("version", version)]
        try:
            command = command_for(request, room, entry.event)
            records, after = step(room, command, request["actor"], entry.at)
            now = [record.line for record in records]
        except Refusal as refusal:
            now, after = refusal.code, room
        yield request, now, request.get("problem", lines), after.revision if after else 0
        room, version = replay(map(read_record, lines), room), version + len(lines)


def test_version_1s_requests_write_the_same_bytes_and_get_the_same_refusals():
    results = [
        (request, now, then)
        for evening in V1.evenings
        for request, now, then, revision in play_again(evening)
        # What version 1 refused may be allowed now, but not under its revision.
        if not ("problem" in request and revision > V1.revision)
    ]

    assert len(results) > 6000
    assert [request for request, now, then in results if now != then] == []


def test_version_1_1s_requests_do_too_unless_the_room_moves_to_a_later_revision():
    every = [result for evening in V2.evenings for result in play_again(evening)]
    results = [result for *result, revision in every if revision <= V2.revision]

    assert len(results) > 0.98 * len(every) > 4000
    assert [request for request, now, then in results if now != then] == []
