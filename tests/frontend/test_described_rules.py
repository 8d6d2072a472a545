"""The form and the rule book have whatever house rules the service describes."""

import json
import re

import pytest
from playwright.sync_api import expect

RULESETS = "**/v1/rulesets"


def rule(name, kind, label, *choices, **more):
    empty = dict.fromkeys(["hint", "sentence", "minimum", "maximum", "unset"])
    choices = [{"value": x, "name": str(x), "sentence": y, "required": False} for x, y in choices]
    known = {"id": name, "kind": kind, "name": name, "label": label, "choices": choices}
    return empty | known | {"section": "play", "prizes": []} | more


NEW_RULES = [
    rule("tea", "on_off", "Tea is poured.", (True, "Tea is poured."), hint="Oolong, usually."),
    rule("bowl", "choice", "The bowl", ("red", "A red bowl."), ("blue", "A blue bowl.")),
    rule("lamps", "number", "Lamps", minimum=2, maximum=9, sentence="Light {value} lamps."),
    rule("toasts", "hands", "Toasts", sentence="Drink to {value}.", section="newer"),
    rule("moon", "newer", "The moon"),
]
DEFAULTS = {"tea": False, "bowl": "red", "lamps": 2, "toasts": [], "moon": {"phase": 4}}
CHOSEN = DEFAULTS | {"tea": True, "bowl": "blue", "lamps": 7, "toasts": ["five_reds"]}


@pytest.fixture
def with_new_rules(phone, http):
    reply = http.get("/v1/rulesets").json()
    reply["rules"] += NEW_RULES
    for ruleset in reply["rulesets"]:
        ruleset["rules"] |= DEFAULTS
    phone.page.route(RULESETS, lambda route: route.fulfill(json=reply))
    return phone


def test_the_form_offers_and_sends_rules_that_the_page_has_never_heard_of(with_new_rules):
    phone = with_new_rules.visit("/")
    phone.unfold("House rules")
    phone.sees("Oolong, usually.")
    phone.field("Tea is poured.").check()
    phone.field("A blue bowl.").check()
    for refused in ("", "1", "10"):
        phone.field("Lamps").fill(refused)
        assert not phone.field("Lamps").evaluate("input => input.validity.valid"), refused
    phone.field("Lamps").fill("7")
    for hand in ("Five Reds", "Six Ones"):
        phone.page.get_by_role("group", name="Toasts").get_by_label(hand).check()
    phone.page.get_by_role("checkbox", name="Six Ones Dice").uncheck()

    with phone.page.expect_request("**/v1/rooms") as opening:
        phone.tap("Open the room")

    assert opening.value.post_data_json["rules"].items() >= CHOSEN.items()


def test_the_rule_book_prints_rules_that_the_page_has_never_heard_of(
    with_new_rules, new_room, http
):
    phone, room = with_new_rules, new_room()
    path = room.link.replace("/r/", "/v1/rooms/")
    state = http.get(path).json()
    state["rules"] |= CHOSEN
    phone.page.route(f"**{path}", lambda route: route.fulfill(json=state))
    frame = f"event: state\ndata: {json.dumps(state)}\n\n"
    phone.page.route(
        re.compile(f"{path}/stream"),
        lambda route: route.fulfill(body=frame, content_type="text/event-stream"),
    )

    phone.visit(f"{room.link}?view=rules").sees("Tea is poured.")

    printed = phone.page.locator("h2 + .points li").all_inner_texts()
    assert printed[-4:] == [
        "Tea is poured.",
        "A blue bowl.",
        "Light 7 lamps.",
        "Drink to Five Reds.",
    ]


def test_the_form_keeps_its_words_and_what_was_typed_until_another_language_arrives(phone):
    phone.visit("/").unfold("How the game ends")
    phone.field("Most rounds to play").fill("012")
    phone.field("Everyone gets one more turn.").check()
    phone.page.route(RULESETS, lambda route: route.abort())

    with phone.page.expect_event("requestfailed"):
        phone.field("Language 语言").select_option("简体中文")
    phone.sees("怎样结束")
    expect(phone.field("Most rounds to play")).to_have_value("012")

    phone.page.unroute(RULESETS)
    expect(phone.field("最多博几轮")).to_have_value("012")
    expect(phone.field("每人再掷一次。")).to_be_checked()


def test_a_late_reply_in_a_language_that_was_left_is_not_shown(phone, new_room, http):
    phone.visit(f"{new_room().link}?view=rules").sees("the turn is lost")
    held = []
    phone.page.route(RULESETS, lambda route: held.append(route), times=1)
    with phone.page.expect_request(RULESETS):
        phone.field("Language 语言").select_option("简体中文")
    phone.field("Language 语言").select_option("繁體中文")
    phone.sees("自家規矩")
    phone.sees("the turn is lost")

    held[0].fulfill(json=http.get("/v1/rulesets?lang=zh-Hans").json())

    phone.sees("這一擲作廢")


def test_a_rule_book_says_that_its_house_rules_are_missing_until_they_arrive(phone, new_room):
    phone.page.route(RULESETS, lambda route: route.abort())
    phone.visit(f"{new_room().link}?view=rules")
    expect(phone.page.locator("h2 + .hint")).to_contain_text("Offline")

    phone.page.unroute(RULESETS)
    phone.sees("the turn is lost")
