import asyncio
import json
import resource
import ssl
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.chaos.proxy import free_port
from tests.client import ok, open_room, refusal
from tests.deploy.programs import adapted, listening, run
from tests.postgres import reachable_folder
from tests.servers import eventually

SITE = "bobing.example.com"
STREAMS = 2000
CERTIFICATES = f"/etc/letsencrypt/live/{SITE}"


def nginx(folder, port, upstream):
    buffers = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    changes = {
        "127.0.0.1:8000": upstream,
        CERTIFICATES: folder,
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "listen [::]": "# ",
        "/run/": f"{folder}/",
        "/var/log/nginx/error.log": "stderr",
        "server_tokens off;": f"server_tokens off; {buffers}",
    }
    return (
        "nginx",
        "-e",
        "stderr",
        "-g",
        "daemon off;",
        "-c",
        adapted("nginx.conf", folder, changes),
    )


def caddy(folder, port, upstream):
    """It is given a certificate, so that it asks nobody for one."""
    tls = f"tls {folder}/fullchain.pem {folder}/privkey.pem"
    changes = {
        "127.0.0.1:8000": upstream,
        "\tlog {": "\tadmin off\n\tauto_https off\n\tocsp_stapling off\n\tlog {",
        f"{SITE} {{": f"https://:{port} {{\n\tbind 127.0.0.1\n\t{tls}",
    }
    return "caddy", "run", "--adapter=caddyfile", "--config", adapted("Caddyfile", folder, changes)


@pytest.fixture(params=[nginx, caddy])
def proxy(request, start_server):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    server, port = start_server(trusted_proxies="127.0.0.1"), free_port()
    with reachable_folder() as folder:
        run(
            *("openssl", "req", "-x509", "-nodes", "-subj", f"/CN={SITE}"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
            *("-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"),
            *("-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"),
        )
        tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

        @contextmanager
        def client(address="127.0.0.2"):
            transport = httpx.HTTPTransport(verify=tls, local_address=address)
            url, headers = f"https://localhost:{port}", {"Host": SITE}
            with httpx.Client(
                base_url=url, transport=transport, headers=headers, timeout=60
            ) as http:
                yield http

        command = request.param(folder, port, f"127.0.0.1:{server.port}")
        with listening(port, folder, *command), client() as http:
            yield SimpleNamespace(
                server=server, port=port, tls=tls, http=http, client=client, log=folder / "output"
            )


async def test_two_thousand_streams_stay_open_and_get_a_whole_game(proxy):
    room = open_room(proxy.http, rules={"max_rounds": 5})
    asking = f"GET {room.path}/stream HTTP/1.1\r\nHost: {SITE}\r\n\r\n".encode()
    opening = asyncio.Semaphore(100)

    async def open_stream(number):
        async with opening:
            reader, writer = await asyncio.open_connection(
                *("127.0.0.1", proxy.port),
                ssl=proxy.tls,
                server_hostname="localhost",
                local_addr=(f"127.0.0.{10 + number % 4}", 0),
            )
            writer.write(asking)
            await reader.readuntil(b'"GameStarted"')
            return reader, writer

    def play():
        while room.roll()["room"]["turn"]:
            pass

    streams = await asyncio.gather(*map(open_stream, range(STREAMS)))
    try:
        await asyncio.to_thread(play)
        received = await asyncio.gather(*(x.readuntil(b'"GameEnded"') for x, _ in streams))
        assert proxy.server.metric("bobing_open_streams") == STREAMS
    finally:
        for _, writer in streams:
            writer.transport.abort()
        await asyncio.sleep(0)
    throws = sum(player["throws"] for player in room.state()["players"])
    assert {part.count(b'"RollRecorded"') for part in received} == {throws}


def test_large_files_reach_the_service_and_metrics_do_not(proxy):
    rows = "".join(f"Guest {n},{n:05},{'-' * 990}\n" for n in range(2000))
    roster = f"Name,Staff ID,Notes\n{rows}".encode().ljust(2 * 2**20, b"\n")

    [table] = ok(proxy.http.post("/v1/rosters", content=roster))["tables"]

    assert len(table["players"]) == 2000
    assert ok(proxy.http.post("/v1/verifications", content=b"x" * 16 * 2**20))["line"] == 1
    for path in ("/metrics", "/metrics/", "//metrics//", "/%6detrics", "/metrics?a", "/metrics%20"):
        reply = proxy.http.get(f"https://localhost:{proxy.port}{path}")
        assert (reply.status_code, "bobing_" in reply.text) == (403, False), path
    assert refusal(proxy.http.get("/v1/rooms/0000000000")) == "room_not_found"


def test_the_clients_own_address_and_scheme_arrive(proxy):
    def opener(http, **headers):
        reply = http.post("/v1/rooms", headers=headers)
        lines = eventually(
            lambda: [
                x
                for x in proxy.server.log.splitlines()
                if f'"{reply.headers["x-request-id"]}"' in x
            ]
        )
        return json.loads(lines[0])["opener"]

    with proxy.client("127.0.0.3") as http:
        seen = opener(http, **{"X-Forwarded-For": "198.51.100.7"})

    assert seen == opener(proxy.server.http, **{"X-Forwarded-For": "127.0.0.3"})
    assert seen != opener(proxy.http)
    assert f'content="https://{SITE}/assets/' in proxy.http.get("/").text


def test_a_failed_request_leaves_no_code_or_key_in_the_proxys_log(proxy):
    room = open_room(proxy.http)
    proxy.server.stop()

    reply = proxy.http.get(room.path, headers={"X-Opening-Key": room.host_token})

    assert reply.status_code == 502
    assert room.code not in (log := proxy.log.read_text())
    assert room.host_token not in log
