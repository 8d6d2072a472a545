"""What a phone does with a link, with its camera and share menu stood in for."""

import pytest
from playwright.sync_api import expect

SHARE_MENU = """
    window.shared = [];
    navigator.share = async (data) => {
        shared.push(data);
        if (shared.length > 1) throw new DOMException("The menu was closed", "AbortError");
    };
"""
WECHAT = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile/15E148 MicroMessenger/8.0.50"


def test_the_invitation_scans_as_the_link_to_the_room(phone, new_room):
    phone.visit(new_room().link).tap("Invite")

    assert phone.scanned() == [phone.page.url]


@pytest.mark.parametrize("start", [False, True])
def test_the_code_on_a_small_tv_scans_as_the_link_to_the_room(new_phone, new_room, start):
    tv = new_phone(viewport={"width": 1280, "height": 720})
    tv.visit(f"{new_room(start=start).link}?view=screen")

    assert tv.scanned() == [tv.page.url.removesuffix("?view=screen")]


def test_a_link_with_a_token_scans_on_a_small_phone(new_phone, new_room):
    phone = new_phone(viewport={"width": 320, "height": 568})
    new_room().host_from(phone).tap("Host", "Spare host link")

    assert phone.scanned() == [phone.field("Host’s link").input_value()]


def test_the_share_menu_gets_the_link_and_may_be_closed(phone, new_room):
    phone.page.add_init_script(SHARE_MENU)
    phone.visit(new_room().link).tap("Invite", "Send the link…")
    phone.tap("Send the link…")

    assert phone.page.evaluate("shared") == [{"url": phone.page.url}] * 2
    expect(phone.page.get_by_role("alert")).to_have_count(0)


def test_without_a_share_menu_the_link_is_copied(phone, new_room):
    phone.visit(new_room().link).tap("Invite", "Copy")
    phone.sees("Copied")
    expect(phone.button("Send the link…")).to_have_count(0)

    link = phone.page.url
    phone.visit("/").field("Room code").press("Control+V")
    expect(phone.field("Room code")).to_have_value(link)


def test_only_wechat_is_told_to_download_in_another_browser(new_phone, new_room):
    room = new_room()
    room.send("POST", "/end")
    new_phone(user_agent=WECHAT).visit(room.link).sees("Open in Browser")

    other = new_phone().visit(room.link)
    other.sees("Downloads")
    expect(other.front).not_to_contain_text("WeChat")
