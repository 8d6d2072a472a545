"""Rate limits, logs and metrics, as shipped."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil

from infra import rate_limits
from tests.client import ok, open_room, refusal
from tests.e2e.flooding import flood
from tests.servers import eventually


def test_a_guests_flood_stops_neither_the_host_nor_other_rooms(start_server):
    server = start_server()
    room, next_door = open_room(server.http), open_room(server.http)
    # Replaced elsewhere, so that the flooded process has to discover the token.
    elsewhere = room.through(start_server().http)

    assert flood(server, f"{room.path}/rolls", rate_limits.COMMANDS) >= rate_limits.COMMANDS.burst

    token = elsewhere.as_host("POST", "/host-token")["token"]
    for number in range(100):
        ok(room.send("PATCH", "", {"locked": True, "title": str(number)}, token=token))
    next_door.roll()


def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(start_server):
    def posing(number):
        return {"X-Forwarded-For": f"2001:db8:{number:x}::1, 198.51.100.7"}

    direct = start_server()
    flood(
        direct, "/v1/rooms", rate_limits.OPENINGS, lambda n: {"X-Forwarded-For": f"2001:{n:x}::1"}
    )

    proxied = start_server(trusted_proxies="127.0.0.0/8")
    flood(proxied, "/v1/rooms", rate_limits.OPENINGS, posing)
    for _ in range(30):
        ok(proxied.http.post("/v1/rooms", headers={"X-Forwarded-For": "198.51.100.8"}))


def test_metrics_add_up_across_workers_and_logs_and_metrics_keep_secrets(start_server):
    server = start_server(workers=2)
    room = open_room(server.http, players=["Remedios"], title="Tan family")
    seat = room.claim("p1")
    workers = psutil.Process(server.process.pid).children()

    def try_on_a_new_connection(_):
        httpx.patch(server.url + room.path, json={"title": "Tan"}, trust_env=False, verify=False)

    def workers_heard_from():
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(try_on_a_new_connection, range(8)))
        lines = [json.loads(line) for line in server.log.splitlines()]
        refused = [line["request_id"] for line in lines if line.get("status") == 401]
        return len({request_id.partition("-")[0] for request_id in refused}) == 2 and len(refused)

    refused = eventually(workers_heard_from, 60)
    seed = room.roll()["entries"][0]["event"]["proof"]["seed"]
    assert refusal(server.http.get(f"/v1/rooms/{room.code}/nothing")) == "not_found"

    requests = 'bobing_requests_total{method="PATCH",route="/v1/rooms/{code}",status="401"}'
    commands = 'bobing_commands_total{command="change_settings",outcome="token_required"}'
    for _ in range(4):
        assert server.metric(requests) == server.metric(commands) == refused
    assert server.metric("bobing_append_seconds_count") == 2
    eventually(lambda: server.metric("bobing_listener_up") == 1)
    with ExitStack() as streams:
        watching = [streams.enter_context(room.stream()) for _ in range(5)]
        assert server.metric("bobing_open_streams") == len(watching)

    published = server.log + server.http.get("/metrics").text
    assert room.id in server.log
    secrets = (room.code, room.host_token, seat, seed, "Remedios", "Tan")
    assert not [secret for secret in secrets if secret in published]

    server.kill()
    eventually(lambda: all(has_exited(worker) for worker in workers))


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
