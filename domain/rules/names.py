"""What hands, prizes and rulesets are called."""

from typing import Final

from msgspec import Struct, field

from domain.messages import Message
from domain.rules.prizes import Prize
from domain.rules.switches import Hand, Ruleset


class Names(Struct, frozen=True):
    """A name in English, Simplified Chinese and Traditional Chinese."""

    en: str
    """English."""
    zh_hans: str = field(name="zh-Hans")
    """Simplified Chinese."""
    zh_hant: str = field(name="zh-Hant")
    """Traditional Chinese."""

    @property
    def message(self) -> Message:
        """The name for use in a sentence, in any language that has a catalogue."""
        return Message(self.en)


RULESET_NAMES: Final[dict[Ruleset, Names]] = {
    "xiamen": Names("Xiamen Bobing", "厦门博饼", "廈門博餅"),
    "pua_tiong_chiu": Names("Pua Tiong Chiu", "跋中秋", "跋中秋"),
}

HAND_NAMES: Final[dict[Hand, Names]] = {
    "nothing": Names("Nothing", "未中", "未中"),
    "one_red": Names("One Red", "一秀", "一秀"),
    "two_reds": Names("Two Reds", "二举", "二舉"),
    "four_of_a_kind": Names("Four of a Kind", "四进", "四進"),
    "four_of_a_kind_one_red": Names("Four of a Kind with One Red", "四进带一秀", "四進帶一秀"),
    "four_of_a_kind_two_reds": Names("Four of a Kind with Two Reds", "四进带二举", "四進帶二舉"),
    "three_reds": Names("Three Reds", "三红", "三紅"),
    "two_triples": Names("Two Triples", "两组三同", "兩組三同"),
    "straight": Names("Straight", "对堂", "對堂"),
    "four_reds": Names("Four Reds", "四红", "四紅"),
    "five_of_a_kind": Names("Five of a Kind", "五子", "五子"),
    "five_of_a_kind_one_red": Names("Five of a Kind with One Red", "五子带一秀", "五子帶一秀"),
    "five_reds": Names("Five Reds", "五红", "五紅"),
    "six_of_a_kind": Names("Six of a Kind", "六杯黑", "六杯黑"),
    "six_ones": Names("Six Ones", "遍地锦", "遍地錦"),
    "six_reds": Names("Six Reds", "六杯红", "六杯紅"),
    "golden_flowers": Names("Golden Flowers", "状元插金花", "狀元插金花"),
}

PRIZE_NAMES: Final[dict[Ruleset, dict[Prize, Names]]] = {
    "xiamen": {
        "one_red": HAND_NAMES["one_red"],
        "two_reds": HAND_NAMES["two_reds"],
        "four_of_a_kind": HAND_NAMES["four_of_a_kind"],
        "three_reds": HAND_NAMES["three_reds"],
        "straight": HAND_NAMES["straight"],
        "top": Names("Top Prize", "状元", "狀元"),
    },
    # The titles of the imperial examinations, in Hokkien.
    "pua_tiong_chiu": {
        "one_red": Names("Siu Tsai", "秀才", "秀才"),
        "two_reds": Names("Ki Din", "举人", "舉人"),
        "four_of_a_kind": Names("Tsin Si", "进士", "進士"),
        "three_reds": Names("Tam Hue", "探花", "探花"),
        "straight": Names("Pong Gan", "榜眼", "榜眼"),
        "top": Names("Tsiong Guan", "状元", "狀元"),
    },
}
