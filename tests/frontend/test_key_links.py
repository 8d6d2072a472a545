import segno
from playwright.sync_api import expect

READ_CANVAS = """canvas => {
    const size = canvas.width / 8 - 8, pen = canvas.getContext("2d");
    const dark = (x, y) => +(pen.getImageData(8 * x + 36, 8 * y + 36, 1, 1).data[0] < 128);
    const line = [...Array(size).keys()];
    return line.map((y) => line.map((x) => dark(x, y)));
}"""


def qr_codes_of(text, monkeypatch):
    """What another encoder makes of the text, under each mask."""
    # Segno adds a zero byte to data that ends on a byte's boundary. Readers stop before it.
    monkeypatch.setattr(segno.encoder, "write_padding_bits", lambda *_, **__: None)
    options = {"error": "l", "mode": "byte", "boost_error": False}
    codes = (segno.make_qr(text, mask=mask, **options) for mask in range(8))
    return [[list(row) for row in code.matrix] for code in codes]


def test_the_page_encodes_qr_codes_as_segno_does(phone, monkeypatch):
    encode = "async (text) => (await import('/assets/js/qr.js')).qrModules(text)"
    phone.visit("/")
    for full in (17, 32, 53, 78, 106, 134, 154, 192, 230):
        for length in (full - 13, full):
            text = ("http://192.168.1.20:8000/r/7K3QM9XB2D#seat=p1&token=x_Y-" * 5)[:length]
            assert phone.page.evaluate(encode, text) in qr_codes_of(text, monkeypatch), length
    assert phone.page.evaluate(encode, "x" * 231) is None


def test_the_host_of_a_locked_room_gives_a_phone_its_seat(new_phone, new_room, monkeypatch):
    host, mei, other = (new_phone() for _ in range(3))
    room = new_room(locked=True, who_rolls="own_seat")
    mei.visit(room.link).sees("ask the host for your seat’s link")
    room.host_from(host).tap("Host", "Seats", "Seat of Mei", "Give this seat to a phone")
    link = host.field("Link").input_value()
    drawn = host.field("QR code of this link").evaluate(READ_CANVAS)
    assert drawn in qr_codes_of(link, monkeypatch)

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
    phone.page.route("**/players/p1", lambda route: route.abort())
    phone.visit(f"{room.link}#seat=p1&token={room.api.claim('p1')}").is_told("No answer")
    phone.page.unroute("**/players/p1")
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
