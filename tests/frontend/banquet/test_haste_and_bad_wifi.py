"""The room page's guarantees, on the controls that act on a whole hall."""

from playwright.sync_api import expect

from tests.frontend.banquet.test_console import keep_spare_link, link_on_show
from tests.frontend.test_hasty_taps import tap_hastily
from tests.frontend.test_lost_replies import come_back, is_told_nothing, lose_replies


def test_a_tap_on_a_button_that_has_only_just_appeared_does_not_stop_the_hall(
    new_phone, new_banquet
):
    banquet = new_banquet()
    banquet.send("POST", "/start")
    phone = banquet.organise_from(new_phone(human=True))

    under = tap_hastily(
        phone, ".sheet .main", once="Stop now", cause=lambda: phone.look_and_tap("Stop play")
    )

    assert under == "Stop after this round"
    assert not banquet.state()["stopped"]
    phone.look_and_tap("Stop after this round")
    phone.sees_headline("Last round")


def test_a_question_that_a_cohost_has_overtaken_closes(phone, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(phone).tap("Start every table")
    phone.sees("2 tables will start")

    banquet.send("POST", "/start")

    phone.button("Stop play").wait_for()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_table_whose_reply_is_lost_is_added_once(phone, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(phone).tap("Add a table")
    phone.sees("Number or name of the table")
    lose_replies(phone, "**/tables")
    phone.tap("Add a table")
    phone.is_told("whether that went through")

    with phone.page.expect_response(lambda reply: reply.request.method == "POST"):
        come_back(phone, "**/tables", banquet.link)

    phone.sees("3 tables, 4 guests")
    is_told_nothing(phone)
    assert len(banquet.state()["tables"]) == 3


def test_the_organiser_stays_in_charge_when_the_new_token_is_lost_on_the_way(phone, new_banquet):
    banquet = new_banquet()
    banquet.organise_from(phone).tap("Spare organiser’s link")
    leaked = link_on_show(phone)
    lose_replies(phone, "**/host-token")
    phone.confirm("Cancel a leaked link")
    phone.is_told("whether that went through")

    come_back(phone, "**/host-token", banquet.link)

    phone.sees_headline("Keep your spare link")
    expect(phone.field("Link")).not_to_have_value(leaked)
    is_told_nothing(phone)
    keep_spare_link(phone)
    phone.confirm("Start every table")
    phone.sees_headline("The tables are playing")
