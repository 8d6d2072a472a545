from playwright.sync_api import expect


def test_the_host_of_a_locked_room_gives_a_phone_its_seat(new_phone, new_room):
    host, mei, other = (new_phone() for _ in range(3))
    room = new_room(locked=True, who_rolls="own_seat")
    mei.visit(room.link).sees("ask the host for your seat’s link")
    room.host_from(host).tap("Host", "Seats", "Seat of Mei", "Give this seat to a phone")
    link = host.field("Link").input_value()
    assert host.scanned() == [link]

    mei.visit(link).sees_headline("Your turn")
    host.sees("Mei’s phone is at the table")
    assert "#" not in mei.page.url
    mei.tap("Roll the dice")
    mei.sees_headline("阿明’s turn")
    assert room.api.state()["last_throw"]["actor"] == "p1"

    host.page.reload()
    host.tap("Host", "Seats", "Seat of Mei", "Give this seat to a phone", "Make a new link")
    assert host.field("Link").input_value() != link
    expect(mei.button("Join in")).to_be_visible()
    other.visit(link).is_told("This seat’s link no longer works")


def test_a_phone_with_a_seat_is_asked_before_it_takes_another(phone, new_room):
    room = new_room()
    phone.visit(room.link).tap("I am 阿明")
    phone.button("My seat").wait_for()
    phone.visit(f"{room.link}#seat=p1&token={room.api.claim('p1')}").tap("Change seats")

    phone.sees_headline("Your turn")


def test_a_link_opened_without_an_answer_is_kept_for_a_reload(phone, new_room):
    room = new_room()
    phone.page.route("**/me", lambda route: route.abort())
    phone.visit(f"{room.link}#seat=p1&token={room.api.claim('p1')}").is_told("No answer")
    phone.page.unroute("**/me")
    phone.page.reload()

    phone.sees_headline("Your turn")


def test_a_spare_link_hosts_beside_the_first_device_until_hosting_is_passed(new_phone, new_room):
    first, second, late = (new_phone() for _ in range(3))
    room = new_room(start=False)
    room.host_from(first).tap("Keep a spare link")
    link = first.field("Host’s link").input_value()
    first.tap("Close")
    expect(first.button("Keep a spare link")).to_have_count(0)

    second.visit("/").field("Room code").fill(link)
    second.tap("Join", "Start the game")
    assert "#" not in second.page.url
    first.confirm("Skip turn")
    second.sees_headline("阿明’s turn")

    room.send("POST", "/host-token")
    late.visit(link).is_told("This spare link no longer works")
