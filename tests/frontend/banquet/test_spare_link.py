from playwright.sync_api import expect

from tests.frontend.banquet.test_console import keep_spare_link, link_on_show
from tests.frontend.banquet.test_setting_up import paste


def set_up(phone):
    paste(phone, "Mei\nJun")
    phone.sees("1 table, 2 guests")
    phone.tap("Open the banquet")
    phone.sees_headline("Keep your spare link")


def get_back_in(phone, link):
    phone.field("Your spare link").fill(link)
    phone.tap("Go to the console")


def test_neither_the_console_nor_the_cards_open_until_the_spare_link_is_kept(phone):
    set_up(phone)
    address = phone.page.url

    phone.tap("Go to the console")
    phone.visit(f"{address}?view=cards").sees_headline("Keep your spare link")
    keep_spare_link(phone.visit(address))

    phone.sees_headline("Waiting to start")
    phone.visit(address).sees_headline("Waiting to start")


def test_an_organiser_whose_browser_forgot_is_told_how_to_get_back_in(phone):
    set_up(phone)
    link = link_on_show(phone)
    keep_spare_link(phone)
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()

    phone.unfold("Are you the organiser?")
    get_back_in(phone, link.partition("#")[0])
    phone.is_told("That isn’t a spare link")
    get_back_in(phone, link[:-4])
    phone.is_told("This link no longer works")
    get_back_in(phone, f"备用链接：{link}。别转发")

    phone.button("Start every table").wait_for()
    assert "#" not in phone.page.url


def test_the_spare_link_of_another_banquet_opens_that_banquet(phone, new_banquet):
    other = new_banquet(title="Last year")
    phone.visit(new_banquet().link).unfold("Are you the organiser?")

    get_back_in(phone, f"http://bobing.test{other.link}#spare=host&token={other.token}")

    phone.button("Start every table").wait_for()
    expect(phone.page.locator(".room-title")).to_have_text("Last year")
