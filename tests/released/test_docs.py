"""The pages on disputes and on the log's format say what the product does."""

import hashlib
import hmac
import json
import os
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from cryptography.exceptions import InvalidSignature

from domain.banquet.events import BanquetEvent
from domain.room.events import Event
from domain.rules.fair_dice import derive_dice
from infra.keys.seals import sign
from tests.domain.forgery import as_lines, entries_of, eventful_table, logs_of, rechained
from tests.domain.hall import hall_with_every_event
from tests.exports import KEY, RELEASED, banquet_export, export_of, forged, verdict_on
from tests.released import other_verifier
from tests.servers import BOBING

DOCS = Path(__file__).parents[2] / "docs"
FORMAT = (DOCS / "log-format.md").read_text("utf-8")
RELEASED_KEY = json.loads((RELEASED / "expected.json").read_bytes())["key"]
SEED, COMMITMENT = re.findall(r"`([0-9a-f]{64})`", FORMAT)


def blocks(language, page=FORMAT):
    return re.findall(rf"```{language}\n(.*?)\n```", page, re.DOTALL)


def test_a_verifier_written_from_the_page_accepts_old_exports_and_new():
    for export in [*map(Path.read_bytes, RELEASED.glob("*.jsonl")), export_of(eventful_table())]:
        other_verifier.verify(export, [RELEASED_KEY, KEY])


def test_it_also_tells_forgeries():
    table = eventful_table()
    honest, entries = export_of(table), entries_of(table)
    entries[-2]["event"]["dice"] = [4] * 6

    for export, fault in [
        (honest.replace(b"Lola", b"Lolo"), "the chain"),
        (forged(entries), "the dice"),
        (forged(entries_of(table)), "the key"),
    ]:
        with pytest.raises(AssertionError, match=fault):
            other_verifier.verify(export, [KEY])
    with pytest.raises(InvalidSignature):
        other_verifier.verify(honest.replace(b'{"seal":{"at":"2', b'{"seal":{"at":"3'), [KEY])


def test_it_checks_how_a_banquets_logs_are_tied_together():
    def check(*logs):
        other_verifier.verify(banquet_export([as_lines(rechained(log)) for log in logs]), [KEY])

    own, first, *others = logs_of(hall_with_every_event())
    check(own, first, *others)
    with pytest.raises(AssertionError, match="a missing room"):
        check(own, *others)
    with pytest.raises(AssertionError, match="an extra room"):
        check(own, first, *others, first)
    first[1]["event"]["name"] = "Ben"
    with pytest.raises(AssertionError, match="a head"):
        check(own, first, *others)
    first[0]["event"]["banquet"]["table"] = "t2"
    with pytest.raises(AssertionError, match="the link"):
        check(own, first, *others)


def test_the_dice_vectors_hold():
    seed = bytes.fromhex(SEED)
    vectors = re.findall(r'\| `"(.*)"` \| `(\w+)` \| ([1-6 ]+) \|', FORMAT)

    assert (len(vectors), hashlib.sha256(seed).hexdigest()) == (4, COMMITMENT)
    for entropy, stream, dice in vectors:
        assert hmac.digest(seed, f"0:{entropy}".encode(), "sha256").hex().startswith(stream)
        assert other_verifier.dice_from(seed, entropy) == list(map(int, dice.split()))
        assert derive_dice(seed, entropy) == tuple(map(int, dice.split()))


def test_the_export_vector_holds():
    [export], [hashed, signed] = blocks("jsonl"), blocks("text")
    *entries, last = map(json.loads, export.splitlines())
    seal = last["seal"]

    other_verifier.verify(export, [seal["key"]])
    assert verdict_on(export.encode(), "--key", seal["key"])["verdict"] == "sound"
    assert other_verifier.sha256(hashed.encode()) == entries[1]["hash"]
    assert other_verifier.canonical_without("signature", seal) == signed.encode()
    fields = {name: seal[name] for name in ("room", "version", "at")}
    assert sign(bytes.fromhex(SEED), head=seal["hash"], **fields).signature == seal["signature"]


@pytest.mark.parametrize(("number", "events"), [(1, Event), (2, BanquetEvent)])
def test_the_page_lists_every_event_with_its_fields(number, events):
    table = FORMAT.split("| Other fields |")[number].partition("\n\n")[0]
    rows = [[re.findall(r"`(\w+)`", cell) for cell in row.split("|")] for row in table.split("\n")]
    listed = {kind: tuple(fields) for _, kinds, fields, _ in rows[2:] for kind in kinds}

    assert listed == {event.__name__: event.__struct_fields__ for event in get_args(events)}


@pytest.mark.parametrize(
    "example",
    blocks("console", (DOCS / "disputes.md").read_text("utf-8")),
    ids=lambda example: example.partition("\n")[0],
)
def test_each_dispute_is_shown_with_its_real_output(example):
    command, _, shown = example.removeprefix("$ ").partition("\n")
    path = os.pathsep.join((str(Path(BOBING).parent), os.defpath))

    printed = subprocess.run(
        ["sh", "-c", command],
        cwd=RELEASED,
        env={"PATH": path, "KEY": RELEASED_KEY, "BANQUET_KEY": KEY, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    ).stdout

    assert re.fullmatch(".*".join(map(re.escape, f"{shown}\n".split("…\n"))), printed, re.DOTALL)
