import csv
import re

from playwright.sync_api import expect


def test_three_browsers_play_a_whole_game_from_the_home_page_and_agree(new_phone, http):
    mei, ming, lola = phones = [new_phone() for _ in range(3)]
    mei.visit("/")
    assert not mei.page.evaluate("isSecureContext")
    mei.field("Who is playing?").fill("#接龙\n1. Mei\n2. 阿明")
    mei.unfold("Prizes")
    stock = {"One Red": 8, "Two Reds": 4, "Four of a Kind": 0, "Three Reds": 1, "Straight": 0}
    for prize, count in stock.items():
        mei.field(f"{prize}: how many").fill(str(count))
    mei.field("One Red: what it is").fill("Hopia")
    mei.tap("Open the room", "I am Mei")
    code = mei.code

    ming.visit(f"/r/{code}").tap("I am 阿明")
    lola.visit("/").field("Room code").fill(f" {code[:5]} {code[5:]}".lower())
    lola.tap("Join")
    ming.button("My seat").wait_for()
    lola.field("Your name").fill("Lola")
    lola.tap("Sit down")
    mei.sees("3 players")
    mei.tap("Start the game")
    ming.page.reload()

    room, throws = {"status": "playing"}, 0
    while room["status"] == "playing":
        thrower = phones[throws % 3]
        with thrower.page.expect_response("**/rolls") as reply:
            thrower.tap("Roll the dice")
        room = reply.value.json()["room"]
        throws += 1

    for phone in phones:
        phone.sees("Game over: the table is cleared")
    assert mei.scores() == ming.scores() == lola.scores()
    for player in room["players"]:
        hopia = [chip for chip in mei.scores()[player["name"]] if chip.startswith("Hopia")]
        won = player["won"]["one_red"]
        assert hopia == ([f"Hopia ×{won}"] if won else [])
    entries = http.get(f"/v1/rooms/{code}/events?limit=1000").json()["entries"]
    rolls = [entry for entry in entries if entry["event"]["type"] == "RollRecorded"]
    assert len({roll["event"]["proof"]["entropy"] for roll in rolls}) == throws
    assert all(roll["actor"] == roll["event"]["player"] for roll in rolls)


def test_a_typo_in_real_dice_is_previewed_recorded_and_undone(phone, new_room):
    room = new_room(dice_mode="real")
    room.host_from(phone).tap(*"444126")
    expect(phone.page.locator(".preview")).to_have_text("Three Reds")
    assert room.events("RollRecorded") == []
    phone.tap("Record for Mei")
    phone.sees("Three Redsthree fours; ones don’t countWins a prize")

    phone.confirm("Undo throw")
    phone.sees_headline("Mei’s turn")
    phone.sees("Three Reds · Undone")
    phone.tap(*"44313", "Erase the last die", *"26", "Record for Mei")
    phone.sees_headline("阿明’s turn")
    phone.sees_scores({"Mei": ["Two Reds ×1"], "阿明": []})

    phone.tap("Out of the bowl")
    phone.sees("Round 2")
    assert [void["player"] for void in room.events("ThrowVoided")] == ["p2"]


def test_real_dice_typed_while_the_last_ones_tumble_are_kept(new_phone, new_room):
    room = new_room(dice_mode="real")
    phone = new_phone(reduced_motion="no-preference")
    phone.visit(room.link).sees_headline("Mei’s turn")
    phone.page.keyboard.type("123456")
    expect(phone.button("Record for Mei")).to_be_enabled()
    phone.page.keyboard.press("Enter")
    phone.sees("Tap the six dice")

    phone.page.keyboard.type("441256")
    phone.tap("Record for 阿明")

    phone.sees("Round 2")
    phone.sees_scores({"Mei": ["Straight ×1"], "阿明": ["Two Reds ×1"]})


def test_enter_records_typed_dice_whichever_button_was_clicked_last(phone, new_room):
    room = new_room()
    phone.visit(room.link).tap("Use real dice", "Out of the bowl")
    phone.sees_headline("阿明’s turn")

    phone.page.keyboard.type("441256")
    expect(phone.button("Record for 阿明")).to_be_enabled()
    phone.page.keyboard.press("Enter")

    phone.sees("Round 2")
    phone.sees_scores({"Mei": [], "阿明": ["Two Reds ×1"]})


def test_a_throw_says_what_it_missed_and_which_hand_to_beat(phone, new_room):
    room = new_room(prizes={"one_red": {"count": 1, "label": "Hopia"}})
    phone.visit(room.link)
    room.throw("412235", "412235")
    phone.sees("One Red · Wins Hopia")
    phone.sees("Hopia: none left")

    room.throw("444465", "444423")
    expect(phone.page.locator(".champion")).to_have_text("MeiTo beat: Four Reds")
    phone.sees("Four Reds · behind on the tiebreak")


