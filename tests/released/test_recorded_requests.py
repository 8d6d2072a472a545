"""A room that uses nothing new is written byte for byte as version 1 wrote it."""

import json

from api.http.json_body import decode_body
from api.v1.commands import HANDLERS
from api.v1.commands.opening import OpenRoomBody
from domain.refusals import Refusal
from domain.room.commands import RollOnline
from domain.room.entries import read_record
from domain.room.step import step
from domain.rules.fair_dice import Proof
from infra.application.submissions import DrawDice
from tests.released.recorded import EVENINGS

ROUTES = {handler.handler_name: handler.opt for handler in HANDLERS}
ANY_PROOF = Proof("0" * 64, "", "0" * 64)


def command_for(request, recorded):
    """What the service would choose at random is taken from the `recorded` event."""
    route = ROUTES[request["operation"]]
    body = decode_body(json.dumps(request["body"]).encode(), route["operation"].body)
    if isinstance(body, OpenRoomBody):
        return body.to_command(recorded.id, recorded.commitment)
    seat = {"player": request["player"]} if "player" in request else {}
    command = route["translate"](body, **seat)
    if isinstance(command, DrawDice):
        proof = getattr(recorded, "proof", None) or ANY_PROOF
        return RollOnline(proof, player=command.player, turn=command.turn)
    return command


def play_again(evening):
    """Yield each request, what it gives now, and what it gave then: its lines, or its problem."""
    log = evening["export"].encode().splitlines()[:-1]
    room, version = None, 0
    for request in evening["requests"]:
        entry = read_record(log[min(version, len(log) - 1)]).entry
        then = request.get("problem") or log[version : request["version"]]
        try:
            records, after = step(
                room, command_for(request, entry.event), request["actor"], entry.at
            )
        except Refusal as refusal:
            yield request, refusal.code, then
            continue
        # What version 1 refused may be allowed now, but not under its revision.
        if not ("problem" in request and after.revision > 1):
            yield request, [record.line for record in records], then
            room, version = after, after.version


def test_the_same_requests_write_the_same_bytes_and_get_the_same_refusals():
    results = [result for evening in EVENINGS for result in play_again(evening)]

    assert len(results) > 6000
    assert [request for request, now, then in results if now != then] == []
