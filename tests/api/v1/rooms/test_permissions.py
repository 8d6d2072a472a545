"""Every command, from every kind of caller, in a locked room and an open one."""

from contextlib import closing
from typing import NamedTuple

import pytest

from api.v1.rooms import ROUTES
from tests.client import connect, ok, open_room, refusal
from tests.servers import Server

CALLERS = (
    *("nobody", "another room", "revoked", "another seat", "the seat", "the host"),
    *("a scorer", "a cohost", "a revoked helper"),
)

YES, NEEDS, BAD, NO = "ok", "token_required", "token_invalid", "forbidden"
ANYONE = (YES, BAD, BAD, YES, YES, YES, YES, YES, BAD)
THE_SEAT_OR_A_SCORER = (NEEDS, BAD, BAD, NO, YES, YES, YES, YES, BAD)
THE_SEAT = (NEEDS, BAD, BAD, NO, YES, YES, NO, YES, BAD)
A_SCORER = (NEEDS, BAD, BAD, NO, NO, YES, YES, YES, BAD)
A_COHOST = (NEEDS, BAD, BAD, NO, NO, YES, NO, YES, BAD)
THE_HOST = (NEEDS, BAD, BAD, NO, NO, YES, NO, NO, BAD)


class Case(NamedTuple):
    operation: str
    request: str
    body: dict | None
    when_open: tuple
    when_locked: tuple | None = None  # if it differs
    stage: str = "playing"
    who_rolls: str = "anyone"


P1 = {"player": "p1"}
ROLL = P1 | {"dice": "112233"}
GIFT = {"giver": "p1", "receiver": "p2", "prize": "one_red"}
FIRST_THROW = 15
TYPO = {"throw_seq": FIRST_THROW, "dice": "112233"}
CASES = [
    Case("change_settings", "PATCH ", {"title": "Ours"}, A_COHOST),
    Case("delete_room", "DELETE ", None, THE_HOST),
    Case("join", "POST /players", {"name": "Late"}, ANYONE, A_SCORER),
    Case("join", "POST /players", {"name": "Late", "ref": "7"}, A_SCORER),
    Case("claim_seat", "POST /players/p3/claim", None, ANYONE, A_COHOST),
    Case("change_player", "PATCH /players/p1", {"status": "away"}, THE_SEAT_OR_A_SCORER),
    Case("change_player", "PATCH /players/p1", {"group": "Sales"}, A_SCORER),
    Case("leave", "DELETE /players/p1", None, THE_SEAT),
    Case("bring_back", "POST /players/p3/return", None, A_SCORER, stage="p3 left"),
    Case("tick_arrival", "PUT /players/p1/arrival", {"arrived": True}, A_SCORER),
    Case("release_seat", "DELETE /players/p1/claim", None, THE_SEAT),
    Case("reorder", "PUT /order", {"players": ["p3", "p2", "p1"]}, A_COHOST),
    Case("start", "POST /start", None, A_SCORER, stage="lobby"),
    Case("roll", "POST /rolls", ROLL, ANYONE),
    Case("roll", "POST /rolls", ROLL, THE_SEAT_OR_A_SCORER, who_rolls="own_seat"),
    Case("roll", "POST /rolls", P1, THE_SEAT_OR_A_SCORER, who_rolls="own_seat"),
    Case("roll", "POST /rolls", ROLL, A_SCORER, who_rolls="scorers"),
    Case("void", "POST /voids", P1, ANYONE),
    Case("void", "POST /voids", P1, THE_SEAT_OR_A_SCORER, who_rolls="own_seat"),
    Case("void", "POST /voids", P1, A_SCORER, who_rolls="scorers"),
    Case("skip", "POST /skips", P1, THE_SEAT_OR_A_SCORER),
    Case("undo", "POST /undo", {"throw_seq": FIRST_THROW}, A_SCORER, stage="one red won"),
    Case("correct", "POST /corrections", TYPO, A_SCORER, stage="one red won"),
    Case("give", "POST /gifts", GIFT, A_COHOST, stage="one red won"),
    Case("end", "POST /end", None, A_COHOST),
    Case("end", "POST /end", {"when": "after_round"}, A_COHOST),
    Case("hand_out", "POST /awards", P1 | {"prize": "top"}, A_COHOST, stage="finished"),
    Case("resume", "POST /resume", None, A_COHOST, stage="finished"),
    Case("rematch", "POST /rematch", None, A_COHOST, stage="finished"),
    Case("add_helper", "POST /helpers", {"role": "scorer"}, A_COHOST),
    Case("add_helper", "POST /helpers", {"role": "cohost"}, THE_HOST),
    Case("rename_helper", "PATCH /helpers/h1", {"label": "小王"}, A_COHOST),
    Case("remove_helper", "DELETE /helpers/h1", None, A_SCORER),  # the scorer's own
    Case("remove_helper", "DELETE /helpers/h2", None, A_COHOST),  # the cohost's own
    Case("replace_host_token", "POST /host-token", None, THE_HOST),
]


