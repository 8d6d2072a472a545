"""The random names, dice and settings that recorded rooms and banquets share."""

from random import Random

PRIZES = ["one_red", "two_reds", "four_of_a_kind", "three_reds", "straight", "top"]
PLAIN_TOP_HANDS = ["four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind"]
SPECIAL_TOP_HANDS = ["five_of_a_kind_one_red", "six_ones", "six_reds", "golden_flowers"]
# Far richer than fair dice, so that a short game has ties, sweeps and a cleared table.
DICE = [
    *["411235"] * 6,
    *["441235", "441235", "222244", "333341", "666612", "112235", "123456", "444222", "222555"],
    *["444461", "444452", "444411", "555554", "222221", "444443", "111111", "333333", "444444"],
]
NAMES = [
    "Mei",
    "MEI",
    "阿明",
    "Lola",
    "👵🏽",
    'Ben "\\" Tan',
    "Nin\u0303o",
    " Cora ",
    "=1+1",
    "민준",
]
# Names that look alike, and names whose characters are newer than some Python's Unicode tables.
AWKWARD_NAMES = [
    *["Mei Li", "Mei  Li", "Mei\u200d Li", "Mei Li\ufe0f", "Me\u00adi Li", "Mei Li\u3164"],
    *["\U00011f00", "\U0001e030", "\u0430", "a\U0001e08f\u0323", "a\u0323\U0001e08f"],
]
TEXTS = [None, "", "Mistyped", "掉了 🎲", " <b>Tea set</b> "]
CLOSINGS = ["none", "finish_round", "one_more_round", "one_more_each", "until_unbeaten"]


class Chooser:
    def __init__(self, seed):
        self.chance = Random(seed)

    def weighted(self, choices):
        """Return the rest of one of the tuples, each of which starts with its weight."""
        return self.chance.choices(choices, [weight for weight, *_ in choices])[0][1:]

    def some(self, **fields):
        return {name: value for name, value in fields.items() if self.chance.random() < 0.5}

    def rules(self):
        chance, pick = self.chance, self.chance.choice
        order = PLAIN_TOP_HANDS + chance.sample(SPECIAL_TOP_HANDS, chance.randint(0, 4))
        chance.shuffle(order)
        return self.some(
            combined_prizes=pick([True, False]),
            top_order=order,
            four_reds_tiebreak=pick(["sum", "highest_die"]),
            five_of_a_kind_tiebreak=pick(["face", "sixth_die"]),
            repeat_top=pick(["latest", "best"]),
            sweeps=chance.sample(order, chance.randint(0, 2)),
            two_triples=pick([True, False]),
            until_champion=pick([True, False]),
            closing=pick(CLOSINGS),
            max_rounds=pick([None, None, 1, 2, 4]),
            void_penalty=pick(["turn", "none", "next_turn_too"]),
        )

    def prizes(self):
        chance, pick = self.chance, self.chance.choice
        counts = [chance.randint(1, 3), *(pick([0, 0, 1]) for _ in range(4)), chance.randint(1, 3)]
        return {
            prize: {"count": count} | self.some(label=pick(TEXTS))
            for prize, count in zip(PRIZES, counts, strict=True)
        }

    def slow_timer(self):
        """One that never runs out while it is being recorded, or none."""
        then = self.chance.choice(["roll", "skip", "away", None])
        return then and {"seconds": 3600, "then": then}

    def dice_for(self, room):
        pick = self.chance.choice
        online = room["dice_mode"] == "online" or self.chance.random() < 0.1
        return self.some(entropy=f"moon {pick(DICE)}") if online else {"dice": pick(DICE)}
