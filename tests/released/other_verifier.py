"""A verifier of chain, dice and seal that follows docs/log-format.md, and uses none of Bobing."""

import hashlib
import hmac
import json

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
    head, commitment, seeds = "", entries[0]["event"]["commitment"], set()
    for seq, entry in enumerate(entries, 1):
        head = sha256(head.encode() + canonical_without("hash", entry))
        assert (entry["seq"], entry["hash"]) == (seq, head), "the chain"
        event = entry["event"]
        if event["type"] == "RollRecorded" and event["source"] == "online":
            seed = bytes.fromhex(event["proof"]["seed"])
            assert sha256(seed) == commitment, "the commitment"
            assert seed not in seeds, "a seed twice"
            assert dice_from(seed, event["proof"]["entropy"]) == event["dice"], "the dice"
            seeds.add(seed)
            commitment = event["proof"]["next_commitment"]
    assert entries[-1]["through"] == len(entries), "the last command"

    seal = last["seal"]
    sealed = (entries[0]["event"]["id"], len(entries), head)
    assert (seal["room"], seal["version"], seal["hash"]) == sealed, "the seal"
    assert seal["key"] in service_keys, "the key"
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(seal["key"]))
    key.verify(bytes.fromhex(seal["signature"]), canonical_without("signature", seal))
