"""`GET /v1/rulesets` names hands and prizes, and describes each house rule."""

import json
import shutil
import subprocess
import sys

import pytest

from infra.languages import LOCALES
from tests.client import ok, open_room
from tests.manual import ROOT


def described(http, **params):
    return {rule["id"]: rule for rule in ok(http.get("/v1/rulesets", params=params))["rules"]}


@pytest.mark.parametrize(
    ("ruleset", "language", "names"),
    [
        ("xiamen", "en", "One Red, Two Reds, Four of a Kind, Three Reds, Straight, Top Prize"),
        ("xiamen", "zh-Hans", "一秀, 二举, 四进, 三红, 对堂, 状元"),
        ("xiamen", "zh-Hant", "一秀, 二舉, 四進, 三紅, 對堂, 狀元"),
        ("pua_tiong_chiu", "en", "Siu Tsai, Ki Din, Tsin Si, Tam Hue, Pong Gan, Tsiong Guan"),
        ("pua_tiong_chiu", "zh-Hant", "秀才, 舉人, 進士, 探花, 榜眼, 狀元"),
    ],
)
def test_each_ruleset_names_the_prizes_its_own_way_lowest_first(http, ruleset, language, names):
    (book,) = (
        x["rulebook"] for x in ok(http.get("/v1/rulesets"))["rulesets"] if x["id"] == ruleset
    )

    assert ", ".join(prize["names"][language] for prize in book["prizes"]) == names


def test_a_new_catalogue_adds_its_language_to_the_names(tmp_path):
    for package in ("api", "domain", "infra"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("static"))
    catalogue = 'msgid "One Red"\nmsgstr "Um Vermelho"\n'
    (tmp_path / LOCALES.relative_to(ROOT) / "pt_BR.po").write_text(catalogue)
    script = """if True:
        import sys, msgspec
        from api.v1.rooms.rulebook_views import view_rulebook
        from domain.rules.switches import RULESETS
        sys.stdout.buffer.write(msgspec.json.encode(view_rulebook("xiamen", RULESETS["xiamen"])))
    """

    book = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))

    translated, untranslated, *_ = (prize["names"] for prize in book["prizes"])
    assert translated.items() >= {"pt-BR": "Um Vermelho", "zh-Hans": "一秀"}.items()
    assert untranslated["pt-BR"] == "Two Reds"


@pytest.mark.parametrize(
    ("query", "accepted", "tag", "label"),
    [
        ("", "fr", "en", "A die out of the bowl"),
        ("", "zh-CN", "zh-Hans", "骰子出碗"),
        ("?lang=en", "zh-CN", "en", "A die out of the bowl"),
    ],
)
def test_rules_are_described_in_the_callers_language(http, query, accepted, tag, label):
    reply = http.get(f"/v1/rulesets{query}", headers={"Accept-Language": accepted})

    assert reply.headers["content-language"] == tag
    assert {rule["id"]: rule["label"] for rule in ok(reply)["rules"]}["void_penalty"] == label


def test_a_number_has_its_bounds_and_a_sentence_to_fill(http):
    assert described(http, lang="zh-TW")["max_rounds"] == {
        "id": "max_rounds",
        "kind": "number",
        "section": "ending",
        "name": "輪數上限",
        "label": "最多博幾輪",
        "hint": "博滿就結束，即使還有獎品或還沒有狀元。",
        "choices": [],
        "sentence": "最多博 {value} 輪，即使還有獎品或還沒有狀元也結束。",
        "minimum": 1,
        "maximum": 1000,
        "unset": "不限",
        "prizes": [],
    }


def test_a_room_has_just_the_rules_described_and_takes_every_value_offered(http):
    room, rules = open_room(http, start=False), described(http)
    assert rules.keys() == room.state()["rules"].keys()

    for name, rule in rules.items():
        choices = [choice["value"] for choice in rule["choices"]]
        offered = {
            "on_off": choices,
            "choice": choices,
            "number": [x for x in (rule["minimum"], rule["maximum"]) if x is not None],
            "hand_order": [[x["value"] for x in rule["choices"] if x["required"]], choices],
            "hands": [choices, []],
            "free_turns": [{"throws_each": 3, "round_seconds": None}],
        }[rule["kind"]] + [None] * bool(rule["unset"])
        assert offered, name
        for value in offered:
            assert (
                room.as_host("PATCH", "", {"rules": {name: value}})["room"]["rules"][name] == value
            )


def test_dice_are_judged_by_a_ruleset_with_no_room(http):
    def hand(query):
        return http.get(f"/v1/judge?dice=444411{query}").json()["hand"]

    assert [hand(""), hand("&ruleset=pua_tiong_chiu")] == ["golden_flowers", "four_reds"]
