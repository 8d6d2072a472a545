"""Record what a release offers and what it writes, using only its command line and HTTP API.

    python -m tests.released.record FOLDER BOBING [BOBING…]

Each BOBING is that release's command. Give one for each Python, and they share the evenings.
It needs pg_dump on the PATH.
"""

import json
import lzma
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tests import servers
from tests.banquet_client import open_banquet
from tests.client import connect, ok, open_room
from tests.postgres import fresh_database, postgres_for_tests
from tests.released.record_banquets import RandomBanquet, leave_in_play
from tests.released.record_rooms import TIMED_EVENINGS, RandomEvening, TimedEvening

EVENINGS, BANQUETS = 130, 24
SHEETS = ("scores.csv", "throws.csv", "prizes.csv")


def interface(http, bobing):
    def help_of(*command):
        shown = subprocess.run(
            [bobing, *command, "--help"], capture_output=True, text=True, env={"COLUMNS": "200"}
        )
        return shown.stdout

    def options(*command):
        text, _, subcommands = help_of(*command).partition("─ Commands ─")
        listed = text.partition("─ Options ─")[2].partition("╰")[0]
        found = {" ".join(command): sorted(set(re.findall(r"(?<=\s)--?[a-z][\w-]*", listed)))}
        for name in re.findall(r"^│ (\S+)", subcommands, re.MULTILINE):
            found |= options(*command, name)
        return found

    room, banquet = open_room(http), open_banquet(http)
    return {
        "openapi": ok(http.get("/openapi.json")),
        "commands": options(),
        "settings": sorted(set(re.findall(r"BOBING_\w+", help_of()))),
        "metrics": re.findall(r"^# TYPE (bobing_\w+)", http.get("/metrics").text, re.MULTILINE),
        "sheets": {sheet: room.get(f"/{sheet}").text.splitlines()[0] for sheet in SHEETS},
        "banquet_sheets": {"prizes.csv": banquet.download("/prizes.csv").decode().splitlines()[0]},
    }


def dump(database):
    """Plain SQL that any client can run, so with none of psql's own commands."""
    command = ["pg_dump", "--column-inserts", "--no-owner", "--no-privileges", database]
    sql = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return re.sub(r"^(--|\\).*\n", "", sql, flags=re.MULTILINE)


def save(path, value):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    path.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


@contextmanager
def serving(database):
    with (
        closing(servers.Server(database, rate_limits="off")) as server,
        connect(server.start()) as http,
    ):
        yield server, http


def key_of(http):
    """The service makes its key when it first seals an export."""
    [key] = ok(http.get("/v1/keys"))["keys"]
    return key


def main(folder, *commands):
    evenings, banquets = [], []
    with postgres_for_tests() as postgres:
        with fresh_database(postgres) as database, ThreadPoolExecutor(4) as threads:
            for share, servers.BOBING in enumerate(commands):
                mine = slice(share, None, len(commands))
                with serving(database) as (server, http):
                    rooms = [RandomEvening(server, http, x) for x in range(EVENINGS)[mine]]
                    evenings += map(RandomEvening.play, rooms)
                    timed = [(TimedEvening(server, http, 0), *x) for x in TIMED_EVENINGS[mine]]
                    evenings += threads.map(lambda each: TimedEvening.play(*each), timed)
                    halls = [RandomBanquet(http, x) for x in range(BANQUETS)[mine]]
                    banquets += threads.map(RandomBanquet.play, halls)
                    offered, key = interface(http, servers.BOBING), key_of(http)
        with fresh_database(postgres) as database:
            with serving(database) as (_, http):
                left = leave_in_play(http) | {"key": key_of(http)}
            dumped = left | {"sql": dump(database)}
    Path(folder).mkdir(exist_ok=True)
    save(Path(folder, "interface.json.xz"), offered)
    save(Path(folder, "evenings.json.xz"), {"key": key, "evenings": evenings})
    save(Path(folder, "banquets.json.xz"), banquets)
    save(Path(folder, "database.json.xz"), dumped)


if __name__ == "__main__":
    main(*sys.argv[1:])
