"""A room played through the API, to set a scene for the page or to check what it did."""

from dataclasses import replace

from tests.client import open_room

NOTHING, ONE_RED, TOP_HAND = "122335", "412235", "444412"


def only(**counts):
    """The `prizes` of a game with these lower prizes and no others."""
    lower = ("one_red", "two_reds", "four_of_a_kind", "three_reds", "straight")
    return {prize: {"count": counts.get(prize, 0)} for prize in lower}


class RemoteRoom:
    def __init__(self, http, **settings):
        self.api = open_room(http, **{"dice_mode": "either"} | settings)
        self.link = f"/r/{self.api.code}"

    def send(self, method, path, **fields):
        self.api.as_host(method, path, fields)

    def throw(self, *throws):
        for dice in throws:
            self.send("POST", "/rolls", dice=dice)

    def delete(self):
        self.api.send("DELETE", token=self.api.host_token).raise_for_status()

    def events(self, kind):
        return [entry["event"] for entry in self.api.log() if entry["event"]["type"] == kind]

    def host_from(self, phone):
        """Hand the room to a phone, and keep a copy of the token that replaces ours."""
        phone.visit(f"{self.link}#host={self.api.host_token}")
        with phone.page.expect_response("**/host-token") as handover:
            phone.tap("Become the host")
        self.api = replace(self.api, host_token=handover.value.json()["token"])
        phone.button("Host").wait_for()
        return phone
