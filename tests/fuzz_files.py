"""Feed damaged exports, damaged rosters and typed dice to their readers, for a set time."""

import argparse
import io
import json
import random
import re
import time
import unicodedata
import zipfile
from collections import Counter

from api.cli.disputes import evening, retelling, verdicts
from api.cli.disputes.sources import Source
from domain.refusals import Refusal
from domain.rules.dice import parse_dice
from infra.errors import Unreadable
from infra.exports.findings import BanquetFindings, Trust
from infra.exports.reading import read_export
from infra.exports.report import report
from infra.exports.verification import verify
from infra.languages import ENGLISH
from tests import rosters
from tests.domain.forgery import as_lines, fields_of, rechained, renumbered
from tests.exports import (
    BANQUET,
    CONTROL_CODE,
    FORGERS_KEY,
    RELEASED,
    as_file,
    forged_banquet,
    logs_in,
    seal_for,
)
from tests.exports import KEY as BANQUET_KEY

SAMPLES = [(RELEASED / f"{name}.jsonl").read_bytes() for name in ("tan-family", "pua-tiong-chiu")]
BANQUET_SAMPLE = BANQUET.read_bytes()
GENUINE = [read_export(io.BytesIO(sample)) for sample in (*SAMPLES, BANQUET_SAMPLE)]
KEY = json.loads((RELEASED / "expected.json").read_bytes())["key"]

SPLINTERS = [
    *(bytes([byte]) for byte in b'{}[]",:\\\n\r\0\x1b\xff\xc3-0'),
    *(b"1e999", b"NaN", b"\\ud800", b"\\u001b[2J", b"\xef\xbb\xbf", b"```", b"[" * 2000),
    *(b"9" * 30, b"9" * 5000, b'"seq":1,', b'{"seal":', b'{"seal":{}}\n', b"\\u009b"),
]
ODD_VALUES = [None, True, 0, -1, 7, 2**31, 2**64, 10**400, "", " ", "\x1b[2J\x9b", "\u202e", [], {}]
MARKS = "0123456789 ,，、-⚀⚁⚂⚃⚄⚅４６\ufe0f\u200b①⑫½²٤四\ud800\0\n"
ROSTER_WORDS = [
    *(
        "Name",
        "姓名",
        "First name",
        "姓",
        "工号",
        "部门",
        "Table",
        "序号",
        "第1桌",
        "Table 2",
        "主桌",
    ),
    *(
        "Mei",
        "mei",
        "张 三",
        "阿明、小美",
        "销售部",
        "合计",
        "例 张三",
        "1",
        "1.",
        "一、",
        "①",
        "²",
        "٤",
    ),
    *("RSVP", "No", "Plus one", "+1", "13800000001", "a@b.co", "(", "&", "同上", "Prepared by:"),
    *("#N/A", "=A1", "line-2", "@", "-", ":", '"', "\u0301", "\u200b", "\u3164", "", "", " "),
]
ROSTER_WORKBOOK = rosters.xlsx({"名单": rosters.STAFF})


def damage_export(rng):
    content = rng.choice([*SAMPLES, BANQUET_SAMPLE])
    if rng.random() < 0.2:
        content = content.decode().encode(rng.choice(["utf-16", "utf-16-be", "utf-32"]))
    return damage_bytes(rng, content)


def damage_bytes(rng, original):
    content = bytearray(original)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at, other = rng.randrange(len(content) + 1), rng.randrange(len(content) + 1)
        piece = rng.choice([b"", rng.randbytes(1), content[other : other + 40], *SPLINTERS])
        content[at : at + rng.choice([0, 0, 1, 4, 400, len(content)])] = piece
    return bytes(content)


def forge_values(rng):
    """Put odd values, or values from elsewhere in the log, under a good chain and a good seal."""
    *entries, seal = map(json.loads, rng.choice(SAMPLES).splitlines())
    # Cut short, so that a change is often the last word and nothing later contradicts it.
    entries = entries[: rng.choice(entries)["through"]]
    last_command = [entry for entry in entries if entry["through"] == len(entries)]
    places = list(fields_of(rng.choice([entries, last_command, last_command, seal])))
    change_values(rng, places, entries)
    try:
        lines = as_lines(rechained(entries))
        own_seal = seal_for(lines, FORGERS_KEY)
    except (AttributeError, LookupError, TypeError):  # Too far gone to chain or to seal.
        return as_file(as_lines([*entries, seal]))
    return as_file([*lines, rng.choice([own_seal, own_seal, *as_lines([seal])])])


