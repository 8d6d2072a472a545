from playwright.sync_api import expect

PASTED = {
    "Mei\r\n\r\n 阿明 \nTita Baby": ["Mei", "阿明", "Tita Baby"],
    "#接龙\n中秋博饼：\n1. 阿嬷\n2、小明\n３．Lola": ["阿嬷", "小明", "Lola"],
    "1. Mei 2. Ming 3) Ana": ["Mei", "Ming", "Ana"],
    "Mei, Ming，阿嬷、Ana;\tBo": ["Mei", "Ming", "阿嬷", "Ana", "Bo"],
    "- Mei\n• Mary-Jo\n@\u2068Ana Tan\u2069 @Bo": ["Mei", "Mary-Jo", "Ana Tan", "Bo"],
    "3姨\nR2D2\n👨‍👩‍👧": ["3姨", "R2D2", "👨‍👩‍👧"],
    "#接龙\n中秋博饼\n例 张三\n\n1. 阿明\n2. Mei": ["阿明", "Mei"],
    "Saturday, who's in?\n1. Ana\n2. Robert Tan, Jr.": ["Ana", "Robert Tan, Jr."],
    "一、阿明\n二、小美": ["阿明", "小美"],
    "1，阿明": ["阿明"],
    "#1 Mei\n#2 Jun": ["Mei", "Jun"],
    "阿明 阿华 小美 大伯": ["阿明", "阿华", "小美", "大伯"],
    "Players: Mei, Jun": ["Mei", "Jun"],
    "序号\t姓名\t部门\n1\t张三\t销售": ["张三 销售"],
}
STAFF = "2026 名单\n工号\t姓名\t部门\n00006\t张芳\t财务部\n00007\tMei\t销售部\n\tTan, Robert\t"


def listed(phone, label):
    return phone.field(label).get_by_role("listitem")


def details(room):
    return [(player["name"], player["ref"], player["group"]) for player in room["players"]]


def test_names_are_read_from_lists_as_chats_and_sheets_write_them(phone):
    phone.visit("/")
    for text, names in PASTED.items():
        phone.field("Who is playing?").fill(text)
        expect(listed(phone, "Players")).to_have_text(names)


def test_a_room_opens_with_the_ids_and_groups_in_pasted_cells(phone, http):
    phone.visit("/").field("Who is playing?").fill(STAFF)
    phone.tap("Open the room")

    assert details(http.get(f"/v1/rooms/{phone.code}").json()) == [
        ("张芳", "00006", "财务部"),
        ("Mei", "00007", "销售部"),
        ("Tan, Robert", None, None),
    ]


def test_what_was_left_out_is_shown_in_the_language_of_the_page(phone):
    phone.visit("/").field("Who is playing?").fill(STAFF)
    expect(listed(phone, "Left out").first).to_have_text("“2026 名单”: a title")

    phone.field("Language 语言").select_option("简体中文")
    expect(listed(phone, "没有算作名字的内容").first).to_have_text("“2026 名单”：标题")


def test_a_list_with_several_tables_is_said_to_sit_at_one(phone):
    phone.visit("/").field("Who is playing?").fill("Name\tTable\nMei\t1\nJun\t2")

    phone.sees("This list has 2 tables")
    expect(listed(phone, "Players")).to_have_text(["Mei", "Jun"])


def test_a_list_that_got_no_answer_is_read_again_and_never_taken_for_empty(phone, http):
    phone.page.route("**/rosters*", lambda route: route.abort())
    phone.visit("/").field("Who is playing?").fill("Mei, Jun")
    phone.tap("Open the room")
    phone.is_told("No answer")

    phone.page.unroute("**/rosters*")
    phone.tap("Open the room")
    assert len(http.get(f"/v1/rooms/{phone.code}").json()["players"]) == 2


def test_latecomers_keep_their_ids_and_groups_when_one_of_them_is_refused(phone, new_room):
    room = new_room(players=["Mei"])
    room.host_from(phone).tap("Host", "Seats")
    names = phone.field("Add players")
    names.fill(STAFF)
    phone.tap("Add")
    phone.is_told("Someone here has that name")
    expect(listed(phone, "Left out").first).to_contain_text("2026 名单")

    names.fill(names.input_value().replace("Mei", "Mei Lim"))
    phone.tap("Add")
    expect(names).to_have_value("")
    assert details(room.api.state())[1:] == [
        ("张芳", "00006", "财务部"),
        ("Mei Lim", "00007", "销售部"),
        ("Tan, Robert", None, None),
    ]


def test_ticks_decide_who_plays_and_outlast_an_edit_of_the_text(phone, http):
    names = phone.visit("/").field("Who is playing?")
    names.fill("1. Mei\n2. Jun\n3. Bo (not coming)")
    phone.field("Players").get_by_label("Jun").uncheck()
    phone.field("Left out").get_by_role("checkbox").check()

    names.fill("1. Ana\n2. Mei\n3. Jun\n4. Bo (not coming)")
    phone.tap("Open the room")

    room = http.get(f"/v1/rooms/{phone.code}").json()
    assert [name for name, _, _ in details(room)] == ["Ana", "Mei", "Bo"]
