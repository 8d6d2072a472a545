from playwright.sync_api import expect

from tests.frontend.banquet.remote_banquet import tables_of
from tests.frontend.remote_room import NOTHING, ONE_RED


def test_the_console_finds_a_favoured_guest_and_shows_each_throw(laptop, new_banquet):
    banquet = new_banquet(tables_of(2, size=5))
    banquet.send("POST", "/scorers")
    banquet.send("POST", "/start")
    for _ in range(6):
        seq = banquet.throw("t2", NOTHING)[0]["entries"][0]["seq"]
        banquet.at("t2", "POST", "/undo", throw_seq=seq)
        banquet.throw("t2", ONE_RED, *[NOTHING] * 4)

    banquet.organise_from(laptop).follow("Review the scoring")

    laptop.sees("1 player stands out")
    laptop.sees("6 were Guest 2-1's")
    assert laptop.accessibility_faults() == []
    laptop.front.get_by_role("link", name="Show in the game").last.click()
    expect(laptop.page.locator("[aria-current] .seq")).to_have_text(str(seq))

    laptop.visit(banquet.link).follow("Check a record")
    laptop.sees("Genuine.")
    laptop.page.get_by_role("combobox", name="Show").select_option(label="Table 2")
    laptop.sees("The organiser undoes Guest 2-1's")


def test_a_scorer_is_named_on_their_card(laptop, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(laptop).follow("Print the cards")
    laptop.front.get_by_role("button", name="Name the scorer").last.click()
    laptop.field("Their name (optional)").fill("小王")

    laptop.tap("Save the name")

    card = laptop.page.locator(".scorer-card").last
    expect(card).to_contain_text("小王")
    assert laptop.accessibility_faults() == []
    laptop.page.emulate_media(media="print")
    expect(card.get_by_role("button")).to_be_hidden()


def test_a_banquets_record_needs_the_organisers_link_and_says_so(phone, new_banquet):
    banquet = new_banquet()
    for link, words in [
        (banquet.link, "give that table’s link"),
        (f"{banquet.link}#spare=host&token={banquet.token}", "Genuine."),
    ]:
        phone.visit("/verify").field("Or a room’s link or code").fill(link)
        phone.tap("Check this room")
        phone.sees(words)