def forge_banquet(rng):
    """As `forge_values`, or with whole commands or logs dropped, repeated or out of place."""
    logs = [list(map(json.loads, lines)) for lines in logs_in(BANQUET_SAMPLE)]
    log = rng.choice([logs[0], rng.choice(logs)])
    match rng.randrange(8):
        case 0:
            logs.insert(rng.randrange(len(logs)), logs.pop(rng.randrange(len(logs))))
        case 1:
            logs[rng.randrange(len(logs))] = rng.choice(logs)
        case 2:
            del log[rng.choice(log)["through"] :]
        case 3:
            through = rng.choice(log[1:])["through"]
            log[:] = renumbered([x for x in log if x["through"] != through]) or log
        case _:
            change_values(rng, list(fields_of(rng.choice(log))), logs)
    try:
        return forged_banquet(logs)
    except (AttributeError, LookupError, TypeError):  # Too far gone to chain or to seal.
        return as_file([line for log in logs for line in as_lines(log)])


def change_values(rng, places, everything):
    for container, key in rng.sample(places, rng.choice([1, 1, 2])):
        alike = [c[k] for c, k in fields_of(everything) if k == key]
        container[key] = json.loads(json.dumps(rng.choice(rng.choice([ODD_VALUES, alike or [0]]))))


def try_file(content):
    try:
        lines = read_export(io.BytesIO(content))
        findings = verify(lines, Trust())
    except Unreadable:
        return "unreadable"
    if not findings.fault and findings.seal.key in (KEY, BANQUET_KEY):
        texts = [line.text for line in lines]
        assert texts in ([line.text for line in genuine] for genuine in GENUINE), "a forgery passed"
    told = list(verdicts.tell(findings, None, ENGLISH))
    report(findings)
    for log in (log for log in findings.logs if log.records):
        if isinstance(log, BanquetFindings):
            told += evening.retell(log.records, log, Source(lines), ENGLISH)
        else:
            told += retelling.retell(retelling.Span(log.records), Source(lines), None, ENGLISH)
    assert not CONTROL_CODE.search(unstyled("".join(told))), "a control code got through"
    return findings.verdict


def unstyled(text):
    return re.sub(r"\x1b\[\d+m", "", text)


def try_dice(rng):
    marks = [rng.choice([*MARKS, *"123456" * 8, chr(rng.randrange(0x110000))]) for _ in range(9)]
    typed = "".join(marks[: rng.randrange(4, 10)])
    try:
        dice = parse_dice(typed)
    except ValueError as error:
        assert not CONTROL_CODE.search(str(error)), ascii(typed)  # noqa: PT017
        return "dice refused"
    plain = unicodedata.normalize("NFKC", typed).translate(str.maketrans("⚀⚁⚂⚃⚄⚅", "123456"))
    assert list(dice) == [int(mark) for mark in plain if mark.isdigit()], ascii(typed)
    assert len(dice) == 6, ascii(typed)
    return "dice read"


def damage_roster(rng):
    match rng.randrange(10):
        case 0:
            return damage_bytes(rng, rng.choice([ROSTER_WORKBOOK, rosters.saved("staff.xls")]))
        case 1:  # Inside the archive, where no checksum gives the damage away.
            packed = io.BytesIO()
            with (
                zipfile.ZipFile(io.BytesIO(ROSTER_WORKBOOK)) as old,
                zipfile.ZipFile(packed, "w") as new,
            ):
                victim = rng.choice(old.namelist())
                for name in old.namelist():
                    part = old.read(name)
                    new.writestr(name, damage_bytes(rng, part) if name == victim else part)
            return packed.getvalue()
        case 2 | 3:
            encoding = rng.choice(["utf-8", "utf-16", "gbk"])
            return damage_bytes(rng, rosters.as_text(rosters.STAFF).encode(encoding))
    rows = [rng.choices(ROSTER_WORDS, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 6))]
    if rng.random() < 0.2:
        return rosters.xlsx({"1": rows, "第2桌": rows[1:]})
    return rosters.as_text(rows, rng.choice(["\t", ",", ", ", ";", " ", ""])).encode()


def try_roster(rng):
    try:
        rosters.read(damage_roster(rng), table_size=rng.choice([None, 1, 10]))
    except Refusal as refusal:
        assert not CONTROL_CODE.search(str(refusal.detail))  # noqa: PT017
        return "roster refused"
    return "roster read"


def try_case(seed):
    rng = random.Random(seed)
    content = rng.choice([damage_export, forge_values, forge_banquet])(rng)
    return [
        try_file(content),
        *(try_roster(rng) for _ in range(5)),
        *(try_dice(rng) for _ in range(20)),
    ]


def main():
    parser = argparse.ArgumentParser(prog="make fuzz-files", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    outcomes, seed, deadline = Counter(), options.seed, time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        try:
            outcomes.update(try_case(seed))
        except Exception as failure:
            failure.add_note(f"To see it again: --seed {seed}")
            raise
        seed += 1
    print(f"Seeds {options.seed} to {seed - 1}, and no fault:")
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:>10,} {outcome}")


if __name__ == "__main__":
    main()
