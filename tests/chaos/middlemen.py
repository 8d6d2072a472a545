"""The service behind nginx, and in front of PgBouncer."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

from infra.private_postgres.account import Account
from tests.chaos.clients import Table, Watcher
from tests.chaos.crowd import crowd_at
from tests.chaos.proxy import free_port, reached_at
from tests.postgres import reachable_folder
from tests.servers import eventually

PROGRAMS = ("nginx", "pgbouncer")

# Nothing here about buffering, timeouts or HTTP versions: the defaults must do.
_NGINX = """
daemon off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    gzip on;
    upstream bobing {{ {upstreams} }}
    server {{
        listen 127.0.0.1:{port};
        location / {{ proxy_pass http://bobing; }}
    }}
}}
"""
# Fewer connections than the servers have, so that they are really shared.
_PGBOUNCER = """
[databases]
{name} = host={host} port={postgres_port} user={user} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def find_program(name):
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def through_nginx(stage):
    """Streams through nginx with its default buffering"""
    port = free_port()
    upstreams = " ".join(f"server 127.0.0.1:{server.port};" for server in stage.pair)
    settings = _NGINX.format(port=port, upstreams=upstreams)
    nginx = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    with _running(port, settings, "nginx", "-e", "stderr", "-p", ".", "-c"):
        table = Table(stage, nginx)
        with Watcher(table, nginx) as watcher:
            # With nothing behind it to push it through, a buffered frame would never come.
            for _ in range(5):
                watcher.wait_for(table.roll(nginx)["entries"][-1])
            assert watcher.connections == 1, "the stream was dropped"
        with crowd_at(stage, [nginx]) as crowd:
            stage.pair[0].stop()
            crowd.play_on()
            stage.pair[0].start()
    return f"each frame at once, and through a server's restart; {crowd.summary}"


def through_pgbouncer(stage):
    """The service through PgBouncer in transaction mode"""
    with (
        _pgbouncer(stage) as url,
        stage.servers(2, database_url=url, listen_url=stage.database) as servers,
    ):
        stage.wait_until_ready(*servers)
        return _play_through_a_pooler(stage, servers)


def through_pgbouncer_alone(stage):
    """The service with only a transaction pooler's URL"""
    with _pgbouncer(stage) as url, stage.servers(2, database_url=url, listen_url=None) as servers:
        for server in servers:
            eventually(lambda server=server: "notifications don't arrive" in server.log)
            assert server.metric("bobing_listener_up") == 0
        return _play_through_a_pooler(stage, servers)


def _play_through_a_pooler(stage, servers):
    with crowd_at(stage, servers) as crowd:
        for _ in range(4 * stage.size):
            crowd.play_on()
    # Retries would hide statements that fail for landing on another connection.
    assert not any("database unavailable" in server.log for server in servers)
    return f"3 connections for 2 servers; {crowd.summary}"


@contextmanager
def _pgbouncer(stage):
    port, postgres = free_port(), urlsplit(stage.database)
    settings = _PGBOUNCER.format(
        name=postgres.path[1:],
        host=postgres.hostname,
        postgres_port=postgres.port or 5432,
        user=unquote(postgres.username),
        password=f"password='{unquote(postgres.password)}'" if postgres.password else "",
        port=port,
    )
    with _running(port, settings, "pgbouncer"):
        yield reached_at(stage.database, port)


@contextmanager
def _running(port, settings, program, *arguments):
    """Run a program on a file of settings, and not as root, whom PgBouncer refuses."""
    account = Account.for_new_data()
    with reachable_folder() as folder, (folder / "output").open("w") as output:
        account.chown(folder)
        (folder / "settings").write_text(settings)
        account.chown(folder / "settings")
        process = subprocess.Popen(
            [find_program(program), *arguments, folder / "settings"],
            stdout=output,
            stderr=output,
            **account.process_options() | {"cwd": folder},
        )
        try:
            eventually(lambda: process.poll() is not None or _answers(port))
            assert process.poll() is None, (folder / "output").read_text()
            yield
        finally:
            process.terminate()
            process.wait(30)


def _answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
