"""What an operator can see: statistics, readiness, traces, and an idle server's silence."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from domain.counts import STATISTICS
from infra.clock import this_instant
from tests.banquet_client import NOTHING, open_banquet
from tests.client import ok, open_room, refusal
from tests.exports import invoke
from tests.postgres import query
from tests.servers import eventually

TRACE, PARENT = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
OTHERS = """FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND backend_type = 'client backend'"""


def test_the_statistics_and_the_counters_agree_however_games_end(start_server, database):
    def stats(*options):
        found = json.loads(invoke("stats", "--json", *options, database_url=database).stdout)
        return [found[name] for name in STATISTICS]

    server = start_server(workers=2)
    room = open_room(server.http, dice_mode="either", title='"type":"RollRecorded"')
    room.roll(NOTHING)
    room.as_host("POST", "/voids")
    room.as_host("POST", "/skips")
    room.as_host("POST", "/end")
    time.sleep(0.01)
    midnight = this_instant()
    for command in ("/resume", "/end", "/rematch", "/start", "/end"):
        room.as_host("POST", command)
    banquet = open_banquet(server.http)
    banquet.throw("t1", NOTHING)
    banquet.as_host("POST", "/end", {"when": "now"})

    assert stats() == [1, 1, 2, 4, 4, 6, 3]
    assert stats() == [server.metric(f"bobing_{name}_total") for name in STATISTICS]
    assert stats("--since", midnight) == [0, 1, 2, 3, 3, 4, 1]
    assert stats("--since", "1h", "--until", midnight) == [1, 0, 0, 1, 1, 2, 2]
    assert "Games finished  4" in invoke("stats", database_url=database).stdout
    assert invoke("stats", "--since", "last night", database_url=database).exit_code == 2


def test_metadata_that_names_an_event_is_not_taken_for_one(start_server, database):
    room = open_room(start_server().http, title="Tan family")
    for name in ("RoomOpened", "GameEnded", "SettingsChanged", "PlayerJoined"):
        room.as_host("POST", "/players", {"name": name, "metadata": {"type": name}})

    found = json.loads(
        invoke("stats", "--json", "--since", "400000d", database_url=database).stdout
    )

    assert [found[name] for name in ("rooms", "games_finished", "players")] == [1, 0, 6]
    assert "Tan family" in invoke("rooms", "list", database_url=database).stdout


def test_rooms_are_found_by_when_they_were_opened_and_erased_together(start_server, database):
    def rooms(*arguments):
        return invoke("rooms", *arguments, database_url=database)

    http = start_server().http
    family = open_room(http)
    time.sleep(0.01)
    since = this_instant()
    flood = [open_room(http).id for _ in range(3)]
    family.roll()

    listed = json.loads(rooms("list", "--since", since, "--json").stdout)
    erased = rooms("erase", flood[0], "0000000000", *flood[1:], "--json")

    assert (sorted(x["id"] for x in listed["rooms"]), listed["total"]) == (sorted(flood), 3)
    assert [json.loads(line)["erased"] for line in erased.stdout.splitlines()] == flood
    assert (erased.exit_code, "0000000000: There is no such room" in erased.stderr) == (2, True)
    [left] = json.loads(rooms("list", "--json").stdout)["rooms"]
    assert (left["id"], left["opened_at"]) == (family.id, family.state()["created_at"])


def test_the_metrics_say_when_a_roll_would_not_commit_and_when_work_is_late(start_server, database):
    server = start_server()
    open_room(server.http, turn_timer={"seconds": 600, "then": "skip"})
    assert (server.metric("bobing_ready"), server.metric("bobing_overdue_work")) == (1, 0)

    keep = "BEGIN NEW.due_at = now() - interval '1 hour'; RETURN NEW; END"
    query(database, f"CREATE FUNCTION late() RETURNS trigger LANGUAGE plpgsql AS $$ {keep} $$")
    query(
        database,
        "CREATE TRIGGER late BEFORE UPDATE ON due_work FOR EACH ROW EXECUTE FUNCTION late()",
    )
    query(database, "UPDATE due_work SET due_at = now()")
    assert server.metric("bobing_overdue_work") == 1

    name = query(database, "SELECT current_database()")
    query(database, f'ALTER DATABASE "{name}" SET default_transaction_read_only = on')
    query(database, f"SELECT count(pg_terminate_backend(pid)) {OTHERS}")
    assert server.metric("bobing_ready") == 0
    assert server.metric("bobing_rooms_total") == 1


@pytest.fixture
def collector():
    """An OTLP receiver. `bodies` has what it was sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            receiver.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as receiver:
        receiver.bodies = []
        threading.Thread(target=receiver.serve_forever).start()
        yield receiver
        receiver.shutdown()


