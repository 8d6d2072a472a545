import pytest
from playwright.sync_api import expect

NAMESAKES = [
    {"players": [{"name": "陈伟", "group": "财务部", "ref": "00006"}]},
    {"title": "主桌", "players": [{"name": "陈伟", "group": "研发部", "ref": "00007"}]},
]


def find(phone, typed):
    phone.field("Your full name").fill(typed)
    phone.tap("Find")
    return phone.page.locator(".found-table")


def test_a_guest_finds_their_table_by_their_whole_name_alone(phone, new_banquet):
    phone.visit(new_banquet(NAMESAKES).link)

    expect(find(phone, "陈 伟")).to_have_text(["Table 1", "主桌"])
    phone.sees("陈伟 研发部")
    phone.sees("scan the card on it")
    expect(phone.front.get_by_role("link", name="Go to this table")).to_have_count(0)
    expect(find(phone, "00007")).to_have_count(0)
    expect(find(phone, "陈")).to_have_count(0)
    phone.sees("“陈” isn’t on the list")


def test_remote_guests_go_from_the_search_to_their_table(laptop, phone, new_banquet):
    banquet = new_banquet(dice_mode="online")
    banquet.organise_from(laptop).tap("Name and settings")
    laptop.sees("can see that table’s names, departments and staff numbers")
    laptop.front.get_by_label("Guests are remote").check()
    laptop.tap("Save", "Link for guests")
    laptop.sees("Send this to your guests only")

    find(phone.visit(banquet.link), "Guest 2-1")
    phone.follow("Go to this table")

    phone.tap("I am Guest 2-1")
    phone.button("My seat").wait_for()


def test_a_latecomer_who_was_marked_away_is_back_on_taking_their_seat(phone, new_banquet):
    banquet = new_banquet(dice_mode="online")
    banquet.send("POST", "/start")
    banquet.at("t1", "PATCH", "/players/p1", status="away")

    with phone.page.expect_response(lambda reply: reply.request.method == "PATCH"):
        phone.visit(f"/r/{banquet.room_code('t1')}").tap("I am Guest 1-1")

    banquet.at("t1", "POST", "/skips", player="p2")
    phone.sees_headline("Your turn")


@pytest.mark.parametrize("typed", ["{spaced}", "请扫码 http://bobing.test/b/{code}。"])
def test_a_banquets_code_works_on_the_home_page(phone, new_banquet, typed):
    code = new_banquet().code
    spaced = f"{code[:5]}-{code[5:]}".lower()

    phone.visit("/").field("Room code").fill(typed.format(code=code, spaced=spaced))
    phone.tap("Join")

    phone.sees_headline("Find your table")


def test_a_banquets_code_works_straight_after_the_address(phone, new_banquet):
    phone.visit(f"/{new_banquet().code}").sees_headline("Find your table")


def test_a_phone_at_a_table_loads_the_banquets_pages_only_when_it_goes_there(phone, new_banquet):
    banquet, fetched = new_banquet(dice_mode="online"), []
    phone.page.on("request", lambda request: fetched.append(request.url))

    phone.visit(f"/r/{banquet.room_code('t1')}").sees("Which one is you?")

    at_the_table = set(fetched)
    phone.follow("Hall")
    phone.sees_headline("Find your table")
    later = [url for url in fetched if "/assets/" in url and url not in at_the_table]
    assert sorted(url.rpartition(".")[2] for url in later) == ["css", "js"]
    phone.page.go_back()
    phone.sees("Which one is you?")


def test_a_code_that_is_no_banquets_is_said_to_be_so(phone):
    phone.visit("/b/0000000000").sees_headline("No banquet has this code")
