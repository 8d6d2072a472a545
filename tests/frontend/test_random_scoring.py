"""Random taps, delays, cuts and reloads, against a score sheet kept on paper."""

import os
from random import Random

import pytest
from playwright.sync_api import expect

from tests.frontend.phone import Phone
from tests.frontend.remote_room import only
from tests.frontend.scorer import (
    NOTHING_KEPT,
    SKIP,
    VOID,
    Network,
    enter,
    listed,
    logged,
    sees_all_recorded,
)

SEEDS = int(os.environ.get("BOBING_SCORING_SEEDS", "2"))
FATES = ["delivered", "delayed", "request lost", "reply lost", "limited"]
PENALTIES = ["turn", "next_turn_too", "none"]
# The scorer under test never enters these dice.
RIVALS_THROW = "666655"


class Paper:
    def __init__(self, names, penalty):
        self.lines = []
        self.queue = list(names)
        self.penalty = penalty
        self.sitting_out = set()

    def write(self, throw):
        name = self.queue[0]
        self.lines.append((name, throw))
        if throw == VOID and self.penalty == "none":
            return
        if throw == VOID and self.penalty == "next_turn_too":
            self.sitting_out.add(name)
        self.queue.append(self.queue.pop(0))
        while self.queue[0] in self.sitting_out:
            self.sitting_out.remove(self.queue[0])
            self.queue.append(self.queue.pop(0))


class Evening:
    def __init__(self, phone, room, random):
        self.phone, self.room, self.random = phone, room, random
        self.network = Network(phone)

    def dice(self):
        return "".join(self.random.choices("12345", k=6))

    def mishap(self):
        page, random = self.phone.page, self.random
        match random.choice(["fate", "fate", "offline", "online", "reload", "wait", *[None] * 4]):
            case "fate":
                self.network.change(random.choice(FATES))
            case "offline" | "online" as state:
                page.context.set_offline(state == "offline")
            case "reload":
                page.context.set_offline(False)
                page.reload()
                self.phone.button(VOID).wait_for()
            case "wait":
                page.wait_for_timeout(random.choice([20, 200, 1200]))

    def type_dice(self, dice):
        """By finger or by keyboard, with a mishap somewhere among the dice."""
        cut = self.random.randint(1, 6)
        by_finger = self.random.random() < 0.3
        for part in (dice[:cut], dice[cut:]):
            if by_finger:
                self.phone.tap(*part)
            else:
                self.phone.page.keyboard.type(part)
            self.mishap()

    def record(self):
        """Return whom the button named."""
        button = self.phone.page.locator(".keypad .main")
        expect(button).to_be_enabled()
        name = button.inner_text().removeprefix("Record for ")
        button.click()
        expect(button).to_be_disabled()
        return name

    def mend_network(self):
        self.phone.page.context.set_offline(False)
        self.network.change("delivered")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_log_agrees_with_the_paper(new_phone, new_room, seed):
    random = Random(seed)
    names = ["Ana", "Bo", "Cy", "Di", "Eve"][: random.randint(3, 5)]
    penalty = PENALTIES[seed % 3]
    room = new_room(
        dice_mode="real", players=names, rules={"void_penalty": penalty}, prizes=only(one_red=500)
    )
    if random.random() < 0.5:
        room.send("PATCH", "/players/p2", status="away")
        names.remove("Bo")
    phone = room.host_from(new_phone(reduced_motion=random.choice(["reduce", "no-preference"])))
    if random.random() < 0.5:
        Phone(phone.page.context.new_page()).visit(room.link).button(VOID).wait_for()
    paper, evening = Paper(names, penalty), Evening(phone, room, random)

    for _ in range(10):
        throw = random.choices([evening.dice(), VOID, SKIP], [7, 2, 1])[0]
        if throw == SKIP:
            # Its confirmation closes if the turn moves, as it does while the list drains.
            evening.network.change("request lost")
            phone.page.wait_for_timeout(1500)
            phone.sees_headline(f"{paper.queue[0]}’s turn")
        if throw in (VOID, SKIP):
            enter(phone, throw)
        else:
            evening.type_dice(throw)
            assert evening.record() == paper.queue[0]
        paper.write(throw)
        evening.mishap()
    evening.mend_network()

    sees_all_recorded(phone, room, paper.lines)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_with_a_rival_scorer_each_throw_is_recorded_as_named_or_listed(phone, new_room, seed):
    random = Random(f"rival {seed}")
    room = new_room(dice_mode="real", players=["Ana", "Bo", "Cy"], prizes=only(one_red=500))
    evening = Evening(room.host_from(phone), room, random)
    entered = []

    for _ in range(8):
        dice = evening.dice()
        evening.type_dice(dice)
        if random.random() < 0.25:
            room.throw(*[RIVALS_THROW] * random.randint(1, 3))
        entered.append((evening.record(), dice))
        evening.mishap()
    evening.mend_network()

    phone.page.wait_for_function(f"() => document.querySelector('li.held') || {NOTHING_KEPT}")
    phone.page.wait_for_timeout(100)
    recorded = [line for line in logged(room) if line[1] != RIVALS_THROW]
    assert recorded + listed(phone) == entered
