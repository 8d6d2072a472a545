"""A scorer's phone on a bad network, and the throws that a room's log holds."""

from playwright.sync_api import expect

from tests.frontend.conftest import SITE

VOID, SKIP = "Out of the bowl", "Skipped"
# Throws that are sent at once are never listed, so an empty list doesn't show that all are sent.
NOTHING_KEPT = "!Object.keys(localStorage).some((name) => name.includes('.line.'))"
SLOW_DOWN = {"code": "rate_limited", "status": 429, "detail": "Slow down."}


class Network:
    """Decides the fate of each throw that a browser sends, in any of its tabs."""

    def __init__(self, phone, fate="delivered"):
        self.fate = fate
        self.delayed = []
        for path in ("rolls", "voids", "skips"):
            phone.page.context.route(f"**/{path}", self._handle)

    def _handle(self, route):
        if self.fate == "delivered":
            route.continue_()
        elif self.fate == "delayed":
            self.delayed.append(route)
        elif self.fate == "limited":
            route.fulfill(status=429, json=SLOW_DOWN)
        else:
            if self.fate == "reply lost":
                route.fetch(url=route.request.url.replace(SITE, "127.0.0.1"))
            route.abort()

    def change(self, fate):
        self.fate = fate
        while self.delayed:
            self._handle(self.delayed.pop())
            if fate == "delayed":
                return


def enter(phone, *throws):
    for throw in throws:
        if throw == VOID:
            phone.tap(VOID)
        elif throw == SKIP:
            phone.confirm("Skip turn")
            expect(phone.page.get_by_role("dialog")).to_have_count(0)
        else:
            phone.page.keyboard.type(f"{throw}\n")


def rows(phone):
    return phone.page.locator(".waiting-throws li")


def listed(phone):
    """The name and the throw in each row of the list of what isn't recorded."""
    found = rows(phone).evaluate_all("""rows => rows.map(({ children: [name, what] }) => [
        name.textContent,
        what.textContent || [...what.children].map((die) => die.dataset.face).join(""),
    ])""")
    return [tuple(row) for row in found]


def sees_listed(phone, *expected):
    expect(rows(phone)).to_have_count(len(expected))
    assert listed(phone) == list(expected)


def logged(room):
    names = {player["id"]: player["name"] for player in room.api.state()["players"]}
    words = {"RollRecorded": None, "ThrowVoided": VOID, "TurnSkipped": SKIP}
    return [
        (names[event["player"]], words[event["type"]] or "".join(map(str, event["dice"])))
        for event in (entry["event"] for entry in room.api.log())
        if event["type"] in words
    ]


def sees_all_recorded(phone, room, paper):
    phone.page.wait_for_function(f"() => {NOTHING_KEPT}")
    expect(rows(phone)).to_have_count(0)
    assert logged(room) == paper