@pytest.fixture(scope="module")
def second_process(server):
    with closing(Server(server.database_url)) as other, connect(other.start()) as client:
        yield client


def test_the_table_covers_every_command():
    """The timer takes seconds to fall asleep, so test_timer.py covers who may wake it."""
    operations = {handler.handler_name for handler in ROUTES if "translate" in handler.opt}
    assert {case.operation for case in CASES} == operations - {"open_room", "wake_timer"}


@pytest.mark.parametrize("locked", [False, True], ids=["open", "locked"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.operation}-{case.who_rolls}")
def test_each_caller_may_do_only_what_is_theirs(http, second_process, case, locked):
    """The commands go to a process that last saw the room before its tokens were revoked."""
    foreign_token = open_room(http).host_token
    method, path = case.request.split(" ")
    answers = []
    room = None
    for caller in CALLERS:
        if room is None:
            room, tokens = set_the_table(http, second_process, case, locked)
        before = room.state()

        token = foreign_token if caller == "another room" else tokens[caller]
        response = room.through(second_process).send(method, path, case.body, token=token)

        if response.is_success:
            answers.append(YES)
            assert room.get().json() != before
            room = None
        else:
            answers.append(refusal(response))
            assert room.state() == before
    assert tuple(answers) == ((case.when_locked or case.when_open) if locked else case.when_open)


def set_the_table(http, second_process, case, locked):
    room = open_room(
        http,
        players=["Mei", "Ming", "Lola"],
        start=False,
        dice_mode="either",
        who_rolls=case.who_rolls,
        locked=locked,
    )
    tokens = {"nobody": None, "the host": room.host_token}
    tokens["revoked"] = room.as_host("POST", "/players/p1/claim")["token"]
    for caller, role in (
        ("a scorer", "scorer"),
        ("a cohost", "cohost"),
        ("a revoked helper", "cohost"),
    ):
        tokens[caller] = room.as_host("POST", "/helpers", {"role": role})["token"]
    room.through(second_process).state()
    room.as_host("DELETE", "/helpers/h3")
    room.as_host("DELETE", "/players/p1/claim")
    tokens["the seat"] = room.as_host("POST", "/players/p1/claim")["token"]
    tokens["another seat"] = room.as_host("POST", "/players/p2/claim")["token"]
    if case.stage != "lobby":
        room.as_host("POST", "/start")
    if case.stage == "one red won":
        room.as_host("POST", "/rolls", {"dice": "411223"})
    if case.stage == "p3 left":
        for _ in range(3):
            room.as_host("POST", "/skips")
        room.as_host("DELETE", "/players/p3")
    if case.stage == "finished":
        room.as_host("POST", "/end")
    return room, tokens


def test_a_seat_token_without_a_player_throws_for_that_seat_only(http):
    room = open_room(http)
    second = room.claim("p2")

    assert refusal(room.send("POST", "/rolls", token=second)) == "not_your_turn"
    room.roll()
    assert ok(room.send("POST", "/rolls", token=second))["entries"][0]["actor"] == "p2"


def test_leaving_and_replacing_revoke_tokens(http):
    room = open_room(http)
    seat = room.claim("p1")
    ok(room.send("DELETE", "/players/p1", token=seat))
    new_host = room.as_host("POST", "/host-token")["token"]

    for dead in (seat, room.host_token):
        response = room.send("POST", "/rolls", token=dead)
        assert refusal(response) == "token_invalid"
        assert response.headers["www-authenticate"] == "Bearer"
    ok(room.send("POST", "/end", token=new_host))


@pytest.mark.parametrize("header", [b"Bearer", b"Bearer null", b"Token YTpi", b"Bearer host_\xe9"])
def test_a_header_that_holds_no_token_is_not_taken_for_a_guest(http, header):
    room = open_room(http)
    for path in (f"{room.path}/rolls", "/v1/rooms"):
        assert refusal(http.post(path, headers={"Authorization": header})) == "token_invalid"


def test_reads_ignore_tokens(http):
    ok(http.get(open_room(http).path, headers={"Authorization": "Bearer stale"}))


def test_no_token_or_code_is_in_the_log_and_no_token_in_the_state(http):
    room = open_room(http)
    tokens = [room.claim("p1"), room.host_token, room.as_host("POST", "/host-token")["token"]]

    log, state = room.get("/events").text, room.get().text

    assert room.code not in log
    assert not [token for token in tokens if token.partition("_")[2] in log + state]
