import hashlib
import hmac
from collections import Counter
from statistics import mean

import pytest

from domain.room import commands as c
from domain.rules.fair_dice import commit_to, derive_dice
from tests.domain.table import Table

ZEROS = bytes(32)


# The digests come from: printf '0:ENTROPY' | openssl dgst -sha256 -mac HMAC -macopt hexkey:SEED
@pytest.mark.parametrize(
    ("seed", "entropy", "dice"),
    [
        (ZEROS, "", (3, 2, 5, 1, 2, 4)),  # 68 cd 16 a8 c1 8d
        (ZEROS, "mooncake", (2, 4, 6, 1, 3, 6)),  # 1f 75 e9 e4 f2 9b
        (ZEROS, "4", (2, 2, 2, 3, 5, 1)),  # fc, passed over; 07 01 13 8c 2e 84
        (bytes(range(32)), "Tan family 2026!", (1, 2, 6, 4, 1, 5)),  # b4 9d 11 03 fd b4 22
        (b"\xff" * 32, "~" * 64, (5, 3, 6, 5, 2, 6)),  # ee d4 b3 dc 31 11
    ],
)
def test_dice_match_vectors_worked_out_with_openssl(seed, entropy, dice):
    assert derive_dice(seed, entropy) == dice


def test_a_commitment_is_the_sha256_of_the_seed():
    assert commit_to(ZEROS) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


def test_each_face_comes_from_exactly_42_of_the_256_bytes(monkeypatch):
    def first_die(byte):
        # If the byte is passed over, the dice are those of the six bytes after it.
        monkeypatch.setattr(hmac, "digest", lambda *_: bytes([byte, 0, 5, 5, 5, 5, 5]))
        dice = derive_dice(ZEROS, "")
        return None if dice == (1, 6, 6, 6, 6, 6) else dice[0]

    assert Counter(map(first_die, range(256))) == {None: 4} | dict.fromkeys(range(1, 7), 42)


def test_a_digest_with_too_few_usable_bytes_is_followed_by_the_next(monkeypatch):
    digests = {
        b"0:x": bytes([0, 1] + [252] * 30),
        b"1:x": b"\xff" * 32,
        b"2:x": bytes(range(2, 34)),
    }
    monkeypatch.setattr(hmac, "digest", lambda _seed, message, _name: digests[message])

    assert derive_dice(ZEROS, "x") == (1, 2, 3, 4, 5, 6)


def test_a_roll_reveals_the_committed_seed_and_commits_to_the_next():
    table = Table("Mei")
    promised = table.room.commitment

    roll = table.roll_online("mooncake")[0]

    seed = bytes.fromhex(roll.proof.seed)
    assert hashlib.sha256(seed).hexdigest() == promised
    assert (roll.source, roll.dice) == ("online", derive_dice(seed, "mooncake"))
    assert table.room.commitment == roll.proof.next_commitment != promised


def test_an_undo_never_brings_back_a_revealed_seed():
    table = Table("Mei")
    table.roll_online()
    pending = (table.room.commitment, table.room.seed)

    table.undo()

    assert (table.room.commitment, table.room.seed) == pending


def test_real_dice_have_no_proof_and_use_no_seed():
    table = Table("Mei")
    pending = (table.room.commitment, table.room.seed)

    roll = table.do(c.RollReal((6, 4, 1, 2, 2, 5)))[0]

    assert (roll.source, roll.proof, roll.dice) == ("real", None, (6, 4, 1, 2, 2, 5))
    assert (table.room.commitment, table.room.seed) == pending


def test_seeded_games_take_about_220_throws_and_one_in_ten_has_no_champion():
    rooms = []
    for seed in range(200):
        table = Table("Mei", seed=seed, rules={"combined_prizes": False})
        table.play_out()
        rooms.append(table.room)

    # Games vary by about 74 throws, so both margins are three standard errors.
    assert mean(room.players[0].throws for room in rooms) == pytest.approx(220.4, abs=16)
    assert mean(not room.claims for room in rooms) == pytest.approx(0.097, abs=0.063)
