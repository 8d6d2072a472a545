"""A verifier of chains, dice and seals that follows docs/log-format.md, and uses none of Bobing."""

import hashlib
import hmac
import json
from itertools import pairwise

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def canonical_without(field, value):
    return rfc8785.dumps({name: value[name] for name in value if name != field})


def unique_keys(pairs):
    assert len(dict(pairs)) == len(pairs), "a key twice"
    return dict(pairs)


def dice_from(seed, entropy):
    dice, block = [], 0
    while len(dice) < 6:
        stream = hmac.digest(seed, f"{block}:{entropy}".encode(), "sha256")
        dice += [byte % 6 + 1 for byte in stream if byte < 252]
        block += 1
    return dice[:6]


def verify(export, service_keys):
    *entries, last = (json.loads(x, object_pairs_hook=unique_keys) for x in export.splitlines())
    seal = last["seal"]
    if entries[0]["event"]["type"] == "BanquetOpened":
        check_banquet(entries, seal)
    else:
        check_room(entries, seal)
    assert seal["key"] in service_keys, "the key"
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal["key"]))
    key.verify(bytes.fromhex(seal["signature"]), canonical_without("signature", seal))


def check_chain(entries, *sealed):
    head = ""
    for seq, entry in enumerate(entries, 1):
        head = sha256(head.encode() + canonical_without("hash", entry))
        assert (entry["seq"], entry["hash"]) == (seq, head), "the chain"
    assert entries[-1]["through"] == len(entries), "the last command"
    assert sealed == (entries[0]["event"]["id"], len(entries), head), "the seal"


def check_room(entries, sealed):
    check_chain(entries, sealed["room"], sealed["version"], sealed["hash"])
    commitment, seeds = entries[0]["event"]["commitment"], set()
    for event in (entry["event"] for entry in entries):
        if event["type"] == "RollRecorded" and event["source"] == "online":
            seed = bytes.fromhex(event["proof"]["seed"])
            assert sha256(seed) == commitment, "the commitment"
            assert seed not in seeds, "a seed twice"
            assert dice_from(seed, event["proof"]["entropy"]) == event["dice"], "the dice"
            seeds.add(seed)
            commitment = event["proof"]["next_commitment"]


def check_banquet(entries, seal):
    starts = [at for at, entry in enumerate(entries) if entry["seq"] == 1]
    own, *rooms = (entries[start:end] for start, end in pairwise([*starts, len(entries)]))
    check_chain(own, seal["banquet"], seal["version"], seal["hash"])
    assert len(rooms) == len(seal["rooms"]), "the seal"
    for room, sealed in zip(rooms, seal["rooms"], strict=True):
        check_room(room, sealed)

    tables = {}
    for entry in own:
        event = entry["event"]
        if event["type"] in ("TableAdded", "FinalOpened"):
            assert rooms, "a missing room"
            table, room = event.get("table", "final"), rooms.pop(0)
            opened, link = room[0]["event"], room[0]["event"]["banquet"]
            assert opened["id"] == event["room"], "a missing room"
            found = (link["id"], link["table"], link["banquet_seq"])
            assert found == (seal["banquet"], table, entry["seq"]), "the link"
            tables[table] = room
        for head in [event] if event["type"] == "TableReported" else event.get("heads", []):
            hashes = {x["seq"]: x["hash"] for x in tables[head["table"]]}
            assert hashes.get(head["version"]) == head["hash"], "a head"
    assert not rooms, "an extra room"