def test_a_roll_continues_its_callers_trace_and_no_span_has_a_secret(
    start_server, collector, monkeypatch
):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{collector.server_port}")
    monkeypatch.setenv("NO_PROXY", "*")
    server = start_server()
    room = open_room(server.http, players=["Remedios"])
    headers = {
        "traceparent": f"00-{TRACE}-{PARENT}-01",
        "Authorization": f"Bearer {room.host_token}",
    }
    ok(server.http.post(f"{room.path}/rolls", headers=headers))
    assert refusal(room.send("POST", "/players", {"name": "Remedios"})) == "name_taken"
    with room.stream() as frames:
        next(frames)

    server.stop()

    sent = [
        x
        for body in collector.bodies
        for x in ExportTraceServiceRequest.FromString(body).resource_spans
    ]
    spans = [span for x in sent for scope in x.scope_spans for span in scope.spans]
    traced = {span.name: span for span in spans if span.trace_id.hex() == TRACE}
    request = traced.pop("POST /v1/rooms/{code}/rolls")
    assert request.parent_span_id.hex() == PARENT
    assert {name: x.parent_span_id for name, x in traced.items()} == dict.fromkeys(
        ("decide", "append"), request.span_id
    )
    assert "GET /v1/rooms/{code}/stream" in [span.name for span in spans]
    assert {x.key: x.value.string_value for x in sent[0].resource.attributes}[
        "service.name"
    ] == "bobing"
    for secret in (room.code, room.host_token, "Remedios"):
        assert secret.encode() not in b"".join(collector.bodies)
    assert f'"trace_id":"{TRACE}"' in server.log


def test_a_callers_ids_and_a_mistyped_setting_reach_the_log(start_server):
    server = start_server(room_tll=5)
    headers = {"traceparent": f"00-{TRACE}-{PARENT}-01", "X-Request-Id": "from-the-proxy"}

    server.http.get("/v1/keys", headers=headers)

    eventually(lambda: f'"trace_id":"{TRACE}","caller_request_id":"from-the-proxy"' in server.log)
    assert (
        "BOBING_ROOM_TLL is not a setting, and is ignored. Did you mean BOBING_ROOM_TTL?"
        in server.log
    )


def test_an_idle_server_lets_its_database_sleep_and_wakes_for_a_timer_or_a_request(
    start_server, database
):
    def suspend_database():
        """As Neon does. Return whether the server stayed away for longer than any of its polls."""
        query(database, f"SELECT count(pg_terminate_backend(pid)) {OTHERS}")
        ok(server.http.get("/healthz"))
        time.sleep(3)
        return not query(database, f"SELECT count(*) {OTHERS}")

    server = start_server(idle_after=0.5)
    room = open_room(server.http, players=["Mei"], turn_timer={"seconds": 30, "then": "skip"})

    eventually(suspend_database)
    eventually(lambda: query(database, "SELECT max(version) FROM rooms") > 4, 60)
    eventually(suspend_database)

    assert room.log()[4]["event"]["type"] == "TurnSkipped"
    with room.stream(after="now") as frames:
        time.sleep(1.5)
        version = room.through(start_server().http).roll()["room"]["version"]
        assert any(frame.id == version for frame in frames)


def test_a_server_that_is_idle_before_a_sweep_is_due_still_sweeps(start_server, database):
    server = start_server(idle_after=1, room_ttl=0.5, expiry_interval=3600)
    open_room(server.http)

    eventually(lambda: not query(database, "SELECT count(*) FROM rooms"))


@pytest.mark.parametrize(
    "mistake", ["PROPAGATORS=b3", "BSP_MAX_QUEUE_SIZE=1", "EXPORTER_OTLP_HEADERS=Bearer: hunter2"]
)
def test_a_wrong_otel_variable_stops_nothing_and_leaks_nothing(
    start_server, collector, monkeypatch, mistake
):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{collector.server_port}")
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.setenv(*f"OTEL_{mistake}".split("="))
    server = start_server()

    ok(
        server.http.get(
            "/v1/keys", headers={"traceparent": f"00-{TRACE}-{PARENT}-01", "tracestate": "hunter2"}
        )
    )

    server.stop()
    assert "hunter2" not in server.log
