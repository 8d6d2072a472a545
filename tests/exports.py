"""Exports for tests: honest ones, forged ones, and the commands that read them."""

import json
import re
from pathlib import Path

from click.testing import CliRunner

from api.cli.main import bobing
from infra.keys.seals import SealedHead, public_key, sign, sign_banquet
from tests.domain.forgery import all_rechained, as_lines, rechained

RELEASED = Path(__file__).with_name("released") / "v1"
BANQUET = RELEASED.with_name("v2") / "banquets" / "mid-autumn.jsonl"

SERVICE_KEY, FORGERS_KEY = b"s" * 32, b"f" * 32
KEY = public_key(SERVICE_KEY).hex()

# Everything that a terminal may act on, but the line feed.
CONTROL_CODE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def seal_for(lines, key=SERVICE_KEY):
    room, last = json.loads(lines[0])["event"]["id"], json.loads(lines[-1])
    return sign(key, room=room, version=last["seq"], head=last["hash"], at=last["at"]).line


def as_file(lines):
    return b"".join(line + b"\n" for line in lines)


def export_of(table):
    lines = [record.line for record in table.log]
    return as_file([*lines, seal_for(lines)])


def forged(entries):
    """With the chain repaired, and sealed afresh by the forger."""
    lines = as_lines(rechained(entries))
    return as_file([*lines, seal_for(lines, FORGERS_KEY)])


def banquet_export(logs, key=SERVICE_KEY):
    """`logs` has the lines of the banquet's log, and then of each room's."""
    ends = [(json.loads(lines[0]), json.loads(lines[-1])) for lines in logs]
    own, *rooms = (SealedHead(a["event"]["id"], z["seq"], z["hash"]) for a, z in ends)
    seal = sign_banquet(key, own, rooms, max(last["at"] for _, last in ends))
    return as_file([*(line for lines in logs for line in lines), seal.line])


def logs_in(export):
    """The reverse of `banquet_export`."""
    logs = []
    for line in export.splitlines()[:-1]:
        logs += [[]] if json.loads(line)["seq"] == 1 else []
        logs[-1].append(line)
    return logs


def forged_banquet(logs):
    """With every chain, report and head repaired, and sealed afresh by the forger."""
    return banquet_export(list(map(as_lines, all_rechained(*logs))), FORGERS_KEY)


def invoke(*arguments, stdin=None, database_url=None, **options):
    """Run a command in this process. Without a database, any use of one fails."""
    settings = {"BOBING_DATABASE_URL": database_url or "none", "BOBING_SIGNING_KEY": None}
    return CliRunner(env=settings | {"NO_COLOR": None} | options.pop("env", {})).invoke(
        bobing, list(map(str, arguments)), input=stdin, catch_exceptions=False, **options
    )


def verdict_on(content, *options):
    """Return verify's report, having checked that the exit status agrees with it."""
    result = invoke("verify", "-", "--json", *options, stdin=content)
    report = json.loads(result.stdout)
    assert report["verdict"] == ("sound", "unsound", "unreadable", "consistent")[result.exit_code]
    return report