def test_a_seat_is_taken_and_played_by_keyboard_alone(phone, new_room):
    room = new_room(players=["Mei"], dice_mode="online")
    keyboard = phone.visit(room.link).page.keyboard

    def tab_to(name):
        phone.button(name).wait_for()
        for _ in range(20):
            keyboard.press("Tab")
            if phone.button(name).evaluate("button => button === document.activeElement"):
                break
        expect(phone.button(name)).to_be_focused()

    tab_to("I am Mei")
    keyboard.press("Enter")
    tab_to("Roll the dice")
    for next_round in (2, 3):
        keyboard.press("Enter")
        phone.sees(f"Round {next_round}")
        expect(phone.button("Roll the dice")).to_be_enabled()

    dice = ", ".join(map(str, room.events("RollRecorded")[-1]["dice"]))
    expect(phone.page.locator(".stage [role=status]")).to_contain_text(f"Mei. Dice: {dice}.")


def test_dice_tumble_unless_the_player_asked_for_less_motion(new_phone, new_room):
    room = new_room()
    lively, still = new_phone(reduced_motion="no-preference"), new_phone()
    for phone in (lively, still):
        phone.visit(room.link).sees_headline("Mei’s turn")
        phone.count_tumbles()

    room.throw("123456")

    for phone in (lively, still):
        phone.sees("Straightone to sixWins a prize")
    assert (lively.dice_tumbled, still.dice_tumbled) == (6, 0)


def test_a_game_opens_at_its_bowl_however_far_the_lobby_was_scrolled(phone, new_room):
    room = new_room(start=False, players=[f"Cousin {number}" for number in range(30)])
    phone.visit(room.link).tap("Just watch")
    phone.page.locator("footer").scroll_into_view_if_needed()

    room.send("POST", "/start")

    expect(phone.page.get_by_text("The bowl is ready")).to_be_in_viewport()


def test_only_its_holder_is_offered_a_turn_where_seats_roll_for_themselves(phone, new_room):
    room = new_room(who_rolls="own_seat")
    phone.visit(room.link).tap("I am 阿明")

    expect(phone.button("Waiting for Mei")).to_be_disabled()
    room.throw("122335")
    expect(phone.button("Roll the dice")).to_be_enabled()


def test_the_results_replay_the_game_and_can_be_downloaded(phone, new_room):
    room = new_room()
    room.throw("412235", "444412", "123456")
    room.send("POST", "/end")
    phone.visit(room.link).sees_headline("阿明 is the champion!")
    final = {"阿明": ["Top Prize ×1"], "Mei": ["Straight ×1", "One Red ×1"]}
    phone.sees_scores(final)
    phone.sees("Last throw: Mei")

    phone.sees("wins Top Prize")
    phone.tap("One step back", "One step back")
    phone.sees("Throw 2")
    phone.sees_scores({"Mei": ["One Red ×1"], "阿明": []})
    for key, position in [("Home", "The start"), ("ArrowRight", "Throw 1"), ("End", "Throw 3")]:
        phone.field("Replay the game").press(key)
        phone.sees(position)
    phone.sees_scores(final)

    phone.unfold("For checking")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Scores (spreadsheet)").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 3
    assert any("阿明" in row for row in rows)


def test_the_hand_out_list_is_in_the_language_of_the_page(phone, new_room):
    room = new_room()
    room.throw("412235")
    room.send("POST", "/end")
    phone.visit(room.link).field("Language 语言").select_option("简体中文")

    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="领奖名单（表格）").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [(row["名字"], row["奖品"]) for row in rows] == [("Mei", "一秀")]


def test_the_champion_of_a_sweep_is_its_thrower_whatever_the_ranking(phone, new_room):
    room = new_room(rules={"sweeps": ["six_reds"]})
    room.throw("444411", "444444")

    phone.visit(room.link).sees_headline("阿明 is the champion!")


def test_the_rule_book_follows_the_rules_of_its_room(phone, new_room):
    room = new_room(
        ruleset="pua_tiong_chiu", rules={"two_triples": True}, prizes={"top": {"label": "Rice"}}
    )
    phone.visit(room.link).page.get_by_role("link", name="Rules").click()

    phone.sees("Six Reds: the thrower takes every prize left")
    phone.sees("Tsiong Guan ×1Rice")
    expect(phone.page.get_by_role("row", name="Two Triples")).to_contain_text("Pong Gan1 in 156")
    expect(phone.front).not_to_contain_text("Golden Flowers")
    assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(format="Letter"))) == 2
