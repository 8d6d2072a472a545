import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.frontend.remote_room import only

PLAIN_ORDER = ["four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind"]
WITH_A_FOUR = "+ One Red if the sixth die is a four"


def rule_book(phone, room):
    phone.visit(f"{room.link}?view=rules").page.locator("h2 + .points").wait_for()
    return phone.page.locator("main")


def test_a_phone_shows_the_tradition_and_each_prize_with_its_count_and_label(phone, new_room):
    prizes = only(one_red=20) | {"top": {"label": "A rice cooker"}}
    book = rule_book(phone, new_room(ruleset="pua_tiong_chiu", prizes=prizes))

    phone.sees("Tradition: Pua Tiong Chiu")
    shown = book.locator(".stock li:visible").all_inner_texts()
    assert [text.split("\n") for text in shown] == [
        ["Tsiong Guan ×1", "A rice cooker"],
        ["Siu Tsai ×20"],
    ]


def test_no_prize_is_promised_that_is_not_in_play(phone, new_room):
    rules = {"two_triples": True, "combined_prizes": True, "top_order": PLAIN_ORDER}
    book = rule_book(phone, new_room(prizes=only(three_reds=2, four_of_a_kind=1), rules=rules))

    phone.sees("This game has no prize for One Red, Two Reds, and Straight.")
    wins = book.locator(".hands td:nth-child(3)").all_inner_texts()
    assert set(wins) == {"Top hand", "Three Reds", "Four of a Kind"}
    expect(book).not_to_contain_text("count as a straight")
    expect(book).not_to_contain_text("also win the prize")


def test_several_top_prizes_are_explained(phone, new_room):
    rule_book(phone, new_room(prizes={"top": {"count": 2}}))

    phone.sees("the 2 players with the best top hands take one each")


@pytest.mark.parametrize("combined", [True, False])
def test_five_alike_and_a_four_are_promised_what_they_win(phone, new_room, combined):
    room = new_room(rules={"combined_prizes": combined, "top_order": PLAIN_ORDER})
    room.throw("333334")

    won = room.events("RollRecorded")[0]["won"] == ["one_red"]
    assert (WITH_A_FOUR in rule_book(phone, room).inner_text()) == won == combined


@pytest.mark.parametrize(
    ("locale", "heading"), [("en-US", "Score sheet"), ("zh-CN", "记分表"), ("zh-TW", "記分表")]
)
def test_the_longest_rules_fill_one_page_and_the_score_sheet_another(
    new_phone, new_room, locale, heading
):
    rules = {"two_triples": True, "combined_prizes": True, "closing": "until_unbeaten"}
    rules |= {"max_rounds": 20, "sweeps": ["six_reds", "six_ones"]}
    prizes = {"top": {"count": 2, "label": "A rice cooker"}, "one_red": {"label": "A bag of rice"}}
    phone = new_phone(locale=locale)
    rule_book(phone, new_room(title="Mid-Autumn at Grandma’s", rules=rules, prizes=prizes))
    expect(phone.page.locator("h1 + .hint")).not_to_be_empty()

    for paper in ("A4", "Letter"):
        pages = PdfReader(io.BytesIO(phone.page.pdf(format=paper))).pages
        assert len(pages) == 2, paper
        assert pages[1].extract_text().startswith(heading), paper
